//! Finding cases as people have them, and picking among them.

use std::ffi::OsStr;
use std::fs;

use crate::support::{puppet, run, Fixture, SUM, SUM_ON_STD};

#[test]
fn cases_run_in_natural_order_and_can_be_picked() {
    let fixture = Fixture::problem("picking", "judges = ['uva']", SUM);
    // The last is `예` as macOS spells it.
    for name in ["10", "2", "1", "範例 1/a.b", "\u{110b}\u{1168}"] {
        fixture.case(name, if name == "2" { "wrong\n" } else { "x\n" }, "x\n");
    }
    for (input, answer) in [
        ("Upper.IN", "Upper.OUT"),
        ("kattis.in", "kattis.ans"),
        ("z.In", "z.ANS"),
    ] {
        fixture.write(&format!("testdata/p/{input}"), "x\n");
        fixture.write(&format!("testdata/p/{answer}"), "\u{feff}x\r\n\x1a");
    }
    fixture.write("testdata/p/__MACOSX/._1.in", "");
    fixture.case("one", "", "");
    let verdicts = |flag, status| {
        fixture
            .judge(&["test", "--run=cat", flag])
            .exits(status)
            .verdicts()
    };
    assert_eq!(
        verdicts("--jobs=3", 1),
        "AC:1 WA:2 AC:10 AC:kattis AC:one AC:Upper AC:z AC:範例 1/a.b AC:예"
    );
    assert_eq!(verdicts("--fail-fast", 1), "AC:1 WA:2");
    assert_eq!(verdicts("--only=1", 0), "AC:1");
    assert_eq!(verdicts("--only=p*r", 0), "AC:Upper");
    assert_eq!(verdicts("--only=예", 0), "AC:예");
    assert_eq!(verdicts("--only=./testdata/p/10.in", 0), "AC:10");
    fixture
        .judge(&["test", "--only=katis"])
        .exits(2)
        .notes("no case matches `katis`; did you mean `kattis`?");
}

#[test]
#[cfg(target_os = "linux")]
fn the_rerun_command_runs_that_case_alone_whatever_it_is_called() {
    use std::os::unix::ffi::OsStrExt;

    let fixture = Fixture::problem("rerun", "judges = ['uva']", SUM);
    let folder = fixture.root.join("my cases");
    fs::create_dir(&folder).unwrap();
    // Two are Korean in CP949, as an archive from Windows has them.
    let names: [&[u8]; 5] = [
        b"-h",
        b"a*",
        b"a'$(touch x) \x1b[2J\n",
        b"\xbf\xb9",
        b"\xc1\xa6",
    ];
    for name in names {
        for extension in ["in", "out"] {
            fs::write(
                folder
                    .join(OsStr::from_bytes(name))
                    .with_extension(extension),
                extension,
            )
            .unwrap();
        }
    }
    let mut command = fixture.judge_command();
    command
        .args(["test", "--cases=my cases", "--run=cat; echo \"'\""])
        .env_remove("CARGO_PKG_NAME");
    let all = run(&mut command).exits(1);
    let reruns = all
        .stdout
        .lines()
        .filter_map(|line| line.trim().strip_prefix("rerun"));
    let alone: Vec<_> = reruns
        .map(|line| fixture.shell(line).exits(1).prints("in'↵").verdicts())
        .collect();
    assert_eq!(alone.join(" "), all.verdicts());
    assert_eq!(alone.len(), names.len());
    assert!(!all.stdout.contains('\x1b') && !fixture.root.join("x").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_case_that_cannot_be_judged_is_never_a_pass() {
    for (mistake, message) in [
        ("printf '\\377\\3763\\0' > one.out", "one.out is UTF-16"),
        (
            "cp one.out one.ANS; mv one.out one.ans",
            "one.ans are for the same case",
        ),
        (
            "rm one.out; mkfifo one.out",
            "one.out is not an ordinary file",
        ),
        ("ln -sf nowhere one.in", "one.in: No such file"),
        ("rm one.*", "no cases in"),
        ("tar cf all.tar one.*; rm one.*", "all.tar first"),
    ] {
        let fixture = Fixture::problem("cases", "judges = ['uva']", SUM);
        fixture.shell(&format!("cd testdata/p; {mistake}")).exits(0);
        let ran = fixture
            .judge(&["test", "--run=echo 3"])
            .exits(2)
            .notes(message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn half_a_case_is_pointed_out_unless_it_is_not_asked_for() {
    let fixture = Fixture::problem("halves", "judges = ['uva']", SUM);
    fixture.write("testdata/p/stray.out", "");
    fixture.write("testdata/p/lonely.in", "");
    fixture
        .test_puppet("echo 3", "--only=one")
        .exits(0)
        .notes("warning: testdata/p/stray.out has no .in file");
}

#[test]
fn cases_are_judged_in_the_layouts_that_contests_publish() {
    let fixture = Fixture::problem("layouts", "judges = ['uva']", SUM);
    for (input, answer) in [
        ("input1.txt", "output1.txt"),
        ("in/1.in", "out/1.out"),
        ("in/2.txt", "out/2.txt"),
        ("01", "01.a"),
        ("name.in.1", "name.out.1"),
    ] {
        fixture.write(&format!("testdata/p/{input}"), format!("{input}\n"));
        fixture.write(&format!("testdata/p/{answer}"), input);
    }
    fixture.write("testdata/p/output2.txt", "");
    fixture.write("testdata/p/README.txt", "");
    let ran = fixture.judge(&["test", "--run=cat"]).exits(1);
    let expected = "AC:01 AC:in/1 AC:in/2 AC:input1 AC:name.in.1 WA:one";
    assert_eq!(ran.verdicts(), expected);
    let warning =
        "warning: testdata/p/output2.txt looks like an answer, but is paired with no input";
    assert_eq!(ran.notes(warning).stderr.lines().count(), 1);

    fixture.write("tests.tar.gz", "");
    fixture
        .judge(&["test", "--cases=tests.tar.gz"])
        .exits(2)
        .notes("tests.tar.gz is an archive; unpack it");
}

#[test]
fn an_input_with_no_answer_is_run_and_shown_but_never_passes() {
    let fixture = Fixture::problem("unanswered", "judges = ['rust']", SUM_ON_STD);
    fixture.write("testdata/p/lonely.in", "1000 234\n");
    fixture
        .judge(&["test"])
        .exits(2)
        .prints("output      1234\n")
        .prints("1 of 2 passed")
        .notes("lonely.in has no .out or .ans file");
    fixture
        .judge(&["bundle"])
        .exits(0)
        .prints("1 passed, 1 not checked");
    assert_eq!(fixture.submitted(), ["p.rs"]);

    fixture.write("testdata/p/malformed.in", "x");
    let ran = fixture.judge(&["test"]).exits(2);
    assert_eq!(ran.verdicts(), "--:lonely RE:malformed AC:one");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_cannot_harm_its_case() {
    let main = r#"fn main() {
        for path in ["/dev/stdin", "testdata/p/one.in", "testdata/p/one.out"] {
            let _ = std::fs::write(path, "4\n");
        }
        println!("4");
    }"#;
    let fixture = Fixture::problem("harm", "judges = ['uva']", main);
    fixture.cargo("generate-lockfile");
    let before = fixture.snapshot();
    for flags in [&[][..], &["--run=echo 4 > /dev/stdin"]] {
        let ran = fixture.judge(&[&["test"], flags].concat()).exits(1);
        assert_eq!(ran.verdicts(), "WA:one");
        assert_eq!(fixture.snapshot(), before);
    }
    fixture
        .judge(&["test", "--run=echo 44 | tee testdata/p/one.out"])
        .exits(2)
        .notes("one.out changed while its case ran");
}

#[test]
fn the_rerun_command_survives_the_systems_shell() {
    let fixture = Fixture::problem("rerun-portable", "judges = ['uva']", SUM);
    for name in ["a & b", "%PATH%", "$x ^ 'y'", "한/글 (1)"] {
        fixture.write(&format!("my cases/{name}.in"), "");
        fixture.write(&format!("my cases/{name}.out"), "3\n");
    }
    let all = fixture
        .judge(&["test", "--cases=my cases", &puppet("echo 4")])
        .exits(1);
    let reruns = all
        .stdout
        .lines()
        .filter_map(|line| line.trim().strip_prefix("rerun"));
    let alone: Vec<_> = reruns
        .map(|line| run(&mut fixture.paste(line)).prints("4↵").verdicts())
        .collect();
    assert_eq!((alone.len(), alone.join(" ")), (4, all.verdicts()));
}
