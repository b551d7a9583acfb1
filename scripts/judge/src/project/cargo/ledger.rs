//! Notices the edits that Cargo would miss.
//!
//! Cargo rebuilds a crate if one of its files is newer than the last build. After `mv old.rs main.rs`,
//! none is. So Cargo builds in a folder that only this tool uses, and the ledger there has a hash of
//! each file that has gone into a build. If a file's hash has changed, but the file is no newer than
//! the ledger, the whole folder is deleted. The same goes for a workspace that was moved or copied.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{fingerprint, At, Json, Result};

const FILE_NAME: &str = "ledger.json";

/// A file that is missing has an empty hash.
type Hashes = BTreeMap<String, String>;

pub struct Ledger<'a> {
    /// The folder that Cargo builds in.
    pub folder: &'a Path,
    pub workspace_root: &'a Path,
}

impl Ledger<'_> {
    /// Hashes the known files again, and adds `sources` to them. Returns whether any has been edited
    /// since the last update.
    pub fn update(&self, sources: &[PathBuf]) -> Result<bool> {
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
                .map(|file| (file.display().to_string(), String::new())),
        );

        let mut is_edited = false;
        for (name, hash) in &mut hashes {
            let file = Path::new(name);
            *hash = hash_of(file)?;
            let modified = || file.metadata().and_then(|file| file.modified());
            match known.get(name) {
                None => is_edited |= modified().is_ok_and(|time| time >= last_update),
                Some(old_hash) if old_hash == hash => {}
                Some(_) => {
                    is_edited = true;
                    if modified().is_ok_and(|time| time <= last_update) {
                        self.delete_builds()?;
                    }
                }
            }
        }
        self.save(hashes).map(|()| is_edited)
    }

    /// Returns the hashes and their time, unless the ledger is missing, broken or another workspace's.
    fn load(&self) -> Option<(Hashes, SystemTime)> {
        let file = self.folder.join(FILE_NAME);
        let ledger = Json::parse(&fs::read_to_string(&file).ok()?).ok()?;
        let (Json::Object(entries), Some(root)) = (&ledger["hashes"], ledger["root"].as_str())
        else {
            return None;
        };
        let hashes = entries
            .iter()
            .map(|(name, hash)| Some((name.clone(), hash.as_str()?.to_owned())));
        let time = file.metadata().and_then(|file| file.modified()).ok()?;
        (Path::new(root) == self.workspace_root).then_some((hashes.collect::<Option<_>>()?, time))
    }

    fn save(&self, hashes: Hashes) -> Result {
        let entries = hashes
            .into_iter()
            .map(|(name, hash)| (name, Json::String(hash)));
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

fn hash_of(file: &Path) -> Result<String> {
    match fs::read(file) {
        // What this user may not read is missing for Cargo too.
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | PermissionDenied) => {
            Ok(String::new())
        }
        contents => Ok(format!("{:016x}", fingerprint(contents.at(file)?))),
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
        ledger.update(std::slice::from_ref(&source)).unwrap();
        let program = root.write("builds/program", "").unwrap();

        root.write("main.rs", text).unwrap();
        File::options()
            .write(true)
            .open(source)
            .unwrap()
            .set_modified(time)
            .unwrap();
        assert_eq!(ledger.update(&[]), Ok(text != "old"));
        program.exists()
    }

    #[test]
    fn builds_go_only_after_an_edit_that_cargo_cannot_see() {
        let hour = Duration::from_secs(3600);
        let (past, future) = (SystemTime::now() - hour, SystemTime::now() + hour);
        assert!(survives("old", past) && survives("old", future) && survives("new", future));
        assert!(!survives("new", past));
    }
}
