//! Where the repository's own data lies. Tests only read it: [`Fixture::copy_of`] gives a copy to change.
//!
//! [`Fixture::copy_of`]: crate::Fixture::copy_of

use std::path::Path;

/// The root of the workspace.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate lies in the workspace")
}

/// The example mod, as `tadb init` writes it. Like the next, it is text so that it fits in a list of arguments.
pub fn mod_v1() -> String {
    example("mod-v1")
}

/// The second version of the example mod.
pub fn mod_v2() -> String {
    example("mod-v2")
}

fn example(name: &str) -> String {
    repository().join("examples").join(name).display().to_string()
}
