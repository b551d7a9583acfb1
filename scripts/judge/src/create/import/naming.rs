//! Names a problem after its page. Only ASCII letters and digits of the page reach the name.

use crate::create::scaffold::{names, Statement};
use crate::project::{Judge, NumberPlace, JUDGES};

const MAX_NUMBER_LENGTH: usize = 12;
const MAX_TITLE_LENGTH: usize = 40;

pub struct Naming {
    pub judge: &'static Judge,
    pub name: String,
    /// Whether the name has the judge's number for the problem, so that no other problem can have it.
    pub is_numbered: bool,
}

impl Naming {
    pub fn of(Statement { title, url, .. }: &Statement) -> Naming {
        let title = title.as_deref().unwrap_or_default();
        let url = url.as_deref().unwrap_or_default().to_ascii_lowercase() + "/";
        let address = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let address = address.trim_start_matches("www.");
        let mut pages = JUDGES
            .iter()
            .flat_map(|judge| judge.pages.iter().map(move |page| (judge, page)));
        let found = pages.find_map(|(judge, (start, place))| {
            let rest = address.strip_prefix(start)?;
            Some(match place {
                NumberPlace::Next => (judge, number_that_opens(rest)),
                NumberPlace::Title => (judge, number_before_dash(title)),
                NumberPlace::Nowhere => (judge, None),
            })
        });
        let (judge, number) = found.unwrap_or((Judge::of_other_sites(), None));
        Naming {
            judge,
            is_numbered: number.is_some(),
            name: number.map_or_else(
                || from_title(title),
                |number| judge.prefix.to_owned() + &number,
            ),
        }
    }
}

/// ZeroJudge's start with a letter.
fn number_that_opens(text: &str) -> Option<String> {
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let is_number = word.len() <= MAX_NUMBER_LENGTH && word.ends_with(|c: char| c.is_ascii_digit());
    is_number.then(|| word.to_ascii_lowercase())
}

/// Without the dash, it may be part of the title.
fn number_before_dash(title: &str) -> Option<String> {
    let (word, _) = title.split_once(" - ")?;
    number_that_opens(word).filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn from_title(title: &str) -> String {
    let title = title.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("-");
    if name.len() > MAX_TITLE_LENGTH {
        name.truncate(
            name[..=MAX_TITLE_LENGTH]
                .rfind('-')
                .unwrap_or(MAX_TITLE_LENGTH),
        );
    }
    match names::require_plain(&name) {
        Ok(()) => name,
        Err(_) => format!("problem-{name}").trim_end_matches('-').to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    fn naming(title: &str, url: &str) -> Naming {
        Naming::of(&Statement {
            title: Some(title.into()),
            url: Some(url.into()),
            ..Statement::default()
        })
    }

    #[test]
    fn a_page_is_named_for_its_judge_and_number_else_for_its_title() {
        let uva = "https://onlinejudge.org/index.php?page=show_problem&problem=996";
        for (title, url, expected) in [
            (
                "A+B",
                "https://www.acmicpc.net/problem/1000?x=1",
                "boj1000 boj",
            ),
            ("10055 - Hashmat", uva, "uva10055 uva"),
            ("8 Queens - Again", uva, "problem-8-queens-again uva"),
            ("Hash\0mat", "https://onlinejudge.org", "hash-mat uva"),
            (
                "P1 apples",
                "https://zerojudge.tw/Contest",
                "p1-apples zerojudge",
            ),
            (
                "Periodic",
                "https://vjudge.net/problem/UVA-455",
                "uva455 uva",
            ),
            (
                "猜數字",
                "http://zerojudge.tw/ShowProblem?problemid=D132",
                "zjd132 zerojudge",
            ),
            (
                "1, 2 더하기",
                "https://www.acmicpc.net/contest/problem/9/1",
                "problem-1-2 boj",
            ),
            (
                "A+B",
                "https://acmicpc.net.invalid/problem/1000",
                "a-b rust",
            ),
            ("G. Tom's Castle", "", "g-toms-castle rust"),
            ("uva 1", "", "uva-1 rust"),
            ("Loop", "", "problem-loop rust"),
            ("동전", "", "problem rust"),
            (
                &"word ".repeat(9),
                "",
                &format!("{} rust", ["word"; 8].join("-")),
            ),
        ] {
            let Naming { name, judge, .. } = naming(title, url);
            assert_eq!(format!("{name} {}", judge.name), expected);
        }
    }

    #[test]
    fn any_page_gets_a_plain_name() {
        let long = "x".repeat(70);
        let pieces = [
            "../",
            "-",
            "1",
            "한",
            "fn",
            "\"",
            "\0",
            " ",
            &long,
            "acmicpc.net/problem/",
            "onlinejudge.org/",
        ];
        for seed in 0..3000 {
            let mut random = TestRng::new(seed);
            let [title, url] = [(); 2].map(|()| random.pieces(&pieces, 4).concat());
            assert_eq!(names::require_plain(&naming(&title, &url).name), Ok(()));
        }
    }
}
