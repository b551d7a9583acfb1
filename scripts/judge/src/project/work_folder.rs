//! `target/judge`, where the tool keeps its scratch folders, its caches and its locks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::base::{At, Cache, Result, Scratch};

pub struct WorkFolder(pub PathBuf);

impl WorkFolder {
    pub fn within(target_folder: &Path) -> WorkFolder {
        WorkFolder(target_folder.join("judge"))
    }

    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::in_shared_folder(&self.0)
    }

    pub fn cache(&self, problem: &str) -> Cache {
        Cache(self.0.join("cache").join(problem))
    }

    /// Keeps other runs from taking the lock of this name, until the returned file is dropped. A problem's
    /// lock has its name, so any other starts with a dot.
    pub fn lock(&self, name: &str, on_wait: impl FnOnce()) -> Result<File> {
        let locks = self.0.join("locks");
        fs::create_dir_all(&locks).at(&locks)?;
        let lock = File::create(locks.join(name)).at(&locks)?;
        // Any other error means a file system without locks, where each file is still written whole.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            on_wait();
            lock.lock().at(&locks)?;
        }
        Ok(lock)
    }
}
