//! The shell, which is cmd.

use crate::process::CommandLine;

/// The words must reach cmd as they are. It then skips the user's AutoRun, and removes only the outer quotes.
pub fn shell_command_line(command: &str) -> CommandLine {
    vec!["cmd".into(), format!("/d /s /c \"{command}\"").into()]
}

/// Quotes `word` for cmd and then for a program's own parser, unless it needs no quotes.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"+-./:\_".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // cmd expands `%PATH%` even within quotes, but no variable has the name in `%"PATH"%`.
    word.split('%').map(quoted).collect::<Vec<_>>().join("%")
}

/// A quote is doubled, and so are the backslashes before any quote.
fn quoted(text: &str) -> String {
    let pieces = text.split('"').map(|piece| {
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        format!("\"{piece}{backslashes}\"")
    });
    pieces.collect()
}
