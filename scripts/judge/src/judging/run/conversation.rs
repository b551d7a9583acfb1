//! Lets a solution and an interactor talk, through the tool.
//!
//! Standing between them, the tool can record what is said, and can keep the verdict from depending
//! on which is faster. The interactor gets no input until it first waits for some. It learns that
//! the solution has finished only when it waits again, so an earlier rejection is for what the
//! solution said.

use std::io::{PipeReader, PipeWriter};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use super::relay::{lock, Progress, Relay};
use super::transcript::{Speaker, Transcript};
use crate::base::Result;
use crate::process::{Activity, Ending, Invocation, Limits, ProcessExit, Running, Ticker};

/// If both programs wait at their pipes for this long, nothing is going to happen. This is far longer
/// than a busy machine keeps a relay's thread from running.
const DEADLOCK_TIMEOUT: Duration = Duration::from_millis(500);
/// An interactor that sleeps for this long after the solution's last word is taken to wait for more.
const IDLE_TIMEOUT: Duration = Duration::from_millis(100);
/// The time between inspections while input is held back until the interactor waits.
const SHORT_PERIOD: Duration = Duration::from_millis(1);

pub struct Participant {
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
    /// Both programs read.
    EmptyPipes,
    /// Both read, and the solution has never sent a byte.
    NothingSent,
    /// Both write.
    FullPipes,
}

/// The interactor accepts by exiting with `accepting_status`. `transcript` starts empty.
pub fn run(
    solution: Participant,
    interactor: Participant,
    accepting_status: i32,
    transcript: Transcript,
    is_cancelled: &AtomicBool,
) -> Result<Conversation> {
    let (queries, solution_stdout, interactor_stdin) =
        Relay::new(Speaker::Solution, &solution.invocation)?;
    let (replies, interactor_stdout, solution_stdin) =
        Relay::new(Speaker::Interactor, &interactor.invocation)?;
    let mut state = ConversationState {
        max_silence: interactor.limits.wall,
        silence: Duration::ZERO,
        interactor: Side::start(interactor, interactor_stdin, interactor_stdout, replies)?,
        solution: Side::start(solution, solution_stdin, solution_stdout, queries)?,
        transcript: Arc::new(Mutex::new(transcript)),
        was_left_waiting: false,
        deadlocked_for: Duration::ZERO,
        asleep_since_eof: Duration::ZERO,
        deadlock: None,
    };
    state.interactor.output.start(&state.transcript)?;
    let mut ticker = Ticker::new(is_cancelled);
    while !(state.solution.is_over() && state.interactor.is_over()) {
        state.wait()?;
        // A rejected solution's exit does not matter, so it is stopped rather than waited for.
        let has_rejected = state
            .interactor
            .running
            .ending()
            .is_some_and(|ending| ending != Ending::Exited(accepting_status));
        if has_rejected && !state.was_left_waiting {
            state.solution.running.stop(None);
        }
        state.inspect(ticker.tick()?)?;
    }
    let transcript = mem::take(&mut *lock(&state.transcript));
    Ok(Conversation {
        solution: state.solution.finish()?,
        interactor: state.interactor.finish()?,
        was_left_waiting: state.was_left_waiting,
        transcript,
        deadlock: state.deadlock,
    })
}

struct ConversationState {
    solution: Side,
    interactor: Side,
    transcript: Arc<Mutex<Transcript>>,
    was_left_waiting: bool,
    /// For how long each program may have been waiting for the other. Whichever speaks or ends first was
    /// the one that slept. If neither does within the interactor's limit, the solution is blamed.
    silence: Duration,
    max_silence: Duration,
    deadlocked_for: Duration,
    asleep_since_eof: Duration,
    deadlock: Option<Deadlock>,
}

impl ConversationState {
    /// Waits until it is time for an inspection.
    fn wait(&mut self) -> Result {
        if self.solution.output.has_started() && !self.solution.output.progress().is_drained {
            self.solution.running.wait(Ticker::PERIOD)?;
        }
        // The relays may still be busy when the programs have ended, so this must not spin.
        thread::sleep(SHORT_PERIOD);
        self.solution.running.wait(Duration::ZERO)?;
        self.interactor.running.wait(Duration::ZERO).map(drop)
    }

    fn inspect(&mut self, elapsed: Duration) -> Result {
        let solution = self.solution.inspect()?;
        let interactor = self.interactor.inspect()?;
        for (side, own, other) in [
            (&mut self.solution, solution, interactor),
            (&mut self.interactor, interactor, solution),
        ] {
            if is_idling(own, other) {
                side.running.add_sleep(elapsed);
            }
        }
        if interactor != Some(Activity::Working) && !self.solution.output.has_started() {
            return self.solution.output.start(&self.transcript);
        }

        let moves = [&mut self.solution, &mut self.interactor]
            .into_iter()
            .filter_map(|side| {
                let first_move = side.output.progress().first_move.take();
                Some((first_move?, side))
            });
        if let Some((_, first_to_move)) = moves.min_by_key(|&(time, _)| time) {
            first_to_move
                .running
                .add_sleep(mem::take(&mut self.silence));
            (self.deadlocked_for, self.asleep_since_eof) = Default::default();
        } else if self.solution.output.progress().held_input.is_some() {
            self.pass_on_eof(interactor, elapsed);
        } else if [solution, interactor] == [Some(Activity::AtPipe); 2] {
            self.count_deadlock(elapsed);
        } else {
            self.deadlocked_for = Duration::ZERO;
            if [solution, interactor]
                .into_iter()
                .all(|activity| activity.is_some_and(Activity::may_wait_at_pipe))
            {
                self.count_silence(elapsed);
            }
        }
        Ok(())
    }

    /// Closes the interactor's input once it is seen to wait on a pipe, or has slept for long.
    fn pass_on_eof(&mut self, interactor: Option<Activity>, elapsed: Duration) {
        self.asleep_since_eof = match interactor {
            None | Some(Activity::Working) => Duration::ZERO,
            Some(Activity::AtPipe) => IDLE_TIMEOUT,
            Some(_) => self.asleep_since_eof + elapsed,
        };
        if self.asleep_since_eof >= IDLE_TIMEOUT {
            self.was_left_waiting = true;
            self.solution.output.progress().held_input = None;
        }
    }

    fn count_deadlock(&mut self, elapsed: Duration) {
        // One long gap is not enough: a relay may have been held up along with this thread.
        self.deadlocked_for += elapsed.min(Ticker::PERIOD);
        if self.deadlocked_for >= DEADLOCK_TIMEOUT {
            self.deadlock = Some(match *self.solution.output.progress() {
                Progress { is_stuck: true, .. } => Deadlock::FullPipes,
                Progress { total: 0, .. } => Deadlock::NothingSent,
                _ => Deadlock::EmptyPipes,
            });
            self.solution.running.stop(None);
        }
    }

    fn count_silence(&mut self, elapsed: Duration) {
        self.silence += elapsed;
        if self.silence > self.max_silence {
            self.solution
                .running
                .add_sleep(mem::take(&mut self.silence));
        }
    }
}

/// Whether a program's wall time runs, which it does not while it waits for the other. A program
/// that has ended has no activity.
fn is_idling(own: Option<Activity>, other: Option<Activity>) -> bool {
    match (own, other) {
        (None | Some(Activity::Working), _) | (_, Some(Activity::Working)) => false,
        (Some(own), _) => other.is_none() || !own.may_wait_at_pipe(),
    }
}

/// A running program, and the relay that takes its output to the other.
struct Side {
    running: Running,
    output: Relay,
}

impl Side {
    fn start(
        who: Participant,
        stdin: PipeReader,
        stdout: PipeWriter,
        output: Relay,
    ) -> Result<Side> {
        let running = Running::start(&who.invocation, who.limits, stdin.into(), stdout.into())?;
        Ok(Side { running, output })
    }

    fn inspect(&mut self) -> Result<Option<Activity>> {
        self.running.limit_output(self.output.progress().total);
        self.running.inspect()
    }

    fn is_over(&self) -> bool {
        self.running.has_ended() && self.output.progress().is_drained
    }

    fn finish(mut self) -> Result<ProcessExit> {
        self.running.limit_output(self.output.progress().total);
        self.running.finish()
    }
}
