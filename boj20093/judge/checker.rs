//! Judges Coins as the real judge does: the two players never share a process.
//!
//! 1. The case is in the sample grader's format, so the first pass is the sample grader's.
//! 2. A fresh process plays the first player. The checker applies its flips.
//! 3. Another gets only the flipped boards, shuffled, and must name each cursed cell.

use testkit::{checker, Case, Result, Rng, Verdict};

/// One pass, as whole texts.
struct Pass<'a> {
    case: &'a Case,
    input: String,
    answer: String,
    output: String,
}

struct Scenario {
    /// The scenario's position in the case, from 1.
    number: usize,
    cursed: usize,
    coins: Vec<char>,
}

fn main() {
    checker::run(|case, output| {
        let pass = &Pass {
            input: case.input.rest()?,
            answer: case.answer.rest()?,
            output: output.rest()?,
            case,
        };
        match pass.case.kept()?.as_deref() {
            None => check_sample_grader(pass),
            Some("") => check_first_player(pass),
            Some(secrets) => check_second_player(pass, secrets),
        }
    })
}

fn check_sample_grader(pass: &Pass) -> Result<Verdict> {
    let tests = 1..=parse_scenarios(&pass.input)?.len();
    let all_ok: Vec<String> = tests.map(|test| format!("test #{test}: ok")).collect();
    let answer = pass
        .answer
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    if !pass.answer.is_empty() && !answer.eq(&all_ok) {
        return Err("the answer file should say `test #t: ok` for each scenario".into());
    }
    if let Some(verdict) = reject_line_count(pass, all_ok.len()) {
        return Ok(verdict);
    }
    if let Some((line, _)) = pass
        .output
        .lines()
        .zip(&all_ok)
        .find(|(line, ok)| line != ok)
    {
        return Ok(Verdict::Reject(format!("the sample grader says {line:?}")));
    }
    pass.case.keep("")?;
    Ok(Verdict::NextPass(format!("flip\n{}", pass.input)))
}

fn check_first_player(pass: &Pass) -> Result<Verdict> {
    let mut scenarios = parse_scenarios(pass.input.trim_start_matches("flip"))?;
    if let Some(verdict) = reject_line_count(pass, scenarios.len()) {
        return Ok(verdict);
    }
    for (scenario, line) in scenarios.iter_mut().zip(pass.output.lines()) {
        if let Err(why) = flip(&mut scenario.coins, line) {
            return Ok(Verdict::Reject(format!(
                "scenario {}: {why}",
                scenario.number
            )));
        }
    }

    // The shuffle is seeded by the case, so that a verdict can be repeated.
    let seed = pass
        .input
        .bytes()
        .fold(0, |seed, byte| Rng::new(seed ^ u64::from(byte)).bits());
    Rng::new(seed).derange(&mut scenarios);
    let mut boards = format!("find\n{}\n", scenarios.len());
    let mut secrets = String::from("scenario cursed\n");
    for scenario in &scenarios {
        for row in scenario.coins.chunks(8) {
            boards.extend(row.iter().chain(&['\n']));
        }
        secrets += &format!("{} {}\n", scenario.number, scenario.cursed);
    }
    pass.case.keep(&secrets)?;
    Ok(Verdict::NextPass(boards))
}

fn check_second_player(pass: &Pass, secrets: &str) -> Result<Verdict> {
    let secrets: Vec<_> = secrets
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(' '))
        .collect();
    if let Some(verdict) = reject_line_count(pass, secrets.len()) {
        return Ok(verdict);
    }
    for ((number, cursed), named) in secrets.into_iter().zip(pass.output.lines()) {
        if named.trim() != cursed {
            return Ok(Verdict::Reject(format!(
                "scenario {number}: cell {cursed} is cursed, but the second player names {named:?}"
            )));
        }
    }
    Ok(Verdict::Accept)
}

/// Applies the first player's move under the hardest subtask's rule: exactly one flip.
fn flip(coins: &mut [char], line: &str) -> std::result::Result<(), String> {
    let cells: Vec<&str> = line.split_whitespace().collect();
    let [cell] = cells[..] else {
        return Err(format!(
            "{} flips, where exactly one is allowed",
            cells.len()
        ));
    };
    let coin = cell
        .parse()
        .ok()
        .and_then(|cell: usize| coins.get_mut(cell));
    let coin = coin.ok_or(format!("cell {cell} is not on the board"))?;
    *coin = if *coin == '0' { '1' } else { '0' };
    Ok(())
}

fn reject_line_count(pass: &Pass, scenarios: usize) -> Option<Verdict> {
    let lines = pass.output.lines().count();
    (lines != scenarios)
        .then(|| Verdict::Reject(format!("{lines} lines for {scenarios} scenarios")))
}

fn parse_scenarios(input: &str) -> Result<Vec<Scenario>> {
    let mut tokens = input.split_whitespace();
    let count = tokens.next().and_then(|count| count.parse().ok());
    let numbers = 1..=count.ok_or("the case does not start with a count of scenarios")?;
    let scenarios = numbers.map(|number| {
        let cursed = tokens.next().and_then(|cell| cell.parse().ok());
        let coins: Vec<char> = tokens.by_ref().take(8).flat_map(str::chars).collect();
        let is_board = coins.len() == 64 && coins.iter().all(|coin| matches!(coin, '0' | '1'));
        match cursed {
            Some(cursed @ 0..=63) if is_board => Ok(Scenario {
                number,
                cursed,
                coins,
            }),
            _ => Err(format!("scenario {number} of the case is malformed").into()),
        }
    });
    scenarios.collect()
}
