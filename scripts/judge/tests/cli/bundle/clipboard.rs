//! `bundle --copy`

use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn the_first_program_that_works_gets_the_file_and_a_failed_file_is_never_copied() {
    let fixture = Fixture::problem("copy", "judges = ['boj']", SUM_ON_STD);
    // The stand-ins hide any real program, which would overwrite the user's clipboard.
    for program in ["wl-copy", "xclip", "clip.exe"] {
        fixture.script(&format!("bin/{program}"), "echo no display >&2; exit 1");
    }
    let copy = || fixture.shell(r#"ROOT=$PWD PATH="$PWD/bin:$PATH" "$JUDGE" bundle --copy"#);
    copy()
        .exits(2)
        .notes("p.rs was written, but")
        .notes("xclip failed (exit status: 1): no display");

    // Like the real xclip, this leaves a process behind.
    let serving = r#"echo "$@" > "$ROOT/arguments"; cat > "$ROOT/copied"; while [ -e "$ROOT/copied" ]; do sleep 0.1; done &"#;
    fixture.script("bin/xclip", serving);
    let ran = copy();
    let copied = fixture.shell("cat copied && rm copied").stdout;
    ran.exits(0)
        .prints("copied p.rs for the judge `boj`; submit it as Rust 2021\n");
    assert_eq!(copied, fixture.read("target/submit/p.rs"));
    assert_eq!(fixture.read("arguments"), "-selection clipboard\n");

    fixture.case("wrong", "1 1", "3");
    copy().exits(1);
    assert!(!fixture.root.join("copied").exists());
}
