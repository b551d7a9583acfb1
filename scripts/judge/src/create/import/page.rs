//! A problem's page, as the Competitive Companion extension sends it. `docs/commands.md` has an example.

use std::ops::RangeInclusive;

use super::address::Address;
use super::naming::Naming;
use crate::base::{bail, error, text, Json, Result};
use crate::create::saving::NewCase;
use crate::create::scaffold::ProblemInfo;
use crate::project::{is_plain_file_name, Edition, SIZE_LIMITS, TIME_LIMITS};

const MAX_SAMPLES: usize = 1000;
/// A title or URL is cut to so many characters.
const MAX_TEXT_LENGTH: usize = 500;
/// What the extension sends for a page with no limits, in milliseconds and megabytes.
const PLACEHOLDER_LIMITS: [Option<u64>; 2] = [Some(1000), Some(1024)];
/// Each of these sites takes Rust in one edition only.
const SITE_EDITIONS: [(&str, Edition); 5] = [
    ("codechef", Edition::Rust2024),
    ("luogu", Edition::Rust2024),
    ("u-aizu", Edition::Rust2018),
    ("yosupo", Edition::Rust2024),
    ("yukicoder", Edition::Rust2024),
];

pub struct Page {
    pub info: ProblemInfo,
    pub is_interactive: bool,
    pub samples: Vec<NewCase>,
}

impl Page {
    /// Only `name` and `tests` are required. Keys that say nothing of a problem's files are ignored.
    pub fn parse(body: &[u8]) -> Result<Page> {
        let json =
            str::from_utf8(body).map_err(|cause| error!("the body is not UTF-8: {cause}"))?;
        let json = Json::parse(&text::normalize(json))?;
        let (Json::String(_), Json::Array(tests)) = (&json["name"], &json["tests"]) else {
            bail!("a problem needs a `name` and a list of `tests`");
        };
        let count = tests.len();
        if count > MAX_SAMPLES {
            bail!("a problem may have {MAX_SAMPLES} `tests`, and this has {count}");
        }
        let samples = (1..).zip(tests).map(|(number, test)| {
            match (test["input"].as_str(), test["output"].as_str()) {
                (Some(input), Some(output)) => Ok(NewCase {
                    input: as_file(input),
                    answer: Some(as_file(output)),
                }),
                _ => bail!("test {number} needs an `input` and an `output`, both strings"),
            }
        });
        Ok(Page {
            info: problem_info(&json)?,
            is_interactive: match json["interactive"] {
                Json::Bool(is_interactive) => is_interactive,
                Json::Null => false,
                _ => bail!("`interactive` must be true or false"),
            },
            samples: samples.collect::<Result<_>>()?,
        })
    }
}

fn problem_info(json: &Json) -> Result<ProblemInfo> {
    let mut info = ProblemInfo {
        is_imported: true,
        title: line(json, "name")?,
        url: line(json, "url")?,
        time_limit_ms: limit(json, "timeLimit", TIME_LIMITS)?,
        memory_limit_mb: limit(json, "memoryLimit", SIZE_LIMITS)?,
        edition: None,
        input_file: file_name(&json["input"])?,
        output_file: file_name(&json["output"])?,
    };
    let (judge, address) = (
        Naming::of(&info).judge,
        Address::of(info.url.as_deref().unwrap_or_default()),
    );
    if judge.has_invented_limits {
        let is_placeholder =
            [info.time_limit_ms, info.memory_limit_mb.take()] == PLACEHOLDER_LIMITS;
        info.time_limit_ms.take_if(|_| is_placeholder);
    }
    if judge.stands_for_other_sites() {
        let known = SITE_EDITIONS
            .iter()
            .find(|(site, _)| address.site() == Some(site));
        info.edition = known.map(|&(_, edition)| edition);
    }
    Ok(info)
}

fn line(json: &Json, key: &str) -> Result<Option<String>> {
    let text = match &json[key] {
        Json::String(text) => text
            .trim()
            .chars()
            .take(MAX_TEXT_LENGTH)
            .collect::<String>(),
        Json::Null => String::new(),
        _ => bail!("`{key}` must be a string"),
    };
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok((!line.is_empty()).then_some(line))
}

/// The file that the judge has in place of a standard stream, if it has one.
fn file_name(stream: &Json) -> Result<Option<String>> {
    if stream["type"].as_str() != Some("file") {
        return Ok(None);
    }
    match line(stream, "fileName")? {
        Some(name) if is_plain_file_name(&name) => Ok(Some(name)),
        _ => bail!("`fileName` must be a file's name, with no folder"),
    }
}

/// The extension computes limits in floats, and sends 0 or `null` where a page has none.
fn limit(json: &Json, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
    let (min, max) = (range.start(), range.end());
    match json[key] {
        Json::Null | Json::Number(0.0) => Ok(None),
        Json::Number(number) if range.contains(&(number.round() as u64)) => {
            Ok(Some(number.round() as u64))
        }
        _ => bail!("`{key}` must be a number from {min} to {max}"),
    }
}

/// The sample with no BOM, and with LF after each line.
fn as_file(sample: &str) -> Vec<u8> {
    let sample = text::normalize(sample);
    sample
        .lines()
        .flat_map(|line| [line, "\n"])
        .collect::<String>()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(members: &str) -> Result<Page> {
        Page::parse(format!(r#"{{{members}, "name": " A.\n B\u0000", "tests": []}}"#).as_bytes())
    }

    #[test]
    fn what_a_page_lacks_or_spells_oddly_is_made_up_for() {
        let page = parse(r#""timeLimit": 1100.0000000000002, "memoryLimit": 0, "url": "", "tests": [{"input": "1\r\n\r\n2", "output": ""}]"#).unwrap();
        let (info, sample) = (page.info, &page.samples[0]);
        assert_eq!((info.title.unwrap(), info.url), ("A. B\0".into(), None));
        assert_eq!(info.time_limit_ms, Some(1100));
        assert_eq!(info.memory_limit_mb, None);
        assert!(sample.input == b"1\n\n2\n" && sample.answer == Some(Vec::new()));
    }

    #[test]
    fn the_limits_that_the_extension_invents_for_uva_are_dropped() {
        let limits = |site: &str, time: u32, memory: u32| {
            let members = format!(
                r#""url": "https://{site}/1", "timeLimit": {time}, "memoryLimit": {memory}"#
            );
            let info = parse(&members).unwrap().info;
            (info.time_limit_ms, info.memory_limit_mb)
        };
        assert_eq!(limits("onlinejudge.org", 3000, 32), (Some(3000), None));
        assert_eq!(limits("onlinejudge.org", 1000, 1024), (None, None));
        assert_eq!(limits("acmicpc.net", 1000, 1024), (Some(1000), Some(1024)));
    }

    #[test]
    fn a_wrong_value_is_named() {
        let too_many = format!(r#""tests": [{}0]"#, "0,".repeat(MAX_SAMPLES));
        for (members, message) in [
            (r#""name": 1"#, "a problem needs a `name`"),
            (r#""url": []"#, "`url` must be a string"),
            (r#""timeLimit": -1"#, "`timeLimit` must be a number from 1"),
            (r#""memoryLimit": 1e999"#, "`memoryLimit` must be a number"),
            (
                r#""interactive": "no""#,
                "`interactive` must be true or false",
            ),
            (r#""tests": [{"input": ""}]"#, "test 1 needs an `input` and"),
            (&too_many, "a problem may have 1000 `tests`"),
        ] {
            let error = parse(members).err().unwrap().0;
            assert!(error.starts_with(message), "{error}");
        }
    }
}
