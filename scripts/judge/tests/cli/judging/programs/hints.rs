//! Master-Mind Hints, with the bug that the variable `BUG` names, so that one build serves for all.

use common_io::{Reader, Result, Writer};

fn main() {
    let bug = std::env::var("BUG").unwrap_or_default();
    common_io::run(|input, output| solve(input, output, &bug));
}

fn solve(input: &mut Reader, output: &mut Writer, bug: &str) -> Result {
    let mut game = 0;
    while let length @ 1.. = input.read()? {
        game += 1;
        output.line(("Game ", game, ':'));
        let secret: Vec<u8> = input.read_vec(length)?;
        loop {
            let guess: Vec<u8> = input.read_vec(length)?;
            if guess.iter().all(|&digit| digit == 0) || bug == "leading-zero" && guess[0] == 0 {
                break;
            }
            let (strong, weak) = hint(&secret, &guess, bug);
            output.line(("    (", strong, ',', weak, ')'));
        }
    }
    Ok(())
}

fn hint(secret: &[u8], guess: &[u8], bug: &str) -> (usize, usize) {
    let pairs = secret.iter().zip(guess);
    let (mut unmatched, rest): (Vec<u8>, Vec<u8>) = pairs.filter(|(a, b)| a != b).unzip();
    let mut weak = 0;
    for digit in &rest {
        if let Some(place) = unmatched.iter().position(|other| other == digit) {
            weak += 1;
            if bug != "repeated-digits" {
                unmatched.swap_remove(place);
            }
        }
    }
    let strong = secret.len() - rest.len();
    (
        if bug == "one-word" {
            strong.min(64)
        } else {
            strong
        },
        weak,
    )
}
