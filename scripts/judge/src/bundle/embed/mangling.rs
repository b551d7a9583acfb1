//! Reads the path out of a mangled Rust symbol.

/// Back references could make a short symbol take any amount of work.
const MAX_STEPS: usize = 500;

/// A path such as `core::panicking::panic` or `<u8 as core::fmt::Debug>::fmt`, without its generic
/// arguments, from the legacy or the v0 mangling. Any other name stays as it is.
pub fn demangle(symbol: &str) -> String {
    let path = match (symbol.strip_prefix("_ZN"), symbol.strip_prefix("_R")) {
        (Some(rest), _) => legacy(rest),
        (_, Some(whole)) => {
            let (rest, steps) = (whole, 0);
            V0Parser { whole, rest, steps }.path()
        }
        _ => None,
    };
    path.unwrap_or_else(|| symbol.to_owned())
}

fn legacy(mut rest: &str) -> Option<String> {
    let mut segments = Vec::new();
    while !rest.starts_with('E') {
        let length = take_length(&mut rest)?;
        segments.push(take(&mut rest, length)?);
    }
    // The last segment is a hash.
    segments.pop()?;
    let escapes = [
        ("_$", "$"),
        ("$LT$", "<"),
        ("$GT$", ">"),
        ("$u20$", " "),
        ("..", "::"),
    ];
    let unescape = |path: String, (escape, text)| path.replace(escape, text);
    let path = escapes.into_iter().fold(segments.join("::"), unescape);
    // An impl outside its type's module is written as `module::<impl Trait for Type>`.
    let as_in_v0 = || {
        let (implemented, rest) = path.split_once("::<impl ")?.1.split_once(" for ")?;
        let (own_type, method) = rest.split_once(">::")?;
        Some(format!("<{own_type} as {implemented}>::{method}"))
    };
    as_in_v0().or(Some(path))
}

/// Follows the grammar in the rustc book, under "v0 Symbol Format".
struct V0Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    steps: usize,
}

impl<'a> V0Parser<'a> {
    fn path(&mut self) -> Option<String> {
        Some(match self.tag()? {
            "C" => self.identifier()?.to_owned(),
            "N" => match (self.tag()?, self.path()?, self.identifier()?) {
                ("C", parent, _) => format!("{parent}::{{closure}}"),
                (_, parent, "") => parent,
                (_, parent, name) => format!("{parent}::{name}"),
            },
            "I" => {
                let path = self.path()?;
                self.skip_list()?;
                path
            }
            "M" => {
                self.skip_impl_path()?;
                self.ty()?
            }
            "X" => {
                self.skip_impl_path()?;
                format!("<{} as {}>", self.ty()?, self.path()?)
            }
            "Y" => format!("<{} as {}>", self.ty()?, self.path()?),
            "B" => self.back_reference(Self::path)?,
            _ => return None,
        })
    }

    /// Reads a type or any other generic argument. All but paths and primitives read as `_`.
    fn ty(&mut self) -> Option<String> {
        if self.rest.starts_with(['C', 'N', 'I', 'M', 'X', 'Y']) {
            return self.path();
        }
        match self.tag()? {
            "B" => return self.back_reference(Self::ty),
            "R" | "Q" | "P" | "O" => {
                self.skip_number('L')?;
                return self.ty();
            }
            "S" => return Some(format!("[{}]", self.ty()?)),
            "A" => self.ty().and_then(|_| self.skip_constant())?,
            "K" => self.skip_constant()?,
            "L" => self.number().map(drop)?,
            "T" => self.skip_list()?,
            "F" => self.skip_signature()?,
            "D" => self.skip_bounds()?,
            tag => return Some(primitive(tag).to_owned()),
        }
        Some("_".to_owned())
    }

    fn back_reference(&mut self, read: fn(&mut Self) -> Option<String>) -> Option<String> {
        let earlier = self.whole.get(self.number()?..)?;
        let rest = std::mem::replace(&mut self.rest, earlier);
        let text = read(self);
        self.rest = rest;
        text
    }

    fn identifier(&mut self) -> Option<&'a str> {
        self.skip_number('s')?;
        // A `u` marks Punycode, which is left as it is.
        self.eat('u');
        let length = if self.eat('0') {
            0
        } else {
            take_length(&mut self.rest)?
        };
        self.eat('_');
        take(&mut self.rest, length)
    }

    fn number(&mut self) -> Option<usize> {
        let digits;
        (digits, self.rest) = self.rest.split_once('_')?;
        let value = digits.chars().try_fold(0_usize, |value, digit| {
            let digit = digit.to_digit(36)? + if digit.is_uppercase() { 26 } else { 0 };
            Some(value.wrapping_mul(62).wrapping_add(digit as usize))
        });
        Some(value?.wrapping_add(usize::from(!digits.is_empty())))
    }

    fn skip_impl_path(&mut self) -> Option<()> {
        self.skip_number('s')?;
        self.path().map(drop)
    }

    fn skip_list(&mut self) -> Option<()> {
        while !self.eat('E') {
            self.ty()?;
        }
        Some(())
    }

    fn skip_constant(&mut self) -> Option<()> {
        if !self.eat('p') {
            (_, self.rest) = self.rest.split_once('_')?;
        }
        Some(())
    }

    fn skip_signature(&mut self) -> Option<()> {
        self.skip_number('G')?;
        self.eat('U');
        if self.eat('K') && !self.eat('C') {
            self.identifier()?;
        }
        self.skip_list()?;
        self.ty().map(drop)
    }

    fn skip_bounds(&mut self) -> Option<()> {
        self.skip_number('G')?;
        while !self.eat('E') {
            self.path()?;
            while self.eat('p') {
                self.identifier()?;
                self.ty()?;
            }
        }
        self.skip_number('L')
    }

    /// Skips `tag` and its number, if they come next.
    fn skip_number(&mut self, tag: char) -> Option<()> {
        if self.eat(tag) {
            self.number()?;
        }
        Some(())
    }

    fn tag(&mut self) -> Option<&'a str> {
        self.steps += 1;
        take(&mut self.rest, 1).filter(|_| self.steps < MAX_STEPS)
    }

    fn eat(&mut self, tag: char) -> bool {
        let rest = self.rest.strip_prefix(tag);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}

fn primitive(tag: &str) -> &'static str {
    let tags = "a=i8 b=bool c=char d=f64 e=str f=f32 h=u8 i=isize j=usize l=i32 m=u32 n=i128 \
                o=u128 s=i16 t=u16 u=() x=i64 y=u64";
    let name = tags
        .split(' ')
        .find_map(|pair| pair.strip_prefix(tag)?.strip_prefix('='));
    name.unwrap_or("_")
}

fn take_length(rest: &mut &str) -> Option<usize> {
    let digits = take(rest, rest.find(|c: char| !c.is_ascii_digit())?)?;
    digits.parse().ok()
}

fn take<'a>(rest: &mut &'a str, length: usize) -> Option<&'a str> {
    let taken;
    (taken, *rest) = rest.split_at_checked(length)?;
    Some(taken)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    const SYMBOLS: &[(&str, &str)] = &[
        ("_ZN4core9panicking5panic17h0ead933cb8f56d66E", "core::panicking::panic"),
        ("_ZN36_$LT$T$u20$as$u20$core..any..Any$GT$7type_id2h0E", "<T as core::any::Any>::type_id"),
        ("_ZN1m34_$LT$impl$u20$T$u20$for$u20$u8$GT$3fmt2h0E", "<u8 as T>::fmt"),
        ("_RNvNtCsgEmfK2I1SDS_4core9panicking5panic", "core::panicking::panic"),
        ("_RINvNtCs1_4core9panicking13assert_failedjjEB4_", "core::panicking::assert_failed"),
        ("_RNvCsfLfy6EI15iL_7___rustc10rust_panic", "__rustc::rust_panic"),
        ("_RNCNvNtCsjrHSEGnQ3l9_3std5alloc8rust_oom0B5_", "std::alloc::rust_oom::{closure}"),
        ("_RNvXsg_NtNtCsgEmfK2I1SDS_4core3fmt3numhNtB7_8UpperHex3fmt", "<u8 as core::fmt::UpperHex>::fmt"),
        (
            "_RNvMs3_NtCslNYArtu3iFV_5alloc7raw_vecINtB5_6RawVecTOhFUKCBN_EuENtNtCsjrHSEGnQ3l9_3std5alloc6SystemE8grow_oneB13_",
            "alloc::raw_vec::RawVec::grow_one",
        ),
        ("_RINvCs1_1a1fAhj8_DNtB2_1Tp1XuEL_Kb1_E", "a::f"),
        ("malloc", "malloc"),
        ("_ZN1éE", "_ZN1éE"),
        ("_RB_", "_RB_"),
    ];

    #[test]
    fn both_manglings_read_as_paths_and_other_names_stay() {
        for (symbol, path) in SYMBOLS {
            assert_eq!(demangle(symbol), *path);
        }
    }

    #[test]
    fn a_damaged_symbol_gives_a_short_name() {
        for seed in 0..5000 {
            let mut random = TestRng::new(seed);
            let mut symbol: Vec<char> = random.pick(SYMBOLS).0.chars().collect();
            let index = random.below(symbol.len());
            symbol[index] = random.pick(&['B', 'X', 'N', '_', '9', 'é']);
            symbol.truncate(index + random.below(200));
            assert!(demangle(&symbol.into_iter().collect::<String>()).len() < 10_000);
        }
    }
}
