//! The verdicts and reports of `test` and `stress`.

mod cases;
mod coins;
mod freshness;
mod leftover_processes;
mod machine_faults;
mod reports;
mod stress_own_problems;
mod stress_with_scripts;
mod validators;
mod verdicts;
mod wrong_calls;
