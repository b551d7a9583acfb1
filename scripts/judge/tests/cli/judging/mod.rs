//! The verdicts and reports of `test` and `stress`.

mod cases;
mod coins;
mod leftover_processes;
mod reports;
mod stress_own_problems;
mod stress_with_scripts;
mod validators;
mod verdicts;
mod wrong_calls;
