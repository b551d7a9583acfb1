//! Reads a command line against a table of flags.

use std::ops::RangeInclusive;

use crate::base::{bail, error, unknown, Result};

/// A flag's usage, as in `--jobs N` or `--debug`, and its line of help. A flag whose usage ends in
/// `...` may be given several times.
pub struct Flag(pub &'static str, pub &'static str);

impl Flag {
    pub fn name(&self) -> &'static str {
        self.0.split_once(' ').map_or(self.0, |(name, _)| name)
    }

    /// What the help calls the flag's value, or `None` for a switch.
    fn placeholder(&self) -> Option<&'static str> {
        Some(self.0.split_once(' ')?.1.trim_end_matches('.'))
    }
}

#[derive(Debug, Default)]
pub struct Arguments {
    pub positional: Vec<String>,
    /// Whether `--help` or `-h` was given. The arguments after it are not read.
    pub asks_for_help: bool,
    flags: Vec<(&'static str, String)>,
}

impl Arguments {
    /// A value follows its flag as the next argument, or after `=`.
    pub fn parse(args: &[String], flags: &[Flag]) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        let mut args = args.iter().map(String::as_str);
        while let Some(arg) = args.next() {
            if is_help(arg) {
                arguments.asks_for_help = true;
                break;
            }
            if !arg.starts_with('-') {
                arguments.positional.push(arg.to_owned());
                continue;
            }
            let (name, attached) = match arg.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (arg, None),
            };
            let Some(flag) = flags.iter().find(|flag| flag.name() == name) else {
                let known = flags.iter().map(|flag| flag.name()).chain(["--help"]);
                return Err(unknown("flag", name, known));
            };
            let value = match (flag.placeholder(), attached) {
                (None, None) => "",
                (None, Some(_)) => bail!("{name} takes no value"),
                (Some(_), Some(value)) => value,
                (Some(what), None) => args.next().ok_or(error!("{name} needs a value: {what}"))?,
            };
            if arguments.has(flag) && !flag.0.ends_with("...") {
                bail!("{name} is given twice");
            }
            arguments.flags.push((flag.name(), value.to_owned()));
        }
        Ok(arguments)
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.value(flag).is_some()
    }

    pub fn value(&self, flag: &Flag) -> Option<&str> {
        self.values(flag).next()
    }

    pub fn values(&self, flag: &Flag) -> impl Iterator<Item = &str> {
        let wanted = flag.name();
        let given = self.flags.iter().filter(move |(name, _)| *name == wanted);
        given.map(|(_, value)| value.as_str())
    }

    /// The arguments that pass on those of `flags` which were given.
    pub fn repeated(&self, flags: &[Flag]) -> Vec<&str> {
        let given = flags.iter().filter(|flag| self.has(flag));
        let args_of = |flag: &Flag| [Some(flag.name()), flag.placeholder().and(self.value(flag))];
        given.flat_map(args_of).flatten().collect()
    }

    pub fn number(&self, flag: &Flag, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let Some(text) = self.value(flag) else {
            return Ok(None);
        };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let (name, min, max) = (flag.name(), range.start(), range.end());
                bail!("{name} takes a whole number from {min} to {max}, not `{text}`")
            }
        }
    }
}

pub fn is_help(arg: &str) -> bool {
    arg == "--help" || arg == "-h"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    const JOBS: Flag = Flag("--jobs N", "");
    const FAST: Flag = Flag("--fast", "");

    fn parse(args: &[&str]) -> Result<Arguments> {
        let args: Vec<String> = args.iter().map(|&arg| arg.to_owned()).collect();
        Arguments::parse(&args, &[JOBS, FAST])
    }

    #[test]
    fn any_value_survives_in_either_spelling_and_any_place() {
        for seed in 0..500 {
            let mut random = TestRng::new(seed);
            let pieces = ["-", "=", "--fast", "-h", " ", "한", "1"];
            let value = random.pieces(&pieces, 4).concat();
            let (attached, apart) = (format!("--jobs={value}"), ["--jobs", &value]);
            let (mut args, index) = (vec!["a", "--fast", "b"], random.below(4));
            args.splice(
                index..index,
                random.pick(&[&apart[..], &[&attached]]).to_vec(),
            );

            let arguments = parse(&args).unwrap();
            assert_eq!(arguments.value(&JOBS), Some(&*value));
            assert_eq!(arguments.positional, ["a", "b"]);
            assert!(arguments.has(&FAST));
        }
    }

    #[test]
    fn mistakes_are_named() {
        let jobs = |args| parse(args)?.number(&JOBS, 1..=8);
        let message = |args| jobs(args).unwrap_err().0;
        let unknown = "unknown flag `-x`; the known ones are --jobs, --fast, --help";
        assert_eq!(message(&["-x"]), unknown);
        assert_eq!(message(&["--jobs"]), "--jobs needs a value: N");
        assert_eq!(message(&["--fast=1"]), "--fast takes no value");
        assert_eq!(message(&["--fast", "--fast"]), "--fast is given twice");
        let out_of_range = "--jobs takes a whole number from 1 to 8, not `0`";
        assert_eq!(message(&["--jobs=0"]), out_of_range);
    }
}
