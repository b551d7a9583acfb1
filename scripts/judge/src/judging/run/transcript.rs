//! The end of a conversation, kept in fixed memory.

use std::collections::VecDeque;

/// This many bytes of a line are kept, which is more than fit on a screen.
const LINE_KEPT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    max_lines: usize,
    pub lines: VecDeque<Line>,
    /// Whether earlier lines were dropped.
    pub is_cut: bool,
}

pub struct Line {
    pub speaker: Speaker,
    /// The start of the line. It has its line break only if it is finished and kept whole.
    pub text: Vec<u8>,
    is_finished: bool,
}

impl Transcript {
    pub(super) fn new(max_lines: usize) -> Transcript {
        Transcript {
            max_lines,
            lines: VecDeque::new(),
            is_cut: false,
        }
    }

    pub(super) fn record(&mut self, speaker: Speaker, sent: &[u8]) {
        // One line more than is kept is taken, because the first may continue an earlier line.
        let pieces = sent.split_inclusive(|&byte| byte == b'\n').rev();
        let last_pieces: Vec<_> = pieces.take(self.max_lines + 1).collect();
        for piece in last_pieces.into_iter().rev() {
            let is_open = |line: &Line| line.speaker == speaker && !line.is_finished;
            let continues = self.lines.back().is_some_and(is_open);
            let unfinished = continues.then(|| self.lines.pop_back()).flatten();
            let mut text = unfinished.map_or_else(Vec::new, |line| line.text);
            text.extend(piece.iter().take(LINE_KEPT - text.len()));
            let is_finished = piece.ends_with(b"\n");
            self.lines.push_back(Line {
                speaker,
                text,
                is_finished,
            });
            if self.lines.len() > self.max_lines {
                self.lines.pop_front();
                self.is_cut = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    #[test]
    fn the_last_lines_are_kept_however_the_words_were_split() {
        let long = "x".repeat(300);
        for seed in 0..500 {
            let mut random = TestRng::new(seed);
            let sent = random.pieces(&["a", "b ", "\n", "\n", &long], 70).concat();
            let mut transcript = Transcript::new(10);
            for chunk in sent.as_bytes().chunks(1 + random.below(4000)) {
                transcript.record(Speaker::Solution, chunk);
            }
            let lines: Vec<_> = sent.split_inclusive('\n').collect();
            let last = lines[lines.len().saturating_sub(10)..].iter();
            let last = last.map(|line| &line.as_bytes()[..line.len().min(LINE_KEPT)]);
            let kept = transcript.lines.iter().map(|line| &line.text);
            assert!(kept.eq(last), "{seed}");
            assert_eq!(transcript.is_cut, lines.len() > 10);
        }
    }
}
