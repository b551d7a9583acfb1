//! A line that a terminal shows for as long as some work takes.

use std::time::{Duration, Instant};

use super::console;

const BAR_WIDTH: usize = 20;
const PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Progress {
    /// When the line was last drawn, or `None` while it is not on the screen.
    drawn: Option<Instant>,
}

impl Progress {
    /// Shows `line`, unless the last one has only just been shown.
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        if self.drawn.is_none_or(|drawn| drawn.elapsed() >= PERIOD) {
            console::show_status(&format!("  {} ", line()));
            self.drawn = Some(Instant::now());
        }
    }

    pub fn show_bar(&mut self, done: usize, total: usize, remark: &str) {
        let bar = || "=".repeat(BAR_WIDTH * done / total);
        self.show(|| format!("[{:BAR_WIDTH$}] {done}/{total}{remark}", bar()));
    }

    pub fn clear(&mut self) {
        if self.drawn.take().is_some() {
            console::show_status("");
        }
    }
}

/// Clears the line, so that an error's message does not follow on it.
impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
