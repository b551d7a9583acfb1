//! A file's bytes, mapped instead of read.
//!
//! Linux counts the heap of the process that forks towards the peak memory of its child. Mapped
//! pages are not counted, so comparing one case's long output cannot push another over its limit.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::{io, slice};

use super::error::{At, Result};

const PROT_READ: c_int = 1;
const MAP_PRIVATE: c_int = 2;

extern "C" {
    fn mmap(
        at: *mut c_void,
        length: usize,
        access: c_int,
        flags: c_int,
        fd: c_int,
        offset: i64,
    ) -> *mut c_void;
    fn munmap(at: *mut c_void, length: usize) -> c_int;
}

/// The file must not change while it is mapped.
pub struct Mapped {
    start: *mut u8,
    length: usize,
}

impl Mapped {
    pub fn open(path: &Path) -> Result<Mapped> {
        let file = File::open(path).at(path)?;
        let length = file.metadata().at(path)?.len() as usize;
        if length == 0 {
            return Ok(Mapped {
                start: NonNull::dangling().as_ptr(),
                length,
            });
        }
        // SAFETY: the kernel picks the address, so nothing that is in use gets replaced.
        let start = unsafe {
            mmap(
                ptr::null_mut(),
                length,
                PROT_READ,
                MAP_PRIVATE,
                file.as_raw_fd(),
                0,
            )
        };
        if start as isize == -1 {
            return Err(io::Error::last_os_error()).at(path);
        }
        Ok(Mapped {
            start: start.cast(),
            length,
        })
    }
}

impl Deref for Mapped {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: these bytes stay mapped until drop.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        if self.length > 0 {
            // SAFETY: this is the mapping that `open` made, and nothing borrows it any more.
            unsafe { munmap(self.start.cast(), self.length) };
        }
    }
}
