//! Reads the tree of a `use` declaration as a list of imports, and drops some of them from it.

use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{Token, TokenKind};

/// The name of a glob import.
pub const GLOB: &str = "*";

pub struct Import<'a> {
    pub name: &'a str,
    pub path: Vec<&'a str>,
}

/// The imports of the tree that starts `tokens`, from left to right.
pub fn parse(tokens: &[Token]) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    parse_tree(tokens, Vec::new(), &mut imports);
    imports
}

fn parse_tree<'a>(tree: &'a [Token], mut path: Vec<&'a str>, imports: &mut Vec<Import<'a>>) {
    let mut alias = None;
    for (index, token) in tree.iter().enumerate() {
        match token.text.as_str() {
            "{" => {
                let branches = syntax::split_at_commas(&token.inner);
                return branches.for_each(|branch| parse_tree(branch, path.clone(), imports));
            }
            GLOB => alias = Some(GLOB),
            "as" => {
                alias = tree.get(index + 1).map(Token::identifier);
                break;
            }
            "self" if !path.is_empty() => {}
            "::" | "$" => {}
            _ if token.kind == TokenKind::Word => path.push(token.identifier()),
            _ => break,
        }
    }
    let name = alias.or(path.last().copied()).unwrap_or_default();
    imports.push(Import { name, path });
}

/// A declaration, or a branch of one, with only some imports. `keep` has an answer for each import
/// that [`parse`] finds. Returns `None` if no import is left.
pub fn retain(tree: &[Token], keep: &mut impl Iterator<Item = bool>) -> Option<Vec<Token>> {
    let Some(braces) = tree.iter().position(|token| token.is("{")) else {
        return keep.next()?.then(|| tree.to_vec());
    };
    let list = &tree[braces].inner;
    let branches = syntax::split_at_commas(list).filter_map(|branch| retain(branch, keep));
    let mut branches: Vec<_> = branches.collect();
    for (index, branch) in branches.iter_mut().enumerate() {
        branch[0].space = if index == 0 { "" } else { " " }.to_owned();
    }
    let mut middle = match &branches[..] {
        [] => return None,
        [only] if !only[0].is("self") => only.clone(),
        _ => {
            let mut inner =
                branches.join(list.iter().find(|token| token.is(",")).unwrap_or(&list[0]));
            inner.extend(list.last().map(|end| Token {
                space: String::new(),
                ..end.clone()
            }));
            vec![Token::group("", "{", inner)]
        }
    };
    middle[0].space.clone_from(&tree[braces].space);
    Some([&tree[..braces], &middle, &tree[braces + 1..]].concat())
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    const TREE: &str = "use a::{\n    self,\n    b::{c as d, r#e::*},\n    f,\n};";

    #[test]
    fn each_leaf_is_an_import() {
        let tokens = parse(TREE, None).unwrap();
        let imports = super::parse(&tokens[1..]).into_iter();
        let found: Vec<_> = imports
            .map(|import| format!("{} {}", import.name, import.path.join(".")))
            .collect();
        assert_eq!(found, ["a a", "d a.b.c", "* a.b.e", "f a.f"]);
    }

    #[test]
    fn braces_stay_only_where_they_are_needed() {
        let tokens = parse(TREE, None).unwrap();
        for (keep, left) in [
            ([true, false, false, false], Some("use a::{self};")),
            ([false, true, false, false], Some("use a::b::c as d;")),
            ([false, false, true, true], Some("use a::{b::r#e::*, f};")),
            ([false; 4], None),
        ] {
            let kept = super::retain(&tokens, &mut keep.into_iter());
            assert_eq!(kept.map(|tree| print(&tree)).as_deref(), left);
        }
    }
}
