//! Finding cases as people have them, and picking among them.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::support::{run, Fixture, SUM};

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
fn the_rerun_command_runs_that_case_alone_whatever_it_is_called() {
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
    let alone =
        Vec::from_iter(reruns.map(|line| fixture.shell(line).exits(1).prints("in'↵").verdicts()));
    assert_eq!(alone.join(" "), all.verdicts());
    assert_eq!(alone.len(), names.len());
    assert!(!all.stdout.contains('\x1b') && !fixture.root.join("x").exists());
}

#[test]
fn a_case_that_cannot_be_judged_is_never_a_pass() {
    for (mistake, message) in [
        ("touch lonely.in", "lonely.in has no .out or .ans file"),
        ("printf '\\377\\3763\\0' > one.out", "one.out is UTF-16"),
        ("cp one.out one.ans", "one.out are for the same case"),
        (
            "rm one.out; mkfifo one.out",
            "one.out is not an ordinary file",
        ),
        ("ln -sf nowhere one.in", "one.in: No such file"),
        ("rm one.*", "no cases in"),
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
        .judge(&["test", "--run=echo 3", "--only=one"])
        .exits(0)
        .notes("warning: testdata/p/stray.out has no .in file");
}
