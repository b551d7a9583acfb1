//! Lets a solution and an interactor talk, through the tool.
//!
//! Standing between them, the tool can record what is said, and can keep the result from depending on
//! who is faster. The interactor opens: it hears nothing until it first waits. And it learns that the
//! solution has finished only when it waits again, so a rejection before that is for something said.

use std::mem;
use std::os::fd::OwnedFd;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::relay::Relay;
use super::transcript::{Speaker, Transcript};
use super::validator::ACCEPT;
use crate::base::Result;
use crate::process::{
    run_error, Activity, CommandLine, Launcher, Limit, Limits, ProcessExit, Running, Ticker,
};

/// After this long with nothing said and nobody working, nothing is going to happen.
const IDLE_TIMEOUT: Duration = Duration::from_millis(100);
/// Between inspections, while something is held back until the interactor waits.
const SHORT_PERIOD: Duration = Duration::from_millis(1);

pub struct Participant<'a> {
    pub launcher: &'a mut Launcher,
    pub command_line: CommandLine,
    pub limits: Limits,
}

pub struct Conversation {
    pub solution: ProcessExit,
    pub interactor: ProcessExit,
    pub transcript: Transcript,
    /// Whether the interactor was waiting for more when the solution's output had ended.
    pub was_left_waiting: bool,
    /// If the solution was stopped because each waited for the other.
    pub deadlock: Option<Deadlock>,
}

#[derive(Clone, Copy)]
pub enum Deadlock {
    BothRead,
    /// The pipes are full.
    BothWrite,
}

pub fn run(
    solution: Participant,
    interactor: Participant,
    is_cancelled: &AtomicBool,
) -> Result<Conversation> {
    let (queries, solution_stdout, interactor_stdin) = Relay::new().map_err(run_error)?;
    let (replies, interactor_stdout, solution_stdin) = Relay::new().map_err(run_error)?;
    let mut interaction = Interaction {
        interactor: Side::start(
            interactor,
            interactor_stdin.into(),
            interactor_stdout.into(),
            replies,
        )?,
        solution: Side::start(
            solution,
            solution_stdin.into(),
            solution_stdout.into(),
            queries,
        )?,
        transcript: Transcript::default(),
        has_opened: false,
        has_moved: false,
        deadlocked_for: Duration::ZERO,
        asleep_after_the_end_for: Duration::ZERO,
        was_left_waiting: false,
        deadlock: None,
    };
    let mut ticker = Ticker::new(is_cancelled);
    while !(interaction.solution.is_over() && interaction.interactor.is_over()) {
        let tick = interaction.wait(&mut ticker)?;
        interaction.pass_on()?;
        if let Some(elapsed) = tick {
            interaction.inspect(elapsed)?;
        }
    }
    Ok(Conversation {
        solution: interaction.solution.running.end()?,
        interactor: interaction.interactor.running.end()?,
        transcript: interaction.transcript,
        was_left_waiting: interaction.was_left_waiting,
        deadlock: interaction.deadlock,
    })
}

struct Interaction<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    transcript: Transcript,
    has_opened: bool,
    /// Whether anything was passed on since the last inspection.
    has_moved: bool,
    deadlocked_for: Duration,
    asleep_after_the_end_for: Duration,
    was_left_waiting: bool,
    deadlock: Option<Deadlock>,
}

impl Interaction<'_> {
    fn wait(&self, ticker: &mut Ticker) -> Result<Option<Duration>> {
        let (solution, interactor) = (&self.solution, &self.interactor);
        let queries = solution.output.event().filter(|_| self.has_opened);
        let events = solution.running.events().chain(interactor.running.events());
        let is_holding_back = !self.has_opened || solution.output.holds_back_the_end();
        let period = if is_holding_back {
            SHORT_PERIOD
        } else {
            Ticker::PERIOD
        };
        ticker.wait(
            events.chain(queries).chain(interactor.output.event()),
            period,
        )
    }

    fn pass_on(&mut self) -> Result {
        // What the interactor says when the solution is gone is no part of the conversation.
        let transcript = (!self.was_left_waiting).then_some(&mut self.transcript);
        self.has_moved |= self.interactor.advance(Speaker::Interactor, transcript)?;
        if self.interactor.output.is_drained() {
            self.interactor.output.close();
        }
        if self.has_opened {
            self.has_moved |= self
                .solution
                .advance(Speaker::Solution, Some(&mut self.transcript))?;
        }
        // Only an accepted solution has to end well, and this spares the wait for any other.
        let has_not_accepted = self
            .interactor
            .running
            .status()
            .is_some_and(|it| it.code() != Some(ACCEPT));
        if has_not_accepted && !self.was_left_waiting {
            self.solution.running.stop(None)?;
        }
        self.solution.running.update()?;
        self.interactor.running.update()
    }

    fn inspect(&mut self, elapsed: Duration) -> Result {
        let solution = self.solution.running.inspect()?;
        let interactor = self.interactor.running.inspect()?;
        // Whatever either wrote before it was seen waiting counts as movement.
        self.pass_on()?;
        let has_moved = mem::take(&mut self.has_moved);

        for (side, own, other) in [
            (&mut self.solution, solution, interactor),
            (&mut self.interactor, interactor, solution),
        ] {
            if is_idling(own, other, has_moved) {
                side.running.add_sleep(elapsed);
            }
        }
        self.has_opened |= interactor != Some(Activity::Working);
        if has_moved {
            (self.deadlocked_for, self.asleep_after_the_end_for) = Default::default();
            return Ok(());
        }
        if self.solution.output.holds_back_the_end() {
            self.announce_the_end(interactor, elapsed);
            return Ok(());
        }
        self.watch_for_deadlock(
            [solution, interactor] == [Some(Activity::AtPipe); 2],
            elapsed,
        )
    }

    /// Closes the interactor's input once it waits, if need be on the evidence of a long sleep.
    fn announce_the_end(&mut self, interactor: Option<Activity>, elapsed: Duration) {
        self.asleep_after_the_end_for = match interactor {
            None | Some(Activity::Working) => Duration::ZERO,
            Some(Activity::AtPipe) => IDLE_TIMEOUT,
            Some(_) => self.asleep_after_the_end_for + elapsed,
        };
        if self.asleep_after_the_end_for >= IDLE_TIMEOUT {
            self.solution.output.close();
            self.was_left_waiting = true;
        }
    }

    fn watch_for_deadlock(&mut self, are_both_at_pipes: bool, elapsed: Duration) -> Result {
        self.deadlocked_for = if are_both_at_pipes {
            self.deadlocked_for + elapsed
        } else {
            Duration::ZERO
        };
        if self.deadlocked_for < IDLE_TIMEOUT {
            return Ok(());
        }
        self.deadlock = Some(match self.solution.output.is_stuck() {
            true => Deadlock::BothWrite,
            false => Deadlock::BothRead,
        });
        self.solution.running.stop(None)
    }
}

/// Whether a side's wall time runs: waiting for the other is not held against it. `None` has ended.
fn is_idling(own: Option<Activity>, other: Option<Activity>, has_moved: bool) -> bool {
    use Activity::{AtPipe, PartlyAtPipe, Sleeping, Working};
    match (own, other) {
        (None | Some(Working), _) | (_, Some(Working)) => false,
        // The other is charged, or the deadlock is plain.
        (Some(AtPipe | PartlyAtPipe), Some(Sleeping)) | (Some(AtPipe), Some(AtPipe)) => false,
        // Perhaps a deadlock. The solution's time is the shorter, and its end will show.
        (Some(AtPipe | PartlyAtPipe), Some(_)) => !has_moved,
        (Some(Sleeping), _) | (_, None) => true,
    }
}

/// A running program, and the way of its output to the other.
struct Side<'a> {
    running: Running<'a>,
    output: Relay,
    output_limit: u64,
}

impl<'a> Side<'a> {
    fn start(
        participant: Participant<'a>,
        stdin: OwnedFd,
        stdout: OwnedFd,
        output: Relay,
    ) -> Result<Side<'a>> {
        Ok(Side {
            running: participant.launcher.start(
                &participant.command_line,
                participant.limits,
                stdin,
                stdout,
            )?,
            output,
            output_limit: participant.limits.output,
        })
    }

    /// Gives whether anything moved.
    fn advance(&mut self, speaker: Speaker, transcript: Option<&mut Transcript>) -> Result<bool> {
        let has_moved = self.output.advance(self.running.has_ended(), |bytes| {
            if let Some(transcript) = transcript {
                transcript.record(speaker, bytes);
            }
        });
        if self.output.total > self.output_limit {
            self.running.stop(Some(Limit::Output(self.output_limit)))?;
        }
        has_moved.map_err(run_error)
    }

    fn is_over(&self) -> bool {
        self.running.has_ended() && self.output.is_drained()
    }
}
