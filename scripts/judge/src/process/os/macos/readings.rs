//! What macOS says of a process, and what that means for its program.

use std::time::Duration;

use crate::process::os::{Activity, Sample};
use crate::process::Usage;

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
    let is_working =
        processes.is_empty() || processes.iter().any(|(_, task)| task.running_threads > 0);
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

    fn process(
        [user_time, child_user_time]: [u64; 2],
        [resident_size, phys_footprint]: [u64; 2],
        running_threads: i32,
    ) -> (ResourceUsage, TaskInfo) {
        let used = ResourceUsage {
            user_time,
            child_user_time,
            resident_size: resident_size * MEGABYTE,
            phys_footprint: phys_footprint * MEGABYTE,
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
        let shell = process([0, 12_000_000], [2, 1], 0);
        let busy = process([24_000_000, 0], [90, 300], 1);
        let found = sample(&[shell, busy], &APPLE_SILICON);
        assert_eq!(found.activity, Activity::Working);
        assert_eq!(found.usage.cpu, Duration::from_millis(1500));
        assert_eq!(found.usage.memory, 300 * MEGABYTE);
    }

    #[test]
    fn a_program_with_no_running_thread_may_be_at_a_pipe() {
        let found = sample(&[process([0, 0], [2, 1], 0)], &APPLE_SILICON);
        assert_eq!(found.activity, Activity::MaybeAtPipe);
    }

    #[test]
    fn the_structures_have_the_sizes_of_apples_headers() {
        assert_eq!(
            [size_of::<ResourceUsage>(), size_of::<TaskInfo>()],
            [144, 96]
        );
    }
}
