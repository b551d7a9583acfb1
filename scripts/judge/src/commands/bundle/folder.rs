//! Writes to `target/submit`, so that it never holds a stale file or half of one.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use crate::base::{At, Result, Scratch};
use crate::bundle::submission::Submission;
use crate::commands::console;
use crate::process::os;
use crate::project::{submit_folder, Format, Workspace};

/// One problem's files, which no other run changes while this lives.
pub struct SubmitFolder<'a> {
    path: PathBuf,
    problem: &'a str,
    _lock: File,
}

impl<'a> SubmitFolder<'a> {
    /// Takes the problem's lock, so that an earlier run cannot put older files over this run's.
    /// Then deletes the problem's files, so that not even Ctrl-C leaves a stale one to be pasted.
    pub fn clear(workspace: &Workspace, problem: &'a str) -> Result<SubmitFolder<'a>> {
        let lock = workspace.work_folder().lock(problem, || {
            console::note(&format!("{problem}: waiting for another run to finish"))
        })?;
        let folder = SubmitFolder {
            path: submit_folder(&workspace.target_folder),
            problem,
            _lock: lock,
        };
        for file in Format::ALL.map(|format| folder.path_of(format)) {
            match fs::remove_file(&file) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed.at(&file)?,
            }
        }
        Ok(folder)
    }

    pub fn path_of(&self, format: Format) -> PathBuf {
        self.path.join(format.file_name(self.problem))
    }

    /// Writes the file elsewhere and renames it, so that no reader ever sees half of it.
    pub fn write(&self, file: &Submission, scratch: &Scratch) -> Result {
        fs::create_dir_all(&self.path).at(&self.path)?;
        let whole = scratch.write(&file.format.file_name(self.problem), file.listing.text())?;
        os::rename(whole, self.path_of(file.format)).at(&self.path)
    }
}
