//! `judge listen`

use std::io::{Read, Write};
use std::net::{Ipv6Addr, TcpListener, TcpStream};

use crate::support::extension::{page, response, Listener};
use crate::support::{Fixture, SUM};

const BOJ: &str = "https://www.acmicpc.net/problem/1000";

fn listening(name: &str) -> (Fixture, Listener) {
    let fixture = Fixture::problem(name, "judges = ['uva']", SUM);
    let listener = Listener::start(fixture.judge_command());
    (fixture, listener)
}

#[test]
fn a_page_becomes_a_problem_and_a_second_import_only_adds_samples() {
    let (fixture, listener) = listening("listen");
    assert_eq!(
        listener.post(&page("A+B", BOJ, &[("1 2\n", "3\n"), ("2 2", "4")])),
        "200 boj1000"
    );
    let table = "judges = [\"boj\"]\ntime-limit-ms = 1500\nmemory-limit-mb = 128\n";
    assert!(fixture.read("boj1000/Cargo.toml").ends_with(table));
    assert_eq!(fixture.read("testdata/boj1000/sample-2.in"), "2 2\n");

    fixture.write("boj1000/src/main.rs", SUM);
    fixture.write("testdata/boj1000/sample-1.in", "\u{feff}1 2\r\n");
    let mut expected = fixture.snapshot();
    fixture.remove("testdata/boj1000/sample-2.out");
    expected.insert("testdata/boj1000/sample-3.in".into(), "5 5\n".into());
    expected.insert("testdata/boj1000/sample-3.out".into(), "10\n".into());
    let again = page(
        "Renamed",
        BOJ,
        &[
            ("5 5", "10"),
            ("1 2", "wrong"),
            ("2 2\r\n", "4"),
            ("5 5", "10"),
        ],
    );
    assert_eq!(listener.post(&again), "200 boj1000");
    assert_eq!(fixture.snapshot(), expected);
    fixture
        .judge(&["test", "boj1000"])
        .exits(0)
        .prints("3 of 3 passed");
}

#[test]
fn problems_of_one_title_stay_apart_and_an_interactor_must_be_written() {
    let (fixture, listener) = listening("listen-titles");
    for (title, url, name) in [
        ("A. Sum", "a", "a-sum"),
        ("A. Sum", "b", "a-sum-2"),
        ("A. Sum", "a", "a-sum"),
        ("P", "c", "p-2"),
    ] {
        assert_eq!(
            listener.post(&page(title, url, &[(url, "")])),
            format!("200 {name}")
        );
        assert_eq!(
            fixture.read(&format!("testdata/{name}/sample-1.in")),
            format!("{url}\n")
        );
    }
    assert!(fixture
        .read("a-sum/Cargo.toml")
        .contains("judges = [\"rust\"]"));

    let interactive = page("Guess", "", &[("1", "1")]).replace("false", "true");
    listener.post(&interactive);
    fixture.write("testdata/guess/sample-1.in", "the secret");
    let edited = fixture.snapshot();
    assert_eq!(
        (listener.post(&interactive), fixture.snapshot()),
        ("200 guess".into(), edited)
    );
    fixture.judge_words("new guess --stress").exits(0);
    for command in ["test guess --run=cat", "stress guess"] {
        fixture
            .judge_words(command)
            .exits(2)
            .notes("guess/judge/interactor.rs is still to be written");
    }
}

#[test]
fn a_title_or_url_stays_text() {
    let (fixture, listener) = listening("listen-text");
    let text = r#"../../x\"\n[dependencies]\ny = '1'\r*/ compile_error!(\"\"); \\\u0000\u202e\u001b[2J $(z) 한"#;
    let name = "x-dependencies-y-1-compile-error-2j-z";
    let before = fixture.snapshot();
    for _ in 0..2 {
        assert_eq!(
            listener.post(&page(text, text, &[("1 7", "7")])),
            format!("200 {name}")
        );
    }
    let mut made = fixture.snapshot();
    made.retain(|path, _| !before.contains_key(path) && !path.iter().any(|part| part == name));
    assert!(made.keys().eq(["Cargo.lock"]), "{made:?}");
    fixture.judge(&["test", name]).exits(0);
    let metadata = fixture.cargo("metadata --no-deps --format-version=1");
    metadata.prints(r#""description":"../../x\" [dependencies] y = '1' */ compile_error!(\"\"); \\\\x00\\u{202e}\\x1b[2J $(z) 한""#);
}

#[test]
fn a_request_from_a_web_page_changes_nothing() {
    let (fixture, listener) = listening("listen-origins");
    let (before, good) = (fixture.snapshot(), page("A+B", BOJ, &[("1 2", "3")]));
    assert!(listener.address.ip().is_loopback());
    for origin in [
        "https://a.invalid",
        "http://localhost",
        "HTTPS://a-extension://",
        "null",
    ] {
        let answer = listener.post_from(origin, &good);
        assert!(
            answer.starts_with("403 the request is from a web page"),
            "{answer}"
        );
    }
    assert_eq!(fixture.snapshot(), before);
    assert_eq!(
        listener.post_from("moz-extension://id", &good),
        "200 boj1000"
    );
}

#[test]
fn a_malformed_request_changes_nothing() {
    let (fixture, listener) = listening("listen-malformed");
    let (before, good) = (fixture.snapshot(), page("A+B", BOJ, &[("1 2", "3")]));
    for (answer, expected) in [
        (
            listener.post(&"[".repeat(1 << 20)),
            "400 JSON at byte 129: expected at most 128 levels",
        ),
        (listener.post(&good[..40]), "400 JSON at byte"),
        (listener.post("[]"), "400 a problem needs a `name`"),
        (
            listener.send(b"POST / HTTP/1.1\nContent-Length: 1\n\n\xff"),
            "400 the body is not UTF-8",
        ),
        (
            listener.send("POST / HTTP/1.1\nContent-Length: 9\n\n{"),
            "400 the request broke off",
        ),
        (listener.send("OPTIONS / HTTP/1.1\n\n"), "405 only POST"),
    ] {
        assert!(answer.starts_with(expected), "{answer}");
    }
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_body_may_have_16_mb() {
    let (_fixture, listener) = listening("listen-size");
    let good = page("A+B", BOJ, &[("1 2", "3")]);
    let padded = |length: usize| good.clone() + &" ".repeat(length - good.len());
    let answer = listener.post(&padded((16 << 20) + 1));
    assert!(answer.starts_with("413 the body is over 16 MB"), "{answer}");
    assert_eq!(listener.post(&padded(16 << 20)), "200 boj1000");
}

#[test]
fn an_import_that_fails_leaves_nothing_behind() {
    let (fixture, listener) = listening("listen-failure");
    let before = fixture.snapshot();
    fixture.write("testdata/boj1000", "a file");
    assert!(listener
        .post(&page("A+B", BOJ, &[("1 2", "3")]))
        .starts_with("500 A+B: "));
    std::fs::remove_file(fixture.root.join("testdata/boj1000")).unwrap();
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_port_that_is_in_use_is_refused() {
    let (fixture, listener) = listening("listen-port");
    let port = listener.address.port().to_string();
    fixture
        .judge(&["listen", "--port", &port])
        .exits(2)
        .notes("is in use");
}

#[test]
fn a_stalled_request_holds_up_no_other_and_is_ended() {
    let (_fixture, listener) = listening("listen-stalled");
    let starts = [
        "",
        "POST / HT",
        "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{",
    ];
    let [mut silent, in_head, in_body] = starts.map(|start| {
        let mut stream = TcpStream::connect(listener.address).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    });
    assert_eq!(listener.post(&page("A+B", BOJ, &[])), "200 boj1000");
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
    assert_eq!(
        [in_head, in_body].map(response),
        ["408 the request was not complete after 10 s"; 2]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn threads_start_only_for_connections_and_only_up_to_a_limit() {
    let (_fixture, listener) = listening("listen-threads");
    // These are the main thread, and one for each address.
    assert!(listener.thread_count() <= 3);
    let idle = [(); 200].map(|()| TcpStream::connect(listener.address).unwrap());
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(listener.thread_count() <= 3 + 128);
    drop(idle);
    assert_eq!(listener.post(&page("A+B", BOJ, &[])), "200 boj1000");
}

#[test]
fn a_problem_is_recognised_whatever_its_crate_is_named() {
    let (fixture, listener) = listening("listen-other-names");
    let in_contest = "https://codeforces.com/contest/1846/problem/A";
    let mirror = "https://vjudge.net.cn/problem/UVA-455";
    for (name, title, url) in [
        ("a-rope", "A. Rope", in_contest),
        ("periodic", "Periodic", mirror),
    ] {
        let rest = format!("description = '{title}'\nhomepage = '{url}'\n[package.metadata.judge]\njudges = ['rust']");
        fixture.package(name, &rest);
        fixture.write(&format!("{name}/src/main.rs"), "");
        fixture.edit("Cargo.toml", "'p'", &format!("'p', '{name}'"));
    }
    fixture.judge(&["new", "abc300/a"]).exits(0);
    for (title, url, name) in [
        ("A. Rope", in_contest, "a-rope"),
        (
            "A. Верёвка",
            "https://codeforces.com/problemset/problem/1846/A?locale=ru",
            "a-rope",
        ),
        ("Periodic", mirror, "periodic"),
        (
            "A. Rope",
            "https://codeforces.com/contest/1847/problem/A",
            "codeforces-1847-a",
        ),
        (
            "A - Choice",
            "https://atcoder.jp/contests/abc300/tasks/abc300_a",
            "abc300-a",
        ),
    ] {
        assert_eq!(
            listener.post(&page(title, url, &[("1", "1")])),
            format!("200 {name}")
        );
        assert_eq!(fixture.read(&format!("testdata/{name}/sample-1.in")), "1\n");
    }
}

#[test]
fn files_in_place_of_the_standard_streams_are_used_in_the_tests_too() {
    let (fixture, mut listener) = listening("listen-files");
    let streams = r#"{"input": {"type": "file", "fileName": "cow\n.in"}, "output": {"type": "file", "fileName": "cow.out"},"#;
    let request = page("Cows", "", &[("1 7", "7")]).replacen('{', streams, 1);
    assert_eq!(listener.post(&request), "200 cows");
    let requirement = "the solution must read cow .in and write cow.out";
    assert!(listener.next_warning().contains(requirement));
    assert!(fixture.read("cows/src/main.rs").contains(requirement));
    fixture.judge(&["test", "cows"]).exits(0);
    fixture.write("cows/src/main.rs", "fn main() { println!(\"7\") }");
    fixture
        .judge(&["test", "cows"])
        .exits(1)
        .prints("the output is empty");
}

#[test]
fn a_site_that_takes_one_edition_gets_a_file_of_it() {
    let (fixture, listener) = listening("site-editions");
    for (title, url, language) in [
        (
            "old",
            "https://onlinejudge.u-aizu.ac.jp/problems/ITP1_1_A",
            "Rust 2018",
        ),
        ("new", "https://yukicoder.me/problems/no/1", "Rust 2024"),
    ] {
        listener.post(&page(title, url, &[("2\n1 2\n", "3\n")]));
        fixture.judge(&["bundle", title]).exits(0).prints(language);
    }
}

#[test]
fn both_loopback_addresses_are_served_and_a_clash_on_either_is_named() {
    let Ok(other) = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)) else {
        return eprintln!("skipped, because this machine has no IPv6");
    };
    let (fixture, mut listener) = listening("listen-ipv6");
    let port = other.local_addr().unwrap().port();
    let ran = fixture
        .judge(&["listen", &format!("--port={port}")])
        .exits(2);
    // Another test may happen to have that port on IPv4, so the address is not checked.
    ran.notes(&format!("port {port} is in use at "));
    listener.address.set_ip(Ipv6Addr::LOCALHOST.into());
    assert_eq!(listener.post(&page("A+B", BOJ, &[])), "200 boj1000");
}
