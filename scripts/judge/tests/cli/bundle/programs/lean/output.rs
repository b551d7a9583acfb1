//! Standard output, mixed with all that could show when it is written.

use std::io::{self, stdout, BufWriter, ErrorKind, Write};

use crate::random::Random;

extern "C" {
    fn write(file: i32, bytes: *const u8, length: usize) -> isize;
}

/// Each writer has a letter of its own, so any change of order shows.
pub fn in_every_way(random: &mut Random) -> io::Result<()> {
    let mut large = BufWriter::new(stdout());
    let mut small = BufWriter::with_capacity(random.pick(&[0, 1, 50, 2000]), stdout().lock());
    for round in 0..400 {
        let way = random.below(11);
        let mut text = String::new();
        for _ in 0..random.pick(&[1, 1, 1, 2, 3]) {
            let most = random.pick(&[3, 3, 3, 40, 700, 3000, 12_000]);
            let any = random.below(most);
            let length = random.pick(&[any, any, any, any, any, 1023, 1024, 1025]);
            text.extend(std::iter::repeat_n(char::from(b'a' + way as u8), length));
            text += random.pick(&["", "\n"]);
        }
        match way {
            0 => print!("{text}{round:5}"),
            1 => println!("{text}{}", round as f64 / -8.0),
            2 if round % 2 == 0 => stdout().write_all(text.as_bytes())?,
            2 => eprint!("{}", stdout().write(text.as_bytes())?),
            3 => write!(stdout().lock(), "{round}\n{text}")?,
            4 => writeln!(large, "{text}")?,
            5 => write!(small, "{text}{:+.3} {round:#x}", round as f64 / 7.0)?,
            6 => eprint!("{text}"),
            // SAFETY: the pointer and the length are those of one string.
            7 | 8 => assert!(unsafe { write(1, text.as_ptr(), text.len()) } >= 0),
            9 => large.write_all(text.as_bytes())?,
            _ => match random.below(4) {
                0 => stdout().flush()?,
                1 => large.flush()?,
                2 => println!(),
                _ => eprintln!(),
            },
        }
    }
    small.into_inner()?.write_all(b"end")
}

/// Relies on `println!` to flush, as an interactive solution may.
pub fn echo() -> io::Result<()> {
    println!("ready");
    for line in io::stdin().lines() {
        println!("{}", line?);
    }
    Ok(())
}

pub fn until_it_fails(way: u64) {
    let result = match way {
        0 => writeln!(stdout(), "a line"),
        1 => write!(stdout(), "no line").and_then(|()| stdout().flush()),
        2 => {
            println!("a line");
            Ok(())
        }
        _ => {
            print!("no line");
            Ok(())
        }
    };
    if result.is_err_and(|error| error.kind() == ErrorKind::StorageFull) {
        std::process::exit(28);
    }
}
