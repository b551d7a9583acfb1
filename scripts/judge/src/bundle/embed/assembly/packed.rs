//! Writes compressed bytes, with the assembler macros that undo [`compress`].

use super::compress::{compress, CONTEXTS};
use super::{digit, join, Fragment, ALPHABET};

/// A shorter repeat compresses to less than its statement.
pub const MIN_REPEAT: usize = 64;
/// Each kilobyte costs an assembler up to 0.45 s and 20 MB, and ZeroJudge gives a compiler 10 s and 1,600 MB.
pub const MAX_BYTES: usize = 20 << 10;

/// `E n` makes the next `n` bytes. Each statement has its twin in [`compress`].
///
/// | Symbol | Holds |
/// |---|---|
/// | `.L_c`, `.Li0`... | the value of the character `c`; the text's digits, from 1 on |
/// | `.i`, `.x` | the next digit's index; the coder's state |
/// | `.h`, `.s` | the history; the sum of weights, then the chance of a one, then its error |
/// | `.La0`... to `.Ld0`... | each context's weights |
///
/// The text starts with a letter that is not used, because clang would read a digit as a number. Under
/// `.altmacro`, `%` turns an argument into its value, which is how an index gets into a name,
/// and `&` is dropped. A comparison that holds is -1.
const DECODER: &str = r".i=0
.irpc c,ALPHABET
.L_\c=.i
.i=.i+1
.endr
.altmacro
.macro S I,V
.Li\I=\V
.i=.i+1
.endm
.i=0
.irpc c,ATEXT
S %.i,.L_\c
.endr
.macro F I
.x=.x*64+.Li\I
.i=.i+1
.if .x<1<<24
F %.i
.endif
.endm
.macro D A,B,C,D
.irp W,a\A,b\B,c\C,d\D
.ifndef .L\W
.L\W=0
.endif
.endr
.s=.La\A+.Lb\B+.Lc\C+.Ld\D
.s=.s*(.s*.s/81920+1024)
.s=2048+2047*.s/(8388608+.s*((.s<0)|1))
.if .x<1<<24
F %.i
.endif
.if .x%4096<.s
.x=.x/4096*.s+.x%4096
.s=.s-4096
.else
.x=.x-.x/4096*.s-.s
.endif
.h=.h+.h%256-(.s<0)
.La\A=.La\A-.s*3/20
.Lb\B=.Lb\B-.s*3/4
.Lc\C=.Lc\C-.s*17/20
.Ld\D=.Ld\D-.s
.endm
.macro E N
.rept \N
.rept 8
D CONTEXTS
.endr
.byte .h%256
.h=(.h-256)%8388608*256+1
.endr
.endm
.i=1
.h=1
.x=0
";

/// Returns `None` if there are too many bytes.
pub fn write(fragments: &[Fragment]) -> Option<String> {
    let runs = fragments.iter().filter_map(|fragment| match fragment {
        Fragment::Bytes(bytes) => Some(*bytes),
        _ => None,
    });
    let bytes = runs.collect::<Vec<_>>().concat();
    if bytes.len() > MAX_BYTES {
        return None;
    }
    let text: String = compress(&bytes).into_iter().map(digit).collect();
    let contexts = CONTEXTS.map(|(ignored, _)| format!("%.h|{ignored}"));
    // The text goes in last, because it could hold any word.
    let decoder = DECODER
        .replace("CONTEXTS", &contexts.join(","))
        .replace("ALPHABET", ALPHABET)
        .replacen("TEXT", &text, 1);
    let statements = join(fragments, "E", |bytes| bytes.len().to_string());
    Some(format!("{decoder}{statements}.noaltmacro"))
}
