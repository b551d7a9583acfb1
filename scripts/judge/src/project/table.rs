//! Reads the values in a manifest's `judge` table, which Cargo hands over as JSON.

use std::ops::RangeInclusive;

use crate::base::{bail, unknown, Json, Result};

pub fn require_known_keys(table: &Json, known: &[&str]) -> Result {
    let Json::Object(members) = table else {
        bail!("this must be a table");
    };
    let mut keys = members.iter().map(|(key, _)| key.as_str());
    match keys.find(|key| !known.contains(key)) {
        Some(key) => Err(unknown("key", key, known.iter().copied())),
        None => Ok(()),
    }
}

pub fn string<'a>(table: &'a Json, key: &str) -> Result<Option<&'a str>> {
    match &table[key] {
        Json::Null => Ok(None),
        Json::String(text) => Ok(Some(text)),
        _ => bail!("`{key}` must be a string"),
    }
}

/// `what` tells the user what the list is to hold.
pub fn strings<'a>(table: &'a Json, key: &str, what: &str) -> Result<Option<Vec<&'a str>>> {
    match &table[key] {
        Json::Null => Ok(None),
        list @ Json::Array(items) if list.strings().count() == items.len() => {
            Ok(Some(list.strings().collect()))
        }
        _ => bail!("`{key}` must be a list of {what}"),
    }
}

pub fn boolean(table: &Json, key: &str) -> Result<bool> {
    match table[key] {
        Json::Null => Ok(false),
        Json::Bool(value) => Ok(value),
        _ => bail!("`{key}` must be true or false"),
    }
}

pub fn number(table: &Json, key: &str, range: RangeInclusive<u64>, default: u64) -> Result<u64> {
    let (min, max) = (range.start(), range.end());
    match table[key] {
        Json::Null => Ok(default),
        Json::Number(number) if number.fract() == 0.0 && range.contains(&(number as u64)) => {
            Ok(number as u64)
        }
        _ => bail!("`{key}` must be a whole number from {min} to {max}"),
    }
}
