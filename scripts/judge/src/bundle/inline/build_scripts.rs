//! What the build scripts of a problem's crates tell Cargo.

use std::collections::HashMap;

use crate::base::{Json, Result};
use crate::project::cargo::{self, Profile};
use crate::project::Problem;

#[derive(Clone, Default)]
pub struct ScriptOutput {
    /// The `cfg` options that the script sets, such as `has_i128` or `arch="x86"`.
    pub options: Vec<String>,
    pub variables: HashMap<String, String>,
    /// The folder that holds the files which the script generates.
    pub out_folder: Option<String>,
    pub native_libraries: Vec<String>,
}

/// Has Cargo run the scripts, unless they are up to date. Returns their outputs by package ID.
pub fn run(problem: &Problem) -> Result<HashMap<String, ScriptOutput>> {
    let built = cargo::build_solution(problem, Profile::Release)?;
    Ok(built.messages.iter().filter_map(read).collect())
}

fn read(message: &Json) -> Option<(String, ScriptOutput)> {
    let list = |key| message[key].strings().map(str::to_owned).collect();
    let variables = message["env"].items().iter().filter_map(|pair| {
        let mut texts = pair.strings().map(str::to_owned);
        texts.next().zip(texts.next())
    });
    let output = ScriptOutput {
        options: list("cfgs"),
        variables: variables.collect(),
        out_folder: Some(message["out_dir"].as_str()?.to_owned()),
        native_libraries: list("linked_libs"),
    };
    Some((message["package_id"].as_str()?.to_owned(), output))
}
