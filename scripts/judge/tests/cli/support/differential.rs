//! Builds a problem three ways: with Cargo, from its `.rs` file and from its `.c` file.

use std::env;

use super::{run, Fixture, Ran, RUNS_C};

/// How Cargo's build ends after a panic. In a C file that is a signal.
const PANIC: i32 = 101;

/// The problem `p` of a fixture, as three programs, or two if this machine cannot run a C file.
pub struct Builds {
    pub fixture: Fixture,
    /// What `bundle` said on stderr.
    pub notes: String,
}

impl Builds {
    pub fn new(fixture: Fixture) -> Builds {
        fixture.cargo("build --release --package=p");
        // The programs are those that `bundle` has compiled, and it would not show a warning.
        let compiler = env::var("CC").unwrap_or("gcc".to_owned());
        let strict = format!("{compiler} -Werror -Wa,--fatal-warnings -Wl,--fatal-warnings");
        let mut bundle = fixture.judge_command();
        bundle.args(["bundle", "--no-test"]).env("CC", strict);
        let notes = run(&mut bundle).exits(0).stderr;
        fixture.copy_compiled("Rust", "from-rs");
        if RUNS_C {
            fixture.copy_compiled("ANSI C", "from-c");
        }
        Builds { fixture, notes }
    }

    /// The builds of a problem for UVa whose whole solution is `main`.
    pub fn of_main(name: &str, main: &str) -> Builds {
        Builds::new(Fixture::problem(name, "judges = ['uva']", main))
    }

    /// Requires the same output and the same end of all three, and gives those of Cargo's.
    #[track_caller]
    pub fn agree_on(&self, input: &str) -> Ran {
        let [cargo, rust] =
            ["target/release/p", "from-rs"].map(|program| self.fixture.feed(program, input));
        assert_eq!(
            (&rust.stdout, rust.status),
            (&cargo.stdout, cargo.status),
            "the .rs on `{input}`"
        );
        if RUNS_C {
            let c = self.fixture.feed("from-c", input);
            let status = cargo.status.filter(|&status| status != PANIC);
            assert_eq!(
                (&c.stdout, c.status),
                (&cargo.stdout, status),
                "the .c on `{input}`"
            );
        }
        cargo
    }

    pub fn file(&self, name: &str) -> String {
        self.fixture.read(&format!("target/submit/{name}"))
    }

    /// Whether `text` is anywhere in the program that was made from the C file.
    pub fn c_program_has(&self, text: &str) -> bool {
        self.fixture.file_has("from-c", text)
    }
}
