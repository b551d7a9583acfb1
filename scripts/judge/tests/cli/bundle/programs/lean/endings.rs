//! How a program or its thread ends.

use std::cell::RefCell;
use std::error::Error;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::{process, thread};

struct Farewell(&'static str);

impl Drop for Farewell {
    fn drop(&mut self) {
        print!("[{}]", self.0);
    }
}

thread_local! {
    static LAST_WORDS: RefCell<Farewell> = const { RefCell::new(Farewell("unset")) };
}

pub fn end(way: u64) -> Result<(), Box<dyn Error>> {
    let mut buffered = BufWriter::new(io::stdout());
    writeln!(buffered, "only if it is dropped")?;
    LAST_WORDS.with_borrow_mut(|words| words.0 = "main");
    print!("first\nsecond\nunfinished");
    match way {
        0 => Ok(()),
        1 => process::exit(3),
        2 => process::abort(),
        3 => Err(io::Error::other("failed"))?,
        _ => Ok("x".parse::<f64>().map(drop)?),
    }
}

fn depth(calls: u64) -> u64 {
    let frame = black_box([calls; 16]);
    match calls {
        0 => 0,
        _ => depth(calls - 1) + black_box(&frame)[0].min(1),
    }
}

/// A million calls take more than 128 MB.
pub fn recurse_in_thread(megabytes: u64) -> io::Result<()> {
    LAST_WORDS.with_borrow_mut(|words| words.0 = "main");
    println!("before");
    let builder = thread::Builder::new().name("solver".to_owned());
    let child = builder.stack_size((megabytes as usize) << 20).spawn(|| {
        LAST_WORDS.with_borrow_mut(|words| {
            print!("{}", words.0);
            words.0 = "child";
        });
        depth(1_000_000)
    })?;
    println!("{}", child.join().unwrap());
    Ok(())
}
