//! Names a problem after its page. Only ASCII letters and digits of the page reach the name.

use std::iter;

use crate::create::scaffold::{names, ProblemInfo};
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
    pub fn of(ProblemInfo { title, url, .. }: &ProblemInfo) -> Naming {
        let title = title.as_deref().unwrap_or_default();
        let url = url.as_deref().unwrap_or_default().to_ascii_lowercase() + "/";
        let address = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let address = address.trim_start_matches("www.");
        let mut pages = JUDGES.iter().flat_map(|it| iter::repeat(it).zip(it.pages));
        let found = pages.find_map(|(judge, (start, place))| {
            let rest = address.strip_prefix(start)?;
            Some(match place {
                NumberPlace::Next => (judge, number_that_opens(rest)),
                NumberPlace::Title => (judge, number_before_dash(title)),
                NumberPlace::Nowhere => (judge, None),
            })
        });
        let (judge, number) = found.unwrap_or((Judge::of_other_sites(), None));
        let name = number.map(|number| judge.prefix.to_owned() + &number);
        Naming {
            judge,
            is_numbered: name.is_some(),
            name: name.unwrap_or_else(|| from_title(title)),
        }
    }
}

/// The problem number that starts `text`. It may begin with letters, as ZeroJudge's `d132` does.
fn number_that_opens(text: &str) -> Option<String> {
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let is_number = word.len() <= MAX_NUMBER_LENGTH && word.ends_with(|c: char| c.is_ascii_digit());
    is_number.then(|| word.to_ascii_lowercase())
}

/// The number in a title like `100 - Name`. Without the dash, a number may be part of the name.
fn number_before_dash(title: &str) -> Option<String> {
    let (word, _) = title.split_once(" - ")?;
    number_that_opens(word).filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn from_title(title: &str) -> String {
    let title = title.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric());
    let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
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
        Naming::of(&ProblemInfo {
            title: Some(title.into()),
            url: Some(url.into()),
            ..ProblemInfo::default()
        })
    }

    #[test]
    fn a_page_is_named_for_its_judge_and_number_else_for_its_title() {
        let uva = "https://onlinejudge.org/index.php?page=show_problem&problem=996";
        let boj = |path| format!("https://www.acmicpc.net{path}");
        let zerojudge = |path| format!("http://zerojudge.tw/{path}");
        let (long, cut) = ("word ".repeat(9), ["word"; 8].join("-") + " rust");
        for (title, url, expected) in [
            ("A+B", &*boj("/problem/1000?x=1"), "boj1000 boj"),
            ("10055 - Hashmat", uva, "uva10055 uva"),
            ("8 Queens - Again", uva, "problem-8-queens-again uva"),
            ("Hash\0mat", "https://onlinejudge.org", "hash-mat uva"),
            ("P1 apples", &zerojudge("Contest"), "p1-apples zerojudge"),
            (
                "Periodic",
                "https://vjudge.net/problem/UVA-455",
                "uva455 uva",
            ),
            (
                "猜數字",
                &zerojudge("ShowProblem?problemid=D132"),
                "zjd132 zerojudge",
            ),
            (
                "1, 2 더하기",
                &boj("/contest/problem/9/1"),
                "problem-1-2 boj",
            ),
            ("A+B", &boj(".invalid/problem/1000"), "a-b rust"),
            ("G. Tom's Castle", "", "g-toms-castle rust"),
            ("uva 1", "", "uva-1 rust"),
            ("Loop", "", "problem-loop rust"),
            ("동전", "", "problem rust"),
            (&long, "", &cut),
        ] {
            let Naming { name, judge, .. } = naming(title, url);
            assert_eq!(format!("{name} {}", judge.name), expected);
        }
    }

    #[test]
    fn any_page_gets_a_plain_name() {
        let long = "x".repeat(70);
        let mut pieces = vec!["../", "-", "1", "한", "fn", "\"", "\0", " ", &long];
        pieces.extend(["acmicpc.net/problem/", "onlinejudge.org/"]);
        for seed in 0..3000 {
            let mut random = TestRng::new(seed);
            let [title, url] = [(); 2].map(|()| random.pieces(&pieces, 4).concat());
            assert_eq!(names::require_plain(&naming(&title, &url).name), Ok(()));
        }
    }
}
