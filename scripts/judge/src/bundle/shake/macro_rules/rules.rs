//! Applies a macro's rules to the input of one call.

use std::collections::{HashMap, HashSet};

use super::fragments;
use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{self, Token, TokenKind};

const CONDITION_WORDS: [&str; 4] = ["cfg", "all", "any", "not"];

/// One piece of either side of a rule.
enum Piece<'a> {
    Token(&'a Token),
    /// A `$`, and the name after it. In a pattern it has a kind.
    Variable {
        dollar: &'a Token,
        name: &'a str,
        kind: &'a str,
    },
    Repetition {
        dollar: &'a Token,
        body: &'a [Token],
        separator: &'a [Token],
        operator: &'a str,
    },
}

enum Binding {
    Tokens(Vec<Token>),
    Repeated(Vec<Binding>),
}

type Bindings<'a> = HashMap<&'a str, Binding>;

/// What the first rule that matches writes. Returns `None` if no rule does, or if plain code cannot
/// say the same.
pub fn apply(rules: &[Token], input: &[Token]) -> Option<Vec<Token>> {
    let groups: Vec<_> = rules
        .iter()
        .filter(|token| token.kind == TokenKind::Group)
        .collect();
    let (bindings, transcriber) = groups.chunks_exact(2).find_map(|rule| {
        let mut bindings = Bindings::new();
        match_whole(&rule[0].inner, input, &mut bindings)?;
        Some((bindings, &rule[1].inner))
    })?;
    let bindings: HashMap<_, _> = bindings
        .iter()
        .map(|(&name, binding)| (name, binding))
        .collect();
    if needs_hygiene(transcriber, &bindings) {
        return None;
    }
    transcribe(transcriber, &bindings)
}

/// Splits one side of a rule into pieces, without its closing bracket.
fn pieces(mut tokens: &[Token], is_pattern: bool) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match tokens {
            [] | [_] => return None,
            [dollar, group, rest @ ..] if dollar.is("$") && group.is("(") => {
                let length = rest
                    .iter()
                    .position(|token| token.is("*") || token.is("+") || token.is("?"))?;
                let (separator, operator) = (&rest[..length], &rest[length].text);
                (
                    Piece::Repetition {
                        dollar,
                        body: &group.inner,
                        separator,
                        operator,
                    },
                    length + 3,
                )
            }
            [dollar, name, _, kind, ..] if dollar.is("$") && is_pattern => (
                Piece::Variable {
                    dollar,
                    name: &name.text,
                    kind: &kind.text,
                },
                4,
            ),
            [dollar, name, ..] if dollar.is("$") && name.kind == TokenKind::Word => (
                Piece::Variable {
                    dollar,
                    name: &name.text,
                    kind: "",
                },
                2,
            ),
            [token, ..] => (Piece::Token(token), 1),
        };
        tokens = &tokens[length..];
        Some(piece)
    })
}

/// The variables of one side of a rule, at any depth.
fn variables(tokens: &[Token]) -> Vec<&str> {
    let pairs = tokens
        .windows(2)
        .filter(|pair| pair[0].is("$") && pair[1].kind == TokenKind::Word);
    let inner = tokens.iter().flat_map(|token| variables(&token.inner));
    pairs
        .map(|pair| pair[1].text.as_str())
        .chain(inner)
        .collect()
}

fn match_whole<'a>(
    pattern: &'a [Token],
    input: &[Token],
    bindings: &mut Bindings<'a>,
) -> Option<()> {
    (match_start(pattern, input, bindings)?.len() == 1).then_some(())
}

/// Matches the start of `input`, and returns the rest of it.
fn match_start<'a, 'b>(
    pattern: &'a [Token],
    mut input: &'b [Token],
    bindings: &mut Bindings<'a>,
) -> Option<&'b [Token]> {
    for piece in pieces(pattern, true) {
        match piece {
            Piece::Token(token) => {
                let found = input.first().filter(|first| first.is(&token.text))?;
                if token.kind == TokenKind::Group {
                    match_whole(&token.inner, &found.inner, bindings)?;
                }
                input = &input[1..];
            }
            Piece::Variable { name, kind, .. } => {
                let (tokens, length) = fragments::capture(kind, input)?;
                bindings.insert(name, Binding::Tokens(tokens));
                input = &input[length..];
            }
            Piece::Repetition {
                body,
                separator,
                operator,
                ..
            } => {
                let mut rounds = Vec::new();
                while operator != "?" || rounds.is_empty() {
                    let separator = if rounds.is_empty() { &[] } else { separator };
                    let Some((round, rest)) = match_round(separator, body, input) else {
                        break;
                    };
                    rounds.push(round);
                    input = rest;
                }
                if operator == "+" && rounds.is_empty() {
                    return None;
                }
                for name in variables(body) {
                    let values = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name, Binding::Repeated(values.collect()));
                }
            }
        }
    }
    Some(input)
}

/// Matches one round of a repetition, which must take some of the input.
fn match_round<'a, 'b>(
    separator: &[Token],
    body: &'a [Token],
    input: &'b [Token],
) -> Option<(Bindings<'a>, &'b [Token])> {
    let (start, rest) = input.split_at_checked(separator.len())?;
    let mut bindings = Bindings::new();
    let is_separated = start
        .iter()
        .zip(separator)
        .all(|(found, wanted)| found.is(&wanted.text));
    let rest = is_separated.then(|| match_start(body, rest, &mut bindings))??;
    (rest.len() < input.len()).then_some((bindings, rest))
}

/// What `transcriber` writes, without its closing bracket.
fn transcribe(transcriber: &[Token], bindings: &HashMap<&str, &Binding>) -> Option<Vec<Token>> {
    let mut output = Vec::new();
    for piece in pieces(transcriber, false) {
        let (dollar, mut tokens) = match piece {
            Piece::Token(token) => {
                let mut inner = transcribe(&token.inner, bindings)?;
                inner.extend(token.inner.last().cloned());
                output.push(token.with_inner(inner));
                continue;
            }
            Piece::Variable { dollar, name, .. } => match bindings.get(name) {
                Some(Binding::Tokens(tokens)) => (dollar, tokens.clone()),
                Some(Binding::Repeated(_)) => return None,
                None if name == "crate" => (dollar, tokens::generated("", name)),
                // The rule defines another macro, and this is a variable of that one.
                None => (dollar, tokens::generated("", &format!("${name}"))),
            },
            Piece::Repetition {
                dollar,
                body,
                separator,
                ..
            } => (dollar, repeat(body, separator, bindings)?),
        };
        // Where a list is passed on as it is, as by `$($token)*`, it keeps its own spaces.
        let keeps_space = output.is_empty()
            && dollar.space.is_empty()
            && transcriber[transcriber.len() - 1].is(")");
        if let Some(first) = tokens.first_mut().filter(|_| !keeps_space) {
            first.space.clone_from(&dollar.space);
        }
        output.append(&mut tokens);
    }
    Some(output)
}

fn repeat(
    body: &[Token],
    separator: &[Token],
    bindings: &HashMap<&str, &Binding>,
) -> Option<Vec<Token>> {
    let with_rounds = |name| match bindings.get(name)? {
        Binding::Repeated(rounds) => Some((name, rounds)),
        Binding::Tokens(_) => None,
    };
    let lists: Vec<_> = variables(body)
        .into_iter()
        .filter_map(with_rounds)
        .collect();
    let (mut output, mut inner) = (Vec::new(), bindings.clone());
    for round in 0..lists.first()?.1.len() {
        for (name, rounds) in &lists {
            inner.insert(name, rounds.get(round)?);
        }
        output.extend_from_slice(if round > 0 { separator } else { &[] });
        output.extend(transcribe(body, &inner)?);
    }
    Some(output)
}

/// Whether a rule and its input have a local variable of the same name. In a macro those are two
/// variables, but in plain code they would be one.
fn needs_hygiene(transcriber: &[Token], bindings: &HashMap<&str, &Binding>) -> bool {
    let (mut own, mut given) = (HashSet::new(), HashSet::new());
    add_locals(transcriber, &mut own);
    let mut pending: Vec<_> = bindings.values().copied().collect();
    while let Some(binding) = pending.pop() {
        match binding {
            Binding::Tokens(tokens) => add_locals(tokens, &mut given),
            Binding::Repeated(rounds) => pending.extend(rounds),
        }
    }
    !own.is_disjoint(&given)
}

/// Adds the words of `tokens` that could be local variables.
fn add_locals<'a>(tokens: &'a [Token], locals: &mut HashSet<&'a str>) {
    for (index, token) in tokens.iter().enumerate() {
        let is_local = match (&tokens[..index], tokens.get(index + 1)) {
            (_, Some(next)) if next.is("::") => false,
            _ if syntax::is_macro_text(&tokens[..tokens.len().min(index + 2)]) => false,
            (_, Some(next)) if next.is("(") && CONDITION_WORDS.contains(&token.text.as_str()) => {
                false
            }
            ([.., first, second], _) if second.is(".") => first.is("."),
            ([.., last], _) => !["$", "::", "fn", "."].contains(&last.text.as_str()),
            ([], _) => true,
        };
        if is_local && syntax::can_be_variable(token) {
            locals.insert(&token.text);
        }
        add_locals(&token.inner, locals);
    }
}
