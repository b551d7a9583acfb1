//! Lets a solution and an interactor talk, through the tool.
//!
//! Standing between them, the tool can record what is said, and can keep the verdict from depending
//! on which is faster. The interactor gets no input until it first waits for some. It learns that
//! the solution has finished only when it waits again, so an earlier rejection is for what the
//! solution said.

use std::io::{PipeReader, PipeWriter};
use std::mem;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::relay::Relay;
use super::transcript::{Speaker, Transcript};
use crate::base::Result;
use crate::process::{
    run_error, Activity, Invocation, Launcher, Limit, Limits, ProcessExit, Running, Ticker,
};

/// If nothing is sent and neither program works for this long, nothing is going to happen.
const IDLE_TIMEOUT: Duration = Duration::from_millis(100);
/// The time between inspections while input is held back until the interactor waits.
const SHORT_PERIOD: Duration = Duration::from_millis(1);

pub struct Participant<'a> {
    pub launcher: &'a mut Launcher,
    pub invocation: Invocation,
    pub limits: Limits,
}

pub struct Conversation {
    pub solution: ProcessExit,
    pub interactor: ProcessExit,
    pub transcript: Transcript,
    /// Whether the interactor was waiting for more when the solution's output had ended.
    pub was_left_waiting: bool,
    /// The kind of deadlock, if the solution was stopped because each program waited for the other.
    pub deadlock: Option<Deadlock>,
}

#[derive(Clone, Copy)]
pub enum Deadlock {
    BothRead,
    /// The pipes are full.
    BothWrite,
}

/// The interactor accepts by exiting with `accepting_status`. `transcript` starts empty.
pub fn run(
    solution: Participant,
    interactor: Participant,
    accepting_status: i32,
    transcript: Transcript,
    is_cancelled: &AtomicBool,
) -> Result<Conversation> {
    let (queries, solution_stdout, interactor_stdin) = Relay::new().map_err(run_error)?;
    let (replies, interactor_stdout, solution_stdin) = Relay::new().map_err(run_error)?;
    let mut state = ConversationState {
        max_silence: interactor.limits.wall,
        silence: Duration::ZERO,
        interactor: Side::start(interactor, interactor_stdin, interactor_stdout, replies)?,
        solution: Side::start(solution, solution_stdin, solution_stdout, queries)?,
        accepting_status,
        transcript,
        has_interactor_waited: false,
        has_moved: false,
        deadlocked_for: Duration::ZERO,
        asleep_since_eof: Duration::ZERO,
        was_left_waiting: false,
        deadlock: None,
    };
    let mut ticker = Ticker::new(is_cancelled);
    while !(state.solution.is_over() && state.interactor.is_over()) {
        let tick = state.wait(&mut ticker)?;
        state.forward()?;
        if let Some(elapsed) = tick {
            state.inspect(elapsed)?;
        }
    }
    Ok(Conversation {
        solution: state.solution.running.end()?,
        interactor: state.interactor.running.end()?,
        transcript: state.transcript,
        was_left_waiting: state.was_left_waiting,
        deadlock: state.deadlock,
    })
}

struct ConversationState<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    accepting_status: i32,
    transcript: Transcript,
    has_interactor_waited: bool,
    /// Whether anything was passed on since the last inspection.
    has_moved: bool,
    /// For how long each program may have been waiting for the other. Whichever speaks or ends first was
    /// the one that slept. If neither does within the interactor's limit, the solution is blamed.
    silence: Duration,
    max_silence: Duration,
    deadlocked_for: Duration,
    asleep_since_eof: Duration,
    was_left_waiting: bool,
    deadlock: Option<Deadlock>,
}

impl ConversationState<'_> {
    fn wait(&self, ticker: &mut Ticker) -> Result<Option<Duration>> {
        let (solution, interactor) = (&self.solution, &self.interactor);
        let queries = solution
            .output
            .event()
            .filter(|_| self.has_interactor_waited);
        let events = solution.running.events().chain(interactor.running.events());
        let is_holding_back = !self.has_interactor_waited || solution.output.holds_back_eof();
        let period = if is_holding_back {
            SHORT_PERIOD
        } else {
            Ticker::PERIOD
        };
        let replies = interactor.output.event();
        ticker.wait(events.chain(queries).chain(replies), period)
    }

    fn forward(&mut self) -> Result {
        // What the interactor says when the solution is gone is no part of the conversation.
        let transcript = (!self.was_left_waiting).then_some(&mut self.transcript);
        if self.interactor.advance(Speaker::Interactor, transcript)? {
            self.has_moved = true;
            self.interactor
                .running
                .add_sleep(mem::take(&mut self.silence));
        }
        if self.interactor.output.is_drained() {
            self.interactor.output.close();
        }
        if self.has_interactor_waited {
            let transcript = Some(&mut self.transcript);
            if self.solution.advance(Speaker::Solution, transcript)? {
                self.has_moved = true;
                self.solution
                    .running
                    .add_sleep(mem::take(&mut self.silence));
            }
        }
        // A rejected solution's exit does not matter, so it is stopped rather than waited for.
        let status = self.interactor.running.status();
        if status.is_some_and(|it| it.code() != Some(self.accepting_status))
            && !self.was_left_waiting
        {
            self.solution.running.stop(None)?;
        }
        self.solution.running.update()?;
        self.interactor.running.update()
    }

    fn inspect(&mut self, elapsed: Duration) -> Result {
        let solution = self.solution.running.inspect()?;
        let interactor = self.interactor.running.inspect()?;
        // Whatever either wrote before it was seen waiting counts as movement.
        self.forward()?;
        let has_moved = mem::take(&mut self.has_moved);

        for (side, own, other) in [
            (&mut self.solution, solution, interactor),
            (&mut self.interactor, interactor, solution),
        ] {
            if is_idling(own, other) {
                side.running.add_sleep(elapsed);
            }
        }
        self.has_interactor_waited |= interactor != Some(Activity::Working);
        if has_moved {
            (self.deadlocked_for, self.asleep_since_eof) = Default::default();
            return Ok(());
        }
        if self.solution.output.holds_back_eof() {
            self.pass_on_eof(interactor, elapsed);
            return Ok(());
        }
        let are_both_at_pipes = [solution, interactor] == [Some(Activity::AtPipe); 2];
        if !are_both_at_pipes && may_wait_at_pipe(solution) && may_wait_at_pipe(interactor) {
            self.silence += elapsed;
        }
        if self.silence > self.max_silence {
            self.solution
                .running
                .add_sleep(mem::take(&mut self.silence));
        }
        self.watch_for_deadlock(are_both_at_pipes, elapsed)
    }

    /// Closes the interactor's input once it is seen to wait on a pipe, or has slept for long.
    fn pass_on_eof(&mut self, interactor: Option<Activity>, elapsed: Duration) {
        self.asleep_since_eof = match interactor {
            None | Some(Activity::Working) => Duration::ZERO,
            Some(Activity::AtPipe) => IDLE_TIMEOUT,
            Some(_) => self.asleep_since_eof + elapsed,
        };
        if self.asleep_since_eof >= IDLE_TIMEOUT {
            self.solution.output.close();
            self.was_left_waiting = true;
        }
    }

    fn watch_for_deadlock(&mut self, are_both_at_pipes: bool, elapsed: Duration) -> Result {
        self.deadlocked_for = match are_both_at_pipes {
            true => self.deadlocked_for + elapsed,
            false => Duration::ZERO,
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

/// Whether a program's wall time runs, which it does not while it waits for the other. A program
/// that has ended has no activity.
fn is_idling(own: Option<Activity>, other: Option<Activity>) -> bool {
    match (own, other) {
        (None | Some(Activity::Working), _) | (_, Some(Activity::Working)) => false,
        _ => other.is_none() || !may_wait_at_pipe(own),
    }
}

fn may_wait_at_pipe(activity: Option<Activity>) -> bool {
    matches!(activity, Some(Activity::AtPipe | Activity::PartlyAtPipe))
}

/// A running program, and the relay that takes its output to the other.
struct Side<'a> {
    running: Running<'a>,
    output: Relay,
    output_limit: u64,
}

impl<'a> Side<'a> {
    fn start(
        who: Participant<'a>,
        stdin: PipeReader,
        stdout: PipeWriter,
        output: Relay,
    ) -> Result<Self> {
        let (stdin, stdout) = (stdin.into(), stdout.into());
        Ok(Side {
            running: who
                .launcher
                .start(&who.invocation, who.limits, stdin, stdout)?,
            output,
            output_limit: who.limits.output,
        })
    }

    /// Relays some of the program's output, and returns whether anything moved.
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
