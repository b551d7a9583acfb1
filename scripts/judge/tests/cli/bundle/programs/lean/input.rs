//! Standard input.

use std::io::{self, stdin, BufRead, BufReader, Read};

use crate::random::Random;

/// What comes out does not depend on how much each system call gives.
pub fn in_every_way(random: &mut Random) -> io::Result<()> {
    for _ in 0..200 {
        let (mut text, mut bytes) = (String::from(">"), vec![b'>']);
        let count = match random.below(7) {
            0 => stdin().read_line(&mut text),
            1 => stdin().lock().read_until(b' ', &mut bytes),
            2 => stdin().lock().skip_until(b'\n'),
            3 => stdin()
                .lines()
                .next()
                .expect("a line")
                .map(|line| line.len()),
            4 => stdin()
                .take(random.below(20) as u64)
                .read_to_end(&mut bytes),
            5 => stdin()
                .lock()
                .bytes()
                .next()
                .expect("a byte")
                .map(usize::from),
            _ => {
                bytes.resize(random.pick(&[0, 3, 100, 9000]), 0);
                stdin().read_exact(&mut bytes).map(|()| 0)
            }
        };
        println!(
            "{:?} {text:?} {bytes:?}",
            count.map_err(|error| error.kind())
        );
    }
    let mut rest = String::new();
    let count = match random.below(3) {
        0 => stdin().read_to_string(&mut rest),
        1 => BufReader::new(stdin()).read_to_string(&mut rest),
        _ => io::read_to_string(stdin().lock()).map(|text| text.len()),
    };
    println!("{:?} {rest}", count.map_err(|error| error.kind()));
    println!("{}", stdin().read_line(&mut rest)?);
    Ok(())
}

pub fn line_by_line() {
    for line in stdin().lines() {
        match line {
            Ok(line) => println!("{line}"),
            Err(error) => println!("{:?}", error.kind()),
        }
    }
}
