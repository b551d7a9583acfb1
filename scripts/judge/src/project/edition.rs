//! Rust's editions.

use crate::base::{unknown, Result};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edition {
    Rust2015,
    Rust2018,
    Rust2021,
    Rust2024,
}

impl Edition {
    const ALL: [Edition; 4] = [
        Edition::Rust2015,
        Edition::Rust2018,
        Edition::Rust2021,
        Edition::Rust2024,
    ];

    pub fn named(name: &str) -> Result<Edition> {
        let edition = Edition::ALL
            .into_iter()
            .find(|edition| edition.name() == name);
        edition.ok_or_else(|| unknown("edition", name, Edition::ALL.map(Edition::name)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Edition::Rust2015 => "2015",
            Edition::Rust2018 => "2018",
            Edition::Rust2021 => "2021",
            Edition::Rust2024 => "2024",
        }
    }
}
