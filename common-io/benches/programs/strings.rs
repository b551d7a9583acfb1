//! Prints the number of letters, and of words that sort after the one before. Each word is a `String`.

fn main() {
    common_io::run(|input, output| {
        let (mut letters, mut rises, mut previous) = (0, 0, String::new());
        for _ in 0..input.read::<usize>()? {
            let word: String = input.read()?;
            letters += word.len();
            rises += usize::from(word > previous);
            previous = word;
        }
        output.line((letters, ' ', rises));
        Ok(())
    });
}
