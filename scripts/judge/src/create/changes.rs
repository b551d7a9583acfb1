//! Changes to the user's files that are made together or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

use crate::base::{bail, At, Error, Result};
use crate::process::signals;

#[derive(Default)]
pub struct Changes {
    /// Each path that was touched, in order, with its earlier contents if it existed.
    journal: Vec<(PathBuf, Option<Vec<u8>>)>,
}

impl Changes {
    /// Runs `work`, and undoes its changes if it fails. Ctrl-C waits until either is complete.
    pub fn attempt<T>(work: impl FnOnce(&mut Changes) -> Result<T>) -> Result<T> {
        let mut changes = Changes::default();
        signals::postponed(|| work(&mut changes).map_err(|error| changes.undo(error)))
    }

    /// Notes a file or folder that is about to be made. Fails if it exists.
    pub fn will_create(&mut self, path: &Path) -> Result {
        if exists(path) {
            bail!("{} already exists, and is left as it is", path.display());
        }
        let outermost_new = path.ancestors().take_while(|it| !exists(it)).last();
        self.journal
            .push((outermost_new.unwrap_or(path).into(), None));
        Ok(())
    }

    /// Notes a file that is about to be changed or made.
    pub fn will_write(&mut self, path: &Path) -> Result {
        let before = exists(path).then(|| fs::read(path)).transpose().at(path)?;
        self.journal.push((path.into(), before));
        Ok(())
    }

    pub fn ensure_folder(&mut self, path: &Path) -> Result {
        if !exists(path) {
            self.will_create(path)?;
        }
        fs::create_dir_all(path).at(path)
    }

    /// Makes a file that must not exist.
    pub fn create(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result {
        path.parent()
            .map_or(Ok(()), |folder| self.ensure_folder(folder))?;
        self.will_create(path)?;
        // If another program has just made the file, undoing must not remove it.
        let file = File::create_new(path).inspect_err(|_| drop(self.journal.pop()));
        file.and_then(|mut file| file.write_all(contents.as_ref()))
            .at(path)
    }

    /// Gives a file new contents.
    pub fn replace(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result {
        self.will_write(path)?;
        overwrite(path, contents.as_ref()).at(path)
    }

    /// Undoes the changes, the last one first. What cannot be undone is added to `error`.
    fn undo(&self, mut error: Error) -> Error {
        for (path, before) in self.journal.iter().rev() {
            if let Err(cause) = restore(path, before.as_deref()) {
                error.0 += &format!("\n{} could not be put back: {cause}", path.display());
            }
        }
        error
    }
}

/// Unlike `Path::exists`, this counts a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn restore(path: &Path, before: Option<&[u8]>) -> io::Result<()> {
    match before {
        Some(contents) if fs::read(path).is_ok_and(|now| now == contents) => Ok(()),
        Some(contents) => overwrite(path, contents),
        None if !exists(path) => Ok(()),
        None if path.is_dir() => fs::remove_dir_all(path),
        None => fs::remove_file(path),
    }
}

/// Writes a new file and renames it over the old one, so that a full disk cannot leave half a file.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => return fs::write(path, contents),
        found => found?,
    };
    let draft = path.with_file_name(format!(".judge-{}", process::id()));
    fs::write(&draft, contents)
        .and_then(|()| fs::set_permissions(&draft, path.metadata()?.permissions()))
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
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
