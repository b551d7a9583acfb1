//! The public interface, tested in memory against std. Run with `--features portable`, the same
//! tests cover the code for other systems and processors.

mod fixed;
mod floats;
mod integers;
mod lines;
mod model;
mod reading;
mod scanning;
mod support;
mod writing;
