//! Rust's editions and versions.

use std::fmt::{self, Display};

use crate::base::{unknown, Result};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edition {
    Rust2015,
    Rust2018,
    Rust2021,
    Rust2024,
}

impl Edition {
    pub fn named(name: &str) -> Result<Edition> {
        use Edition::*;
        let all = [Rust2015, Rust2018, Rust2021, Rust2024];
        let edition = all.into_iter().find(|edition| edition.name() == name);
        edition.ok_or_else(|| unknown("edition", name, all.map(Edition::name)))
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

/// The major and the minor number of a release.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RustVersion(pub u32, pub u32);

impl RustVersion {
    /// The first version in `text`, such as what `rustc --version` prints.
    pub fn find(text: &str) -> Option<RustVersion> {
        text.split(' ').find_map(|word| {
            let mut numbers = word.split('.').map(str::parse);
            Some(RustVersion(numbers.next()?.ok()?, numbers.next()?.ok()?))
        })
    }
}

impl Display for RustVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}
