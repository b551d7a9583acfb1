//! What a search has found, and its form in the cache.

pub struct Selection {
    pub kept: Kept,
    /// The lints that the file must allow, with commas between them. Cargo does not report them.
    pub lints: String,
}

pub enum Kept {
    /// For each item of one version of the crate, whether it stays.
    Items {
        version: usize,
        is_kept: Vec<bool>,
    },
    Whole {
        reason: String,
    },
}

impl Selection {
    /// A line of lints. Then a digit for the version and one for each item, or else the reason, which
    /// starts with a letter.
    pub fn encode(self) -> String {
        let kept = match self.kept {
            Kept::Items { version, is_kept } => {
                let digits = is_kept
                    .into_iter()
                    .map(|stays| if stays { '1' } else { '0' });
                version.to_string() + &digits.collect::<String>()
            }
            Kept::Whole { reason } => reason,
        };
        format!("{}\n{kept}", self.lints)
    }

    pub fn decode(text: &str) -> Selection {
        let (lints, rest) = text.split_once('\n').unwrap_or_default();
        let kept = match rest.as_bytes() {
            [version @ b'0'..=b'9', digits @ ..] => Kept::Items {
                version: usize::from(version - b'0'),
                is_kept: digits.iter().map(|&digit| digit == b'1').collect(),
            },
            _ => Kept::Whole {
                reason: rest.to_owned(),
            },
        };
        Selection {
            kept,
            lints: lints.to_owned(),
        }
    }
}
