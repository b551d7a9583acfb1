//! `cargo judge test --watch`
//!
//! The files are polled. Unlike the system's notifications, polling also works on a network drive, and
//! on the Windows drives under WSL.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::options::Options;
use super::watched_files::{Stamps, WatchedFiles};
use crate::base::Result;
use crate::commands::arguments::Arguments;
use crate::commands::{console, report, status_of, Status};

const MIN_PERIOD: Duration = Duration::from_millis(200);
const MAX_PERIOD: Duration = Duration::from_secs(2);
/// The pause between scans is this many times as long as a scan, so that many files cost little CPU time.
const SLEEP_TO_SCAN_RATIO: u32 = 100;
/// An editor may save in several steps, so the files must stay unchanged for this long before they are read.
const SETTLING_TIME: Duration = Duration::from_millis(50);

/// Runs until Ctrl-C. It fails only if it cannot tell at the start which problems are meant.
pub fn run(arguments: &Arguments, options: &Options) -> Result<Status> {
    let list_files = || -> Result<WatchedFiles> {
        Ok(WatchedFiles::of(
            &super::select(arguments, options)?,
            options,
        ))
    };
    let mut files = list_files()?;
    loop {
        let before = files.stamps();
        status_of(super::test_selected(arguments, options));

        // The build may have found further sources. While a manifest is broken, the old list is kept.
        let next_files = list_files().unwrap_or_else(|_| files.clone());
        let after = next_files.stamps();
        let changed = first_change(&before, &files.stamps()).unwrap_or_else(|| {
            console::note("watching for changes; press Ctrl-C to stop");
            wait_for_change(&next_files, &after)
        });
        files = next_files;
        wait_until_settled(&files);
        console::clear_screen();
        console::note(&format!("{} has changed", report::path(&changed)));
    }
}

fn wait_for_change(files: &WatchedFiles, before: &Stamps) -> PathBuf {
    loop {
        let start = Instant::now();
        if let Some(changed) = first_change(before, &files.stamps()) {
            return changed;
        }
        thread::sleep((SLEEP_TO_SCAN_RATIO * start.elapsed()).clamp(MIN_PERIOD, MAX_PERIOD));
    }
}

fn wait_until_settled(files: &WatchedFiles) {
    loop {
        let before = files.stamps();
        thread::sleep(SETTLING_TIME);
        if files.stamps() == before {
            return;
        }
    }
}

/// A file that was made, changed or removed.
fn first_change(before: &Stamps, after: &Stamps) -> Option<PathBuf> {
    let mut paths = before.keys().chain(after.keys());
    paths
        .find(|path| before.get(*path) != after.get(*path))
        .cloned()
}
