//! The judges, as data. `docs/judges.md` says where each fact comes from.

use crate::base::error::{unknown, Result};

pub struct Judge {
    pub name: &'static str,
    /// The best first: a problem is sent in the first language that can carry it.
    pub languages: &'static [Language],
    pub size_limit: Option<SizeLimit>,
    pub comparison: Comparison,
    /// The executable is refused if a symbol contains one of these, in any letter case.
    pub refused_symbols: &'static [&'static str],
}

pub struct Language {
    pub format: Format,
    /// What to pick in the submit form.
    pub label: &'static str,
    pub flags: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    C,
    Cpp,
    Rust,
}

#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: usize,
    /// Whether a longer file is known to be refused. If not, it gets a warning.
    pub is_firm: bool,
}

/// How output is held against the answer, from the strictest to the most tolerant.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Comparison {
    /// Byte for byte.
    Exact,
    /// Equal lines, however they end.
    Lines,
    /// Equal lines, but for spaces at their ends.
    LineEnds,
    /// Equal lines once they are trimmed and the empty ones are skipped.
    Trimmed,
    Tokens,
    /// Equal tokens, or numbers within an absolute or relative tolerance.
    Floats {
        tolerance: f64,
    },
}

pub const RUST_2021: Language = Language {
    format: Format::Rust,
    label: "Rust 2021",
    flags: "--edition 2021 -O",
};

pub const JUDGES: &[Judge] = &[
    Judge {
        name: "uva",
        languages: &[
            Language {
                format: Format::C,
                label: "ANSI C",
                flags: "-lm -lcrypt -O2 -pipe -ansi -DONLINE_JUDGE",
            },
            Language {
                format: Format::Cpp,
                label: "C++11",
                flags: "-lm -lcrypt -O2 -pipe -std=c++11 -DONLINE_JUDGE",
            },
        ],
        size_limit: Some(SizeLimit {
            bytes: 10_000,
            is_firm: false,
        }),
        comparison: Comparison::Exact,
        refused_symbols: &[],
    },
    Judge {
        name: "zerojudge",
        languages: &[
            Language {
                format: Format::C,
                label: "C",
                flags: "-std=c11 -lm -lcrypt -O2 -pipe -DONLINE_JUDGE",
            },
            Language {
                format: Format::Cpp,
                label: "C++",
                flags: "-std=c++14 -lm -lcrypt -O2 -pipe -DONLINE_JUDGE",
            },
        ],
        size_limit: Some(SizeLimit {
            bytes: 10_240,
            is_firm: true,
        }),
        comparison: Comparison::Trimmed,
        refused_symbols: &[
            "system",
            "fopen",
            "fclose",
            "freopen",
            "fflush",
            "fstream",
            "fork",
            "popen",
            "execl",
            "execv",
            "getenv",
            "putenv",
            "setenv",
            "socket",
            "connect",
            "fwrite",
            "gethostbyname",
        ],
    },
    Judge {
        name: "boj",
        languages: &[
            RUST_2021,
            Language {
                format: Format::Cpp,
                label: "C++17",
                flags: "-O2 -Wall -lm -static -std=gnu++17 -DONLINE_JUDGE -DBOJ",
            },
        ],
        size_limit: Some(SizeLimit {
            bytes: 512 * 1024,
            is_firm: true,
        }),
        comparison: Comparison::LineEnds,
        refused_symbols: &[],
    },
    Judge {
        name: "rust",
        languages: &[RUST_2021],
        size_limit: None,
        comparison: Comparison::Tokens,
        refused_symbols: &[],
    },
];

impl Judge {
    pub fn named(name: &str) -> Result<&'static Judge> {
        let judge = JUDGES.iter().find(|judge| judge.name == name);
        judge.ok_or_else(|| unknown("judge", name, JUDGES.iter().map(|judge| judge.name)))
    }
}

impl Format {
    pub const ALL: [Format; 3] = [Format::C, Format::Cpp, Format::Rust];

    pub fn file_name(self, problem: &str) -> String {
        let extension = match self {
            Format::C => "c",
            Format::Cpp => "cpp",
            Format::Rust => "rs",
        };
        format!("{problem}.{extension}")
    }
}

/// The bytes that count against a limit. A browser's form sends each line break as CRLF.
pub fn submitted_size(text: &str) -> usize {
    text.len() + text.matches('\n').count()
}
