//! What a new problem may be called.

use super::libraries::{COMMON_IO, TESTKIT};
use crate::base::{bail, Result};
use crate::create::changes;
use crate::project::Workspace;

const MAX_LENGTH: usize = 64;

/// Rust's keywords, its own crates, and the folders of Cargo and of this tool.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self Self static struct super trait true try type typeof unsafe unsized use virtual where while yield \
    alloc core proc_macro std test build deps examples incremental target testdata";

/// Refuses all but a plain crate name.
pub fn require_plain(name: &str) -> Result {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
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
    if RESERVED.split(' ').any(|it| it == name.replace('-', "_")) {
        bail!("`{name}` means something else to Rust, Cargo or this tool; take another name");
    }
    Ok(())
}

/// Refuses a name that is in use, or that a compiler or a file system may take for one that is.
pub fn require_free(workspace: &Workspace, name: &str) -> Result {
    let names = workspace.packages.iter().flat_map(|package| {
        let binaries = package.targets_of("bin").map(|target| &target.name);
        let dependencies = package.declared.iter().map(|it| &it.package);
        binaries.chain(dependencies).chain([&package.name])
    });
    let normalized = |name: &str| name.replace('-', "_").to_ascii_lowercase();
    let mut names = names.map(String::as_str).chain([COMMON_IO, TESTKIT]);
    if let Some(other) = names.find(|other| normalized(other) == normalized(name)) {
        bail!("the workspace already has a crate named `{other}`, which is left as it is");
    }
    let folder = workspace.folder_for(name);
    if changes::exists(&folder) {
        bail!("{} already exists, and is left as it is", folder.display());
    }
    Ok(())
}
