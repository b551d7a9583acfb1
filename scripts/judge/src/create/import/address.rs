//! Reads a problem's site, contest and letter from the URL of its page.

/// These words occur in the URLs of many problems, so they are left out of names.
const COMMON_WORDS: &str =
    "contest contests gym gymproblem no problem problems problemset problemsets \
    showproblem task tasks view";
/// These labels may come before the country code in a host name, as in `luogu.com.cn`.
const SECOND_LEVELS: [&str; 7] = ["ac", "co", "com", "edu", "gov", "net", "org"];

/// A URL in lower case, without its scheme and any `www.`. A slash ends it.
pub struct Address(String);

impl Address {
    pub fn of(url: &str) -> Address {
        let url = url.to_ascii_lowercase() + "/";
        let rest = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        Address(rest.trim_start_matches("www.").to_owned())
    }

    pub fn strip_prefix(&self, start: &str) -> Option<&str> {
        self.0.strip_prefix(start)
    }

    /// The name that the problem has on Codeforces or AtCoder, whichever of its pages this is.
    pub fn unique_name(&self) -> Option<String> {
        match (self.site()?, &self.parts()[..]) {
            ("codeforces", [.., contest, letter]) if self.0.contains("problem/") => {
                Some(format!("codeforces-{contest}-{letter}"))
            }
            // A task's ID, such as `abc300_a`, already names the contest.
            ("atcoder", [_, task]) if task.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                Some((*task).to_owned())
            }
            ("atcoder", [_, task]) => Some(format!("atcoder-{task}")),
            _ => None,
        }
    }

    pub fn is_of_contest(&self) -> bool {
        self.0
            .split(['/', '?'])
            .skip(1)
            .any(|part| part.starts_with("contest"))
    }

    /// The label that a host is known by: `kattis` for `open.kattis.com`.
    pub fn site(&self) -> Option<&str> {
        let mut labels = self.0.split(['/', '?', '#']).next()?.rsplit('.').skip(1);
        labels.find(|label| !SECOND_LEVELS.contains(label))
    }

    /// The last two parts of the address that tell problems apart.
    pub fn last_parts(&self) -> Option<String> {
        let parts = self.parts();
        (!parts.is_empty()).then(|| parts[parts.len().saturating_sub(2)..].join("-"))
    }

    /// The query counts only if the path has no number, as in `show.php?id=7`. Otherwise the query holds
    /// such things as the reader's language.
    fn parts(&self) -> Vec<&str> {
        let (path, query) = self.0.split_once('?').unwrap_or((&self.0, ""));
        let has_digit = |part: &&str| part.contains(|c: char| c.is_ascii_digit());
        let is_uninformative = |part: &str| {
            part.is_empty()
                || part.contains('%')
                || part.contains('.') && !has_digit(&part)
                || COMMON_WORDS.split(' ').any(|word| word == part)
        };
        let mut parts: Vec<_> = path
            .split(['/', '#'])
            .skip(1)
            .filter(|part| !is_uninformative(part))
            .collect();
        if !parts.iter().any(has_digit) {
            let values = query
                .split(['&', '#', '/'])
                .filter_map(|pair| Some(pair.split_once('=')?.1));
            parts.extend(values.filter(|value| has_digit(value) || value.len() == 1));
        }
        parts
    }
}
