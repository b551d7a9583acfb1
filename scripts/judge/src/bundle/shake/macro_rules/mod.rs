//! Expands the macros that libraries call in the place of items. One call often writes impls for a
//! dozen types, of which a solution needs one.
//!
//! ```text
//! macro_rules! zero { ($($t:ty)*) => { $(impl Zero for $t {})* } }
//! zero!(u8 u16);                becomes    impl Zero for u8 {}  impl Zero for u16 {}
//! ```
//!
//! A call stays as it is wherever its meaning is in doubt: if its macro has other rules on another target,
//! or if it relies on hygiene.

mod fragments;
mod rules;

use std::collections::HashMap;
use std::rc::Rc;

use super::items::{self, Kind};
use super::mentions::has_target_condition;
use crate::bundle::inline::tokens::{self, Token};
use crate::bundle::inline::{self, layout, syntax, JoinedCrate};

/// Calls that are nested deeper than this stay.
const MAX_DEPTH: usize = 128;
/// After this many expansions, all calls stay.
const MAX_EXPANSIONS: usize = 100_000;

/// A macro's rules. `None` stands for a macro that must not be expanded, because it has other rules on
/// another target, or its name is ambiguous.
type Rules = Option<Rc<[Token]>>;

#[derive(Default)]
struct Expander {
    /// The macros in textual scope, by name, the latest last.
    in_scope: HashMap<String, Vec<Rules>>,
    /// The name of each macro in `in_scope`, in the order of their definitions.
    definitions: Vec<String>,
    /// The macros that a path or an import can lead to, by their name and then their library.
    everywhere: HashMap<String, HashMap<String, Rules>>,
    library: String,
    expansions: usize,
}

/// The crate with its libraries' calls expanded, unless there is no such call.
pub fn expand(source: &JoinedCrate) -> Option<JoinedCrate> {
    let (mut expander, mut expanded) = (Expander::default(), source.clone());
    for (name, body) in libraries(&mut expanded.libraries) {
        expander.index(name, body);
    }
    for (name, body) in libraries(&mut expanded.libraries) {
        expander.library = name.to_owned();
        *body = expander.expand_list(std::mem::take(body), 0);
        expander.end_scope(0, false);
    }
    (expander.expansions > 0).then_some(expanded)
}

/// The name and the body of each library's module.
fn libraries(modules: &mut [Token]) -> impl Iterator<Item = (&str, &mut Vec<Token>)> {
    modules
        .split_inclusive_mut(|token| token.is("{"))
        .filter_map(|module| match module {
            [.., name, body] => Some((name.text.as_str(), &mut body.inner)),
            _ => None,
        })
}

impl Expander {
    fn index(&mut self, library: &str, tokens: &[Token]) {
        for (index, token) in tokens.iter().enumerate() {
            match syntax::macro_name(&tokens[..index]) {
                Some(name) => {
                    let entry = self
                        .everywhere
                        .entry(name.text.clone())
                        .or_default()
                        .entry(library.to_owned());
                    entry
                        .and_modify(|rules| *rules = None)
                        .or_insert_with(|| Some(token.inner[..].into()));
                }
                None => self.index(library, &token.inner),
            }
        }
    }

    fn expand_list(&mut self, list: Vec<Token>, depth: usize) -> Vec<Token> {
        let (mut rest, mut output) = (fragments::open(list).into_iter(), Vec::new());
        while rest.len() > 1 {
            let (kind, keyword, length) = items::extent(rest.as_slice());
            let mut item: Vec<_> = rest.by_ref().take(length).collect();
            if let Some(items) = (kind == Kind::Call)
                .then(|| self.expand_call(&item, keyword, depth))
                .flatten()
            {
                output.extend(items);
                continue;
            }
            let is_conditional = has_target_condition(&item[..keyword]);
            if matches!(kind, Kind::Module | Kind::Impl | Kind::Trait) && item[length - 1].is("{") {
                let (outer, body) = (self.definitions.len(), &mut item[length - 1].inner);
                *body = self.expand_list(std::mem::take(body), depth);
                match syntax::find_attribute(&item, keyword, "macro_use") {
                    Some(_) if !is_conditional => {}
                    exports => self.end_scope(outer, exports.is_some()),
                }
            }
            if depth > 0 {
                item = fragments::open_all(item);
            }
            if let (Kind::Macro, [_, _, name, rules, ..]) = (kind, &item[keyword..]) {
                self.define(
                    name.text.clone(),
                    (!is_conditional).then(|| rules.inner[..].into()),
                );
            }
            output.append(&mut item);
        }
        output.extend(rest);
        output
    }

    /// The items that a call writes. Its path starts at `start`, after its attributes.
    fn expand_call(&mut self, call: &[Token], start: usize, depth: usize) -> Option<Vec<Token>> {
        let bang = call.iter().rposition(|token| token.is("!"))?;
        let rules = self
            .find(&call[start..bang])
            .filter(|_| depth < MAX_DEPTH && self.expansions < MAX_EXPANSIONS)?;
        let mut written = rules::apply(&rules, &call[bang + 1].inner)?;
        self.expansions += 1;
        written.push(Token::end());
        let mut written = fragments::open(written);

        // Each item gets the call's `cfg`. One that this turns off must go before it is expanded or defines a macro.
        let conditions = syntax::conditions_of(&fragments::open_all(call[..start].to_vec()), start);
        written = items::split(&written)
            .flat_map(|item| with_conditions(&conditions, item))
            .chain([Token::end()])
            .collect();
        inline::resolve_attributes(&mut written);
        let mut written = self.expand_list(written, depth + 1);
        if depth == 0 {
            inline::resolve_attributes(&mut written);
            written = lay_out(&written, &call[0].space);
        } else {
            written.pop();
        }
        Some(written)
    }

    fn find(&self, path: &[Token]) -> Rules {
        let name = &path.last()?.text;
        if let (Some(rules), [_]) = (
            self.in_scope
                .get(name)
                .and_then(|definitions| definitions.last()),
            path,
        ) {
            return rules.clone();
        }
        let libraries = self.everywhere.get(name)?;
        let named = path.iter().find_map(|segment| libraries.get(&segment.text));
        let only = libraries.values().next().filter(|_| libraries.len() == 1);
        named.or(libraries.get(&self.library)).or(only)?.clone()
    }

    fn define(&mut self, name: String, rules: Rules) {
        self.in_scope.entry(name.clone()).or_default().push(rules);
        self.definitions.push(name);
    }

    /// Forgets all macros but the first `count`. With `keeps_names`, as after `#[cfg(unix)] #[macro_use] mod`,
    /// they stay in scope, but are no longer expanded.
    fn end_scope(&mut self, count: usize, keeps_names: bool) {
        for name in self.definitions.split_off(count) {
            self.in_scope.entry(name.clone()).or_default().pop();
            if keeps_names {
                self.define(name, None);
            }
        }
    }
}

/// Puts `conditions` before an item, and opens the fragments in its attributes, as in `#[$meta]`.
fn with_conditions(conditions: &str, item: &[Token]) -> Vec<Token> {
    let mut tokens = tokens::generated("", conditions);
    let (attributes, rest) = item.split_at(items::attributes_length(item));
    tokens.extend(fragments::open_all(attributes.to_vec()));
    tokens.extend_from_slice(rest);
    tokens
}

/// Puts the items of a list where a call was. `space` is what came before the call.
fn lay_out(list: &[Token], space: &str) -> Vec<Token> {
    let indentation = space.rsplit('\n').next().unwrap_or_default();
    let mut output = Vec::new();
    for item in items::split(list) {
        let mut item = item.to_vec();
        layout::indent_by_depth(&mut item, indentation);
        let notice = if output.is_empty() {
            space.trim_end()
        } else {
            ""
        };
        item[0].space = format!("{notice}\n\n{indentation}");
        output.append(&mut item);
    }
    output
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};
    use crate::bundle::inline::JoinedCrate;
    use crate::project::Edition;

    /// What `call` becomes after a macro `m` with `rules`, with no spaces, unless it stays.
    fn expanded(rules: &str, call: &str) -> Option<String> {
        let source =
            format!("mod library {{ macro_rules! m {{ {rules} }} const MARK: () = (); {call} }}");
        let mut library = parse(&source, None).unwrap();
        library.pop();
        let joined = JoinedCrate::new(
            parse("", None).unwrap(),
            library,
            Edition::Rust2021,
            Vec::new(),
        );
        let text = print(&super::expand(&joined)?.libraries).replace([' ', '\n'], "");
        Some(
            text.split_once("MARK:()=();")?
                .1
                .strip_suffix('}')?
                .to_owned(),
        )
    }

    #[test]
    fn a_call_becomes_the_items_that_it_writes() {
        for (rules, call, items) in [
            (
                "($($t:ty),*) => { $(impl A for $t {})* }",
                "m!(u8, Map<B, C>);",
                "implAforu8{}implAforMap<B,C>{}",
            ),
            (
                "() => {}; ($a:ident $($b:ident)*) => { struct $a; m!($($b)*); }",
                "m! { A B }",
                "structA;structB;",
            ),
            (
                "($e:expr) => { const A: u8 = $e * 2; }",
                "m!(1 + 2);",
                "constA:u8=(1+2)*2;",
            ),
            (
                "(1) => { struct A; }; (@ $e:expr) => { m!($e); }; ($e:expr) => { struct B; }",
                "m!(@ 1);",
                "structB;",
            ),
            (
                "() => { struct A; struct B; }",
                "#[cfg(unix)] m!();",
                "#[cfg(unix)]structA;#[cfg(unix)]structB;",
            ),
        ] {
            assert_eq!(expanded(rules, call).as_deref(), Some(items));
        }
    }

    #[test]
    fn a_call_stays_if_plain_code_could_mean_something_else() {
        let shadowing = "($name:ident) => { fn f($name: u8) -> u8 { let x = 1; $name + x } }";
        assert_eq!(expanded(shadowing, "m!(x);"), None);
        assert!(expanded(shadowing, "m!(y);").is_some());
        let redefined = "#[cfg(windows)] macro_rules! m { () => { struct B; } } m!();";
        assert_eq!(expanded("() => { struct A; }", redefined), None);
    }
}
