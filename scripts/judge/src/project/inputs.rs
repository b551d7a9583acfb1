//! Tells by content whether what a result was made from has changed. A modification time cannot: `mv`,
//! `cp -p` and archives bring in old times, and a clock can be set back.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, str};

use crate::base::{fingerprint, At, Result};

const CHUNK_SIZE: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    /// A file's bytes, or the fact that it is absent.
    File(PathBuf),
    /// The names in a folder, other than hidden ones.
    Folder(PathBuf),
    Variable(OsString),
}

/// Inputs, each with the hash that it had at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hashes(pub BTreeMap<Input, u64>);

impl Input {
    /// Returns a hash of the input as it is now.
    pub fn read(&self) -> Result<u64> {
        match self {
            Input::File(path) => hash_unless_absent(hash_of_contents(path)).at(path),
            Input::Folder(path) => hash_unless_absent(visible_names(path)).at(path),
            Input::Variable(name) => Ok(fingerprint(env::var_os(name))),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::File(path) | Input::Folder(path) => Some(path),
            Input::Variable(_) => None,
        }
    }

    /// Whether the file was written or moved between `start` and now. This goes by the time of its last
    /// change of status, which no program can set.
    pub fn was_touched_since(&self, start: SystemTime) -> bool {
        let Some(Ok(file)) = self.path().map(Path::metadata) else {
            return false;
        };
        let since_epoch = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        (start..=SystemTime::now()).contains(&(SystemTime::UNIX_EPOCH + since_epoch))
    }
}

impl Hashes {
    /// Reads each input as it is now.
    pub fn of(inputs: impl IntoIterator<Item = Input>) -> Result<Hashes> {
        let mut hashes = BTreeMap::from_iter(inputs.into_iter().map(|input| (input, 0)));
        for (input, hash) in &mut hashes {
            *hash = input.read()?;
        }
        Ok(Hashes(hashes))
    }

    pub fn read_again(&self) -> Result<Hashes> {
        Hashes::of(self.0.keys().cloned())
    }

    /// Each input is a letter for its kind, its name, a zero byte, its hash and another zero byte.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (input, hash) in &self.0 {
            let (kind, name) = match input {
                Input::File(path) => (b'f', path.as_os_str()),
                Input::Folder(path) => (b'd', path.as_os_str()),
                Input::Variable(name) => (b'v', name.as_os_str()),
            };
            bytes.push(kind);
            bytes.extend(name.as_bytes());
            bytes.extend(format!("\0{hash}\0").bytes());
        }
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Hashes> {
        let fields = Vec::from_iter(bytes.split(|&byte| byte == 0));
        let entries = fields.as_chunks::<2>().0.iter().map(|[input, hash]| {
            let (kind, name) = input.split_first()?;
            let name = OsStr::from_bytes(name);
            let input = match kind {
                b'f' => Input::File(name.into()),
                b'd' => Input::Folder(name.into()),
                b'v' => Input::Variable(name.into()),
                _ => return None,
            };
            Some((input, str::from_utf8(hash).ok()?.parse().ok()?))
        });
        entries.collect::<Option<_>>().map(Hashes)
    }
}

/// Opening a named pipe would wait for ever, so all but ordinary files count as absent.
fn hash_of_contents(path: &Path) -> io::Result<u64> {
    if !path.metadata()?.is_file() {
        return Err(ErrorKind::NotFound.into());
    }
    let (file, mut hash, mut chunk) = (File::open(path)?, 0, Vec::with_capacity(CHUNK_SIZE));
    while (&file).take(CHUNK_SIZE as u64).read_to_end(&mut chunk)? > 0 {
        hash = fingerprint((hash, &chunk));
        chunk.clear();
    }
    Ok(hash)
}

/// The sorted names in a folder, other than hidden ones.
pub fn visible_names(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<OsString>>>()?;
    names.retain(|name| !name.as_bytes().starts_with(b"."));
    names.sort();
    Ok(names)
}

/// What this user may not read is absent for Cargo too.
fn hash_unless_absent(found: io::Result<impl Hash>) -> io::Result<u64> {
    use ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    match found {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | PermissionDenied) => Ok(0),
        found => found.map(fingerprint),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Scratch;

    #[test]
    fn hashes_survive_encoding_and_change_with_contents_alone() {
        let folder = Scratch::for_test();
        let file = folder.write("a b\n", "1").unwrap();
        let before = Hashes::of([
            Input::File(file),
            Input::File(folder.join(".absent")),
            Input::Folder(folder.path().into()),
            Input::Variable("PATH".into()),
        ]);
        let before = before.unwrap();
        assert_eq!(Hashes::decode(&before.encode()).as_ref(), Some(&before));

        for (name, text, is_change) in [
            ("a b\n", "1", false),
            (".swap", "", false),
            ("a b\n", "2", true),
            (".absent", "", true),
            ("new", "", true),
        ] {
            let before = before.read_again().unwrap();
            folder.write(name, text).unwrap();
            assert_eq!(before.read_again().unwrap() != before, is_change, "{name}");
        }
    }
}
