//! The verdicts and reports of `run`, `test` and `stress`.

mod cases;
mod coins;
mod foreign_helpers;
mod freshness;
mod hints;
mod judges_limits;
mod leftover_processes;
#[cfg(target_os = "linux")]
mod machine_faults;
mod reports;
mod run;
mod second_attempts;
mod show;
mod stress_own_problems;
mod stress_with_scripts;
mod validators;
mod verdicts;
mod watch;
mod wrong_calls;
