//! The commands that add to a workspace: `new` and `listen`.

mod interruptions;
mod listen;
mod new;
mod whole_loop;
