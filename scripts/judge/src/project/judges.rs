//! The judges, as data. `docs/judges.md` names the sources.

use super::{Edition, RustVersion};
use crate::base::{unknown, Result};

/// The target that the judges' machines run.
pub const TARGET: &str = "x86_64-unknown-linux-gnu";

/// No judge states a limit on the lines of a C file, but no much longer one is known to pass on UVa.
pub const MAX_LINE_LENGTH: usize = 500;

/// The stack that Linux gives a program unless its parent asks for more.
const DEFAULT_STACK: usize = 8 << 20;

pub struct Judge {
    pub name: &'static str,
    /// What the names of this judge's problems start with.
    pub prefix: &'static str,
    /// How its problems' URLs start, in lower case and after any `www.`. The first match counts. A
    /// site that has the judge's name needs no entry.
    pub pages: &'static [(&'static str, NumberPlace)],
    /// Whether the limits that the browser extension sends for its pages can be its own inventions.
    pub has_invented_limits: bool,
    /// A problem is sent in the first language that can carry it.
    pub languages: &'static [Language],
    /// It takes this edition of Rust, and all later ones.
    pub oldest_edition: Edition,
    /// The oldest Rust that it may have, if that is known.
    pub rust_version: Option<RustVersion>,
    /// Whether it may have crates installed, for `site-crates`.
    pub provides_crates: bool,
    pub runs_windows: bool,
    pub size_limit: SizeLimit,
    pub bans_obfuscation: bool,
    /// Without a limit, the main thread's stack may take all of the memory limit.
    pub stack_limit: Option<SizeLimit>,
    /// It gives TLE from this percentage of a problem's time limit on.
    pub time_percent: u32,
    pub comparison: Comparison,
    pub forbids_files: bool,
    /// Whether the memory limit counts what is reserved and never touched.
    pub limits_address_space: bool,
    /// The executable is refused if a symbol contains one of these words, in any letter case.
    pub refused_symbols: &'static [&'static str],
    pub refused_text: Option<RefusedText>,
}

/// Where a page has its problem's number.
pub enum NumberPlace {
    /// The number comes next in the URL.
    Next,
    /// The number starts the title, as in `100 - Name`.
    Title,
    Nowhere,
}

/// The words that a judge's submit form mistakes for HTML, in any letter case.
pub struct RefusedText {
    /// What the judge does with a file that has such text.
    pub effect: &'static str,
    /// Whether the judge is known to do that. If not, such text gets a warning.
    pub is_firm: bool,
    pub phrases: &'static [&'static str],
    /// A tag counts after `<` and any spaces: as a whole word, or with `*` as the start of one.
    pub tags: &'static [&'static str],
}

#[derive(Clone, Copy, Hash)]
pub struct Language {
    pub format: Format,
    name: &'static str,
    flags: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    C,
    Cpp,
    Rust,
}

#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: usize,
    /// Whether the judge is known to enforce the limit. If not, going over it gets a warning.
    pub is_firm: bool,
}

/// How output is compared with the answer, from the strictest way to the most tolerant.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Comparison {
    /// Byte for byte.
    Exact,
    /// Equal lines, however they end.
    Lines,
    /// Equal lines, but for one space at the end of each, and for line breaks at the very end.
    TrailingSpace,
    /// Equal lines once the empty ones are skipped and the others are trimmed.
    Trimmed,
    Tokens,
    /// Equal tokens, or numbers within an absolute or relative tolerance.
    Floats {
        tolerance: f64,
    },
}

/// The row for any other site that takes Rust. The other rows say how they differ from it.
const ANY_SITE: Judge = Judge {
    name: "rust",
    prefix: "",
    pages: &[],
    has_invented_limits: false,
    languages: &[Language::RUST],
    oldest_edition: Edition::Rust2015,
    rust_version: None,
    provides_crates: true,
    runs_windows: false,
    size_limit: SizeLimit::unconfirmed(64 * 1024),
    bans_obfuscation: false,
    stack_limit: None,
    time_percent: 100,
    comparison: Comparison::Tokens,
    forbids_files: false,
    limits_address_space: false,
    refused_symbols: &[],
    refused_text: None,
};

/// The last judge stands for any other site that takes Rust.
pub const JUDGES: &[Judge] = &[
    Judge {
        name: "uva",
        prefix: "uva",
        // The number in UVa's own URLs is not the one that a problem is known by.
        pages: &[
            ("onlinejudge.org/", NumberPlace::Title),
            ("uva.onlinejudge.org/", NumberPlace::Title),
            ("vjudge.net/problem/uva-", NumberPlace::Next),
            ("vjudge.net.cn/problem/uva-", NumberPlace::Next),
            ("udebug.com/uva/", NumberPlace::Next),
            ("luogu.com.cn/problem/uva", NumberPlace::Next),
            ("luogu.com/problem/uva", NumberPlace::Next),
        ],
        has_invented_limits: true,
        languages: &[
            Language::c("ANSI C", "-lm -lcrypt -O2 -pipe -ansi -DONLINE_JUDGE"),
            Language::cpp("C++11", "-lm -lcrypt -O2 -pipe -std=c++11 -DONLINE_JUDGE"),
        ],
        size_limit: SizeLimit::unconfirmed(20_000),
        stack_limit: Some(SizeLimit::unconfirmed(DEFAULT_STACK)),
        comparison: Comparison::Exact,
        forbids_files: true,
        ..ANY_SITE
    },
    Judge {
        name: "zerojudge",
        prefix: "zj",
        pages: &[
            ("zerojudge.tw/showproblem?problemid=", NumberPlace::Next),
            ("zerojudge.tw/", NumberPlace::Nowhere),
        ],
        languages: &[
            Language::c("C", "-std=c11 -lm -lcrypt -O2 -pipe -DONLINE_JUDGE"),
            Language::cpp("C++", "-std=c++17 -lm -lcrypt -O2 -pipe -DONLINE_JUDGE"),
        ],
        size_limit: SizeLimit::firm(10_240),
        stack_limit: Some(SizeLimit::firm(DEFAULT_STACK)),
        time_percent: 95,
        comparison: Comparison::Trimmed,
        limits_address_space: true,
        // This is the list of 2017, which is stricter than the present one.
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
        refused_text: Some(RefusedText {
            effect: "it deletes such elements from the source",
            is_firm: true,
            phrases: &["<script>", "<style>", "<input>", "<iframe>"],
            tags: &[],
        }),
        ..ANY_SITE
    },
    Judge {
        name: "boj",
        prefix: "boj",
        pages: &[
            ("acmicpc.net/problem/", NumberPlace::Next),
            ("acmicpc.net/", NumberPlace::Nowhere),
            ("vjudge.net/problem/baekjoon-", NumberPlace::Next),
            ("vjudge.net.cn/problem/baekjoon-", NumberPlace::Next),
        ],
        languages: &[
            Language::RUST,
            Language::cpp(
                "C++17",
                "-O2 -Wall -lm -static -std=gnu++17 -DONLINE_JUDGE -DBOJ",
            ),
        ],
        oldest_edition: Edition::Rust2018,
        rust_version: Some(RustVersion(1, 85)),
        provides_crates: false,
        size_limit: SizeLimit::firm(512 * 1024),
        comparison: Comparison::TrailingSpace,
        refused_text: Some(RefusedText {
            effect: "its form is reported to answer 403",
            is_firm: false,
            phrases: &[
                "-->",
                "<!--",
                "<![cdata[",
                "document.cookie",
                "document.write",
                "window.location",
                ".parentnode",
                ".innerhtml",
                "numeric_limits",
            ],
            tags: &[
                "animate", "applet", "audio", "base", "bindings", "body", "embed", "form*",
                "frame", "iframe", "image", "img", "link", "marquee*", "meta", "object", "param",
                "script*", "set", "style*", "svg*", "video",
            ],
        }),
        ..ANY_SITE
    },
    Judge {
        name: "atcoder",
        prefix: "atcoder",
        pages: &[
            ("vjudge.net/problem/atcoder-", NumberPlace::Nowhere),
            ("vjudge.net.cn/problem/atcoder-", NumberPlace::Nowhere),
            ("luogu.com.cn/problem/at_", NumberPlace::Nowhere),
            ("luogu.com/problem/at_", NumberPlace::Nowhere),
        ],
        oldest_edition: Edition::Rust2024,
        rust_version: Some(RustVersion(1, 89)),
        ..ANY_SITE
    },
    Judge {
        name: "codeforces",
        prefix: "codeforces",
        pages: &[
            ("vjudge.net/problem/codeforces-", NumberPlace::Nowhere),
            ("vjudge.net.cn/problem/codeforces-", NumberPlace::Nowhere),
            ("luogu.com.cn/problem/cf", NumberPlace::Nowhere),
            ("luogu.com/problem/cf", NumberPlace::Nowhere),
        ],
        languages: &[Language::rust("-O --cfg=ONLINE_JUDGE")],
        oldest_edition: Edition::Rust2021,
        rust_version: Some(RustVersion(1, 89)),
        provides_crates: false,
        runs_windows: true,
        size_limit: SizeLimit::firm(64 * 1024),
        bans_obfuscation: true,
        stack_limit: Some(SizeLimit::firm(256 << 20)),
        ..ANY_SITE
    },
    ANY_SITE,
];

impl Judge {
    /// The judge that a problem of this name is for.
    pub fn by_prefix(problem: &str) -> &'static Judge {
        let name = problem.to_ascii_lowercase();
        let found = JUDGES.iter().find(|judge| name.starts_with(judge.prefix));
        found.unwrap_or(Judge::of_other_sites())
    }

    pub fn of_other_sites() -> &'static Judge {
        &JUDGES[JUDGES.len() - 1]
    }

    pub fn stands_for_other_sites(&self) -> bool {
        self.name == Judge::of_other_sites().name
    }

    /// What a message calls the judge.
    pub fn subject(&self) -> &'static str {
        if self.stands_for_other_sites() {
            "the site"
        } else {
            self.name
        }
    }

    pub fn takes(&self, format: Format) -> bool {
        self.languages
            .iter()
            .any(|language| language.format == format)
    }

    /// Whether a problem may set `source-limit-bytes` for it, because its own limit is not known.
    pub fn has_open_size_limit(&self) -> bool {
        self.takes(Format::Rust) && !self.size_limit.is_firm
    }

    pub fn named(name: &str) -> Result<&'static Judge> {
        let judge = JUDGES.iter().find(|judge| judge.name == name);
        judge.ok_or_else(|| unknown("judge", name, JUDGES.iter().map(|judge| judge.name)))
    }
}

impl Comparison {
    pub const DEFAULT_TOLERANCE: f64 = 1e-6;
}

impl SizeLimit {
    pub const fn firm(bytes: usize) -> SizeLimit {
        SizeLimit {
            bytes,
            is_firm: true,
        }
    }

    const fn unconfirmed(bytes: usize) -> SizeLimit {
        SizeLimit {
            bytes,
            is_firm: false,
        }
    }
}

impl Language {
    pub const RUST: Language = Language::rust("-O");

    const fn c(name: &'static str, flags: &'static str) -> Language {
        Language {
            format: Format::C,
            name,
            flags,
        }
    }

    const fn cpp(name: &'static str, flags: &'static str) -> Language {
        Language {
            format: Format::Cpp,
            ..Language::c(name, flags)
        }
    }

    const fn rust(flags: &'static str) -> Language {
        Language {
            format: Format::Rust,
            ..Language::c("Rust", flags)
        }
    }

    /// The flags that decide conditions in Rust source.
    pub fn cfg_flags(&self) -> Vec<&'static str> {
        self.options()
            .filter(|flag| flag.starts_with("--cfg"))
            .collect()
    }

    /// The flags that come before the source file.
    pub fn options(&self) -> impl Iterator<Item = &'static str> {
        self.flags.split(' ').filter(|flag| !flag.starts_with("-l"))
    }

    /// The flags that follow the source file, because a linker takes only what is needed so far.
    pub fn libraries(&self) -> impl Iterator<Item = &'static str> {
        self.flags.split(' ').filter(|flag| flag.starts_with("-l"))
    }

    /// What to pick in the submit form, for a solution that is bundled in `edition`.
    pub fn label(&self, edition: Edition) -> String {
        match self.format {
            Format::Rust => format!("{} {}", self.name, edition.name()),
            Format::C | Format::Cpp => self.name.to_owned(),
        }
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
