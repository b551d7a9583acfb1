//! Tells the user where the bytes of a file that is too long went, and what is smaller.

use crate::bundle::costs::Cause;
use crate::bundle::submission::Submission;
use crate::commands::report::{self, layout::COLUMNS};

const MAX_CAUSES: usize = 8;
/// Fewer bytes are not worth a line.
const MIN_BYTES: usize = 400;

/// The lines of advice. A file with no embedded code gets none.
pub fn on_size(file: &Submission) -> Vec<String> {
    let costs = file.costs.iter().filter(|(_, bytes)| *bytes >= MIN_BYTES);
    let (mut rows, mut remedies) = (Vec::new(), Vec::new());
    for (cause, bytes) in costs.take(MAX_CAUSES) {
        let (name, remedy) = match cause {
            Cause::Function(name) => (format!("the function `{name}`"), None),
            Cause::Static(name) => (format!("the static `{name}`"), Some("fill it at run time")),
            Cause::Constants(name) => (format!("the constants in `{name}`"), None),
            Cause::Crate(name) => (format!("the crate `{name}`"), None),
            Cause::Feature(feature) => (feature.name.to_owned(), Some(feature.instead)),
        };
        rows.push(format!("{bytes:8}  {}", report::cut(&name, COLUMNS - 10)));
        remedies.extend(
            remedy.map(|remedy| format!("advice: {name} costs at least {bytes} bytes: {remedy}")),
        );
    }
    if !rows.is_empty() {
        rows.insert(
            0,
            "Where its bytes go, each with the parts of std that it uses:".to_owned(),
        );
    }
    [rows, remedies].concat()
}
