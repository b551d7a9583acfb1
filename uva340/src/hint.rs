//! The answer to one guess.

use common_io::{Writable, Writer};

pub struct Hint {
    strong: usize,
    weak: usize,
}

impl Hint {
    /// The hint for two codes that were each filled up to whole blocks with `padding` zeros. Those
    /// count among both the `agreeing` places and the `shared` digits.
    #[inline]
    pub fn of_padded(agreeing: usize, shared: usize, padding: usize) -> Hint {
        Hint {
            strong: agreeing - padding,
            weak: shared - agreeing,
        }
    }
}

impl Writable for Hint {
    #[inline]
    fn write_to(&self, output: &mut Writer) {
        if self.strong < 10 && self.weak < 10 {
            // Patching two digits into one word saves four trips to the buffer.
            let digits = (self.strong as u64) << 40 | (self.weak as u64) << 56;
            output.write((u64::from_le_bytes(*b"    (0,0") | digits).to_le_bytes());
            output.write(b")\n");
        } else {
            write_wide(output, self.strong, self.weak);
        }
    }
}

#[inline(never)]
fn write_wide(output: &mut Writer, strong: usize, weak: usize) {
    output.write(("    (", strong, ',', weak, ")\n"));
}
