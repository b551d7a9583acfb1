//! Asks macOS about processes, behind safe functions. A process may be gone by then, which is no error.

use std::ffi::c_int;

use super::calls::Pid;
use crate::process::os::readings::{ResourceUsage, TaskInfo, Timebase};

const RUSAGE_INFO_V1: c_int = 1;
const PROC_PIDTASKINFO: c_int = 4;

/// Returns `None` unless the process is alive.
pub fn read(pid: Pid) -> Option<(ResourceUsage, TaskInfo)> {
    let (mut used, mut task) = Default::default();
    let size = size_of::<TaskInfo>() as c_int;
    // SAFETY: each structure is the one that its flavour names.
    let is_alive = unsafe {
        proc_pid_rusage(pid, RUSAGE_INFO_V1, &mut used) == 0
            && proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &mut task, size) == size
    };
    is_alive.then_some((used, task))
}

pub fn children(parent: Pid) -> Vec<Pid> {
    list(proc_listchildpids, parent)
}

pub fn group(leader: Pid) -> Vec<Pid> {
    list(proc_listpgrppids, leader)
}

fn list(call: unsafe extern "C" fn(Pid, *mut Pid, c_int) -> c_int, of: Pid) -> Vec<Pid> {
    let mut pids: [Pid; 1024] = [0; 1024];
    // SAFETY: the size is that of the buffer, in bytes. The result is a count of IDs.
    let count = unsafe { call(of, pids.as_mut_ptr(), size_of_val(&pids) as c_int) };
    pids.into_iter().take(count.max(0) as usize).collect()
}

pub fn timebase() -> Timebase {
    let mut timebase = Timebase::default();
    // SAFETY: the call only fills the structure.
    unsafe { mach_timebase_info(&mut timebase) };
    timebase
}

extern "C" {
    fn mach_timebase_info(timebase: &mut Timebase) -> c_int;
    fn proc_listchildpids(parent: Pid, pids: *mut Pid, size: c_int) -> c_int;
    fn proc_listpgrppids(leader: Pid, pids: *mut Pid, size: c_int) -> c_int;
    fn proc_pid_rusage(pid: Pid, flavour: c_int, used: &mut ResourceUsage) -> c_int;
    fn proc_pidinfo(
        pid: Pid,
        flavour: c_int,
        argument: u64,
        task: &mut TaskInfo,
        size: c_int,
    ) -> c_int;
}
