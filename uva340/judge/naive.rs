//! Master-Mind Hints straight from the statement: pair off the strong matches, then search for a
//! weak partner for each digit left. It shares no code with the solution, and made the answers in
//! `testdata/uva340`.

use std::io;

fn main() -> io::Result<()> {
    print!("{}", hints(&io::read_to_string(io::stdin())?));
    Ok(())
}

/// The output for a valid input.
pub fn hints(input: &str) -> String {
    let tokens = input
        .trim_matches(['\u{feff}', '\x1a'].as_slice())
        .split_whitespace();
    let mut numbers = tokens.map(|token| token.parse::<usize>().expect("a number"));
    let mut output = String::new();
    let mut game = 0;
    while let Some(length @ 1..) = numbers.next() {
        game += 1;
        output += &format!("Game {game}:\n");
        let secret: Vec<usize> = numbers.by_ref().take(length).collect();
        loop {
            let guess: Vec<usize> = numbers.by_ref().take(length).collect();
            if guess.iter().all(|&digit| digit == 0) {
                break;
            }
            let (strong, weak) = matches(&secret, &guess);
            output += &format!("    ({strong},{weak})\n");
        }
    }
    output
}

fn matches(secret: &[usize], guess: &[usize]) -> (usize, usize) {
    let differing = secret.iter().zip(guess).filter(|(a, b)| a != b);
    let (mut unmatched, rest): (Vec<usize>, Vec<usize>) = differing.unzip();
    let mut weak = 0;
    for digit in &rest {
        if let Some(place) = unmatched.iter().position(|other| other == digit) {
            unmatched.swap_remove(place);
            weak += 1;
        }
    }
    (secret.len() - rest.len(), weak)
}
