//! Exercises all that the lean std replaces. Its first line of input names an exercise and a seed.
//! Nothing here knows a right answer: the same program on std gives that.

mod endings;
mod input;
mod output;
mod random;
mod sorts;
mod tables;
mod text;
mod trees;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    let (exercise, seed) = line.trim().split_once(' ').ok_or("no seed")?;
    let seed: u64 = seed.parse()?;
    let random = &mut random::Random(seed);
    match exercise {
        "integers" => text::integers(random),
        "floats" => text::floats(random),
        "strings" => text::strings(random),
        "parsing" => text::parsing(random),
        "sorts" => sorts::against_std(random),
        "adversary" => sorts::against_adversary(),
        "patterns" => sorts::on_patterns(random),
        "buffers" => sorts::peak_memory(),
        "trees" => trees::churn(random),
        "corners" => trees::corners(),
        "backwards" => trees::backwards_range(seed),
        "layout" => println!("{}", size_of::<std::collections::BTreeSet<u8>>()),
        "tables" => tables::churn(random),
        "reading" => input::in_every_way(random)?,
        "utf8" => input::line_by_line(),
        "writing" => output::in_every_way(random)?,
        "echo" => output::echo()?,
        "full" => output::until_it_fails(seed),
        "ending" => endings::end(seed)?,
        "thread" => endings::recurse_in_thread(seed)?,
        _ => return Err("no such exercise".into()),
    }
    Ok(())
}
