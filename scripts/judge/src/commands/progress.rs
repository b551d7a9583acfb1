//! A line that a terminal shows for as long as some work takes.

use std::time::{Duration, Instant};

use super::console;

const BAR_WIDTH: usize = 20;
const PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Progress {
    /// `None` while the line is not on the screen.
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
        self.show(|| {
            format!(
                "[{:BAR_WIDTH$}] {done}/{total}{remark}",
                "=".repeat(BAR_WIDTH * done / total)
            )
        });
    }

    pub fn clear(&mut self) {
        if self.drawn.take().is_some() {
            console::show_status("");
        }
    }
}

/// An error's message must not land behind the line.
impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
