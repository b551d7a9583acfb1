//! Keeps a result of Cargo's or of a compiler's beside all that it depends on, so that it need not be
//! made again.

use std::hash::Hash;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, fs, io, str};

use super::inputs::Hashes;
use crate::base::{fingerprint, tool_version};

/// Cargo and rustup set variables with these prefixes for the programs that they start, and no build
/// depends on the values that it inherits.
const WITHOUT_EFFECT: [&str; 5] = [
    "CARGO_BIN_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "RUSTUP_TOOLCHAIN_SOURCE",
    "RUST_RECURSION_COUNT",
];

pub struct Record {
    /// The answer has no zero byte.
    pub answer: String,
    pub inputs: Hashes,
}

impl Record {
    /// Returns the record in `file`, if that is whole, and was saved under the same `key` by the same
    /// tool with the same variables for Cargo. Whether its inputs have changed is not checked.
    pub fn load(file: &Path, key: impl Hash) -> Option<Record> {
        let bytes = fs::read(file).ok()?;
        let (checksum, body) = bytes.split_first_chunk()?;
        if *checksum != checksum_of(body, key) {
            return None;
        }
        let mut parts = body.splitn(2, |&byte| byte == 0);
        Some(Record {
            answer: str::from_utf8(parts.next()?).ok()?.to_owned(),
            inputs: Hashes::decode(parts.next()?)?,
        })
    }

    /// Whether every input is still as it was.
    pub fn is_fresh(&self) -> bool {
        self.inputs.read_again().is_ok_and(|now| now == self.inputs)
    }

    /// A record that cannot be saved only costs time in the next run.
    pub fn save(&self, file: &Path, key: impl Hash) {
        let body = [self.answer.as_bytes(), b"\0", &self.inputs.encode()].concat();
        let write = || -> io::Result<()> {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, [&checksum_of(&body, key)[..], &body].concat())
        };
        let _ = write();
    }
}

fn checksum_of(body: &[u8], key: impl Hash) -> [u8; 8] {
    let is_for_cargo = |name: &[u8]| {
        let starts_with = |prefix: &&str| name.starts_with(prefix.as_bytes());
        ["CARGO", "RUST"].iter().any(starts_with) && !WITHOUT_EFFECT.iter().any(starts_with)
    };
    let mut variables = Vec::from_iter(env::vars_os().filter(|it| is_for_cargo(it.0.as_bytes())));
    variables.sort();
    fingerprint((body, key, tool_version(), variables, env::home_dir())).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Scratch;
    use crate::project::inputs::Input;

    #[test]
    fn a_record_loads_only_whole_and_under_its_key() {
        let folder = Scratch::for_test();
        let (file, answer) = (folder.join("new/record"), "yes".to_owned());
        let inputs = Hashes::of([Input::Variable("PATH".into())]).unwrap();
        let record = Record { answer, inputs };
        record.save(&file, 1);
        let loaded = Record::load(&file, 1).unwrap();
        assert!(loaded.answer == record.answer && loaded.inputs == record.inputs);
        assert!(Record::load(&file, 2).is_none());

        let bytes = fs::read(&file).unwrap();
        for length in 0..bytes.len() {
            let cut = folder.write("cut", &bytes[..length]).unwrap();
            assert!(Record::load(&cut, 1).is_none());
        }
    }
}
