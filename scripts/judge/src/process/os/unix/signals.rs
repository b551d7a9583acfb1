//! Catches signals, for processes that must clean up before they end.

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::Mutex;

use super::on_linux_or_macos;

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
pub const SIGILL: c_int = 4;
pub const SIGBUS: c_int = on_linux_or_macos(7, 10);
pub const SIGKILL: c_int = 9;
pub const SIGSEGV: c_int = 11;
const SIGTERM: c_int = 15;
pub const SIGXCPU: c_int = 24;
pub const SIGXFSZ: c_int = 25;

pub const REQUESTS_TO_END: [c_int; 3] = [SIGHUP, SIGINT, SIGTERM];

/// Does `work` to its end, and only then obeys a Ctrl-C or the like that has come meanwhile. The programs
/// that `work` runs still get it at once.
pub fn postponing_interrupts<T>(work: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    static PENDING: AtomicI32 = AtomicI32::new(0);
    extern "C" fn handle(number: c_int) {
        PENDING.store(number, Ordering::Relaxed);
    }

    let _turn = TURN.lock();
    // SAFETY: the handler only stores a number.
    let handlers =
        REQUESTS_TO_END.map(|number| (number, unsafe { signal(number, handle as *const ()) }));
    let result = work();
    for (number, handler) in handlers {
        // SAFETY: this puts back the handler that was installed before.
        unsafe { signal(number, handler) };
    }
    if let number @ 1.. = PENDING.swap(0, Ordering::Relaxed) {
        // SAFETY: the call touches no memory.
        unsafe { raise(number) };
    }
    result
}

/// Keeps `signals` from ending this process. Unlike ignoring them, a handler is not passed on to the
/// programs that this process starts.
pub fn survive(signals: &[c_int]) {
    extern "C" fn handle(_: c_int) {}
    for &number in signals {
        // SAFETY: the handler does nothing.
        unsafe { signal(number, handle as *const ()) };
    }
}

extern "C" {
    fn raise(number: c_int) -> c_int;
    fn signal(number: c_int, handler: *const ()) -> *const ();
}
