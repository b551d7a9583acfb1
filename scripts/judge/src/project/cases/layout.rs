//! Pairs inputs with answers by their names, in the layouts that judges and contests publish.
//!
//! `NAME.in` with `NAME.out` or `NAME.ans` comes first. Among the other files, an answer's path is its
//! input's, with a word such as `out` in place of a word such as `in`, or with `.a` added.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::base::{bail, Result};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] = [
    "out", "output", "outputs", "ans", "answer", "answers", "expected",
];
const OUTPUT_WORDS: [&str; 3] = ["out", "output", "outputs"];
/// These words mark a file as an answer only if they are its extension.
const ANSWER_EXTENSIONS: [&str; 3] = ["a", "ok", "sol"];
const ARCHIVES: [&str; 9] = ["zip", "7z", "rar", "tar", "tgz", "gz", "bz2", "xz", "zst"];
/// In these folders, Kattis's and Polygon's packages keep the tests of their validators and checkers.
const VALIDATOR_TESTS: [&str; 9] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "validator-tests",
    "checker-tests",
];
/// A path may differ from its partner's in at most this many input or answer words, counted from the end.
const MAX_WORDS: usize = 4;

#[derive(Default)]
pub struct Layout {
    /// Each input, with its answer if it has one.
    pub cases: BTreeMap<PathBuf, Option<PathBuf>>,
    pub strays: Vec<(PathBuf, Stray)>,
}

/// What a file looks like, although it belongs to no case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stray {
    Input,
    Answer,
    Compressed,
}

/// Pairs `files`, which are sorted paths within `folder`.
pub fn pair(folder: &Path, files: &[PathBuf]) -> Result<Layout> {
    let may_be_case = |file: &&Path| !is_in_folder(file, &VALIDATOR_TESTS);
    let mut pairing = Pairing {
        folder,
        unpaired: files
            .iter()
            .map(PathBuf::as_path)
            .filter(may_be_case)
            .collect(),
        layout: Layout::default(),
    };
    let stem_if = |file: &Path, extensions: &[&str]| {
        let stem = has_extension(file, extensions).then(|| file.with_extension(""));
        stem.iter().map(|stem| bytes(stem).to_vec()).collect()
    };
    pairing.join(
        |file| stem_if(file, &["in"]),
        |file| stem_if(file, &["out", "ans"]),
    )?;
    pairing.join(input_patterns, answer_patterns)?;
    Ok(pairing.finish(files))
}

/// Whether `input` is a `NAME.in`, whose answer can be `NAME.out`.
pub fn is_plain(input: &Path) -> bool {
    has_extension(input, &["in"])
}

pub fn is_archive(file: &Path) -> bool {
    has_extension(file, &ARCHIVES)
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let own = file.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

/// A path's bytes, with what differs between an input and its answer left out.
type Pattern = Vec<u8>;

struct Pairing<'a> {
    folder: &'a Path,
    unpaired: BTreeSet<&'a Path>,
    layout: Layout,
}

impl Pairing<'_> {
    /// Pairs each input with the answer that has the first of its patterns.
    fn join(
        &mut self,
        of_input: impl Fn(&Path) -> Vec<Pattern>,
        of_answer: impl Fn(&Path) -> Vec<Pattern>,
    ) -> Result {
        let mut answers: HashMap<Pattern, Vec<&Path>> = HashMap::new();
        for &file in &self.unpaired {
            for pattern in of_answer(file) {
                answers.entry(pattern).or_default().push(file);
            }
        }
        for input in self.unpaired.clone() {
            let is_free = |file: &&Path| self.unpaired.contains(file);
            let free_answers = |pattern: &Pattern| {
                let files = answers.get(pattern)?.iter().copied().filter(is_free);
                Some(files.collect::<Vec<_>>()).filter(|free| !free.is_empty() && is_free(&input))
            };
            let Some(found) = of_input(input).iter().find_map(free_answers) else {
                continue;
            };
            let answer = self.choose_answer(&found)?;
            for file in found.into_iter().chain([input]) {
                self.unpaired.remove(file);
            }
            self.layout.cases.insert(input.into(), Some(answer.into()));
        }
        Ok(())
    }

    /// Beside `1.ans`, a `1.out` is some solution's output, as in a Kattis package.
    fn choose_answer<'f>(&self, found: &[&'f Path]) -> Result<&'f Path> {
        let output_words = |file: &Path| words_in(bytes(file), &OUTPUT_WORDS).len();
        match *found {
            [answer] => Ok(answer),
            [answer, output] | [output, answer] if output_words(output) > output_words(answer) => {
                Ok(answer)
            }
            _ => {
                let paths = found
                    .iter()
                    .map(|file| self.folder.join(file).display().to_string());
                bail!(
                    "{} are for the same case; keep one",
                    paths.collect::<Vec<_>>().join(" and ")
                )
            }
        }
    }

    /// `NAME.in` is a case even without an answer. So is another input, unless it may be a draft: the cases
    /// in its folder are all of another layout, and it is not named as Polygon names a test.
    fn finish(self, files: &[PathBuf]) -> Layout {
        let mut layout = self.layout;
        let (plain, others): (Vec<&Path>, Vec<&Path>) =
            self.unpaired.iter().partition(|file| is_plain(file));
        layout
            .cases
            .extend(plain.iter().map(|&file| (file.into(), None)));

        let shapes: HashSet<_> = layout.cases.keys().map(|input| shape(input)).collect();
        let is_draft = |input: &Path| {
            let own = shape(input);
            let is_beside_cases = shapes.iter().any(|(folder, _)| *folder == own.0);
            is_beside_cases && !shapes.contains(&own) && !is_polygon_test(input, files)
        };
        let is_there = |file: PathBuf| files.binary_search(&file).is_ok();
        for file in others {
            match looks_like(file) {
                Some(Stray::Input) if !is_draft(file) => {
                    layout.cases.insert(file.into(), None);
                }
                Some(Stray::Compressed) if is_there(file.with_extension("")) => {}
                kind => layout.strays.extend(kind.map(|kind| (file.into(), kind))),
            }
        }
        layout
    }
}

fn input_patterns(file: &Path) -> Vec<Pattern> {
    let mut patterns = without_words(file, words_in(bytes(file), &INPUT_WORDS));
    patterns.extend(may_be_data(file).then(|| bytes(file).to_vec()));
    patterns
}

fn answer_patterns(file: &Path) -> Vec<Pattern> {
    let mut words = words_in(bytes(file), &ANSWER_WORDS);
    if !has_extension(file, &ANSWER_EXTENSIONS) {
        return without_words(file, words);
    }
    let stem = bytes(&file.with_extension("")).to_vec();
    words.push(stem.len() + 1..bytes(file).len());
    [vec![stem], without_words(file, words)].concat()
}

/// The path with a zero byte for each word of a set, for every set of `words`. The word of a folder comes
/// first, since that of a name may mean nothing, as in `in/all_in.txt`.
fn without_words(file: &Path, words: Vec<Range<usize>>) -> Vec<Pattern> {
    let words = &words[words.len().saturating_sub(MAX_WORDS)..];
    let patterns = (1..1 << words.len()).map(|set: usize| {
        let mut pattern = bytes(file).to_vec();
        for (index, word) in words.iter().enumerate().rev() {
            if set >> index & 1 == 1 {
                pattern.splice(word.clone(), [0]);
            }
        }
        pattern
    });
    patterns.filter(|_| may_be_data(file)).collect()
}

/// The places of the `known` words in `text`. A long one may end another, as in `sampleInput`.
fn words_in(text: &[u8], known: &[&str]) -> Vec<Range<usize>> {
    let (text, mut end) = (text.to_ascii_lowercase(), 0);
    let runs = text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let places = runs.filter_map(|run| {
        end += run.len();
        let mut words = known.iter().map(|word| word.as_bytes());
        let word = words.find(|word| run == *word || word.len() > 3 && run.ends_with(word))?;
        Some(end - word.len()..end)
    });
    places.collect()
}

/// Tells data from sources, notes and backups, such as `input.py` and `1.in.bak`, by the extension. In a
/// folder such as `in`, any extension may just be part of a case's name.
fn may_be_data(file: &Path) -> bool {
    let plain = ["", "txt", "dat"];
    let known: [&[&str]; 4] = [&plain, &INPUT_WORDS, &ANSWER_WORDS, &ANSWER_EXTENSIONS];
    let is_in_data_folder = is_in_folder(file, &INPUT_WORDS) || is_in_folder(file, &ANSWER_WORDS);
    is_numbered(file)
        || known
            .iter()
            .any(|extensions| has_extension(file, extensions))
        || is_in_data_folder && !is_archive(file)
}

fn is_in_folder(file: &Path, names: &[&str]) -> bool {
    let mut folders = file.iter().rev().skip(1);
    folders.any(|folder| names.iter().any(|name| folder.eq_ignore_ascii_case(name)))
}

/// Whether the extension is the case's number, as in COCI's `name.in.1` and `name.in.2b`.
pub fn is_numbered(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().as_encoded_bytes();
    let is_alphanumeric = extension.iter().all(u8::is_ascii_alphanumeric);
    is_alphanumeric && extension.first().is_some_and(u8::is_ascii_digit) && !is_archive(file)
}

/// Whether the name is a number such as `01`, and not that of the program built from `01.cpp` or the like.
fn is_polygon_test(file: &Path, files: &[PathBuf]) -> bool {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    let is_namesake = |other: &PathBuf| other != file && other.with_extension("") == file;
    name.len() > 1 && name.iter().all(u8::is_ascii_digit) && !files.iter().any(is_namesake)
}

/// What the inputs of one layout have in common: their folder, and their kind of extension.
fn shape(input: &Path) -> (Option<PathBuf>, Option<Vec<u8>>) {
    let extension = input.extension().unwrap_or_default().as_encoded_bytes();
    let extension = (!is_numbered(input)).then(|| extension.to_ascii_lowercase());
    (input.parent().map(Path::to_owned), extension)
}

fn looks_like(file: &Path) -> Option<Stray> {
    if is_archive(file) {
        return looks_like(&file.with_extension("")).map(|_| Stray::Compressed);
    }
    let (name, stem) = (
        file.file_name()?.as_encoded_bytes(),
        file.file_stem()?.as_encoded_bytes(),
    );
    let has_number = name.iter().any(u8::is_ascii_digit);
    // A word in the middle of a name with no number is likely to be English: `how_in_works.txt`.
    let is_marker = |word: &Range<usize>| has_number || word.start == 0 || word.end >= stem.len();
    let has_one_of =
        |words: &[&str]| is_in_folder(file, words) || words_in(name, words).iter().any(is_marker);
    if !may_be_data(file) || stem.eq_ignore_ascii_case(b"readme") {
        None
    } else if has_one_of(&ANSWER_WORDS) || has_extension(file, &ANSWER_EXTENSIONS) {
        Some(Stray::Answer)
    } else {
        let is_number = stem.iter().all(u8::is_ascii_digit);
        (is_number || has_one_of(&INPUT_WORDS)).then_some(Stray::Input)
    }
}

fn bytes(file: &Path) -> &[u8] {
    file.as_os_str().as_encoded_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `INPUT=ANSWER`, and then each stray file as `?FILE`.
    fn paired(files: &str) -> String {
        let mut files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        files.sort();
        let Layout { cases, strays } = match pair(Path::new(""), &files) {
            Ok(layout) => layout,
            Err(error) => return error.0,
        };
        let cases = cases.into_iter().map(|(input, answer)| {
            format!(
                "{}={}",
                input.display(),
                answer.unwrap_or_default().display()
            )
        });
        let strays = strays.iter().map(|stray| format!("?{}", stray.0.display()));
        cases.chain(strays).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_published_layout_is_paired_alone_and_among_the_others() {
        let pairs = [
            "01=01.a",
            "02.in=02.a",
            "2.inp=2.sol",
            "3.in=3.ok",
            "A/in/all_in=A/out/all_in",
            "Input_2.TXT=Output_2.TXT",
            "example.01=example.01.a",
            "in/1.in=out/1.out",
            "in/1.txt=out/1.txt",
            "in/2.in=in/2.out",
            "in/rand.max=out/rand.max",
            "in/x_in.txt=out/x_in.txt",
            "in/x_out.txt=out/x_out.txt",
            "in3.txt=ans3.txt",
            "input/input00.txt=output/output00.txt",
            "input.txt=output.txt",
            "input1.in=input1.out",
            "input1.txt=output1.txt",
            "name.dummy.in.1=name.dummy.out.1",
            "name.in.1=name.out.1",
            "name.in.2b=name.out.2b",
            "sampleInput4.txt=sampleOutput4.txt",
        ];
        for case in pairs.into_iter().chain([&*pairs.join(" ")]) {
            assert_eq!(paired(&case.replace('=', " ")), case);
        }
    }

    #[test]
    fn what_only_lies_beside_the_cases_is_left_alone() {
        let others = "README.txt in/README how_in_works.txt gen.py input.py output.py sol \
            1.in.bak 1.out.bak 1.in~ 1.out~ 1.in:Zone.Identifier 1.out:Zone.Identifier 1.png \
            1.in.gz tests.zip tests.7z";
        assert_eq!(paired(&format!("1.in 1.out {others}")), "1.in=1.out");
    }

    #[test]
    fn an_output_beside_an_answer_and_the_tests_of_a_validator_are_left_alone() {
        assert_eq!(paired("1.in 1.out 1.ans invalid_input/2.in"), "1.in=1.ans");
        assert_eq!(paired("in1 out1 ans1 files/validator-tests/01"), "in1=ans1");
        let conflict = "ans1 and expected1 are for the same case; keep one";
        assert_eq!(paired("in1 ans1 expected1"), conflict);
    }

    #[test]
    fn half_a_case_is_a_case_without_an_answer_or_a_stray() {
        for (files, expected) in [
            ("1.in 2.out", "1.in= ?2.out"),
            ("01 01.a 02 03.a", "01=01.a 02= ?03.a"),
            ("01 01.a small.a", "01=01.a ?small.a"),
            (
                "1.in big_ans.txt input_a.txt",
                "1.in= ?big_ans.txt ?input_a.txt",
            ),
            ("1.in in/more/a out/more/b", "1.in= in/more/a= ?out/more/b"),
            ("in/a.txt out/b.txt", "in/a.txt= ?out/b.txt"),
            ("a.in.1 a.out.1 a.in.2", "a.in.1=a.out.1 a.in.2="),
            ("1.in a.in.1 a.out.2", "1.in= ?a.in.1 ?a.out.2"),
            ("1.in 1.out 1 input.txt", "1.in=1.out ?1 ?input.txt"),
            ("1.in output7.txt 2.in.gz", "1.in= ?2.in.gz ?output7.txt"),
            (
                "tests/01 statements/example.01 statements/example.01.a",
                "statements/example.01=statements/example.01.a tests/01=",
            ),
            ("01 example.01 example.01.a", "01= example.01=example.01.a"),
        ] {
            assert_eq!(paired(files), expected);
        }
    }
}
