//! Timing whole programs against each other.

use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// What a program costs.
#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time together, process start-up included.
    pub cpu: Duration,
    /// Peak resident memory, in bytes. It is never less than the caller's own heap.
    pub memory: u64,
}

/// Runs the programs in turn, `rounds` times over, so that all meet the same noise. Each reads
/// `input` as its stdin, and its output is discarded. Gives median times and the highest memory.
pub fn interleaved<const N: usize>(
    programs: [&Path; N],
    input: &Path,
    rounds: usize,
) -> io::Result<[Cost; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds.max(1) {
        for (program, samples) in programs.iter().zip(&mut samples) {
            samples.push(measure(program, input)?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by_key(|cost| cost.cpu);
        Cost {
            cpu: samples[samples.len() / 2].cpu,
            memory: samples.iter().map(|cost| cost.memory).fold(0, u64::max),
        }
    }))
}

fn measure(program: &Path, input: &Path) -> io::Result<Cost> {
    extern "C" {
        fn wait4(pid: c_int, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> c_int;
    }

    let mut command = Command::new(program);
    command.stdin(File::open(input)?).stdout(Stdio::null());
    // SAFETY: the hook does nothing. Having one makes std fork instead of using `posix_spawn`,
    // whose child would report this process's peak memory as its own.
    unsafe { command.pre_exec(|| Ok(())) };
    let pid = command.spawn()?.id() as c_int;

    let (mut status, mut usage) = (0, [0; 18]);
    // SAFETY: Linux's `struct rusage` is eighteen longs.
    if unsafe { wait4(pid, &mut status, 0, &mut usage) } != pid || status != 0 {
        let message = format!("{} failed", program.display());
        return Err(io::Error::new(io::ErrorKind::Other, message));
    }
    let [user, user_micros, system, system_micros, kilobytes, ..] = usage.map(|field| field as u64);
    Ok(Cost {
        cpu: Duration::from_secs(user + system)
            + Duration::from_micros(user_micros + system_micros),
        memory: kilobytes * 1024,
    })
}
