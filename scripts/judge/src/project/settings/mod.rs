//! The keys that a user has set, each with the place where it stands. Cargo hands them over as JSON.

pub mod comments;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::base::{bail, error, unknown, Error, Json, Result};

/// If a key is set twice, the first counts.
#[derive(Default)]
pub struct Settings(Vec<Setting>);

struct Setting {
    key: String,
    value: Json,
    file: PathBuf,
    /// What follows the file's name in a message: a line's number, or a table's header.
    place: String,
}

impl Settings {
    /// The keys of the table that has this `header` in `manifest`. `Null` stands for no table.
    pub fn of_table(table: &Json, manifest: &Path, header: &str) -> Result<Settings> {
        let place = format!(": [{header}]");
        let members = match table {
            Json::Null => &[][..],
            Json::Object(members) => members,
            _ => bail!("{}{place}: this must be a table", manifest.display()),
        };
        let settings = members.iter().map(|(key, value)| Setting {
            key: key.clone(),
            value: value.clone(),
            file: manifest.into(),
            place: place.clone(),
        });
        Ok(Settings(settings.collect()))
    }

    /// These settings, and for any other key those of `fallback`.
    pub fn or(mut self, fallback: Settings) -> Settings {
        self.0.extend(fallback.0);
        self
    }

    /// Fails if a key is not among the `known` ones.
    pub fn require_known(self, known: &[&str]) -> Result<Settings> {
        let mut keys = self.0.iter().map(|setting| setting.key.as_str());
        match keys.find(|key| !known.contains(key)) {
            Some(key) => Err(self.error(key, unknown("key", key, known.iter().copied()))),
            None => Ok(self),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// Whether `key` is set in a file that comes before that of `other`. Such keys are not in conflict.
    pub fn overrides(&self, key: &str, other: &str) -> bool {
        let mut set = self
            .0
            .iter()
            .filter(|setting| setting.key == key || setting.key == other);
        let first = set.next().filter(|first| first.key == key);
        first
            .zip(self.find(other))
            .is_some_and(|(own, other)| own.file != other.file)
    }

    /// An error that names the place where `key` is set.
    pub fn error(&self, key: &str, cause: impl Display) -> Error {
        match self.find(key) {
            Some(Setting { file, place, .. }) => error!("{}{place}: {cause}", file.display()),
            None => error!("{cause}"),
        }
    }

    /// The value of `key`, if it is set. If `convert` refuses it, the error says what it `must_be`.
    pub fn get<'a, T>(
        &'a self,
        key: &str,
        must_be: &str,
        convert: impl FnOnce(&'a Json) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = || self.error(key, format!("`{key}` must be {must_be}"));
        let found = self.find(key);
        let converted = found.map(|setting| convert(&setting.value).ok_or_else(wrong));
        converted.transpose()
    }

    pub fn string(&self, key: &str) -> Result<Option<&str>> {
        self.get(key, "a string", Json::as_str)
    }

    /// `what` tells the user what the list is to hold.
    pub fn strings(&self, key: &str, what: &str) -> Result<Option<Vec<&str>>> {
        self.get(key, &format!("a list of {what}"), |value| match value {
            Json::Array(items) => items.iter().map(Json::as_str).collect(),
            _ => None,
        })
    }

    pub fn is_true(&self, key: &str) -> Result<bool> {
        let value = self.get(key, "true or false", |value| match *value {
            Json::Bool(value) => Some(value),
            _ => None,
        });
        Ok(value? == Some(true))
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let must_be = format!("a whole number from {} to {}", range.start(), range.end());
        self.get(key, &must_be, |value| match *value {
            Json::Number(number) if number.fract() == 0.0 => {
                Some(number as u64).filter(|number| range.contains(number))
            }
            _ => None,
        })
    }

    /// A path starts from the folder of the file that sets it.
    pub fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        let path = self.find(key).zip(self.string(key)?);
        Ok(path.map(|(setting, path)| setting.file.with_file_name(path)))
    }

    fn find(&self, key: &str) -> Option<&Setting> {
        self.0.iter().find(|setting| setting.key == key)
    }
}
