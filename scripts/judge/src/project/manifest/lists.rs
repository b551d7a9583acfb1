//! Reads and shortens a list of strings in a manifest, which may span several lines.

use std::ops::Range;

use super::Manifest;

/// A string in a list, with its quotes.
struct Item {
    line: usize,
    span: Range<usize>,
}

impl Manifest {
    /// The strings in the list that `key` is set to. Escapes in them are not decoded.
    pub fn list(&self, table: &str, key: &str) -> Vec<&str> {
        let text = |Item { line, span }| &self.lines[line][span.start + 1..span.end - 1];
        self.items(table, key).into_iter().map(text).collect()
    }

    /// Removes each string that `is_unwanted` from the list that `key` is set to. Comments stay.
    pub fn remove_from_list(&mut self, table: &str, key: &str, is_unwanted: impl Fn(&str) -> bool) {
        for Item { line, span } in self.items(table, key).into_iter().rev() {
            let text = &self.lines[line];
            if !is_unwanted(&text[span.start + 1..span.end - 1]) {
                continue;
            }
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let rest = match (
                before.trim_end().strip_suffix(','),
                after.trim_start().strip_prefix(','),
            ) {
                (_, Some(after)) => [before, after.trim_start()].concat(),
                (Some(before), None) => [before, after].concat(),
                (None, None) => [before, after].concat(),
            };
            let rest = Some(rest.trim_end().to_owned()).filter(|rest| !rest.is_empty());
            self.lines.splice(line..=line, rest);
        }
    }

    fn items(&self, table: &str, key: &str) -> Vec<Item> {
        let mut items = Vec::new();
        let Some(first) = self
            .code_lines()
            .find(|line| line.key == format!("{table}.{key}."))
        else {
            return items;
        };
        let mut offset = self.lines[first.index].find('=').unwrap_or(0);
        for (line, text) in self.lines.iter().enumerate().skip(first.index) {
            while let Some(start) = text[offset..]
                .find(['"', '\'', '#', ']'])
                .map(|distance| offset + distance)
            {
                let mark = &text[start..=start];
                match (mark, text[start + 1..].find(mark)) {
                    ("#", _) => break,
                    ("]", _) | (_, None) => return items,
                    (_, Some(length)) => offset = start + length + 2,
                }
                items.push(Item {
                    line,
                    span: start..offset,
                });
            }
            offset = 0;
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_leaves_a_list_in_any_layout_and_the_rest_stays() {
        for (before, after) in [
            ("m = ['x']", "m = []"),
            ("m = ['x', 'a']", "m = ['a']"),
            ("m = [ 'a', \"x\" ] # 'x'", "m = [ 'a' ] # 'x'"),
            (
                "m = ['a#]', 'x', 'x2', 'x']/n = ['x']",
                "m = ['a#]', 'x2']/n = ['x']",
            ),
            ("m = [/  'a',/  'x',/  'b'/]", "m = [/  'a',/  'b'/]"),
            (
                "m = [/  'a', # it's ]/  'x', # mine/]",
                "m = [/  'a', # it's ]/  # mine/]",
            ),
            ("m = [/  'a',/  'x'/]", "m = [/  'a',/]"),
        ] {
            let spelled = |text: &str| format!("[t]/{text}/").replace('/', "\r\n");
            let mut manifest = Manifest::new(&spelled(before));
            assert!(manifest.list("t", "m").contains(&"x"), "{before}");
            manifest.remove_from_list("t", "m", |entry| entry == "x");
            assert_eq!(manifest.text(), spelled(after));
        }
    }
}
