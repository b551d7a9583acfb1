//! Changes to the user's files that are made together or not at all.
//!
//! SIGKILL leaves no time to undo them. So each file and folder is written under another name and then
//! renamed, and whatever a killed run leaves behind is whole.

use std::fs::{self, FileType};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::base::{bail, error, At, Error, Result};
use crate::process::os;
use crate::project::manifest::Manifest;

/// The name is always the same, so that the next run clears away a draft that a killed one has left.
const DRAFT: &str = ".judge-draft";

#[derive(Default)]
pub struct Changes {
    /// Each path that was touched, in order, with its earlier contents if it existed.
    journal: Vec<(PathBuf, Option<Vec<u8>>)>,
    to_remove: Vec<PathBuf>,
}

impl Changes {
    /// Runs `work`, and undoes its changes if it fails. Ctrl-C waits until either is complete.
    pub fn attempt<T>(work: impl FnOnce(&mut Changes) -> Result<T>) -> Result<T> {
        let mut changes = Changes::default();
        os::postponing_interrupts(|| {
            let value = work(&mut changes).map_err(|error| changes.undo(error))?;
            // Once anything has been removed, undoing the rest would only leave a mix.
            changes.commit().map(|()| value)
        })
    }

    /// Notes a file that is about to be changed or made.
    pub fn will_write(&mut self, path: &Path) -> Result {
        let before = exists(path).then(|| fs::read(path)).transpose().at(path)?;
        self.journal.push((path.into(), before));
        Ok(())
    }

    /// Has a file or a folder removed as the very last step, because that cannot be undone. Fails now if
    /// that would fail then.
    pub fn remove_when_done(&mut self, path: PathBuf) -> Result {
        path.parent().map_or(Ok(()), require_writable)?;
        for (entry, kind) in walk(&path) {
            let in_use = |cause| error!("nothing was removed, because this is in use: {cause}");
            os::require_unused(&entry).map_err(in_use).at(&entry)?;
            if kind.is_dir() {
                require_writable(&entry)?;
            }
        }
        self.to_remove.push(path);
        Ok(())
    }

    pub fn ensure_folder(&mut self, path: &Path) -> Result {
        if !exists(path) {
            self.will_create(path)?;
        }
        fs::create_dir_all(path).at(path)
    }

    /// Makes a file, which must not exist unless it has just these contents.
    pub fn create(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result {
        if holds(path, contents.as_ref()) {
            return Ok(());
        }
        path.parent()
            .map_or(Ok(()), |folder| self.ensure_folder(folder))?;
        self.will_create(path)?;
        write_whole(path, contents.as_ref()).at(path)
    }

    /// Makes a folder with `files` in it. Its draft lies in `staging`, on the same file system.
    pub fn create_folder(&mut self, path: &Path, files: &[(&str, &str)], staging: &Path) -> Result {
        self.will_create(path)?;
        fs::create_dir_all(path.parent().unwrap_or(staging)).at(path)?;
        let write = |draft: &Path| {
            files.iter().try_for_each(|(name, text)| {
                let file = draft.join(name);
                fs::create_dir_all(file.parent().unwrap_or(draft))?;
                fs::write(file, text)
            })
        };
        through_draft(path, &staging.join(DRAFT), write).at(path)
    }

    /// Gives a file new contents.
    pub fn replace(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result {
        self.will_write(path)?;
        write_whole(path, contents.as_ref()).at(path)
    }

    /// Has `work` change the manifest at `path`.
    pub fn edit_manifest(
        &mut self,
        path: &Path,
        work: impl FnOnce(&mut Manifest) -> Result,
    ) -> Result {
        let mut manifest = Manifest::read(path)?;
        work(&mut manifest).at(path)?;
        self.replace(path, manifest.text())
    }

    fn will_create(&mut self, path: &Path) -> Result {
        if exists(path) {
            bail!("{} already exists, and is left as it is", path.display());
        }
        let outermost_new = path.ancestors().take_while(|folder| !exists(folder)).last();
        self.journal
            .push((outermost_new.unwrap_or(path).into(), None));
        Ok(())
    }

    fn commit(&self) -> Result {
        self.to_remove
            .iter()
            .try_for_each(|path| remove(path).at(path))
    }

    /// Undoes the changes, the last one first. It stops at one that it cannot undo, because that may need
    /// the earlier ones, as a member needs its folder.
    fn undo(&self, mut error: Error) -> Error {
        for (path, before) in self.journal.iter().rev() {
            if let Err(cause) = restore(path, before.as_deref()) {
                error.0 += &format!("\n{} could not be put back: {cause}", path.display());
                break;
            }
        }
        error
    }
}

/// Unlike `Path::exists`, this counts a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether `path` is a file with just these contents.
pub fn holds(path: &Path, contents: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|now| now == contents)
}

/// `path` and all below it, each with its type. No link is followed.
pub fn walk(path: &Path) -> Vec<(PathBuf, FileType)> {
    let (mut found, mut pending) = (Vec::new(), vec![path.to_owned()]);
    while let Some(path) = pending.pop() {
        let Ok(file) = path.symlink_metadata() else {
            continue;
        };
        if file.is_dir() {
            pending.extend(
                fs::read_dir(&path)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|entry| entry.path()),
            );
        }
        found.push((path, file.file_type()));
    }
    found
}

/// Only trying tells for sure, since owners, access lists and mounts all have a say.
fn require_writable(folder: &Path) -> Result {
    let draft = folder.join(DRAFT);
    let tried = fs::read_dir(folder)
        .and_then(|_| remove(&draft))
        .and_then(|()| fs::write(&draft, ""))
        .and_then(|()| fs::remove_file(&draft));
    tried
        .map_err(|cause| {
            error!("nothing was removed, because this folder cannot be changed: {cause}")
        })
        .at(folder)
}

fn restore(path: &Path, before: Option<&[u8]>) -> io::Result<()> {
    let Some(contents) = before else {
        return remove(path);
    };
    // A full disk has no room for a draft, but the file's own blocks can be written again.
    write_whole(path, contents).or_else(|_| {
        let mut file = fs::File::options().write(true).open(path)?;
        file.write_all(contents)?;
        file.set_len(contents.len() as u64)
    })
}

fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Writes a file that may exist. It keeps its permissions, and a link to it stays a link.
fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    if holds(path, contents) {
        return Ok(());
    }
    let path = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => path.to_owned(),
        found => found?,
    };
    through_draft(&path, &path.with_file_name(DRAFT), |draft| {
        fs::write(draft, contents)?;
        let old = path.metadata();
        old.map_or(Ok(()), |old| fs::set_permissions(draft, old.permissions()))
    })
}

/// Has `write` make `draft`, and renames that to `path`.
fn through_draft(
    path: &Path,
    draft: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    remove(draft)?;
    let written = write(draft).and_then(|()| os::rename(draft, path));
    written.inspect_err(|_| drop(remove(draft)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Scratch;

    #[test]
    fn a_failure_undoes_all_that_came_before_it_and_nothing_else() {
        let folder = Scratch::for_test();
        let old = folder.write("old", "kept").unwrap();
        let attempt = |last: &Path| {
            Changes::attempt(|changes| {
                changes.replace(&old, "once")?;
                changes.replace(&old, "twice")?;
                changes.create(&folder.join("a/b/new"), "")?;
                changes.create(last, "last")
            })
        };
        let error = attempt(&old).unwrap_err().0;
        assert!(error.ends_with("old already exists, and is left as it is"));
        assert!(attempt(&old.join("below-a-file")).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read(&old).unwrap(), b"kept");

        attempt(&folder.join("a/last")).unwrap();
        assert_eq!(fs::read(&old).unwrap(), b"twice");
        assert_eq!(fs::read(folder.join("a/last")).unwrap(), b"last");
    }
}
