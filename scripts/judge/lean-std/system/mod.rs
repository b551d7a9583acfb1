//! What lies between Rust and the C library.

pub mod libc;
mod mapping;
mod stand_ins;
pub mod thread_locals;
mod wrappers;

use std::arch::asm;
use std::ffi::c_int;
use std::ptr;

use crate::io::stdout;
pub use mapping::Mapping;

/// Ends the program as a panic would. As under std, what was printed before comes out.
#[cold]
#[inline(never)]
#[export_name = "__crash"]
pub extern "C" fn crash() -> ! {
    stdout::flush();
    // SAFETY: the instruction is undefined on purpose, and raises SIGILL.
    unsafe { asm!("ud2", options(noreturn, nomem, nostack)) }
}

/// Has the tool refuse the program, unless the optimiser finds this call unreachable.
#[inline]
pub fn needs_threads() -> ! {
    extern "C" {
        fn __needs_threads() -> !;
    }
    // SAFETY: no program that calls it is ever linked.
    unsafe { __needs_threads() }
}

/// Hides where `pointer` leads, so that the optimiser keeps it in a register. Otherwise each use of a
/// static's field would be a relocation, which costs more text than its instruction.
#[inline]
pub fn in_register<T>(pointer: *mut T) -> *mut T {
    let mut address = pointer.expose_provenance();
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags)) };
    ptr::with_exposed_provenance_mut(address)
}

/// Returns whether all was written. If not, `errno` says why. As in std, a closed stream takes anything.
#[inline(never)]
pub fn write_all(file: c_int, mut bytes: &[u8]) -> bool {
    while !bytes.is_empty() {
        match bytes.get(write(file, bytes) as usize..) {
            Some(rest) => bytes = rest,
            None if libc::errno() == libc::EINTR => {}
            None => return libc::errno() == libc::EBADF,
        }
    }
    true
}

#[inline]
fn write(file: c_int, bytes: &[u8]) -> isize {
    // SAFETY: the pointer and the length are those of one slice.
    unsafe { libc::__real_write(file, bytes.as_ptr(), bytes.len()) }
}
