//! Workspaces for the tool to run in.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{mpsc, LazyLock};
use std::thread;
use std::time::Duration;

use super::{prebuilt, program, puppet, repository, run, Ran};

/// A solution that prints the sum of two numbers.
pub const SUM: &str = "fn main() {
    common_io::run(|input, output| Ok(output.line(input.read::<i64>()? + input.read::<i64>()?)));
}";

/// The same on std alone, which is quicker to bundle.
pub const SUM_ON_STD: &str = "fn main() {
    let read = |word: &str| word.parse::<i64>().unwrap();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", input.split_whitespace().map(read).reduce(|a, b| a + b).unwrap());
}";

/// A workspace in a fresh folder whose name has a space.
pub struct Fixture {
    pub root: PathBuf,
}

impl Fixture {
    pub fn empty(name: &str) -> Fixture {
        let fixture = Fixture::without_builds(name);
        prebuilt::copy_libraries_to(&fixture);
        fixture
    }

    pub(super) fn without_builds(name: &str) -> Fixture {
        static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
            cleared(Path::new(env!("CARGO_TARGET_TMPDIR")).join("private folder"))
        });
        Fixture::within(&FOLDER, name)
    }

    /// An empty folder with no manifest above it, which rules out this repository's `target`.
    pub fn outside_any_workspace(name: &str) -> Fixture {
        // Each clone has a folder of its own.
        static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
            let mut clone = DefaultHasher::new();
            env!("CARGO_TARGET_TMPDIR").hash(&mut clone);
            cleared(std::env::temp_dir().join(format!("judge tests {:x}", clone.finish())))
        });
        Fixture::within(&FOLDER, name)
    }

    /// A name that is used again gets a number. Windows could not remove the earlier folder, whose files are
    /// links to those that other tests have open.
    fn within(parent: &Path, name: &str) -> Fixture {
        let mut roots = (1..).map(|number| parent.join(format!("{name}-{number}")));
        let root = roots.find(|root| !root.exists()).unwrap();
        fs::create_dir_all(&root).unwrap();
        Fixture { root }
    }

    /// A workspace with one problem, `p`, which has this `[package.metadata.judge]` table. Its case
    /// `one` turns `1 2` into `3`.
    pub fn problem(name: &str, table: &str, main: &str) -> Fixture {
        let fixture = Fixture::empty(name);
        fixture.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['p']");
        fixture.write("p/src/main.rs", main);
        fixture.set_table(table);
        fixture.case("one", "1 2\n", "3\n");
        fixture
    }

    /// A workspace with the files of an archive, in which each starts with a line `-- path --`. A
    /// manifest is given its `[package]` table, and `p` is a problem for UVa unless it says
    /// otherwise.
    pub fn workspace(name: &str, archive: &str) -> Fixture {
        let (fixture, mut members) = (Fixture::empty(name), Vec::new());
        for file in archive.trim_end().split("\n-- ").skip(1) {
            let (path, text) = file.split_once(" --").unwrap();
            let text = text.trim_start_matches('\n');
            let Some(package) = path.strip_suffix("/Cargo.toml") else {
                fixture.write(path, text);
                continue;
            };
            let mut rest = text.replace(
                "\"COMMON_IO\"",
                &format!("{:?}", repository().join("common-io")),
            );
            if package == "p" && !rest.contains("judges") {
                rest += "\n[package.metadata.judge]\njudges = ['uva']";
            }
            fixture.package(package, &rest);
            members.push(package);
        }
        fixture.write(
            "Cargo.toml",
            format!("[workspace]\nresolver = '2'\nmembers = {members:?}"),
        );
        fixture
    }

    /// A problem for the judge `rust`, on a library that is named `shared`.
    pub fn on_library(name: &str, library: &str, main: &str) -> Fixture {
        let archive = format!(
            "\n-- p/Cargo.toml --\n[dependencies]\nshared.path = '../shared'\n\
         [package.metadata.judge]\njudges = ['rust']\n-- p/src/main.rs --\n{main}\n\
         -- shared/Cargo.toml --\n-- shared/src/lib.rs --\n{library}"
        );
        Fixture::workspace(name, &archive)
    }

    /// A copy of this repository, without the problems that have been added to it.
    pub fn repository(name: &str) -> Fixture {
        let fixture = Fixture::without_builds(name);
        prebuilt::copy_repository_to(&fixture);
        fixture
    }

    /// Writes the manifest of `p`. It depends on common-io only if `main.rs` now uses that, since a
    /// library is compiled anew with each file that is bundled.
    pub fn set_table(&self, table: &str) {
        let mut rest = format!("[package.metadata.judge]\n{table}");
        if self.file_has("p/src/main.rs", "common_io") {
            let path = repository().join("common-io");
            rest = format!("[dependencies]\ncommon-io = {{ path = {path:?} }}\n{rest}");
        }
        self.package("p", &rest);
    }

    pub fn package(&self, name: &str, rest: &str) {
        let manifest =
            format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}\n");
        self.write(&format!("{name}/Cargo.toml"), manifest);
    }

    pub fn case(&self, name: &str, input: &str, answer: &str) {
        self.write(&format!("testdata/p/{name}.in"), input);
        self.write(&format!("testdata/p/{name}.out"), answer);
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Removes a file, or a folder with all that is in it.
    #[track_caller]
    pub fn remove(&self, path: &str) {
        let path = self.root.join(path);
        fs::remove_file(&path)
            .or_else(|_| fs::remove_dir_all(&path))
            .unwrap();
    }

    #[track_caller]
    pub fn rename(&self, from: &str, to: &str) {
        let to = self.root.join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::rename(self.root.join(from), to).unwrap();
    }

    /// Makes the workspace a git repository, and returns its URL.
    pub fn commit(&self, branch: &str) -> String {
        let commit = "-c user.name=t -c user.email=t@t.invalid commit -qm t";
        for arguments in [&format!("init -qb {branch}"), "add .", commit] {
            run(self.command("git").args(arguments.split(' '))).exits(0);
        }
        let path = self
            .root
            .to_str()
            .unwrap()
            .replace('\\', "/")
            .replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    /// Whether `text` is anywhere in a file, which may be a program.
    pub fn file_has(&self, path: &str, text: &str) -> bool {
        let bytes = fs::read(self.root.join(path)).unwrap();
        bytes
            .windows(text.len())
            .any(|window| window == text.as_bytes())
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replace(old, new));
    }

    /// Everything outside `target`: each file with its text, and each folder and link with none.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, String> {
        let (mut found, mut folders) = (BTreeMap::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.root.join(&folder)).unwrap().flatten() {
                let path = folder.join(entry.file_name());
                if path != Path::new("target") {
                    folders.extend(entry.file_type().unwrap().is_dir().then(|| path.clone()));
                    found.insert(path, fs::read_to_string(entry.path()).unwrap_or_default());
                }
            }
        }
        found
    }

    /// The names in `target/submit`, in order.
    pub fn submitted(&self) -> Vec<String> {
        let entries = fs::read_dir(self.root.join("target/submit"))
            .into_iter()
            .flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Requires a file in `target/submit` to fit `limit`, with a line break as two bytes.
    #[track_caller]
    pub fn check_size(&self, name: &str, limit: usize) {
        let text = self.read(&format!("target/submit/{name}"));
        let size = text.replace('\n', "\r\n").len();
        assert!(size <= limit, "{name} has {size} bytes");
    }

    /// A command for `program`, set to run in the workspace and to build into it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("PATH", puppet::search_path());
        command.env("CARGO_TARGET_DIR", self.root.join("target"));
        // Optimising Cargo's builds would take longer than the tests spend running them.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }

    pub fn judge_command(&self) -> Command {
        self.command(tool())
    }

    pub fn judge(&self, arguments: &[&str]) -> Ran {
        run(self.judge_command().args(arguments))
    }

    /// Like [`judge`](Self::judge), for arguments that have no spaces in them.
    pub fn judge_words(&self, words: &str) -> Ran {
        run(self.judge_command().args(words.split_whitespace()))
    }

    /// Like [`judge_words`](Self::judge_words), in a `folder` of the workspace and with this `input`.
    pub fn judge_in(&self, folder: &str, words: &str, input: &str) -> Ran {
        self.write("target/stdin", input);
        let mut judge = self.judge_command();
        judge.stdin(File::open(self.root.join("target/stdin")).unwrap());
        run(judge
            .args(words.split_whitespace())
            .current_dir(self.root.join(folder)))
    }

    /// Has the system's shell run a `line`, such as one that the tool has printed.
    pub fn paste(&self, line: &str) -> Command {
        let line = line
            .trim()
            .replacen("cargo judge", &format!("\"{}\"", tool().display()), 1);
        let mut shell = self.command(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/s /c \"{line}\""));
        #[cfg(unix)]
        shell.args(["-c", &line]);
        shell
    }

    #[track_caller]
    pub fn cargo(&self, arguments: &str) -> Ran {
        run(self.command(env!("CARGO")).args(arguments.split(' '))).exits(0)
    }

    /// Gives the `name` to the program that the tool last compiled from a file of `p`, in `language`.
    #[track_caller]
    pub fn copy_compiled(&self, language: &str, name: &str) {
        let files_in = |folder: PathBuf| {
            fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
        };
        let is_slot = |slot: &PathBuf| {
            slot.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .starts_with(language)
        };
        let slot = files_in(self.root.join("target/judge/cache/p"))
            .find(is_slot)
            .unwrap();
        fs::hard_link(
            files_in(slot).next().unwrap(),
            self.root.join(program(name)),
        )
        .unwrap();
    }

    /// Runs the compiler that `variable` names, as the tool would, or else `default`.
    #[track_caller]
    pub fn compile(&self, variable: &str, default: &str, arguments: &str) {
        let compiler = std::env::var(variable).unwrap_or(default.to_owned());
        let ran = run(&mut self.paste(&format!("{compiler} {arguments}"))).exits(0);
        assert_eq!(ran.stderr, "", "warnings from {arguments}");
    }

    /// Sends `program` each text in turn, and requires the line beside it as the reply before the next.
    /// The program must then succeed at the end of its input.
    #[track_caller]
    pub fn converse(&self, program: &str, turns: &[(&str, &str)]) {
        let mut command = self.command(self.root.join(program));
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).lines();
            lines.try_for_each(|line| sender.send(line.unwrap()))
        });
        for &(text, reply) in turns {
            stdin.write_all(text.as_bytes()).unwrap();
            assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), reply);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }

    pub fn feed(&self, program: &str, input: &str) -> Ran {
        let name = format!("{program}.in");
        self.write(&name, input);
        run(self
            .command(self.root.join(program))
            .stdin(File::open(self.root.join(name)).unwrap()))
    }
}

/// Removes what the last run of the tests has left in `folder`.
fn cleared(folder: PathBuf) -> PathBuf {
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    folder
}

/// The tool that Cargo has built, or the one that `INSTALLED_JUDGE` names.
pub(super) fn tool() -> OsString {
    std::env::var_os("INSTALLED_JUDGE").unwrap_or(env!("CARGO_BIN_EXE_judge").into())
}
