//! What `[workspace.metadata.judge]` gives each new problem.

use std::path::PathBuf;

use super::names;
use crate::base::{bail, error, At, Json, Result};
use crate::create::manifest::Manifest;
use crate::project::{table, Workspace, COMMON_IO};

pub struct Defaults<'a> {
    pub template: Option<PathBuf>,
    pub dependencies: Vec<&'a str>,
}

impl Defaults<'_> {
    pub fn of(workspace: &Workspace) -> Result<Defaults<'_>> {
        let in_table = |cause| error!("[workspace.metadata.judge]: {cause}");
        read(workspace).map_err(in_table).at(&workspace.manifest())
    }
}

fn read(workspace: &Workspace) -> Result<Defaults<'_>> {
    let table = &workspace.judge_table;
    if *table != Json::Null {
        table::require_known_keys(table, &["template", "dependencies"])?;
    }
    let what = "names from [workspace.dependencies], such as [\"common-io\"]";
    let dependencies = table::strings(table, "dependencies", what)?.unwrap_or(vec![COMMON_IO]);
    let manifest = Manifest::read(&workspace.manifest())?;
    for name in &dependencies {
        let is_listed =
            name.chars().all(names::is_plain) && manifest.has("workspace.dependencies", name);
        // There are other places in which to look for common-io.
        if !is_listed && *name != COMMON_IO {
            bail!("`dependencies` names {name:?}, which is not in [workspace.dependencies]");
        }
    }
    let template = table::string(table, "template")?.map(|path| workspace.root.join(path));
    Ok(Defaults {
        template,
        dependencies,
    })
}
