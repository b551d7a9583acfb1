//! The public interface, tested in memory against std.

mod reading;
mod writing;
