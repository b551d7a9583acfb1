//! What macOS says of a process, and what that means for its program.

use std::time::Duration;

use crate::process::os::{Activity, Sample};
use crate::process::Usage;

/// macOS holds a new program back while it scans it for malware. Its footprint is then about 100 KB, and
/// several times that once it has started.
const MAX_UNSTARTED_FOOTPRINT: u64 = 192 << 10;

/// `struct rusage_info_v1`
#[derive(Default)]
#[repr(C)]
pub struct ResourceUsage {
    _uuid: [u8; 16],
    user_time: u64,
    system_time: u64,
    _wakeups_to_wired_size: [u64; 4],
    resident_size: u64,
    phys_footprint: u64,
    _start_and_exit: [u64; 2],
    child_user_time: u64,
    child_system_time: u64,
    _other_counts_of_children: [u64; 4],
}

/// `struct proc_taskinfo`
#[derive(Default)]
#[repr(C)]
pub struct TaskInfo {
    _sizes_and_times: [u64; 6],
    _policy_to_thread_count: [i32; 10],
    /// The threads that run or wait for a core.
    running_threads: i32,
    _priority: i32,
}

/// `struct mach_timebase_info`: the nanoseconds in a unit of the times above.
#[derive(Default)]
#[repr(C)]
pub struct Timebase {
    numerator: u32,
    denominator: u32,
}

/// Sums up the live processes of a program.
pub fn sample(processes: &[(ResourceUsage, TaskInfo)], timebase: &Timebase) -> Sample {
    let mut usage = Usage::default();
    for (used, _) in processes {
        let units =
            used.user_time + used.system_time + used.child_user_time + used.child_system_time;
        let nanoseconds =
            units * u64::from(timebase.numerator) / u64::from(timebase.denominator.max(1));
        usage.include(Usage {
            cpu: Duration::from_nanos(nanoseconds),
            // Pages that the system has compressed are not resident, but count in the footprint.
            memory: used.resident_size.max(used.phys_footprint),
        });
    }
    // With no live process, the program's exit is about to be reported.
    let is_starting_or_ending = processes
        .first()
        .is_none_or(|(used, _)| used.phys_footprint <= MAX_UNSTARTED_FOOTPRINT);
    let is_working =
        is_starting_or_ending || processes.iter().any(|(_, task)| task.running_threads > 0);
    Sample {
        usage,
        stack: 0,
        activity: if is_working {
            Activity::Working
        } else {
            Activity::MaybeAtPipe
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::MEGABYTE;

    const APPLE_SILICON: Timebase = Timebase {
        numerator: 125,
        denominator: 3,
    };

    /// The times are in the machine's units, and the sizes in KB.
    fn process(
        [user_time, child_user_time]: [u64; 2],
        [resident_size, phys_footprint]: [u64; 2],
        running_threads: i32,
    ) -> (ResourceUsage, TaskInfo) {
        let used = ResourceUsage {
            user_time,
            child_user_time,
            resident_size: resident_size << 10,
            phys_footprint: phys_footprint << 10,
            ..Default::default()
        };
        let task = TaskInfo {
            running_threads,
            ..Default::default()
        };
        (used, task)
    }

    #[test]
    fn a_busy_child_of_a_waiting_shell_is_work_and_its_compressed_memory_counts() {
        let shell = process([0, 12_000_000], [1200, 900], 0);
        let busy = process([24_000_000, 0], [90 << 10, 300 << 10], 1);
        let found = sample(&[shell, busy], &APPLE_SILICON);
        assert_eq!(found.activity, Activity::Working);
        assert_eq!(found.usage.cpu, Duration::from_millis(1500));
        assert_eq!(found.usage.memory, 300 * MEGABYTE);
    }

    #[test]
    fn a_program_with_no_running_thread_may_be_at_a_pipe_unless_it_is_still_being_scanned() {
        for (kilobytes, activity) in [
            ([1200, 900], Activity::MaybeAtPipe),
            ([32, 96], Activity::Working),
        ] {
            let found = sample(&[process([0, 0], kilobytes, 0)], &APPLE_SILICON);
            assert_eq!(found.activity, activity);
        }
    }

    #[test]
    fn the_structures_have_the_sizes_of_apples_headers() {
        assert_eq!(
            [size_of::<ResourceUsage>(), size_of::<TaskInfo>()],
            [144, 96]
        );
    }
}
