//! A job object holds a program and all that it starts. No process can leave it.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::time::Duration;
use std::{io, mem, ptr};

use super::{checked, owned};
use crate::process::{Limits, Usage, KILL_TIMEOUT};

/// These are values of `JOBOBJECTINFOCLASS`.
const BASIC_ACCOUNTING_INFORMATION: i32 = 1;
const BASIC_PROCESS_ID_LIST: i32 = 3;
const EXTENDED_LIMIT_INFORMATION: i32 = 9;

const JOB_OBJECT_LIMIT_PROCESS_MEMORY: u32 = 0x100;
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;
const SYNCHRONIZE: u32 = 0x10_0000;
const ERROR_MORE_DATA: i32 = 234;
const WAIT_OBJECT_0: u32 = 0;

/// The system kills the job's processes when this is dropped, or when the tool ends in any way.
pub struct Job {
    handle: OwnedHandle,
    /// Each process that has been seen, by its ID. A handle still tells the peak memory of one that has ended.
    members: BTreeMap<u32, OwnedHandle>,
}

impl Job {
    pub fn new(limits: Limits) -> io::Result<Job> {
        let mut settings = ExtendedLimits {
            flags: JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
            ..ExtendedLimits::default()
        };
        // This limits what is committed, which like address space includes what is never touched.
        if limits.counts_address_space {
            settings.flags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
            settings.process_memory = limits.memory as usize;
        }
        // SAFETY: both arguments may be null.
        let handle = owned(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })?;
        let (class, size) = (EXTENDED_LIMIT_INFORMATION, size_of_val(&settings) as u32);
        // SAFETY: the structure is the one that its class names.
        checked(unsafe { SetInformationJobObject(handle.as_handle(), class, &settings, size) })?;
        Ok(Job {
            handle,
            members: BTreeMap::new(),
        })
    }

    /// Takes in a `child` that was made suspended, so that it cannot have started others, and lets it run.
    pub fn start(&mut self, child: &Child) -> io::Result<()> {
        self.members
            .insert(child.id(), child.as_handle().try_clone_to_owned()?);
        checked(AssignProcessToJobObject(
            self.handle.as_handle(),
            child.as_handle(),
        ))?;
        // `ResumeThread` needs the main thread's handle, which stable Rust does not give out.
        match NtResumeProcess(child.as_handle()) {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("status {status:#x}"))),
        }
    }

    /// The CPU time of all its processes so far, and the peak memory of the largest.
    pub fn usage(&mut self) -> io::Result<Usage> {
        self.find_members()?;
        let accounts: Accounts = self.query(BASIC_ACCOUNTING_INFORMATION)?;
        Ok(Usage {
            cpu: Duration::from_nanos(100 * (accounts.user_time + accounts.kernel_time)),
            memory: self.members.values().map(peak_memory).fold(0, u64::max),
        })
    }

    pub fn kill(&self) {
        TerminateJobObject(self.handle.as_handle(), 1);
    }

    /// Kills all its processes and waits for them, since a folder cannot be removed while one is in it.
    pub fn empty(&mut self) -> io::Result<()> {
        self.find_members()?;
        self.kill();
        let mut members = self.members.values();
        let are_gone = members.all(|member| has_ended(member.as_handle(), KILL_TIMEOUT));
        are_gone.then_some(()).ok_or(io::ErrorKind::TimedOut.into())
    }

    fn find_members(&mut self) -> io::Result<()> {
        let list: ProcessList = self.query(BASIC_PROCESS_ID_LIST)?;
        for id in list
            .ids
            .into_iter()
            .take(list.count as usize)
            .map(|id| id as u32)
        {
            if !self.members.contains_key(&id) {
                let opened = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, 0, id);
                // The process may be gone by now.
                self.members
                    .extend(owned(opened).map(|handle| (id, handle)));
            }
        }
        Ok(())
    }

    /// `T` must consist of integers. Of too long a list, the start is returned.
    fn query<T>(&self, class: i32) -> io::Result<T> {
        // SAFETY: any bytes are valid for integers, and the call writes no more than the given size.
        unsafe {
            let mut answer: T = mem::zeroed();
            let (job, place, size) = (
                self.handle.as_handle(),
                (&raw mut answer).cast(),
                size_of::<T>() as u32,
            );
            match checked(QueryInformationJobObject(job, class, place, size, None)) {
                Err(cause) if cause.raw_os_error() != Some(ERROR_MORE_DATA) => Err(cause),
                _ => Ok(answer),
            }
        }
    }
}

/// Waits for `process` to end, for up to `timeout`.
pub fn has_ended(process: BorrowedHandle, timeout: Duration) -> bool {
    WaitForSingleObject(process, timeout.as_millis() as u32) == WAIT_OBJECT_0
}

fn peak_memory(process: &OwnedHandle) -> u64 {
    let mut counters = MemoryCounters::default();
    // SAFETY: the size is that of the structure. After a failure, that still holds zeros.
    unsafe {
        K32GetProcessMemoryInfo(
            process.as_handle(),
            &mut counters,
            size_of::<MemoryCounters>() as u32,
        )
    };
    counters.peak_working_set as u64
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`
#[derive(Default)]
#[repr(C)]
struct ExtendedLimits {
    _time_limits: [i64; 2],
    flags: u32,
    _other_basic_limits: [usize; 5],
    _io_counters: [u64; 6],
    process_memory: usize,
    _job_memory_and_peaks: [usize; 3],
}

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Its times are in units of 100 ns.
#[repr(C)]
struct Accounts {
    user_time: u64,
    kernel_time: u64,
    _times_of_this_period: [u64; 2],
    _counts: [u32; 4],
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`
#[repr(C)]
struct ProcessList {
    _assigned: u32,
    count: u32,
    ids: [usize; 256],
}

/// `PROCESS_MEMORY_COUNTERS`
#[derive(Default)]
#[repr(C)]
struct MemoryCounters {
    _size_and_faults: [u32; 2],
    peak_working_set: usize,
    _other_sizes: [usize; 7],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> i32;
    safe fn OpenProcess(access: u32, is_inherited: i32, id: u32) -> HandleOrNull;
    safe fn TerminateJobObject(job: BorrowedHandle, status: u32) -> i32;
    safe fn WaitForSingleObject(object: BorrowedHandle, milliseconds: u32) -> u32;
    fn CreateJobObjectW(security: *const c_void, name: *const u16) -> HandleOrNull;
    fn K32GetProcessMemoryInfo(
        process: BorrowedHandle,
        counters: &mut MemoryCounters,
        size: u32,
    ) -> i32;
    fn QueryInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        answer: *mut c_void,
        size: u32,
        written: Option<&mut u32>,
    ) -> i32;
    fn SetInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        limits: &ExtendedLimits,
        size: u32,
    ) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtResumeProcess(process: BorrowedHandle) -> i32;
}
