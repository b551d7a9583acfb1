//! Finds what a judge would turn away before it runs any case.

use std::fs;
use std::path::Path;

use super::audit::{panics, platform, rust_version, Audit};
use super::embed::elf::Elf;
use super::embed::imports;
use super::fitting::Goal;
use super::submission::{Import, Submission};
use crate::base::{At, Result};
use crate::project::{Format, Judge, Problem, RefusedText, MAX_LINE_LENGTH};

/// A C file of this many times a judge's limit is refused even if that limit is in doubt. Its assembler
/// would need minutes and gigabytes.
const MAX_OVERSIZE_FACTOR: usize = 50;

pub struct Objection {
    pub reason: String,
    /// Whether the judge is known to refuse the file. If not, this is a warning.
    pub is_firm: bool,
}

impl Objection {
    fn new(is_firm: bool, reason: String) -> Objection {
        Objection { reason, is_firm }
    }
}

/// Why the file would not link on a judge's old system, though it may here.
pub fn to_imports(file: &Submission) -> Vec<Objection> {
    if file.uses_threads() {
        let reason =
            "it uses threads, and a judge links no libpthread. A C or C++ file can have one \
             thread, if that is not scoped, is joined right after `spawn`, and does not call \
             `thread::current`. The .rs file can have any";
        return vec![Objection::new(true, reason.to_owned())];
    }
    let unknown = file
        .imports
        .iter()
        .filter(|import| !imports::is_on_every_judge(&import.name));
    let objections = unknown.map(|Import { name, is_declared }| {
        let reason = format!("it needs `{name}`, which is not known to be in glibc 2.21");
        Objection::new(!is_declared, reason)
    });
    objections.collect()
}

pub fn to_size(problem: &Problem, judge: &Judge, file: &Submission) -> Option<Objection> {
    let (size, limit) = (file.size(), problem.size_limit(judge));
    let is_hopeless = file.format != Format::Rust && size > MAX_OVERSIZE_FACTOR * limit.bytes;
    let advice = if judge.takes(Format::Rust) && !limit.is_firm {
        " of 64 KB that some sites have. If yours has another, set `source-limit-bytes`"
    } else {
        ""
    };
    (size > limit.bytes).then(|| Objection {
        reason: format!(
            "it has {size} bytes, {} over the limit{advice}",
            size - limit.bytes
        ),
        is_firm: limit.is_firm || is_hopeless,
    })
}

/// What the cases may miss: code that would not compile on `judge`, or would not run there as it does here.
pub fn to_source(audit: &Audit, judge: &Judge, format: Format) -> Result<Vec<Objection>> {
    let mut reasons = Vec::new();
    reasons.extend(match format {
        Format::Rust => rust_version::objection(audit, judge)?,
        Format::C | Format::Cpp => panics::objection(audit)?,
    });
    if judge.forbids_files {
        reasons.extend(platform::objection_to_files(audit)?);
    }
    if judge.runs_windows {
        reasons.extend(platform::objection_on_windows(audit));
    }
    Ok(reasons
        .into_iter()
        .map(|reason| Objection::new(true, reason))
        .collect())
}

/// One `.rs` file serves all the judges that take Rust, so it lacks the site's crates for each of them.
pub fn to_site_crates(problem: &Problem, judge: &Judge, file: &Submission) -> Option<Objection> {
    let name = &problem.site_crates.first()?.name;
    let reason = format!("`site-crates` leaves out `{name}`, which that judge does not provide. Remove it from that list");
    (file.format == Format::Rust && !judge.provides_crates).then(|| Objection::new(true, reason))
}

pub fn to_minifying(judge: &Judge, file: &Submission, goal: Goal) -> Option<Objection> {
    let reason = "it would be too long unless its libraries were minified, and that judge is reported to ban \
        obfuscated code. Use less of them, or pass --smallest to take the risk";
    let is_unasked = file.is_minified && goal != Goal::Smallest;
    (is_unasked && judge.bans_obfuscation).then(|| Objection::new(true, reason.to_owned()))
}

/// The tool's own lines are short, so only an adapter's can be too long.
pub fn to_long_lines(file: &Submission) -> Option<Objection> {
    let index = file
        .listing
        .text()
        .lines()
        .position(|line| line.chars().count() > MAX_LINE_LENGTH)?;
    let location = file
        .listing
        .location(index + 1)
        .filter(|_| file.format != Format::Rust)?;
    let reason = format!("{location} has over {MAX_LINE_LENGTH} characters. Break that line");
    Some(Objection::new(true, reason))
}

/// In a function task, the Rust code would call its own function in place of the judge's one of that name.
pub fn to_exports(file: &Submission, program: &Path) -> Result<Option<Objection>> {
    let executable = fs::read(program).at(program)?;
    let symbols = Elf::parse(&executable).at(program)?.symbols;
    // No symbol of embedded code is global.
    let is_graders = |name: &&String| {
        symbols
            .iter()
            .any(|symbol| symbol.is_global() && symbol.name == *name)
    };
    let shared = file
        .exports
        .iter()
        .filter(|name| *name != "main")
        .find(is_graders);
    Ok(shared.map(|name| {
        let reason = format!("the crate exports `{name}`, so it would never call the judge's function of that name. Remove its `#[no_mangle]`");
        Objection::new(true, reason)
    }))
}

pub fn to_text(judge: &Judge, file: &Submission) -> Vec<Objection> {
    let Some(refused) = &judge.refused_text else {
        return Vec::new();
    };
    let text = file.listing.text();
    let objections = find_refused(text, refused).map(|(line, found)| {
        let location = file
            .listing
            .location(line)
            .map(|place| format!(" ({place})"));
        let (location, effect) = (location.unwrap_or_default(), refused.effect);
        let reason =
            format!("line {line}{location} has `{found}`, which looks like HTML: {effect}");
        Objection::new(refused.is_firm, reason)
    });
    objections.collect()
}

/// Looks for refused symbols in `program`, which is `file` compiled, or else among the file's
/// imports.
pub fn to_symbols(
    judge: &Judge,
    file: &Submission,
    program: Option<&Path>,
) -> Result<Vec<Objection>> {
    let executable;
    let names: Vec<&str> = match program.filter(|_| !judge.refused_symbols.is_empty()) {
        Some(program) => {
            executable = fs::read(program).at(program)?;
            let symbols = Elf::parse(&executable).at(program)?.symbols;
            symbols.iter().map(|symbol| symbol.name).collect()
        }
        None => file.imports.iter().map(|import| &*import.name).collect(),
    };
    let refused = || judge.refused_symbols.iter();
    let is_refused = |name: &&str| refused().any(|word| name.to_ascii_lowercase().contains(word));
    let objection = |name| Objection::new(true, format!("it uses the symbol `{name}`"));
    Ok(names
        .into_iter()
        .filter(is_refused)
        .map(objection)
        .collect())
}

/// Each refused part of `text`, with the number of its line.
fn find_refused<'a>(
    text: &'a str,
    refused: &'a RefusedText,
) -> impl Iterator<Item = (usize, String)> + 'a {
    let mut line = 1;
    text.char_indices().filter_map(move |(offset, first)| {
        line += usize::from(first == '\n');
        let rest = &text[offset..];
        let phrase = refused
            .phrases
            .iter()
            .find(|phrase| strip_prefix_ignoring_case(rest, phrase).is_some());
        let length = phrase.map(|phrase| phrase.len()).or_else(|| {
            let name = rest.strip_prefix('<')?.trim_start();
            let after = refused.tags.iter().find_map(|tag| after_tag(name, tag))?;
            Some(rest.len() - after.len())
        })?;
        Some((line, rest[..length].replace('\n', " ")))
    })
}

/// A tag that must be a whole word is let through before `>`, as in `#include <set>`.
fn after_tag<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let after = strip_prefix_ignoring_case(text, tag.trim_end_matches('*'))?;
    let is_harmless =
        after.starts_with(|next: char| next.is_ascii_alphanumeric() || next == '_' || next == '>');
    (tag.ends_with('*') || !is_harmless).then_some(after)
}

fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_like_html_is_found_and_ordinary_code_is_not() {
        let refused = Judge::named("boj").unwrap().refused_text.as_ref().unwrap();
        let found = |text| find_refused(text, refused).collect::<Vec<_>>();
        for (text, line, part) in [
            ("if x < base {", 1, "< base"),
            ("a\n// 한 --> b", 2, "-->"),
            ("vector<set<int>>", 1, "<set"),
            ("\n\ni <\n  Link.len()", 3, "<   Link"),
            ("x < formula", 1, "< form"),
        ] {
            assert_eq!(found(text), [(line, part.to_owned())]);
        }
        let harmless = "#include <set>\nx < based; y <= base; z < set_size; Vec<u8> -> é";
        assert_eq!(found(harmless), []);
    }
}
