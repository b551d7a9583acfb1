//! What a judge would turn away before it runs any case.

use std::fs;
use std::path::Path;

use crate::base::elf::Elf;
use crate::base::error::{At, Result};
use crate::project::judges::{submitted_size, Judge};

pub struct Objection {
    pub reason: String,
    /// Whether the judge is known to refuse the file. If not, this is a warning.
    pub is_firm: bool,
}

/// `program` is `text`, compiled.
pub fn objections(judge: &Judge, text: &str, program: &Path) -> Result<Vec<Objection>> {
    let mut objections = Vec::new();
    let size = submitted_size(text);
    if let Some(limit) = judge.size_limit.filter(|limit| size > limit.bytes) {
        objections.push(Objection {
            reason: format!("it has {size} bytes, {} over the limit", size - limit.bytes),
            is_firm: limit.is_firm,
        });
    }
    if !judge.refused_symbols.is_empty() {
        let file = fs::read(program).at(program)?;
        for symbol in Elf::parse(&file).at(program)?.symbols {
            let name = symbol.name.to_ascii_lowercase();
            if judge
                .refused_symbols
                .iter()
                .any(|refused| name.contains(refused))
            {
                objections.push(Objection {
                    reason: format!("it uses the symbol `{}`", symbol.name),
                    is_firm: true,
                });
            }
        }
    }
    Ok(objections)
}
