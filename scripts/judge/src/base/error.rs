//! The tool's error: a message that names the cause and the place.

use std::fmt::{self, Display};
use std::path::Path;

use super::{spelling, with_slashes};

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A wrong command line or set-up. A solution that fails a case gets a verdict, not an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub String);

/// Makes an [`Error`] with a formatted message.
macro_rules! error {
    ($($message:tt)*) => {
        $crate::base::Error(format!($($message)*))
    };
}

/// Returns an [`Error`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::base::error!($($message)*))
    };
}

pub(crate) use {bail, error};

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Puts a file's path before an error about that file.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> At<T> for std::result::Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| error!("{}: {cause}", with_slashes(path)))
    }
}

/// The error for a name that is not among the known ones.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let list = shortened_list(&known);
    match spelling::nearest(name, &known) {
        Some(meant) => {
            error!("unknown {what} `{name}`; did you mean `{meant}`?\nThe known ones are {list}")
        }
        None if known.is_empty() => error!("unknown {what} `{name}`; there are none"),
        None => error!("unknown {what} `{name}`; the known ones are {list}"),
    }
}

/// Joins the first names with commas, and counts the others.
pub fn shortened_list(names: &[&str]) -> String {
    const MAX_LISTED: usize = 20;
    match names.split_at_checked(MAX_LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
