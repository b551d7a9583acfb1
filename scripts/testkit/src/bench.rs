//! Timing whole programs against each other, on Linux.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// How a program gets its input.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// The file is its stdin.
    File(&'a Path),
    /// `cat` writes the file into a pipe. Its cost is not counted.
    Pipe(&'a Path),
}

/// What a program costs. A time is user and system time together, process start-up included.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The time of the run that the rest of the machine disturbed least.
    pub fastest: Duration,
    /// The time of a typical run.
    pub median: Duration,
    /// Peak resident memory, in bytes. It is never less than the caller's own heap.
    pub memory: u64,
}

/// Whether this is `cargo bench`. `cargo test --all-targets` runs benchmarks too, without the flag.
pub fn is_requested() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// Runs the programs in turn, `rounds` times over, so that all meet the same noise. Their output is
/// discarded.
pub fn interleaved<const N: usize>(
    programs: [&Path; N],
    input: Input,
    rounds: usize,
) -> io::Result<[Cost; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    for round in 0..rounds.max(1) {
        // Processes tend to get the cores in turn, so in a fixed order one could always get the slower.
        for index in (round..round + N).map(|turn| turn % N) {
            samples[index].push(measure(programs[index], input)?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort();
        Cost {
            fastest: samples[0].0,
            median: samples[samples.len() / 2].0,
            memory: samples.iter().map(|&(_, memory)| memory).fold(0, u64::max),
        }
    }))
}

/// Counts a program's writes to memory with valgrind's cachegrind, which must be installed. Unlike a time,
/// the count is the same on a busy machine.
pub fn count_stores(program: &Path, input: &Path) -> io::Result<u64> {
    let report = input.with_extension("cachegrind");
    let mut report_flag = OsString::from("--cachegrind-out-file=");
    report_flag.push(&report);
    run(Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=yes"])
        .args([report_flag.as_ref(), program])
        .stdin(File::open(input)?)
        .stdout(Stdio::null())
        .stderr(Stdio::null()))?;

    let report = fs::read_to_string(report)?;
    let row = |label: &str| {
        let row = report.lines().find_map(|line| line.strip_prefix(label));
        row.unwrap_or_default().split_whitespace()
    };
    let mut totals = row("events:").zip(row("summary:"));
    let stores = totals.find_map(|(event, total)| total.parse().ok().filter(|_| event == "Dw"));
    stores.ok_or_else(|| failure("cachegrind did not count the stores".to_owned()))
}

/// Fails unless both programs print the same: a fast wrong answer is worth nothing.
pub fn check_agreement(programs: [&Path; 2], input: &Path) -> io::Result<()> {
    // The outputs stay on disk, because this process's memory would count towards that of the
    // programs it starts.
    let outputs = ["first", "second"].map(|name| input.with_extension(name));
    for (program, output) in programs.iter().zip(&outputs) {
        run(Command::new(program)
            .stdin(File::open(input)?)
            .stdout(File::create(output)?))?;
    }
    run(Command::new("cmp").args(outputs))
}

/// Compiles C or C++ with `-O2`, into a program in `folder` that is named after the source.
pub fn compile(compiler: &str, source: &Path, folder: &Path) -> io::Result<PathBuf> {
    let program = folder.join(source.file_stem().unwrap_or_default());
    run(Command::new(compiler)
        .arg("-O2")
        .arg(source)
        .arg("-o")
        .arg(&program))?;
    Ok(program)
}

/// Runs a command, and fails if it does.
pub fn run(command: &mut Command) -> io::Result<()> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(failure(format!("{command:?} failed: {status}"))),
        Err(error) => Err(failure(format!("cannot run {command:?}: {error}"))),
    }
}

fn failure(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::Other, message)
}

#[cfg(not(target_os = "linux"))]
fn measure(_: &Path, _: Input) -> io::Result<(Duration, u64)> {
    Err(failure("the benchmarks need Linux".to_owned()))
}

/// The time and the peak memory of one run.
#[cfg(target_os = "linux")]
fn measure(program: &Path, input: Input) -> io::Result<(Duration, u64)> {
    use std::ffi::{c_int, c_long};
    use std::os::unix::process::CommandExt;
    extern "C" {
        fn wait4(pid: c_int, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> c_int;
    }

    let (stdin, feeder): (Stdio, _) = match input {
        Input::File(path) => (File::open(path)?.into(), None),
        Input::Pipe(path) => {
            let mut cat = Command::new("cat")
                .arg(path)
                .stdout(Stdio::piped())
                .spawn()?;
            (cat.stdout.take().expect("it was piped").into(), Some(cat))
        }
    };
    let mut command = Command::new(program);
    command.stdin(stdin).stdout(Stdio::null());
    // SAFETY: the hook does nothing. Having one makes std fork instead of using `posix_spawn`,
    // whose child would report this process's peak memory as its own.
    unsafe { command.pre_exec(|| Ok(())) };
    let pid = command.spawn()?.id() as c_int;
    // This closes our end of the pipe, which would keep `cat` waiting if the program stopped early.
    drop(command);
    if let Some(mut cat) = feeder {
        cat.wait()?;
    }

    let (mut status, mut usage) = (0, [0; 18]);
    // SAFETY: Linux's `struct rusage` is eighteen longs.
    if unsafe { wait4(pid, &mut status, 0, &mut usage) } != pid || status != 0 {
        return Err(failure(format!("{} failed", program.display())));
    }
    let [user, user_micros, system, system_micros, kilobytes, ..] = usage.map(|field| field as u64);
    let time =
        Duration::from_secs(user + system) + Duration::from_micros(user_micros + system_micros);
    Ok((time, kilobytes * 1024))
}
