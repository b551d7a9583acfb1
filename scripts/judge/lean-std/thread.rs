//! A thread that is joined as soon as it is spawned. Its parent does nothing meanwhile, so the thread
//! is only a call on a stack of its own, and needs no libpthread.
//!
//! The tool finds that `spawn` in the source, and renames it to `spawn_joined`. A program that reaches
//! any other `spawn` is refused.

pub use ::std::thread::*;

use std::arch::asm;
use std::io;

use crate::system::{self, thread_locals, Mapping};

/// The size of std's stack for a thread that asks for none.
const DEFAULT_STACK: usize = 2 << 20;
/// glibc gives no thread a smaller stack.
const MIN_STACK: usize = 16 << 10;

static mut HAS_SPAWNED: bool = false;

pub struct Builder {
    stack_size: usize,
}

/// The result of a thread that has already ended.
pub struct JoinHandle<T>(T);

pub fn spawn<F: FnOnce() -> T, T>(_work: F) -> JoinHandle<T> {
    system::needs_threads()
}

#[doc(hidden)]
pub fn spawn_joined<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    let spawned = Builder::new().spawn_joined(work);
    spawned.unwrap_or_else(|_| system::crash())
}

/// std knows neither the name nor the identity of a thread that it did not start.
#[inline]
pub fn current() -> Thread {
    // SAFETY: only one thread ever runs.
    if unsafe { HAS_SPAWNED } {
        system::needs_threads()
    }
    ::std::thread::current()
}

impl Builder {
    #[allow(clippy::new_without_default)] // std's has no `Default`.
    pub fn new() -> Builder {
        Builder {
            stack_size: DEFAULT_STACK,
        }
    }

    /// Only a panic's message and [`current`] could show the name.
    #[inline]
    pub fn name(self, _name: String) -> Builder {
        self
    }

    pub fn stack_size(self, stack_size: usize) -> Builder {
        Builder { stack_size }
    }

    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        Ok(spawn(work))
    }

    #[doc(hidden)]
    pub fn spawn_joined<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        let stack = Mapping::stack(self.stack_size.max(MIN_STACK));
        let stack = stack.ok_or(io::ErrorKind::WouldBlock)?;
        // SAFETY: only one thread ever runs.
        unsafe { HAS_SPAWNED = true };
        let (mut work, mut result) = (Some(work), None);
        thread_locals::with_new_set(|| {
            call_on(&stack, &mut || result = work.take().map(|work| work()));
        });
        Ok(JoinHandle(result.unwrap_or_else(|| system::crash())))
    }
}

impl<T> JoinHandle<T> {
    /// A panic ends the whole process, so this never fails.
    pub fn join(self) -> Result<T> {
        Ok(self.0)
    }
}

fn call_on<F: FnMut()>(stack: &Mapping, work: &mut F) {
    extern "C" fn start<F: FnMut()>(work: &mut F) {
        work()
    }

    // SAFETY: the stack's end is aligned as a call needs, and nothing else uses its memory. The callee
    // preserves r12, which holds the old stack pointer, and nothing unwinds.
    unsafe {
        asm!(
            "xchg r12, rsp",
            "call rax",
            "mov rsp, r12",
            inout("r12") stack.end() => _,
            in("rax") start::<F>,
            in("rdi") work,
            clobber_abi("C"),
        );
    }
}
