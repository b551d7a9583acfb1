//! Notices the edits that Cargo would miss.
//!
//! Cargo rebuilds a crate if one of its files is newer than the last build. After `mv old.rs main.rs`,
//! none is. So Cargo builds in a folder that only this tool uses, and the ledger there has a hash and the
//! time of each file that has gone into a build. If either has changed, but the file is no newer than the
//! ledger, the whole folder is deleted. The same goes for a workspace that was moved or copied.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{fingerprint, At, Json, Result};

const FILE_NAME: &str = "ledger.json";

/// For each file, hashes of its contents and of its time.
type Hashes = BTreeMap<String, [String; 2]>;

pub struct Ledger<'a> {
    /// The folder that Cargo builds in.
    pub folder: &'a Path,
    pub workspace_root: &'a Path,
}

impl Ledger<'_> {
    /// Hashes the known files again, and adds `sources` to them. Returns whether any has been edited
    /// since the last update.
    ///
    /// A build that fails lists no files, but leaves the crates that did compile. So a file that is new to
    /// the ledger counts as changed if it `may_be_reused`.
    pub fn update(
        &self,
        sources: &[PathBuf],
        may_be_reused: impl Fn(&Path) -> bool,
    ) -> Result<bool> {
        let (known, last_update) = match self.load() {
            Some(loaded) => loaded,
            None => self
                .delete_builds()
                .map(|()| (Hashes::new(), SystemTime::now()))?,
        };
        let mut hashes = known.clone();
        hashes.extend(
            sources
                .iter()
                .map(|file| (file.display().to_string(), Default::default())),
        );

        let (mut is_edited, mut is_stale) = (false, false);
        for (name, new) in &mut hashes {
            let (file, old) = (Path::new(name), known.get(name));
            let time = file.metadata().and_then(|file| file.modified()).ok();
            *new = [fingerprint(contents_of(file)?), fingerprint(time)]
                .map(|hash| format!("{hash:x}"));
            let is_changed = old.map_or_else(|| may_be_reused(file), |old| old != new);
            is_stale |= is_changed && time.is_some_and(|time| time <= last_update);
            is_edited |= match old {
                Some([old_contents, _]) => *old_contents != new[0],
                None => time >= Some(last_update),
            };
        }
        if is_stale {
            self.delete_builds()?;
        }
        self.save(hashes).map(|()| is_edited || is_stale)
    }

    /// Returns the hashes and their time, unless the ledger is missing, broken or another workspace's.
    fn load(&self) -> Option<(Hashes, SystemTime)> {
        let file = self.folder.join(FILE_NAME);
        let ledger = Json::parse(&fs::read_to_string(&file).ok()?).ok()?;
        let (Json::Object(entries), Some(root)) = (&ledger["hashes"], ledger["root"].as_str())
        else {
            return None;
        };
        let hashes = entries.iter().map(|(name, pair)| {
            let pair: Vec<String> = pair.strings().map(str::to_owned).collect();
            Some((name.clone(), pair.try_into().ok()?))
        });
        let time = file.metadata().and_then(|file| file.modified()).ok()?;
        (Path::new(root) == self.workspace_root).then_some((hashes.collect::<Option<_>>()?, time))
    }

    fn save(&self, hashes: Hashes) -> Result {
        let entries = hashes
            .into_iter()
            .map(|(name, pair)| (name, Json::Array(pair.map(Json::String).into())));
        let ledger = Json::Object(vec![
            (
                "root".into(),
                Json::String(self.workspace_root.display().to_string()),
            ),
            ("hashes".into(), Json::Object(entries.collect())),
        ]);
        let file = self.folder.join(FILE_NAME);
        fs::create_dir_all(self.folder).at(self.folder)?;
        // On ext4, overwriting a file waits for the disk, and replacing it does not.
        let _ = fs::remove_file(&file);
        fs::write(&file, ledger.to_string()).at(&file)
    }

    fn delete_builds(&self) -> Result {
        match fs::remove_dir_all(self.folder) {
            Err(error) if error.kind() == NotFound => Ok(()),
            deleted => deleted.at(self.folder),
        }
    }
}

fn contents_of(file: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(file) {
        // What this user may not read is missing for Cargo too.
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | PermissionDenied) => {
            Ok(None)
        }
        contents => contents.map(Some).at(file),
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::Duration;

    use super::*;
    use crate::base::Scratch;

    /// Whether a build survives when its source, which was `old`, gets this text and time.
    fn survives(text: &str, time: SystemTime) -> bool {
        let root = Scratch::for_test();
        let ledger = Ledger {
            folder: &root.join("builds"),
            workspace_root: root.path(),
        };
        let source = root.write("main.rs", "old").unwrap();
        ledger
            .update(std::slice::from_ref(&source), |_| false)
            .unwrap();
        let program = root.write("builds/program", "").unwrap();

        root.write("main.rs", text).unwrap();
        File::options()
            .write(true)
            .open(source)
            .unwrap()
            .set_modified(time)
            .unwrap();
        let is_edited = ledger.update(&[], |_| false).unwrap();
        assert_eq!(is_edited, text != "old" || !program.exists());
        program.exists()
    }

    #[test]
    fn builds_go_only_after_an_edit_that_cargo_cannot_see() {
        let hour = Duration::from_secs(3600);
        let (past, future) = (SystemTime::now() - hour, SystemTime::now() + hour);
        assert!(survives("old", future) && survives("new", future));
        assert!(!survives("old", past) && !survives("new", past));
    }
}
