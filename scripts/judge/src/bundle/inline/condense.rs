//! Makes a long library shorter, and leaves it as readable. A tab stands for four spaces, an attribute
//! shares its item's line, and no line is empty.

use super::layout::STEP;
use super::tokens::Token;

pub fn condense(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let follows_attribute =
            matches!(&tokens[..index], [.., hash, group] if hash.is("#") && group.is("["));
        let token = &mut tokens[index];
        if let Some((notice, indentation)) = token.space.rsplit_once('\n') {
            token.space = match notice.trim_end() {
                "" if follows_attribute => " ".to_owned(),
                notice => format!("{notice}\n{}", indentation.replace(STEP, "\t")),
            };
        }
        condense(&mut token.inner);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    #[test]
    fn each_statement_keeps_its_line_and_each_notice_and_literal_its_text() {
        let source = "#[inline]\nfn f() {\n    // Licence.\n    a();\n\n    b(\"\n    \");\n}";
        let mut tokens = parse(source, None).unwrap();
        super::condense(&mut tokens);
        assert_eq!(
            print(&tokens),
            "#[inline] fn f() {\n    // Licence.\n\ta();\n\tb(\"\n    \");\n}"
        );
    }
}
