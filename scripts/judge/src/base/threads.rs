//! Starts threads without the panic that std has for a machine that can start no more.

use std::panic;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use super::{error, Result};

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>> {
    let started = Builder::new().spawn_scoped(scope, work);
    started.map_err(|cause| error!("cannot start a thread: {cause}"))
}

pub fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    let result = thread.join();
    result.unwrap_or_else(|cause| panic::resume_unwind(cause))
}
