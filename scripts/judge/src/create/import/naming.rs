//! Names a problem after its page. Only ASCII letters and digits of the page reach the name.
//!
//! | Page | Name |
//! |---|---|
//! | UVa or BOJ, also through a mirror such as vjudge | `uva10055`, `boj1000` |
//! | an address that names a contest, or a title with no word in ASCII | `codeforces-1846-a`, `abc300-a`, `yukicoder-7` |
//! | any other | from the title: `hello-world`, or `hello-world-2` if that is taken |

use std::iter;

use super::address::Address;
use crate::create::scaffold::{names, ProblemInfo};
use crate::project::{Judge, NumberPlace, JUDGES};

const MAX_NUMBER_LENGTH: usize = 12;
const MAX_NAME_LENGTH: usize = 40;

pub struct Naming {
    pub judge: &'static Judge,
    pub name: String,
    /// Whether the name has the site's own number for the problem, so that no other problem can have it.
    pub is_unique: bool,
}

impl Naming {
    pub fn of(ProblemInfo { title, url, .. }: &ProblemInfo) -> Naming {
        let title = title.as_deref().unwrap_or_default();
        let address = Address::of(url.as_deref().unwrap_or_default());
        let mut pages = JUDGES
            .iter()
            .flat_map(|judge| iter::repeat(judge).zip(judge.pages));
        let found = pages.find_map(|(judge, (start, place))| {
            let rest = address.strip_prefix(start)?;
            Some(match place {
                NumberPlace::Next => (judge, number_that_opens(rest)),
                NumberPlace::Title => (judge, number_before_dash(title)),
                NumberPlace::Nowhere => (judge, None),
            })
        });
        let of_site = address.site().and_then(|site| Judge::named(site).ok());
        let (judge, number) = found.unwrap_or((of_site.unwrap_or(Judge::of_other_sites()), None));
        let unique = number.map(|number| judge.prefix.to_owned() + &number);
        let unique = unique.or_else(|| address.unique_name());
        // A name that is cut short may be another problem's too.
        let is_unique = unique
            .as_ref()
            .is_some_and(|name| name.len() <= MAX_NAME_LENGTH);
        let words = unique.or_else(|| from_address(&address, judge, title));
        Naming {
            judge,
            name: plain_name(words.as_deref().unwrap_or(title)),
            is_unique,
        }
    }
}

/// A title makes the better name, unless it has no ASCII word, or leaves out the problem's contest.
fn from_address(address: &Address, judge: &Judge, title: &str) -> Option<String> {
    let has_word = title
        .as_bytes()
        .windows(3)
        .any(|bytes| bytes.iter().all(u8::is_ascii_alphabetic));
    if has_word && !address.is_of_contest() {
        return None;
    }
    let site = if judge.stands_for_other_sites() {
        address.site()?
    } else {
        judge.prefix
    };
    Some(format!("{site}-{}", address.last_parts()?))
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

fn plain_name(text: &str) -> String {
    let text = text.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    if name.len() > MAX_NAME_LENGTH {
        name.truncate(
            name[..=MAX_NAME_LENGTH]
                .rfind('-')
                .unwrap_or(MAX_NAME_LENGTH),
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
            ("1, 2 더하기", &boj("/contest/problem/9/1"), "boj-9-1 boj"),
            ("A+B", &boj(".invalid/problem/1000"), "acmicpc-1000 rust"),
            ("Sum", &boj(".invalid/problem/1000"), "sum rust"),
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
    fn a_mirror_a_contest_and_a_title_with_no_word_are_named_from_the_address() {
        for row in [
            "Periodic | vjudge.net.cn/problem/UVA-455#author=0 | uva455 uva",
            "A+B | vjudge.net/problem/Baekjoon-1000 | boj1000 boj",
            "A+B | vjudge.net.cn/problem/Baekjoon-1000 | boj1000 boj",
            "Hashmat | www.udebug.com/UVa/10055 | uva10055 uva",
            "猜数字 | www.luogu.com.cn/problem/UVA340 | uva340 uva",
            "Rope | www.luogu.com.cn/problem/CF1846A | rope codeforces",
            "Sum | vjudge.net/problem/AtCoder-abc300_a | sum atcoder",
            "Molar mass | vjudge.net/problem/UVALive-3900 | molar-mass rust",
            "A. Rope | codeforces.com/contest/1846/problem/A | codeforces-1846-a codeforces",
            "A. Rope | m1.codeforces.com/problemset/problem/1846/A?locale=ru&f0=1 | codeforces-1846-a codeforces",
            "D2. Sum | codeforces.com/group/x1Y/contest/219/problem/D2 | codeforces-219-d2 codeforces",
            "B. Sum | codeforces.com/gym/104114/problem/B | codeforces-104114-b codeforces",
            "A - N-choice | atcoder.jp/contests/abc300/tasks/abc300_a?lang=en | abc300-a atcoder",
            "A - Sum | atcoder.jp/contests/x/tasks/1202Contest_a | atcoder-1202contest-a atcoder",
            "A - Sum | vjudge.net/contest/612345#problem/A | vjudge-612345-a rust",
            "A. Sum | acm.example.edu.cn/contest.php?cid=12&pid=A | example-12-a rust",
            "No.7 プライムナンバーゲーム | yukicoder.me/problems/no/7 | yukicoder-7 rust",
            "P1001 求和 | www.luogu.com.cn/problem/P1001 | luogu-p1001 rust",
            "Сумма | acmp.ru/index.asp?main=task&id_task=2 | acmp-2 rust",
            "Hello World! | open.kattis.com/problems/hello | hello-world rust",
            "동전 | example.org/%EB%8F%99 | problem rust",
        ] {
            let cells: Vec<_> = row.split(" | ").collect();
            let Naming { name, judge, .. } = naming(cells[0], &format!("https://{}", cells[1]));
            assert_eq!(format!("{name} {}", judge.name), cells[2]);
        }
    }

    #[test]
    fn any_page_gets_a_plain_name() {
        let long = "x".repeat(70);
        let mut pieces = vec!["../", "-", "1", "한", "fn", "\"", "\0", " ", &long];
        pieces.extend([
            "acmicpc.net/problem/",
            "onlinejudge.org/",
            "atcoder.jp/x/",
            "1.a/contest/",
            "?a=",
        ]);
        for seed in 0..3000 {
            let mut random = TestRng::new(seed);
            let [title, url] = [(); 2].map(|()| random.pieces(&pieces, 4).concat());
            assert_eq!(names::require_plain(&naming(&title, &url).name), Ok(()));
        }
    }
}
