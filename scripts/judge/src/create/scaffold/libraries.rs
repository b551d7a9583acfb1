//! Makes a problem depend on common-io or testkit in the way that the rest of its workspace does.
//! Neither is ever sought in a registry, where its name may be a stranger's.

use std::path::Path;

use crate::base::{error, At, Result};
use crate::project::manifest::Manifest;
use crate::project::{Origin, Package, Workspace, COMMON_IO};

pub const TESTKIT: &str = "testkit";

/// The value for the key `library` among the dependencies of a crate in `folder`, if anything says
/// where that library is.
pub fn source(workspace: &Workspace, library: &str, folder: &Path) -> Result<Option<String>> {
    if Manifest::read(&workspace.manifest)?.has("workspace.dependencies", library) {
        return Ok(Some("{ workspace = true }".to_owned()));
    }
    let beside_common_io = || match origin(workspace, COMMON_IO).filter(|_| library == TESTKIT)? {
        Origin::Folder(sibling) => {
            let own = sibling.parent()?.join("scripts").join(TESTKIT);
            own.is_dir().then_some(Origin::Folder(own))
        }
        same => Some(same),
    };
    let origin = origin(workspace, library).or_else(beside_common_io);
    Ok(origin.map(|origin| origin.inline_table(folder)))
}

/// Like [`source`], for a library that the crate cannot do without.
pub fn required_source(workspace: &Workspace, library: &str, folder: &Path) -> Result<String> {
    let unknown = error!(
        "nothing says where {library} is. Add it under [workspace.dependencies], as\n    \
         {library} = {{ git = \"URL\" }}    or    {library} = {{ path = \"FOLDER\" }}"
    );
    source(workspace, library, folder)?
        .ok_or(unknown)
        .at(&workspace.manifest)
}

pub fn is_declared(package: &Package, library: &str) -> bool {
    package
        .declared
        .iter()
        .any(|dependency| dependency.package == library)
}

/// Fails if the workspace takes `library` from a registry. Cargo tells that only once `package` has
/// the dependency.
pub fn refuse_registry(workspace: &Workspace, package: &Package, library: &str) -> Result {
    let mut declared = package.declared.iter();
    if declared
        .any(|dependency| dependency.package == library && dependency.origin == Origin::Registry)
    {
        let reason = "a registry's crate of that name is not this one";
        return Err(error!("{library} needs a `git` or a `path`: {reason}"))
            .at(&workspace.manifest);
    }
    Ok(())
}

fn origin(workspace: &Workspace, library: &str) -> Option<Origin> {
    let packages = || workspace.packages.iter();
    let members = packages().filter(|package| package.name == library);
    let declared = packages().flat_map(|package| &package.declared);
    let declared = declared.filter(|dependency| {
        dependency.package == library && dependency.origin != Origin::Registry
    });
    let origins = members.map(|package| Origin::Folder(package.folder.clone()));
    origins
        .chain(declared.map(|dependency| dependency.origin.clone()))
        .next()
}
