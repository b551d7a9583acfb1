//! As much of HTTP as it takes to receive one POST and answer it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_BODY_BYTES: u64 = 16 << 20;
/// The whole request must arrive within this time, however it trickles in.
const TIMEOUT: Duration = Duration::from_secs(10);

pub const OK: &str = "200 OK";
pub const BAD_REQUEST: &str = "400 Bad Request";
pub const FORBIDDEN: &str = "403 Forbidden";
const TOO_LARGE: &str = "413 Content Too Large";
const HEAD_TOO_LARGE: &str = "431 Request Header Fields Too Large";
pub const SERVER_ERROR: &str = "500 Internal Server Error";

#[derive(Debug, PartialEq)]
pub struct Response {
    pub status: &'static str,
    pub text: String,
}

impl Response {
    pub fn new(status: &'static str, text: impl ToString) -> Response {
        let text = text.to_string();
        Response { status, text }
    }
}

/// Returns a response with this status and a formatted text as the error.
macro_rules! refuse {
    ($status:expr, $($text:tt)*) => {
        return Err(Response::new($status, format!($($text)*)))
    };
}

/// The request's first line and its headers.
pub struct RequestHead {
    is_post: bool,
    headers: Vec<(String, String)>,
}

impl RequestHead {
    /// The value of each header of this name.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self
            .headers
            .iter()
            .filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    fn read(source: impl BufRead) -> Result<RequestHead, Response> {
        let mut source = source.take(MAX_HEAD_BYTES);
        let mut next_line = || {
            let mut line = Vec::new();
            source.read_until(b'\n', &mut line).map_err(read_error)?;
            match (line.last(), source.limit()) {
                (Some(b'\n'), _) => Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned()),
                (_, 0) => refuse!(
                    HEAD_TOO_LARGE,
                    "the headers are over {} KB",
                    MAX_HEAD_BYTES >> 10
                ),
                _ => Err(read_error(ErrorKind::UnexpectedEof.into())),
            }
        };
        let not_http = || Response::new(BAD_REQUEST, "this is not HTTP");
        let first = Some(next_line()?).filter(|line| line.contains(" HTTP/1."));
        let is_post = first.ok_or_else(not_http)?.starts_with("POST ");
        let mut headers = Vec::new();
        loop {
            let line = next_line()?;
            if line.is_empty() {
                return Ok(RequestHead { is_post, headers });
            }
            let (name, value) = line.split_once(':').ok_or_else(not_http)?;
            headers.push((name.trim().to_owned(), value.trim().to_owned()));
        }
    }

    /// The length of the body. Fails unless the request is a POST within the limit.
    fn body_length(&self) -> Result<u64, Response> {
        if !self.is_post {
            refuse!("405 Method Not Allowed", "only POST is taken");
        }
        let lengths: Vec<_> = self.values("Content-Length").collect();
        let ([length], None) = (&lengths[..], self.values("Transfer-Encoding").next()) else {
            let rule = "a request needs one Content-Length, and no Transfer-Encoding";
            refuse!("411 Length Required", "{rule}");
        };
        match length.parse::<u128>() {
            Ok(length) if length <= MAX_BODY_BYTES.into() => Ok(length as u64),
            Ok(_) => refuse!(TOO_LARGE, "the body is over {} MB", MAX_BODY_BYTES >> 20),
            Err(_) => refuse!(BAD_REQUEST, "the Content-Length is no number"),
        }
    }
}

/// One request and its response.
pub struct Exchange(BufReader<DeadlineStream>);

impl Exchange {
    pub fn new(stream: TcpStream) -> Exchange {
        let deadline = Instant::now() + TIMEOUT;
        Exchange(BufReader::new(DeadlineStream { stream, deadline }))
    }

    /// Returns `None` if the client sends nothing, as when a browser connects in advance.
    pub fn head(&mut self) -> Option<Result<RequestHead, Response>> {
        let has_spoken = self.0.fill_buf().is_ok_and(|bytes| !bytes.is_empty());
        has_spoken.then(|| RequestHead::read(&mut self.0))
    }

    pub fn body(&mut self, head: &RequestHead) -> Result<Vec<u8>, Response> {
        let length = head.body_length()?;
        if head
            .values("Expect")
            .any(|value| value.eq_ignore_ascii_case("100-continue"))
        {
            let go_on = b"HTTP/1.1 100 Continue\r\n\r\n";
            (&self.0.get_ref().stream)
                .write_all(go_on)
                .map_err(read_error)?;
        }
        // The buffer grows with what arrives, so a false Content-Length costs no memory.
        let mut body = Vec::new();
        let count = (&mut self.0).take(length).read_to_end(&mut body);
        match count.map_err(read_error)? {
            count if count as u64 == length => Ok(body),
            _ => Err(read_error(ErrorKind::UnexpectedEof.into())),
        }
    }

    /// Sends the response. A client that has left is no error: the extension waits only half a
    /// second.
    pub fn respond(mut self, Response { status, text }: &Response) {
        let message = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
             Allow: POST\r\nConnection: close\r\n\r\n{text}\n",
            text.len() + 1
        );
        let stream = &mut self.0.get_mut().stream;
        let _ = stream
            .set_write_timeout(Some(TIMEOUT))
            .and_then(|()| stream.write_all(message.as_bytes()))
            .and_then(|()| stream.shutdown(Shutdown::Write));
        // Closing on unread bytes resets the connection, and the client may lose the response.
        let _ = io::copy(&mut self.0, &mut io::sink());
    }
}

struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn read_error(cause: io::Error) -> Response {
    match cause.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => {
            let text = format!("the request was not complete after {} s", TIMEOUT.as_secs());
            Response::new("408 Request Timeout", text)
        }
        _ => Response::new(BAD_REQUEST, format!("the request broke off: {cause}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    fn body_length(head: &[u8]) -> Result<u64, &'static str> {
        let length = RequestHead::read(head).and_then(|head| head.body_length());
        length.map_err(|response| &response.status[..3])
    }

    #[test]
    fn a_head_reads_in_any_spelling_and_no_part_of_one_does() {
        for seed in 0..300 {
            let mut random = TestRng::new(seed);
            let (length, end) = (random.below(1 << 24), random.pick(&["\r\n", "\n"]));
            let name = random.pick(&["Content-Length:", "content-length: ", "CONTENT-LENGTH:\t"]);
            let mut lines = random.pieces(&["Host: localhost:1", "A:", "Cookie: 한=:"], 3);
            let own = format!("{name}{length} ");
            lines.insert(random.below(lines.len() + 1), &own);
            let head = format!("POST / HTTP/1.1{end}{}{end}{end}", lines.join(end));
            assert_eq!(body_length(head.as_bytes()), Ok(length as u64));
            for cut in 0..head.len() {
                assert_eq!(body_length(&head.as_bytes()[..cut]), Err("400"));
            }
        }
    }

    #[test]
    fn each_refusal_has_its_status() {
        let post =
            |headers: &str| body_length(format!("POST / HTTP/1.1\n{headers}\n\n").as_bytes());
        assert_eq!(post("Content-Length: 16777216"), Ok(16 << 20));
        for (headers, status) in [
            ("Content-Length: 16777217", "413"),
            ("Content-Length: 99999999999999999999999", "413"),
            ("Content-Length: -1", "400"),
            ("Content-Length: 1\nContent-Length: 2", "411"),
            ("Content-Length: 1\nTransfer-Encoding: chunked", "411"),
            ("Host: localhost", "411"),
            ("no colon", "400"),
            (&"A: b\n".repeat(4000), "431"),
        ] {
            assert_eq!(post(headers), Err(status), "{headers:.40}");
        }
        assert_eq!(body_length(b"GET / HTTP/1.1\n\n"), Err("405"));
        assert_eq!(body_length(b"\x16\x03\x01 \xff\n\n"), Err("400"));
    }
}
