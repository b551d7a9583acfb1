//! The shell, which is `sh`.

use crate::process::CommandLine;

pub fn shell_command_line(command: &str) -> CommandLine {
    vec!["sh".into(), "-c".into(), command.into()]
}

/// Quotes `word` for a shell, unless it needs no quotes.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "+,-./:@_".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::base::TestRng;

    #[test]
    fn a_shell_reads_any_word_back_as_it_was() {
        let pieces = [
            "'", "\"", " ", "$x", "`", "\\", "*", "~", "!", "#", ";", "\n", "한", "a",
        ];
        let words = (0..300).map(|seed| TestRng::new(seed).pieces(&pieces, 5).concat());
        let words: Vec<_> = words.collect();
        let quoted: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
        let script = format!("printf '%s|' {}", quoted.join(" "));
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(output.stdout, (words.join("|") + "|").as_bytes());
    }
}
