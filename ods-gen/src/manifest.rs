//! The names that the crate being compiled has for ours, which its `Cargo.toml` may have changed.
//!
//! The manifest is searched and not parsed, as a TOML parser would be in every user's clean build. Where the search
//! fails, a definition can say `crate = path`.

use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::names;

/// The absolute path of one of our packages, in the crate that Cargo is compiling.
pub(crate) fn crate_path(package: &str) -> TokenStream {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let folders = folder.iter().flat_map(|folder| folder.ancestors());
    let manifests = folders.filter_map(|folder| std::fs::read_to_string(folder.join("Cargo.toml")).ok());
    let name = dependency_name(package, manifests).unwrap_or_else(|| package.to_owned());
    let name = names::ident(&name, Span::call_site());
    quote!(::#name)
}

/// The other name of `package`, by the crate's own manifest and then those that it may inherit from.
fn dependency_name(package: &str, manifests: impl Iterator<Item = String>) -> Option<String> {
    let mut manifests = manifests.map(|text| squeezed(&text));
    let own = manifests.next()?;
    let has_key = |key: &str| {
        own.split(['\n', '['])
            .any(|line| line.split(['=', ']']).next().is_some_and(|it| it.split('.').any(|it| it == key)))
    };
    if has_key(package) {
        return None;
    }
    renaming(package, &own).or_else(|| manifests.find_map(|outer| renaming(package, &outer).filter(|it| has_key(it))))
}

/// A manifest without its comments, spaces and quotes.
fn squeezed(manifest: &str) -> String {
    let lines = manifest.lines().map(|line| line.split('#').next().unwrap_or_default());
    lines.map(|line| line.replace([' ', '\t', '"', '\'', '\u{feff}'], "") + "\n").collect()
}

/// The `name` in `name={package=..}`, in `name.package=..`, or in `[dependencies.name]` above `package=..`.
fn renaming(package: &str, manifest: &str) -> Option<String> {
    let entry = format!("package={package}");
    let is_whole = |&(at, _): &(usize, &str)| manifest[at + entry.len()..].starts_with(['\n', ',', '}']);
    let before = &manifest[..manifest.match_indices(&entry).find(is_whole)?.0];
    let path = match before.rsplit_once("={") {
        Some((key, inside)) if !inside.contains('}') => key,
        _ if before.ends_with('.') => before.trim_end_matches('.'),
        _ => before.lines().rfind(|line| line.starts_with('['))?.trim_end_matches(']'),
    };
    path.rsplit(['\n', '.']).next().map(str::to_owned)
}

#[cfg(test)]
mod tests {
    fn name(manifests: &[&str]) -> Option<String> {
        super::dependency_name("ods-core", manifests.iter().map(|&text| text.to_owned()))
    }

    #[test]
    fn each_spelling_of_a_rename_is_found() {
        let spellings = [
            "[dependencies]\nother = { path = '..' }\nmy-ir = { version = \"1\", package = \"ods-core\" }",
            "[dependencies]\r\n\"my-ir\"={features=[],package='ods-core',path='../ods-core'} # ods-core = 1\r\n",
            "[dependencies]\nmy-ir = {\n  path = 'x',\n  package = 'ods-core',\n}",
            "[dependencies]\nother = { path = '..' }\nmy-ir.package = 'ods-core'",
            "other = {}\n[target.'cfg(unix)'.dependencies.my-ir]\nfeatures = []\npackage = 'ods-core'",
        ];
        for manifest in spellings {
            assert_eq!(name(&[manifest]).as_deref(), Some("my-ir"), "{manifest}");
        }
    }

    #[test]
    fn a_workspace_renames_only_for_those_that_inherit() {
        let workspace = "[workspace.dependencies]\nir = { package = 'ods-core' }";
        assert_eq!(name(&["[dependencies]\nir.workspace = true", "", workspace]).as_deref(), Some("ir"));
        assert_eq!(name(&["[package]\nname = 'ods-core'", workspace]), None);
    }

    #[test]
    fn the_usual_name_wins() {
        assert_eq!(name(&["[dependencies]\nods-core = '1'\nold = { package = 'ods-core' }"]), None);
        assert_eq!(name(&["[dependencies]\n# ir = { package = 'ods-core' }\nx = { package = 'ods-core-x' }"]), None);
    }
}
