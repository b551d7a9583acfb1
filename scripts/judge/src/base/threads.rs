//! Starts threads without the panic that std has for a machine that can start no more.

use std::thread::{self, Builder, JoinHandle, Scope, ScopedJoinHandle};
use std::{io, panic};

use super::{error, Error, Result};

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>> {
    Builder::new()
        .spawn_scoped(scope, work)
        .map_err(cannot_start)
}

/// Does `work` for each item on a thread of its own, because a compiler uses only one core.
pub fn map<T: Sync, R: Send, E: From<Error> + Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    thread::scope(|scope| {
        let workers = items.iter().map(|item| spawn(scope, || work(item)));
        let workers = workers.collect::<Result<Vec<_>>>()?;
        workers
            .into_iter()
            .map(|worker| unwrap(worker.join()))
            .collect()
    })
}

/// Starts a thread that an error need not wait for, because it may be blocked on a pipe or a socket.
pub fn detach<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    Builder::new().spawn(work).map_err(cannot_start)
}

/// The value of a thread that has been joined. If it panicked, so does this one.
pub fn unwrap<T>(joined: thread::Result<T>) -> T {
    joined.unwrap_or_else(|cause| panic::resume_unwind(cause))
}

fn cannot_start(cause: io::Error) -> Error {
    error!("cannot start a thread: {cause}")
}
