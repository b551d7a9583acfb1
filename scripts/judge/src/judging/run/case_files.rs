//! Keeps a case's files from the program that runs on them.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use crate::base::{bail, error, At, Result, Scratch};
use crate::process::{os, MEGABYTE};
use crate::project::Case;

/// A copy of `input` to be a program's stdin. Given the file itself, even for reading only, a program
/// could open it again for writing, as `/dev/stdin`.
pub fn private_copy(input: &Path, scratch: &Scratch) -> Result<File> {
    let mut original = File::open(input).at(input)?;
    let is_small = original.metadata().at(input)?.len() <= MEGABYTE;
    let in_memory = is_small.then(os::memory_file).flatten();
    let mut copy = in_memory.map_or_else(|| scratch.nameless_file(), Ok)?;
    let copied = io::copy(&mut original, &mut copy).and_then(|_| copy.rewind());
    let path = input.display();
    copied.map_err(|cause| error!("cannot copy {path} to the target folder: {cause}"))?;
    Ok(copy)
}

/// Does `work`, and fails if a file of the case changes meanwhile, as under `--run 'a.out > 1.out'`.
pub fn require_unchanged<T>(case: &Case, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let state = |path: &Path| Ok(os::change_stamp(&path.metadata().at(path)?));
    let files: Vec<_> = case.answer.iter().chain([&case.input]).collect();
    let before = files.iter().map(|path| state(path));
    let before = before.collect::<Result<Vec<_>>>()?;
    let result = work()?;
    for (path, before) in files.into_iter().zip(before) {
        if state(path)? != before {
            let path = path.display();
            bail!("{path} changed while its case ran, so the solution has no verdict");
        }
    }
    Ok(result)
}
