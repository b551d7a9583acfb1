//! Notices the edits that Cargo would miss.
//!
//! Cargo rebuilds a crate if one of its files is newer than the last build. After `mv old.rs main.rs`,
//! none is. So Cargo builds in a folder that only this tool uses, and the ledger there has a hash and the
//! time of each file that has gone into a build. If either has changed, but the file is no newer than its
//! page of the ledger, the whole folder is deleted. The same goes for a workspace that was moved or copied.
//!
//! A program's root file has a page of its own, so that a build need not read the roots of 5,000 others.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{fingerprint, replace_file, At, Json, Result};

/// The page for libraries and modules, which several programs may share.
const SHARED_PAGE: &str = "ledger.json";

/// For each file, hashes of its contents and of its time.
type Hashes = BTreeMap<String, [String; 2]>;

pub struct Ledger<'a> {
    /// The folder that Cargo builds in.
    pub folder: &'a Path,
    pub workspace_root: &'a Path,
    /// The root files of the programs that are being built.
    pub roots: &'a [PathBuf],
}

struct Page {
    file: PathBuf,
    hashes: Hashes,
    /// When the page was saved, unless it is missing, broken or another workspace's.
    last_update: Option<SystemTime>,
}

/// What has happened to a file since the last update. Each variant outweighs those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    Edited,
    HiddenFromCargo,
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
        let mut shared = self.load(SHARED_PAGE);
        let others = sources.iter().filter(|file| !self.roots.contains(file));
        let mut change = shared.update(others, &may_be_reused)?;
        let has_no_record = shared.last_update.is_none();
        let mut pages = vec![shared];
        for root in self.roots {
            let mut page = self.load(&format!("ledger-{:016x}.json", fingerprint(root)));
            change = change.max(page.update([root], &may_be_reused)?);
            pages.push(page);
        }
        if has_no_record || change == Change::HiddenFromCargo {
            self.delete_builds()?;
        }
        fs::create_dir_all(self.folder).at(self.folder)?;
        pages.into_iter().try_for_each(|page| self.save(page))?;
        Ok(has_no_record || change != Change::None)
    }

    fn load(&self, name: &str) -> Page {
        let file = self.folder.join(name);
        let (hashes, last_update) = self.read(&file).unzip();
        Page {
            file,
            hashes: hashes.unwrap_or_default(),
            last_update,
        }
    }

    fn read(&self, file: &Path) -> Option<(Hashes, SystemTime)> {
        let page = Json::parse(&fs::read_to_string(file).ok()?).ok()?;
        let (Json::Object(entries), Some(root)) = (&page["hashes"], page["root"].as_str()) else {
            return None;
        };
        let hashes = entries.iter().map(|(name, pair)| {
            let pair: Vec<String> = pair.strings().map(str::to_owned).collect();
            Some((name.clone(), pair.try_into().ok()?))
        });
        let time = file.metadata().and_then(|file| file.modified()).ok()?;
        (Path::new(root) == self.workspace_root).then_some((hashes.collect::<Option<_>>()?, time))
    }

    fn save(&self, Page { file, hashes, .. }: Page) -> Result {
        let entries = hashes
            .into_iter()
            .map(|(name, pair)| (name, Json::Array(pair.map(Json::String).into())));
        let page = Json::Object(vec![
            (
                "root".into(),
                Json::String(self.workspace_root.display().to_string()),
            ),
            ("hashes".into(), Json::Object(entries.collect())),
        ]);
        replace_file(&file, page.to_string())
    }

    fn delete_builds(&self) -> Result {
        match fs::remove_dir_all(self.folder) {
            Err(error) if error.kind() == NotFound => Ok(()),
            deleted => deleted.at(self.folder),
        }
    }
}

impl Page {
    fn update<'a>(
        &mut self,
        sources: impl IntoIterator<Item = &'a PathBuf>,
        may_be_reused: impl Fn(&Path) -> bool,
    ) -> Result<Change> {
        let (known, last_update) = (self.hashes.clone(), self.last_update);
        let names = sources.into_iter().map(|file| file.display().to_string());
        self.hashes
            .extend(names.map(|name| (name, Default::default())));

        let mut change = Change::None;
        for (name, new) in &mut self.hashes {
            let (file, old) = (Path::new(name), known.get(name));
            let time = file.metadata().and_then(|file| file.modified()).ok();
            *new = [fingerprint(contents_of(file)?), fingerprint(time)]
                .map(|hash| format!("{hash:x}"));
            let is_changed = old.map_or_else(|| may_be_reused(file), |old| old != new);
            if is_changed && time.is_some() && time <= last_update {
                change = Change::HiddenFromCargo;
            } else if old.map_or(time >= last_update, |[contents, _]| *contents != new[0]) {
                change = change.max(Change::Edited);
            }
        }
        Ok(change)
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
    fn survives(text: &str, time: SystemTime, is_root: bool) -> bool {
        let root = Scratch::for_test();
        let source = root.write("main.rs", "old").unwrap();
        let ledger = Ledger {
            folder: &root.join("builds"),
            workspace_root: root.path(),
            roots: &[source.clone()][..usize::from(is_root)],
        };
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
        for (text, is_root) in [("old", false), ("old", true), ("new", false), ("new", true)] {
            assert!(survives(text, future, is_root) && !survives(text, past, is_root));
        }
    }
}
