//! Finds the one thread that a C file can have: a thread that is joined as soon as it is spawned.
//!
//! ```text
//! builder.spawn(solve).unwrap().join()
//! let child = thread::spawn(solve); child.join()
//! ```

use crate::bundle::inline::edit;
use crate::bundle::inline::syntax::has_words;
use crate::bundle::inline::tokens::{Token, TokenKind};

/// Renames the first such `spawn` to the lean std's `spawn_joined`, and returns whether there is one.
pub fn rename_joined_spawn(tokens: &mut Vec<Token>) -> bool {
    let defines_spawn = has_words(tokens, &["fn", "spawn"]);
    rename_first(tokens, defines_spawn)
}

fn rename_first(tokens: &mut Vec<Token>, defines_spawn: bool) -> bool {
    for index in 0..tokens.len() {
        if tokens[index].is("spawn") && join_of(tokens, index).is_some() {
            let is_qualified = index > 0 && [".", "::"].contains(&&*tokens[index - 1].text);
            let name = match (is_qualified, defines_spawn) {
                (true, _) => "spawn_joined",
                (false, false) => "::std::thread::spawn_joined",
                (false, true) => continue,
            };
            edit::replace(tokens, index..index + 1, name);
            return true;
        }
        if rename_first(&mut tokens[index].inner, defines_spawn) {
            return true;
        }
    }
    false
}

/// Finds a `join` that directly follows its `spawn`, and whose result is not unwrapped at once. Under Cargo
/// the program could then survive the thread's panic.
pub fn unchecked_join(tokens: &[Token]) -> Option<&Token> {
    (0..tokens.len()).find_map(|index| {
        match tokens[index]
            .is("spawn")
            .then(|| join_of(tokens, index))
            .flatten()
        {
            Some([_, _, dot, method, ..])
                if dot.is(".") && (method.is("unwrap") || method.is("expect")) =>
            {
                None
            }
            Some([join, ..]) => Some(join),
            _ => unchecked_join(&tokens[index].inner),
        }
    })
}

/// The tokens from the `join` on, if the thread that starts at `spawn` is joined at once.
fn join_of(tokens: &[Token], spawn: usize) -> Option<&[Token]> {
    if !tokens[spawn + 1].is("(") {
        return None;
    }
    match after_unwrapping(&tokens[spawn + 2..]) {
        [end, next @ ..] if end.is(";") => first_join(next, bound_name(&tokens[..spawn])?),
        rest => leading_join(rest),
    }
}

/// What follows any `?`, `.unwrap()` and `.expect(..)` that `tokens` starts with.
fn after_unwrapping(tokens: &[Token]) -> &[Token] {
    match tokens {
        [mark, rest @ ..] if mark.is("?") => after_unwrapping(rest),
        [dot, method, _, rest @ ..]
            if dot.is(".") && ["unwrap", "expect", "ok"].contains(&&*method.text) =>
        {
            after_unwrapping(rest)
        }
        _ => tokens,
    }
}

fn leading_join(tokens: &[Token]) -> Option<&[Token]> {
    matches!(tokens, [dot, method, ..] if dot.is(".") && method.is("join")).then(|| &tokens[1..])
}

/// The variable of the `let` statement in which `before` ends.
fn bound_name(before: &[Token]) -> Option<&str> {
    let statement = before.rsplit(|token| token.is(";")).next()?;
    let keyword = statement.iter().rposition(|token| token.is("let"))?;
    let name = statement[keyword + 1..]
        .iter()
        .find(|token| !token.is("mut"))?;
    Some(&name.text)
}

/// The tokens from the `join` on, if the statement that starts `tokens` joins `handle` before it finishes
/// any other call.
fn first_join<'a>(tokens: &'a [Token], handle: &str) -> Option<&'a [Token]> {
    let is_pattern = |after: &[Token]| after[0].is("=");
    for (index, token) in tokens.iter().enumerate() {
        let after = &tokens[index + 1..];
        if token.is(handle) {
            return leading_join(after_unwrapping(after));
        } else if token.kind == TokenKind::Group && !is_pattern(after) {
            return first_join(&token.inner, handle).filter(|_| token.is("("));
        } else if token.is(";") {
            break;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn renamed(source: &str) -> String {
        let mut tokens = parse(source, None).unwrap();
        super::rename_joined_spawn(&mut tokens);
        print(&tokens)
    }

    #[test]
    fn the_first_spawn_that_is_joined_at_once_is_renamed() {
        for source in [
            "{ Builder::new().stack_size(n).spawn@(f).unwrap().join().unwrap() }",
            "b.spawn@(f)?.join(); b.spawn(g)?.join()",
            "let child = thread::spawn@(f); child.join().unwrap();",
            "let mut t: T = b.spawn@(f); let _ = t.expect(\"a\").join();",
            "let t = b.spawn@(f).unwrap(); println!(\"{}\", t.join().unwrap());",
            "let t = b.spawn@(f).unwrap(); if let Err(e) = t.join() {}",
        ] {
            let [before, after] = ["", "_joined"].map(|suffix| source.replace('@', suffix));
            assert_eq!(renamed(&before), after);
        }
        let qualified = "::std::thread::spawn_joined(f).join()";
        assert_eq!(renamed("spawn(f).join()"), qualified);
    }

    #[test]
    fn a_join_is_checked_only_by_unwrapping_it_at_once() {
        for (source, is_checked) in [
            ("{ b.spawn(f).unwrap().join().unwrap() }", true),
            ("let t = spawn(f); g(t.join().expect(\"a\"));", true),
            ("{ let _ = b.spawn(f).unwrap().join(); }", false),
            ("let t = spawn(f); t.join().ok();", false),
            ("let t = spawn(f); if t.join().is_err() {}", false),
            ("spawn(f).join().unwrap_or(0)", false),
        ] {
            let tokens = parse(source, None).unwrap();
            assert_eq!(
                super::unchecked_join(&tokens).is_none(),
                is_checked,
                "{source}"
            );
        }
    }

    #[test]
    fn a_thread_that_could_run_beside_its_parent_is_left_alone() {
        for source in [
            "thread::spawn(f);",
            "let t = thread::spawn(f); send(1); t.join();",
            "let t = thread::spawn(f); g(send(1), t.join());",
            "let t = thread::spawn(f); if x { t.join(); }",
            "let (a, b) = (thread::spawn(f), thread::spawn(g)); a.join(); b.join();",
            "let a = thread::spawn(f); let b = thread::spawn(g); a.join(); b.join();",
            "v.push(thread::spawn(f)); for t in v { t.join(); }",
            "fn spawn(f: F) {} spawn(f).join()",
        ] {
            assert_eq!(renamed(source), source);
        }
    }
}
