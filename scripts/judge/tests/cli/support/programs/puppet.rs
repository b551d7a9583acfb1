//! A program that does what a short script says, so that one build can play any solution or helper on any
//! system.
//!
//! ```text
//! puppet "read; if {} >= 10 exit 3; echo {}"
//! ```
//!
//! The script is in the file beside the program that has the extension `steps`, or else is the first argument.
//! In a step, `{}` is the line that was last read, `{sum}` the sum of its numbers, and `{1}` the next argument.
//! `\n`, `\r`, `\e` and `\s` are LF, CR, an escape and a space.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

struct Puppet {
    arguments: Vec<String>,
    line: String,
    output: Box<dyn Write>,
}

fn main() -> io::Result<()> {
    let mut arguments: Vec<String> = env::args().skip(1).collect();
    let beside = fs::read_to_string(env::current_exe()?.with_extension("steps"));
    let script = beside.unwrap_or_else(|_| arguments.remove(0));
    let mut puppet = Puppet {
        arguments,
        line: String::new(),
        output: Box::new(io::stdout()),
    };
    puppet.obey(&script)
}

impl Puppet {
    fn obey(&mut self, script: &str) -> io::Result<()> {
        for step in script.split(';') {
            self.step(&step.split_whitespace().collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn step(&mut self, words: &[&str]) -> io::Result<()> {
        let filled: Vec<String> = words.iter().map(|word| self.fill(word)).collect();
        let number = |index: usize| filled[index].parse::<u64>().unwrap();
        let text = |start: usize| filled[start..].join(" ");
        let time = || Duration::from_secs_f64(filled[1].parse().unwrap());
        match *words {
            [] => {}
            ["echo", ..] => self.output.write_all((text(1) + "\n").as_bytes())?,
            ["print", ..] => self.output.write_all(text(1).as_bytes())?,
            ["seq", _, _] => {
                (number(1)..=number(2)).try_for_each(|n| writeln!(self.output, "{n}"))?
            }
            ["zeros", _] => self.copy(io::repeat(b'0').take(number(1)))?,
            ["cat"] => self.copy(io::stdin())?,
            ["cat", _] => self.copy(File::open(&filled[1])?)?,
            ["skip", _] => drop(io::copy(&mut io::stdin().take(number(1)), &mut io::sink())?),
            ["drain"] => drop(io::copy(&mut io::stdin(), &mut io::sink())?),
            ["read"] => self.line = io::stdin().lines().next().unwrap_or(Ok("EOF".into()))?,
            ["read", _] => self.line = fs::read_to_string(&filled[1])?.trim().into(),
            ["save", _, ..] => fs::write(&filled[1], text(2))?,
            ["obey", _] => self.obey(&fs::read_to_string(&filled[1])?)?,
            ["exit", _] => process::exit(number(1) as i32),
            // SAFETY: there is none, since the fault is the purpose.
            ["crash"] => unsafe { black_box(8 as *mut u8).write_volatile(0) },
            ["sleep", _] => thread::sleep(time()),
            ["spin", _] => {
                let end = Instant::now() + time();
                while Instant::now() < end {}
            }
            ["hog", _] => _ = black_box(vec![1_u8; (number(1) << 20) as usize].leak()),
            // The lock lasts as long as the process, which lets a test see when that has ended.
            ["lock", _] => {
                let file = Box::leak(Box::new(File::create(&filled[1])?));
                file.lock()?;
                fs::write(format!("{}.taken", filled[1]), "")?;
            }
            ["await", _] => {
                while !fs::exists(&filled[1])? {
                    thread::sleep(Duration::from_millis(10));
                }
            }
            // A comma parts the child's steps.
            ["fork", ..] => drop(
                Command::new("puppet")
                    .arg(text(1).replace(',', ";"))
                    .spawn()?,
            ),
            ["stderr", ref step @ ..] => {
                self.output = Box::new(io::stderr());
                self.step(step)?;
                self.output = Box::new(io::stdout());
            }
            ["forever", ref step @ ..] => loop {
                self.step(step)?;
            },
            ["each-line", ref step @ ..] => {
                for line in io::stdin().lines() {
                    self.line = line?;
                    self.step(step)?;
                }
            }
            ["if", _, operator, _, ref step @ ..] => {
                let holds = match operator {
                    "=" => filled[1] == filled[3],
                    "!=" => filled[1] != filled[3],
                    ">=" => number(1) >= number(3),
                    _ => panic!("unknown operator {operator}"),
                };
                self.step(if holds { step } else { &[] })?;
            }
            _ => panic!("unknown step {words:?}"),
        }
        self.output.flush()
    }

    fn copy(&mut self, mut source: impl Read) -> io::Result<()> {
        io::copy(&mut source, &mut self.output).map(drop)
    }

    fn fill(&self, word: &str) -> String {
        let mut word = word.to_owned();
        for (escape, meant) in [(r"\n", "\n"), (r"\r", "\r"), (r"\e", "\x1b"), (r"\s", " ")] {
            word = word.replace(escape, meant);
        }
        for (argument, number) in self.arguments.iter().zip(1..) {
            word = word.replace(&format!("{{{number}}}"), argument);
        }
        let sum: i64 = self
            .line
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse::<i64>)
            .sum();
        word.replace("{sum}", &sum.to_string())
            .replace("{}", &self.line)
    }
}
