//! Writes compressed bytes, with the assembler macros that undo [`compress`].

use super::super::link::Base;
use super::base85::{digit, for_each_digit, BASE, VALUE};
use super::compress::{compress, CONTEXTS, COUNTS, FIRST_COUNT};
use super::{join, Fragment};

/// A shorter repeat compresses to less than its statement.
pub const MIN_REPEAT: usize = 64;
/// Each kilobyte costs an assembler up to 0.45 s and 20 MB, and ZeroJudge gives a compiler 10 s and 1,600 MB.
pub const MAX_BYTES: usize = 20 << 10;

/// Returns `None` if there are too many bytes.
pub fn write(fragments: &[Fragment]) -> Option<String> {
    let mut counts = [0_usize; 256];
    for fragment in fragments {
        if let Fragment::Bytes(bytes) = fragment {
            bytes
                .iter()
                .for_each(|&byte| counts[usize::from(byte)] += 1);
        }
    }
    let escape = (0..=u8::MAX).min_by_key(|&byte| counts[usize::from(byte)])?;
    let (stream, steps) = to_stream(fragments, escape);
    if stream.len() > MAX_BYTES {
        return None;
    }
    let text: String = compress(&stream).into_iter().map(digit).collect();
    let statements = join(&steps, "E", "", usize::to_string);
    Some(format!("{}{statements}.noaltmacro", decoder(&text, escape)))
}

/// The bytes to compress, and the fragments with a count of the decoder's steps in place of bytes. A step
/// makes one byte, or, for `escape` and two bytes of an address in the code, the distance to that.
fn to_stream<'a>(fragments: &[Fragment<'a>], escape: u8) -> (Vec<u8>, Vec<Fragment<'a, usize>>) {
    let (mut stream, mut steps) = (Vec::new(), Vec::new());
    let mut add_step = |bytes: &[u8], steps: &mut Vec<Fragment<usize>>| {
        stream.extend(bytes);
        match steps.last_mut() {
            Some(Fragment::Bytes(count)) => *count += 1,
            _ => steps.push(Fragment::Bytes(1)),
        }
    };
    for fragment in fragments {
        match fragment {
            Fragment::Bytes(bytes) => {
                for &byte in *bytes {
                    if byte == escape {
                        steps.push(Fragment::Statement(format!(".byte {byte}")));
                    } else {
                        add_step(&[byte], &mut steps);
                    }
                }
            }
            Fragment::Distance(to) => match u16::try_from(to.offset).map(u16::to_be_bytes) {
                Ok([high, low]) if to.base == Base::Text => {
                    add_step(&[escape, high, low], &mut steps)
                }
                _ => steps.push(Fragment::Distance(*to)),
            },
            Fragment::Statement(text) => steps.push(Fragment::Statement(text.clone())),
        }
    }
    (stream, steps)
}

/// Defines the macros. `E n` takes the next `n` steps, `G` decodes a byte, `D` a bit, and `F` reads digits. Each
/// statement of the last three has its twin in [`compress`].
///
/// | Symbol | Holds |
/// |---|---|
/// | `.Li0`... | the digits of `text`; `\@` counts the calls of macros |
/// | `.i`, `.x` | the next digit's index; the coder's state |
/// | `.h`, `.s` | the history; the sum of weights, then the chance of a one, then its error |
/// | `.LA0`... to `.LD0`... | each context's weights |
/// | `.k` | [`COUNTS`], in fewer characters |
///
/// Under `.altmacro`, `%` turns an argument into its value, which is how an index gets into a name, and `&`
/// is dropped. The contexts are written out, because the assembler is slower with a loop.
fn decoder(text: &str, escape: u8) -> String {
    let [mut starts, mut updates] = [String::new(), String::new()];
    let [mut weights, mut arguments] = [Vec::new(), Vec::new()];
    for (name, (ignored, rate)) in ('A'..).zip(CONTEXTS) {
        let weight = format!(r".L{name}\{name}");
        starts += &format!(".ifndef {weight};{weight}=-{FIRST_COUNT};.endif;");
        updates += &format!(";{weight}={weight}+.s*{rate}/({weight}|-.k)*.k-1");
        weights.push(weight);
        arguments.push(format!("%.h|{ignored}"));
    }
    let (digits, sum, arguments) = (for_each_digit(text), weights.join("+"), arguments.join(","));
    format!(
        r".macro S V
.Li\@={VALUE}
.endm
{digits}.altmacro;.macro F I
.x=.x*{BASE}+.Li\I;.i=.i+1;.if .x<1<<24;F %.i;.endif
.endm
.macro D A,B,C,D
{starts}.s=({sum})/1048576;.s=.s*(.s*.s/81920+1024);.s=2048+2047*.s/(8388608+.s*((.s<0)|1));.if .x<1<<24;F %.i;.endif
.if .x%4096<.s;.x=.x/4096*.s+.x%4096;.s=.s-4096;.else;.x=.x-.x/4096*.s-.s;.endif
.h=.h+.h%256-(.s<0){updates}
.endm
.macro G
.h=.h%8388608*256+1
.rept 8
D {arguments}
.endr
.h=.h-256
.endm
.macro E N
.rept \N
G;.if .h%256-{escape};.byte .h%256;.else;G;G;.long .Lt+.h%65536-.;.endif
.endr
.endm
.i=0;.h=0;.x=0;.k={COUNTS};"
    )
}
