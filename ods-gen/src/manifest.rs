//! The names that the crate being compiled has for ours, which its `Cargo.toml` may have changed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use toml::de::{DeTable, DeValue};

use crate::names;

/// The absolute path of one of our packages, in the crate that Cargo is compiling.
pub(crate) fn crate_path(package: &str) -> TokenStream {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let name = folder.and_then(|folder| dependency_on(package, &folder, &Manifest::read));
    // `ods-core` has its usual name for itself too, and without Cargo no other is known.
    let name = names::ident(&name.as_deref().unwrap_or(package).replace('-', "_"), Span::call_site());
    quote!(::#name)
}

/// The name under which the package in `folder` depends on `package`. `read` gives the manifest in a folder.
fn dependency_on(package: &str, folder: &Path, read: &dyn Fn(&Path) -> Option<Arc<Manifest>>) -> Option<String> {
    let manifest = read(folder)?;
    let own = &manifest.dependencies;
    if let Some(stated) = own.iter().find(|it| it.package == package) {
        return Some(stated.name.clone());
    }
    if !own.iter().any(|it| it.is_inherited) {
        return None;
    }
    let start = manifest.workspace.as_ref().map_or_else(|| folder.to_owned(), |root| folder.join(root));
    let root = start.ancestors().filter_map(read).find(|it| !it.shared.is_empty())?;
    let is_inherited = |name: &str| own.iter().any(|it| it.is_inherited && it.name == name);
    root.shared.iter().find(|it| it.package == package && is_inherited(&it.name)).map(|it| it.name.clone())
}

struct Dependency {
    name: String,
    package: String,
    /// `workspace = true`
    is_inherited: bool,
}

/// What a `Cargo.toml` says of dependencies.
struct Manifest {
    /// Those of the library first, then those of tests, then those of `build.rs`.
    dependencies: Vec<Dependency>,
    /// `[workspace.dependencies]`
    shared: Vec<Dependency>,
    /// `package.workspace`
    workspace: Option<String>,
}

impl Manifest {
    fn read(folder: &Path) -> Option<Arc<Self>> {
        // Each derive asks, and an editor keeps the macros loaded while the file changes.
        static KNOWN: Mutex<Vec<(PathBuf, String, Arc<Manifest>)>> = Mutex::new(Vec::new());
        let text = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., manifest)) = known.iter().find(|(path, read, _)| *read == text && path == folder) {
            return Some(manifest.clone());
        }
        let manifest = Arc::new(Self::parse(&text));
        known.retain(|(path, ..)| path != folder);
        known.push((folder.to_owned(), text, manifest.clone()));
        Some(manifest)
    }

    /// Cargo reports a file that is not TOML, so here it is one with no dependencies.
    fn parse(text: &str) -> Self {
        let root = DeValue::Table(DeTable::parse(text).map(|table| table.into_inner()).unwrap_or_default());
        let places: Vec<_> = [&root].into_iter().chain(entries(at(&root, &["target"])).map(|(_, it)| it)).collect();
        let tables =
            ["dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"];
        let tables = tables.iter().flat_map(|&name| places.iter().map(move |place| at(place, &[name])));
        Self {
            dependencies: tables.flat_map(entries).map(Dependency::new).collect(),
            shared: entries(at(&root, &["workspace", "dependencies"])).map(Dependency::new).collect(),
            workspace: at(&root, &["package", "workspace"]).and_then(DeValue::as_str).map(str::to_owned),
        }
    }
}

impl Dependency {
    fn new((name, details): (&str, &DeValue<'_>)) -> Self {
        Self {
            name: name.to_owned(),
            package: at(details, &["package"]).and_then(DeValue::as_str).unwrap_or(name).to_owned(),
            is_inherited: at(details, &["workspace"]).is_some(),
        }
    }
}

fn at<'a, 's>(value: &'a DeValue<'s>, path: &[&str]) -> Option<&'a DeValue<'s>> {
    path.iter().try_fold(value, |value, &key| Some(value.get(key)?.get_ref()))
}

fn entries<'a, 's>(table: Option<&'a DeValue<'s>>) -> impl Iterator<Item = (&'a str, &'a DeValue<'s>)> {
    table.and_then(DeValue::as_table).into_iter().flatten().map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name of `ods-core` in the package at `/root/member`.
    fn name_with_root(member: &str, root_folder: &str, root: &str) -> Option<String> {
        let read = |folder: &Path| {
            let files = [("/root/member", member), (root_folder, root)];
            files.iter().find(|(path, _)| folder == Path::new(path)).map(|(_, text)| Arc::new(Manifest::parse(text)))
        };
        dependency_on("ods-core", Path::new("/root/member"), &read)
    }

    #[test]
    fn each_spelling_of_a_renamed_dependency_is_found() {
        for manifest in [
            "[dependencies]\nir = { version = \"1\", features = [\"a\", \"b\"], package = \"ods-core\" }",
            "\u{feff}[dependencies.ir]\r\npath = 'C:\\'\r\n\t'package' = 'ods-core' # package = \"other\"\r\n",
            "dependencies . \"ir\" . package = \"\"\"\nods-core\"\"\"",
            "dependencies = { a = '1', ir = {\n features = [\n 'x', # ]\n ],\n package = 'ods-core',\n} }",
            "[[bin]]\nname = 'a'\n[target.'cfg(target_os = \"linux\")'.dev-dependencies]\nir.package = 'ods-core'",
            "[build-dependencies]\nods-core = '1'\n[dependencies]\nir.package = 'ods-core'",
            "[dependencies]\nods-core.package = 'other'\nir.package = 'ods-core'",
        ] {
            assert_eq!(name_with_root(manifest, "", "").as_deref(), Some("ir"), "{manifest}");
        }
    }

    #[test]
    fn what_only_looks_like_a_dependency_is_none() {
        for manifest in [
            "[patch.crates-io]\nir = { package = 'ods-core' }\n[package.metadata.dependencies]\nods-core = true",
            "[package]\ndescription = '''it's\n[dependencies]\nods-core = 1''''\n# [dependencies]\nods-core = 1",
            "[package]\ndescription = \"\"\"\\\"\"\"\n[dependencies]\nods-core = 1\"\"\"",
            "[package]\nlists = [\n['dependencies'],\n]\nods-core = 1",
            "[workspace.dependencies]\nir.package = 'ods-core'",
            "]}= \"open\\",
        ] {
            assert_eq!(name_with_root(manifest, "", ""), None, "{manifest}");
        }
    }

    #[test]
    fn a_name_is_inherited_from_the_workspace() {
        let root = "[workspace.dependencies]\nunused.package = 'ods-core'\nir = { package = 'ods-core' }\n";
        let member = "[dependencies]\nir.workspace = true\n";
        assert_eq!(name_with_root(member, "/root", root).as_deref(), Some("ir"));
        assert_eq!(name_with_root(&format!("{root}{member}"), "", "").as_deref(), Some("ir"));
        let elsewhere = format!("[package]\nworkspace = '../far'\n{member}");
        assert_eq!(name_with_root(&elsewhere, "/root/member/../far", root).as_deref(), Some("ir"));
    }
}
