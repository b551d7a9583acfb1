//! Reads and writes JSON, which is how Cargo answers questions and how the browser extension sends problems.

use std::fmt::{self, Display};
use std::ops::Index;

use super::{error, Error, Result};

const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Json> {
        let mut parser = Parser { text, rest: text };
        let value = parser.value(0)?;
        parser.skip_space();
        match parser.rest {
            "" => Ok(value),
            _ => Err(parser.expected("the end")),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Json::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_usize(&self) -> Option<usize> {
        match *self {
            Json::Number(number) => Some(number as usize),
            _ => None,
        }
    }

    /// An array's items. Any other value has none.
    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => &[],
        }
    }

    /// The strings among an array's items.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Json::as_str)
    }
}

/// An object's member, or `Null` where there is none.
impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let Json::Object(members) = self else {
            return &Json::Null;
        };
        let member = members.iter().find(|(name, _)| name == key);
        member.map_or(&Json::Null, |(_, value)| value)
    }
}

impl Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Json::Null => write!(formatter, "null"),
            Json::Bool(value) => write!(formatter, "{value}"),
            Json::Number(value) => write!(formatter, "{value}"),
            Json::String(text) => write!(formatter, "{}", quoted(text)),
            Json::Array(items) => {
                let items: Vec<_> = items.iter().map(Json::to_string).collect();
                write!(formatter, "[{}]", items.join(","))
            }
            Json::Object(members) => {
                let members = members
                    .iter()
                    .map(|(key, value)| format!("{}:{value}", quoted(key)));
                write!(formatter, "{{{}}}", members.collect::<Vec<_>>().join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | ..' ' => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Parser<'_> {
    fn value(&mut self, depth: usize) -> Result<Json> {
        self.skip_space();
        match self.rest.as_bytes().first() {
            _ if depth > MAX_DEPTH => {
                Err(self.expected(&format!("at most {MAX_DEPTH} levels of nesting")))
            }
            Some(b'"') => self.string().map(Json::String),
            Some(b'[') => self
                .list(["[", "]"], |parser| parser.value(depth + 1))
                .map(Json::Array),
            Some(b'{') => self
                .list(["{", "}"], |parser| parser.member(depth + 1))
                .map(Json::Object),
            _ if self.eat("null") => Ok(Json::Null),
            _ if self.eat("true") => Ok(Json::Bool(true)),
            _ if self.eat("false") => Ok(Json::Bool(false)),
            _ => self.number().map(Json::Number),
        }
    }

    fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.require(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.require(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Result<(String, Json)> {
        let name = self.string()?;
        self.require(":")?;
        Ok((name, self.value(depth)?))
    }

    fn number(&mut self) -> Result<f64> {
        let is_part = |c: char| c.is_ascii_digit() || "+-.eE".contains(c);
        let rest = self.rest.trim_start_matches(is_part);
        let number = self.rest[..self.rest.len() - rest.len()].parse();
        let number = number.map_err(|_| self.expected("a value"))?;
        self.rest = rest;
        Ok(number)
    }

    fn string(&mut self) -> Result<String> {
        self.require("\"")?;
        let length = self
            .rest
            .bytes()
            .position(|byte| byte == b'"' || byte == b'\\');
        let (plain, rest) = self.rest.split_at(length.unwrap_or(0));
        if let Some(rest) = rest.strip_prefix('"') {
            self.rest = rest;
            return Ok(plain.to_owned());
        }
        // An escape is one UTF-16 unit, which may be half of a character.
        let mut units = Vec::new();
        loop {
            match self.next_char()? {
                '"' => return Ok(String::from_utf16_lossy(&units)),
                '\\' => units.push(self.escape()?),
                other => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
            }
        }
    }

    fn escape(&mut self) -> Result<u16> {
        Ok(match self.next_char()? {
            same @ ('"' | '\\' | '/') => same as u16,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'u' => (0..4).try_fold(0, |unit, _| {
                let digit = self.next_char()?.to_digit(16);
                Ok::<_, Error>(
                    unit << 4 | digit.ok_or_else(|| self.expected("a hexadecimal digit"))? as u16,
                )
            })?,
            _ => return Err(self.expected("an escape")),
        })
    }

    fn next_char(&mut self) -> Result<char> {
        let next = self.rest.chars().next();
        let next = next.ok_or_else(|| self.expected("the rest of a string"))?;
        self.rest = &self.rest[next.len_utf8()..];
        Ok(next)
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n']);
    }

    fn eat(&mut self, word: &str) -> bool {
        self.skip_space();
        let Some(rest) = self.rest.strip_prefix(word) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn require(&mut self, word: &str) -> Result {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{word}`")))
        }
    }

    fn expected(&self, what: &str) -> Error {
        let offset = self.text.len() - self.rest.len();
        error!("JSON at byte {offset}: expected {what}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    /// A value, and one way to write it.
    fn random_value(random: &mut TestRng, depth: usize) -> (Json, String) {
        let spellings = [
            ("a", "a"),
            ("\"", r#"\""#),
            ("\\", r"\\"),
            ("\n", r"\n"),
            ("😀", "😀"),
            ("😀", r"\ud83d\uDE00"),
        ];
        let (meaning, spelling): (String, String) =
            random.pieces(&spellings, 4).into_iter().unzip();
        match random.below(if depth == 0 { 4 } else { 6 }) {
            0 => (Json::Null, "null".into()),
            1 => (Json::Bool(true), " true".into()),
            2 => (Json::Number(-0.025), "-2.5e-2".into()),
            3 => (Json::String(meaning), format!("\"{spelling}\"")),
            4 => {
                let items = (0..random.below(4)).map(|_| random_value(random, depth - 1));
                let (items, texts): (_, Vec<_>) = items.unzip();
                (Json::Array(items), format!("[{} ]", texts.join(",\r\n")))
            }
            _ => {
                let (value, text) = random_value(random, depth - 1);
                let object = Json::Object(vec![(meaning, value)]);
                (object, format!("{{ \"{spelling}\" :{text}}}"))
            }
        }
    }

    #[test]
    fn a_value_reads_back_and_no_part_of_an_array_does() {
        for seed in 0..500 {
            let (value, text) = random_value(&mut TestRng::new(seed), 4);
            assert_eq!(Json::parse(&value.to_string()).as_ref(), Ok(&value));
            assert_eq!(Json::parse(&text), Ok(value), "{text}");
            let array = format!("[{text}]");
            for (cut, _) in array.char_indices() {
                assert!(Json::parse(&array[..cut]).is_err(), "{}", &array[..cut]);
            }
        }
    }

    #[test]
    fn bad_text_is_an_error_with_its_place() {
        let error = Json::parse("[1 2]").unwrap_err();
        assert_eq!(error.0, "JSON at byte 3: expected `,`");
        let deep = "[".repeat(100_000);
        for text in ["[1,]", "{1:2}", "1 1", r#""\x""#, r#""\u12g4""#, "-", &deep] {
            assert!(Json::parse(text).is_err());
        }
    }
}
