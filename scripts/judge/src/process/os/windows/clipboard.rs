//! Uses the clipboard, whose text is UTF-16 with CRLF and a zero at the end.

use std::ffi::c_void;
use std::time::Duration;
use std::{io, ptr, slice, thread};

use super::checked;
use crate::base::{error, Result, Scratch};

const CF_UNICODETEXT: u32 = 13;
const GMEM_MOVEABLE: u32 = 0x2;

type Memory = *mut c_void;

pub fn read_clipboard() -> Result<Vec<u8>> {
    // SAFETY: the memory stays valid while the clipboard is open, and is read only within its size.
    with_clipboard(|| unsafe {
        let memory = GetClipboardData(CF_UNICODETEXT);
        let start = GlobalLock(memory);
        if start.is_null() {
            return Err(io::Error::other("it holds no text"));
        }
        let units = slice::from_raw_parts(start, GlobalSize(memory) / 2);
        let text = String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or(units));
        GlobalUnlock(memory);
        Ok(text.into())
    })
}

pub fn copy_to_clipboard(text: &str, _: &Scratch) -> Result {
    let units: Vec<u16> = text
        .replace('\n', "\r\n")
        .encode_utf16()
        .chain([0])
        .collect();
    // SAFETY: the memory has room for the units, and is not touched once the clipboard owns it.
    with_clipboard(|| unsafe {
        let memory = GlobalAlloc(GMEM_MOVEABLE, size_of_val(&units[..]));
        let start = GlobalLock(memory);
        checked((!start.is_null()).into())?;
        start.copy_from(units.as_ptr(), units.len());
        GlobalUnlock(memory);
        checked(EmptyClipboard())?;
        checked((!SetClipboardData(CF_UNICODETEXT, memory).is_null()).into())
    })
}

/// One program at a time can have the clipboard open, and a clipboard manager opens it after each change.
fn with_clipboard<T>(work: impl FnOnce() -> io::Result<T>) -> Result<T> {
    // SAFETY: the window may be null.
    let mut attempts = (0..20).map(|attempt| unsafe {
        thread::sleep(attempt * Duration::from_millis(5));
        OpenClipboard(ptr::null_mut())
    });
    let done = checked(attempts.find(|&is_open| is_open != 0).unwrap_or(0)).and_then(|()| work());
    // SAFETY: the call touches no memory.
    unsafe { CloseClipboard() };
    done.map_err(|cause| error!("the clipboard cannot be used: {cause}"))
}

#[link(name = "kernel32")]
extern "system" {
    fn GlobalAlloc(flags: u32, bytes: usize) -> Memory;
    fn GlobalLock(memory: Memory) -> *mut u16;
    fn GlobalSize(memory: Memory) -> usize;
    fn GlobalUnlock(memory: Memory) -> i32;
}

#[link(name = "user32")]
extern "system" {
    fn CloseClipboard() -> i32;
    fn EmptyClipboard() -> i32;
    fn GetClipboardData(format: u32) -> Memory;
    fn OpenClipboard(window: *mut c_void) -> i32;
    fn SetClipboardData(format: u32, memory: Memory) -> Memory;
}
