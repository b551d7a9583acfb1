//! Keeps the files that took a compiler to make, so that unchanged work is not done again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::{At, Result, Scratch};

/// A folder of slots, each of which holds the latest file that was made for it. Files come and go as
/// hard links, so they are whole or absent, whatever else runs or is interrupted.
pub struct Cache(pub PathBuf);

impl Cache {
    /// Has `make` write `file`, unless `slot` holds one that was made from the same `inputs`.
    pub fn get_or_make<E>(
        &self,
        file: &Path,
        slot: &str,
        inputs: impl Hash,
        make: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let slot = self.0.join(slot);
        let entry = slot.join(format!("{:016x}", fingerprint((inputs, tool_version()))));

        if fs::hard_link(&entry, file).is_err() {
            make()?;
            // A file that cannot be cached is simply made again next time.
            let _ = keep(file, &slot, &entry);
        }
        Ok(())
    }

    /// Like [`get_or_make`](Self::get_or_make), for a text.
    pub fn text(
        &self,
        slot: &str,
        inputs: impl Hash,
        scratch: &Scratch,
        make: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        let folder = Scratch::new(scratch.path())?;
        let file = folder.join("text");
        self.get_or_make(&file, slot, inputs, || fs::write(&file, make()?).at(&file))?;
        fs::read_to_string(&file).at(&file)
    }
}

/// A hash of `value`, for telling whether it has been seen before.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Tells builds of the tool apart, since each may make something else of the same inputs.
fn tool_version() -> impl Hash {
    let built = env::current_exe().and_then(|tool| tool.metadata()?.modified());
    built.ok()
}

fn keep(file: &Path, slot: &Path, entry: &Path) -> io::Result<()> {
    fs::create_dir_all(slot)?;
    for older in fs::read_dir(slot)? {
        fs::remove_file(older?.path())?;
    }
    fs::hard_link(file, entry)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error;

    #[test]
    fn a_slot_holds_the_latest_file_that_was_made_whole() {
        let root = Scratch::for_test();
        let cache = Cache(root.join("cache"));
        let get_or_make = |inputs: u8, text: &str| {
            let folder = Scratch::new(root.path()).unwrap();
            let file = folder.join("file");
            let made = cache.get_or_make(&file, "slot", inputs, || {
                folder.write("file", text)?;
                (text != "half").then_some(()).ok_or(error!("failed"))
            });
            made.and_then(|()| fs::read_to_string(&file).at(&file)).ok()
        };
        let calls = [(1, "half"), (1, "a"), (1, "b"), (2, "c"), (1, "d")];
        let texts = calls.map(|(inputs, text)| get_or_make(inputs, text).unwrap_or_default());
        assert_eq!(texts, ["", "a", "a", "c", "d"]);
    }
}
