//! Private folders, so that runs at the same time never touch each other's files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{replace_file, At, Result};

const PREFIX: &str = "judge-";

/// Numbers this process's folders, so that no two have the same name.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// A new, empty folder that is removed on drop.
pub struct Scratch {
    path: PathBuf,
    /// This lock keeps [`Scratch::in_shared_folder`] in other runs from removing the folder. The system
    /// releases it when this process ends, however that happens.
    lock: Option<File>,
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Scratch> {
        fs::create_dir_all(parent).at(parent)?;
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = parent.join(format!("{PREFIX}{}-{count}", process::id()));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.at(&path).map(|()| Scratch { path, lock: None }),
            }
        }
    }

    /// Removes what interrupted runs left in `parent`, which all runs share, and makes a folder there.
    pub fn in_shared_folder(parent: &Path) -> Result<Scratch> {
        let lock_of = |folder: &Path| File::create(folder.join(".lock")).at(folder);
        let locked = |folder: &Path| -> Result<File> {
            let file = lock_of(folder)?;
            // On a file system without locks, no folder counts as unused, so none is removed.
            let _ = file.lock();
            Ok(file)
        };
        // No other run may clean up between the making of the new folder and its locking.
        fs::create_dir_all(parent).at(parent)?;
        let _turn = locked(parent)?;
        for entry in fs::read_dir(parent).at(parent)?.flatten() {
            let is_unused = || lock_of(&entry.path()).is_ok_and(|lock| lock.try_lock().is_ok());
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_unused() {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let mut scratch = Scratch::new(parent)?;
        scratch.lock = Some(locked(&scratch.path)?);
        Ok(scratch)
    }

    #[cfg(test)]
    pub fn for_test() -> Scratch {
        Scratch::new(&std::env::temp_dir()).unwrap()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The path for an executable of this name.
    pub fn program(&self, name: &str) -> PathBuf {
        self.join(name)
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Replaces the folder by a new one, unless it is empty. Listing a folder is far faster than making one.
    pub fn clear(&mut self) -> Result {
        if !fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none()) {
            *self = Scratch::new(self.path.parent().unwrap_or(&self.path))?;
        }
        Ok(())
    }

    /// An empty file to write and read. It has no name, so it goes with its last handle, even on Ctrl-C.
    pub fn nameless_file(&self) -> Result<File> {
        // On Windows, a name may stay taken for as long as its file is open.
        let path = self.join(&COUNT.fetch_add(1, Ordering::Relaxed).to_string());
        let file = File::create_new(&path).at(&path)?;
        fs::remove_file(&path).at(&path)?;
        Ok(file)
    }

    /// Fails if the disk is full, since a program may then have failed to write a file of its own.
    pub fn require_space(&self) -> Result {
        // Some file systems keep a file of less than a block among their own tables.
        self.nameless_file()?
            .write_all(&[b'\n'; 4096])
            .at(&self.path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.join(name);
        replace_file(&path, contents)?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Windows may refuse to remove a folder while a file in it is open.
        self.lock = None;
        // What cannot be removed is only litter under `target/`.
        let _ = fs::remove_dir_all(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_scratch_folders_that_no_run_holds_are_removed() {
        let parent = Scratch::for_test();
        let held = Scratch::in_shared_folder(parent.path()).unwrap();
        let [left, other] = ["judge-1-1", "cache"].map(|name| parent.join(name));
        fs::create_dir(&left).and(fs::create_dir(&other)).unwrap();
        Scratch::in_shared_folder(parent.path()).unwrap();
        assert!(!left.exists() && held.path().exists() && other.exists());
    }
}
