//! The answer to one guess.

use common_io::Writer;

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

    /// Writes a hint whose numbers are mostly below ten. Patching them into the line saves four
    /// writes.
    #[inline]
    pub fn write_small(self, output: &mut Writer) {
        if self.strong > 9 || self.weak > 9 {
            return self.write_any(output);
        }
        let mut line = *b"    (0,0)\n";
        line[5] += self.strong as u8;
        line[7] += self.weak as u8;
        output.write(line);
    }

    #[inline(never)]
    pub fn write_any(self, output: &mut Writer) {
        output.write(("    (", self.strong, ',', self.weak, ")\n"));
    }
}
