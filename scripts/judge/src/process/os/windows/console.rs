//! Sets up the console for colour and for Ctrl-C.

use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::sync::RwLock;
use std::{io, mem};

/// Work that must not be cut short reads this, and Ctrl-C waits to write it.
static INTERRUPTS: RwLock<()> = RwLock::new(());

/// A failure is ignored, since the tool may have no console.
pub fn prepare() {
    const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
    const SEM_FAILCRITICALERRORS: u32 = 0x1;
    const SEM_NOGPFAULTERRORBOX: u32 = 0x2;
    for stream in [io::stdout().as_handle(), io::stderr().as_handle()] {
        let mut mode = 0;
        if GetConsoleMode(stream, &mut mode) != 0 {
            SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    // Programs inherit this, so one that crashes or lacks a DLL does not wait for a click on a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetConsoleCtrlHandler(on_interrupt, 1);
}

/// Does `work` to its end, and only then obeys a Ctrl-C that has come meanwhile. The programs that `work`
/// runs still get it at once.
pub fn postponing_interrupts<T>(work: impl FnOnce() -> T) -> T {
    let _postponed = INTERRUPTS.read();
    work()
}

/// Windows calls this on a new thread, and ends the process once it has returned zero.
extern "system" fn on_interrupt(_event: u32) -> i32 {
    mem::forget(INTERRUPTS.write());
    0
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetConsoleMode(console: BorrowedHandle, mode: &mut u32) -> i32;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, is_added: i32) -> i32;
    safe fn SetConsoleMode(console: BorrowedHandle, mode: u32) -> i32;
    safe fn SetErrorMode(mode: u32) -> u32;
}
