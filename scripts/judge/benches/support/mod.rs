//! A workspace with one problem, `p`, and a stopwatch for commands that run in it.

#![allow(dead_code)] // Each benchmark uses a part.

use std::ffi::{c_int, c_long, OsStr};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;
use std::{env, fs};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Whether this is `cargo bench`. `cargo test --all-targets` runs benchmarks too, without the flag.
pub fn is_requested() -> bool {
    env::args().any(|argument| argument == "--bench")
}

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    pub fn new(name: &str) -> Result<Workspace> {
        let workspace = Workspace {
            root: Path::new(env!("CARGO_TARGET_TMPDIR")).join(name),
        };
        let common_io = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../common-io");
        let manifest = format!(
            "package = {{ name = 'p', edition = '2021', metadata.judge.judges = ['uva', 'zerojudge'] }}
            dependencies.common-io.path = {common_io:?}"
        );
        workspace.write(
            "Cargo.toml",
            "workspace = { resolver = '2', members = ['p'] }",
        )?;
        workspace.write("p/Cargo.toml", &manifest)?;
        Ok(workspace)
    }

    pub fn write(&self, path: &str, text: &str) -> Result {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(fs::write(path, text)?)
    }

    /// Makes `p` print the sum of each pair of numbers.
    pub fn write_solution(&self) -> Result {
        let source = "fn main() {
            common_io::run(|input, output| {
                while let Some((a, b)) = input.try_read::<(i64, i64)>()? {
                    output.line(a + b);
                }
                Ok(())
            });
        }";
        self.write("p/src/main.rs", source)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.root.join("target"));
        // Cargo sets this for a benchmark, and it slows the start of every program.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Holds a [`race`] in this workspace, of programs with their arguments.
    pub fn race<const N: usize>(
        &self,
        rounds: usize,
        runners: [(&str, Vec<&str>); N],
        status: i32,
    ) -> Result<[f64; N]> {
        let commands = runners.map(|(program, arguments)| {
            let mut command = self.command(program);
            command.args(arguments);
            command
        });
        race(rounds, commands, status)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}

/// The median seconds of each command, run in turn. All must end with `status`.
pub fn race<const N: usize>(
    rounds: usize,
    mut commands: [Command; N],
    status: i32,
) -> Result<[f64; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    // The first round builds.
    for round in 0..=rounds {
        for (command, times) in commands.iter_mut().zip(&mut samples) {
            let time = seconds(command, status)?;
            times.extend((round > 0).then_some(time));
        }
    }
    Ok(samples.map(median))
}

/// Wall time. It is an error if the command ends with another status.
pub fn seconds(command: &mut Command, status: i32) -> Result<f64> {
    let start = Instant::now();
    let output = command.output()?;
    if output.status.code() == Some(status) {
        Ok(start.elapsed().as_secs_f64())
    } else {
        Err(format!("{command:?} went wrong: {output:?}").into())
    }
}

/// The user and system time of a command, with that of all the processes that it waits for.
pub fn cpu_seconds(command: &mut Command) -> Result<(f64, Output)> {
    let before = cpu_seconds_of_children();
    let output = command.output()?;
    Ok((cpu_seconds_of_children() - before, output))
}

fn cpu_seconds_of_children() -> f64 {
    const RUSAGE_CHILDREN: c_int = -1;
    extern "C" {
        fn getrusage(who: c_int, usage: &mut [c_long; 18]) -> c_int;
    }

    let mut usage = [0; 18];
    // SAFETY: Linux's `struct rusage` is eighteen longs.
    unsafe { getrusage(RUSAGE_CHILDREN, &mut usage) };
    let [user, user_micros, system, system_micros, ..] = usage;
    (user + system) as f64 + (user_micros + system_micros) as f64 / 1e6
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
