//! Private folders, so that runs at the same time never touch each other's files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, process};

use super::error::{At, Result};

const PREFIX: &str = "judge-";
const LONGEST_RUN: Duration = Duration::from_secs(24 * 60 * 60);

/// A new, empty folder that is removed on drop.
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Scratch> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        fs::create_dir_all(parent).at(parent)?;
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = parent.join(format!("{PREFIX}{}-{count}", process::id()));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.at(&path).map(|()| Scratch { path }),
            }
        }
    }

    /// Removes the folders in `parent` that interrupted runs left, once no run can still be using them.
    pub fn sweep(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let age = entry
                .metadata()
                .ok()
                .and_then(|folder| folder.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && age > Some(LONGEST_RUN) {
                drop(Scratch { path: entry.path() });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// An empty file to write and read. It has no name, so it goes with its last handle, even on Ctrl-C.
    pub fn nameless_file(&self) -> Result<File> {
        let path = self.join("nameless");
        let file = File::create_new(&path).at(&path)?;
        fs::remove_file(&path).at(&path)?;
        Ok(file)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.join(name);
        // On ext4, overwriting a file sends it to the disk, and replacing it does not.
        let _ = fs::remove_file(&path);
        fs::write(&path, contents).at(&path)?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed is only litter under `target/`.
        let _ = fs::remove_dir_all(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_old_scratch_folders_are_swept() {
        let parent = Scratch::new(&std::env::temp_dir()).unwrap();
        let [old, new] = [(); 2].map(|()| Scratch::new(parent.path()).unwrap());
        let other = parent.join("cache");
        fs::create_dir(&other).unwrap();
        for folder in [old.path(), &other] {
            File::open(folder)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        Scratch::sweep(parent.path());
        assert_eq!(
            [old.path(), new.path(), &other].map(Path::exists),
            [false, true, true]
        );
    }
}
