//! What a workspace gives each new problem. `[workspace.metadata.judge.NAME]` is for the problems of one
//! judge, and comes before `[workspace.metadata.judge]`.

use std::path::PathBuf;

use super::names;
use crate::base::{Json, Result};
use crate::project::manifest::Manifest;
use crate::project::settings::Settings;
use crate::project::{Judge, Workspace, COMMON_IO, JUDGES};

const TABLE: &str = "workspace.metadata.judge";
const KEYS: [&str; 2] = ["template", "dependencies"];

pub struct Defaults {
    pub template: Option<PathBuf>,
    pub dependencies: Vec<String>,
    pub site_crates: Vec<String>,
}

impl Defaults {
    /// If several of `judges` have a key, the first one's counts.
    pub fn of(workspace: &Workspace, judges: &[&Judge]) -> Result<Defaults> {
        let settings = settings(workspace, judges)?;
        let manifest = Manifest::read(&workspace.manifest)?;
        let is_listed = |name: &str| {
            name.chars().all(names::is_plain) && manifest.has("workspace.dependencies", name)
        };
        let names = |key: &str| -> Result<Option<Vec<String>>> {
            let what = "names from [workspace.dependencies], such as [\"common-io\"]";
            let names = settings.strings(key, what)?;
            // There are other places in which to look for common-io.
            match names
                .iter()
                .flatten()
                .find(|&&name| !is_listed(name) && name != COMMON_IO)
            {
                Some(name) => {
                    let cause =
                        format!("`{key}` names {name:?}, which is not in [workspace.dependencies]");
                    Err(settings.error(key, cause))
                }
                None => Ok(names.map(|names| names.into_iter().map(str::to_owned).collect())),
            }
        };
        Ok(Defaults {
            template: settings.path("template")?,
            dependencies: names("dependencies")?.unwrap_or(vec![COMMON_IO.to_owned()]),
            site_crates: names("site-crates")?
                .filter(|_| judges.iter().all(|judge| judge.provides_crates))
                .unwrap_or_default(),
        })
    }

    pub fn has_common_io(&self) -> bool {
        self.dependencies.iter().any(|name| name == COMMON_IO)
    }
}

fn settings(workspace: &Workspace, judges: &[&Judge]) -> Result<Settings> {
    let table = |json: &Json, header: &str| Settings::of_table(json, &workspace.manifest, header);
    let known: Vec<&str> = KEYS
        .into_iter()
        .chain(JUDGES.iter().map(|judge| judge.name))
        .collect();
    let mut settings = table(&workspace.judge_table, TABLE)?.require_known(&known)?;
    for Judge { name, .. } in judges.iter().rev() {
        let own = table(&workspace.judge_table[name], &format!("{TABLE}.{name}"))?;
        settings = own
            .require_known(&[&KEYS[..], &["site-crates"]].concat())?
            .or(settings);
    }
    Ok(settings)
}
