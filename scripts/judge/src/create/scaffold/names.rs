//! What a new problem may be called.

use super::libraries::TESTKIT;
use super::Plan;
use crate::base::{bail, is_device_name, Result};
use crate::create::changes;
use crate::project::{Workspace, COMMON_IO};

const MAX_LENGTH: usize = 64;

/// Rust's keywords, its own crates, and the folders of Cargo and of this tool.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self Self static struct super trait true try type typeof unsafe unsized use virtual where while yield \
    alloc core proc_macro std test build deps examples incremental target testdata";

pub fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-' || character == '_'
}

/// The name of the problem in a folder that the user has chosen: `abc300-a` for `abc300/a`.
pub fn of_folder(folder: &str) -> String {
    folder.replace('/', "-")
}

/// Refuses a folder that leads out of the workspace, or into one of the tool's own.
pub fn require_plain_folder(folder: &str) -> Result {
    if !folder
        .split('/')
        .all(|part| !part.is_empty() && part.chars().all(is_plain))
    {
        bail!(
            "{folder:?} is not a plain crate name, nor a folder such as abc300/a, whose parts have \
             letters, digits, `-` or `_`"
        );
    }
    folder.split('/').try_for_each(require_no_device)?;
    match folder.split('/').next() {
        Some(own @ ("target" | "testdata")) => {
            bail!("`{own}` means something else to Cargo or this tool; take another folder")
        }
        _ => Ok(()),
    }
}

/// Refuses all but a plain crate name.
pub fn require_plain(name: &str) -> Result {
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_plain) {
        bail!(
            "{name:?} is not a plain crate name: that is a letter from a to z, and then letters, \
             digits, `-` or `_`, as in uva10055"
        );
    }
    let length = name.len();
    if length > MAX_LENGTH {
        bail!("a problem's name may have {MAX_LENGTH} characters, and this has {length}");
    }
    if RESERVED
        .split(' ')
        .any(|reserved| reserved == name.replace('-', "_"))
    {
        bail!("`{name}` means something else to Rust, Cargo or this tool; take another name");
    }
    require_no_device(name)
}

/// A device's name is refused on any system, because git could not check the workspace out on Windows.
pub fn require_no_device(name: &str) -> Result {
    if is_device_name(name) {
        bail!("`{name}` means a device to Windows; take another name");
    }
    Ok(())
}

/// Refuses a name that is in use, or that a compiler or a file system may take for one that is.
pub fn require_free(workspace: &Workspace, plan: &Plan) -> Result {
    let names = workspace.packages.iter().flat_map(|package| {
        let binaries = package.targets_of("bin").map(|target| &target.name);
        let dependencies = package.declared.iter().map(|declared| &declared.package);
        binaries.chain(dependencies).chain([&package.name])
    });
    let normalized = |name: &str| name.replace('-', "_").to_ascii_lowercase();
    let mut names = names.map(String::as_str).chain([COMMON_IO, TESTKIT]);
    if let Some(other) = names.find(|other| normalized(other) == normalized(plan.name)) {
        bail!("the workspace already has a crate named `{other}`, which is left as it is");
    }
    let folder = plan.folder_in(workspace);
    if changes::exists(&folder) {
        bail!("{} already exists, and is left as it is", folder.display());
    }
    let mut crates = workspace
        .packages
        .iter()
        .filter(|other| other.folder != workspace.root);
    match crates.find(|other| plan.folder.is_some() && folder.starts_with(&other.folder)) {
        Some(outer) => bail!(
            "{} lies within the crate {}; take another folder",
            folder.display(),
            outer.name
        ),
        None => Ok(()),
    }
}
