//! Stands in for the Competitive Companion extension: starts `judge listen`, and sends it pages.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

pub struct Listener {
    process: Child,
    pub address: SocketAddr,
    /// The pipe need not be read, because the tests write less than it holds.
    stderr: BufReader<ChildStderr>,
}

impl Listener {
    pub fn start(mut judge: Command) -> Listener {
        judge
            .args(["listen", "--port=0"])
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut process = judge.spawn().unwrap();
        let (mut stderr, mut line) = (
            BufReader::new(process.stderr.take().unwrap()),
            String::new(),
        );
        stderr.read_line(&mut line).unwrap();
        let address = line.split([' ', ';']).find_map(|word| word.parse().ok());
        Listener {
            process,
            address: address.expect(&line),
            stderr,
        }
    }

    /// Returns the status and the text of the response.
    pub fn send(&self, request: impl AsRef<[u8]>) -> String {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_ref()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        response(stream)
    }

    pub fn next_warning(&mut self) -> String {
        let mut lines = (&mut self.stderr).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("warning")).unwrap()
    }

    pub fn thread_count(&self) -> usize {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.id()));
        threads.unwrap().count()
    }

    pub fn post_from(&self, origin: &str, body: &str) -> String {
        self.send(format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    pub fn post(&self, body: &str) -> String {
        self.post_from("chrome-extension://id", body)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub fn response(stream: TcpStream) -> String {
    let response = io::read_to_string(stream).unwrap();
    let Some((head, text)) = response.split_once("\r\n\r\n") else {
        return response;
    };
    format!("{} {}", head.split(' ').nth(1).unwrap(), text.trim_end())
}

/// The JSON that the extension sends. `title` and `url` go between its quotes as they are.
pub fn page(title: &str, url: &str, samples: &[(&str, &str)]) -> String {
    let tests = samples
        .iter()
        .map(|(input, output)| format!(r#"{{"input": {input:?}, "output": {output:?}}}"#));
    format!(
        r#"{{"name": "{title}", "group": "A contest", "url": "{url}", "interactive": false,
            "memoryLimit": 128, "timeLimit": 1500, "tests": [{}], "batch": {{"id": "1", "size": 1}}}}"#,
        tests.collect::<Vec<_>>().join(",")
    )
}
