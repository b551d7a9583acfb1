//! Catches signals, for processes that must clear up before they end.

use std::ffi::c_int;
use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::Mutex;

use super::system::{self, SIGCHLD, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

const REQUESTS_TO_END: [c_int; 3] = [SIGHUP, SIGINT, SIGTERM];

/// Does `work` to its end, and only then obeys a Ctrl-C or the like that has come meanwhile. The programs
/// that `work` runs still get it at once.
pub fn postponed<T>(work: impl FnOnce() -> T) -> T {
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

/// Makes a write past `ulimit -f` fail with an error, where it would end this process without a word.
/// Unlike ignoring the signal, a handler is not passed on to the programs that this process starts.
pub fn survive_file_size_limit() {
    extern "C" fn handle(_: c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { signal(SIGXFSZ, handle as *const ()) };
}

/// Delivers signals as bytes on a socket, so that one `poll` waits for them and for other files.
pub(super) struct Signals(pub UnixStream);

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        static SINK: AtomicI32 = AtomicI32::new(-1);
        extern "C" fn handle(number: c_int) {
            // SAFETY: one byte is read, and a handler may call `write`.
            unsafe { write(SINK.load(Ordering::Relaxed), &(number as u8), 1) };
        }

        let (source, sink) = UnixStream::pair()?;
        source.set_nonblocking(true)?;
        sink.set_nonblocking(true)?;
        SINK.store(sink.into_raw_fd(), Ordering::Relaxed);
        for number in REQUESTS_TO_END.into_iter().chain([SIGCHLD]) {
            // SAFETY: the handler does nothing that a handler may not.
            unsafe { signal(number, handle as *const ()) };
        }
        Ok(Signals(source))
    }

    /// The numbers of the signals that have come since the last call.
    pub fn take(&self) -> io::Result<Vec<u8>> {
        let mut numbers = Vec::new();
        system::unless_blocked((&self.0).read_to_end(&mut numbers))?;
        Ok(numbers)
    }
}

extern "C" {
    fn raise(number: c_int) -> c_int;
    fn signal(number: c_int, handler: *const ()) -> *const ();
    fn write(file: c_int, bytes: &u8, count: usize) -> isize;
}
