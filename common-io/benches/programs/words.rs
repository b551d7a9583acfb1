//! Prints the number of letters, and of words that start and end with the same one.

fn main() {
    common_io::run(|input, output| {
        let (mut letters, mut matches) = (0, 0);
        for _ in 0..input.read::<usize>()? {
            let word = input.token()?;
            letters += word.len();
            matches += usize::from(word.first() == word.last());
        }
        output.line((letters, ' ', matches));
        Ok(())
    });
}
