//! Compiles definitions in files, from a `build.rs` or for a tool.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::check::{Checker, check_file, check_rule, leave_out_uninferable_rules};
use crate::checked::{DefKind, Dialect, Place};
use crate::emit::Emitter;
use crate::errors::Errors;
#[cfg(feature = "tablegen")]
use crate::front::tablegen;
use crate::manifest::crate_path;
use crate::model::Definition;
use crate::out_dir::OutDir;
use crate::report::{Error, Unchecked};
use crate::source::{Sources, Span};

/// The `common` dialects of `ods-dialects`. The others are not known unasked: a definition may have a `shape::` or an
/// `index::` of its own.
pub(crate) const BUNDLED: [&str; 15] = [
    "affine",
    "arith",
    "bufferization",
    "cf",
    "complex",
    "func",
    "linalg",
    "math",
    "memref",
    "scf",
    "sparse_tensor",
    "tensor",
    "tosa",
    "ub",
    "vector",
];

/// Compiles dialects that are defined in files.
///
/// Each becomes Rust that `ods_core::include_dialect!("name")` pulls in, by the dialect's name.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), ods_gen::Error> {
///     ods_gen::Build::new().file("toy.toml").compile()
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// Each with its text, if that is not read from the disk.
    roots: Vec<(PathBuf, Option<String>)>,
    folders: Vec<PathBuf>,
    modules: Vec<(String, String)>,
    #[cfg(feature = "tablegen")]
    supplied: tablegen::Supplied,
    /// As `roots`.
    overlays: Vec<(PathBuf, Option<String>)>,
    /// The patterns of the ops that get a typed API, unless all do.
    typed: Option<Vec<String>>,
}

/// The Rust code of one dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The dialect's name. The rules, passes and interfaces of a `.td` file have that of the file, in snake case.
    pub dialect: String,
    /// The full names of its ops, as declared.
    pub ops: Vec<String>,
    /// The names of its rules, without those that are left out.
    pub rules: Vec<String>,
    /// The formatted code.
    pub rust: String,
    /// What the code does not check, item by item.
    pub unchecked: Vec<Unchecked>,
}

impl Build {
    /// A build with no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a definition: TableGen if its name ends in `.td`, and otherwise TOML. In a `build.rs`, a
    /// relative path starts at the package's folder.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.roots.push((path.as_ref().to_owned(), None));
        self
    }

    /// Adds a definition that is at hand as text, as if it were the file at `path`.
    pub fn text(&mut self, path: impl AsRef<Path>, text: impl Into<String>) -> &mut Self {
        self.roots.push((path.as_ref().to_owned(), Some(text.into())));
        self
    }

    /// Adds an overlay: a TOML file that says in our definition language what the C++ of the `.td` files says.
    ///
    /// Where two overlays disagree, the later one holds. What [`hook`](Self::hook) and its kin supply holds over both.
    pub fn overlay(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.overlays.push((path.as_ref().to_owned(), None));
        self
    }

    /// Adds an overlay that is at hand as text, as if it were the file at `path`.
    pub fn overlay_text(&mut self, path: impl AsRef<Path>, text: impl Into<String>) -> &mut Self {
        self.overlays.push((path.as_ref().to_owned(), Some(text.into())));
        self
    }

    /// An overlay to fill in, with a commented entry for all that the `.td` files and the overlays so far leave to C++.
    ///
    /// # Errors
    /// All mistakes in the definitions, or a file that cannot be read.
    #[cfg(feature = "tablegen")]
    pub fn overlay_skeleton(&self) -> Result<String, Error> {
        let mut sources = Sources::default();
        let overlays = self.read_overlays(&mut sources)?;
        let dialects = self.read_with(&mut sources, |sources, errors| self.import_with(&overlays, sources, errors))?;
        let imported = dialects.iter().filter(|dialect| dialect.is_imported);
        Ok(overlays.skeleton(&imported.map(|dialect| (dialect, unchecked(dialect))).collect::<Vec<_>>()))
    }

    /// Adds a folder in which included files are looked for, after those that were added before.
    ///
    /// TOML first looks beside the including file. TableGen first looks in the current folder, and last beside the
    /// including file.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.folders.push(folder.as_ref().to_owned());
        self
    }

    /// Says which Rust module holds another dialect, so that a definition can name its items as
    /// `dialect::Item`. The bundled dialects are known to be in `::ods_dialects`.
    pub fn extern_dialect(&mut self, dialect: &str, module: &str) -> &mut Self {
        self.modules.push((dialect.to_owned(), module.to_owned()));
        self
    }

    /// Gives a typed API only to the ops with these full names, in which `*` stands for any text. Calls add up.
    ///
    /// All other ops of the build keep their schema, their verifier and their syntax, and compile several times as fast.
    /// An op also keeps its typed API if its definition names Rust functions or interfaces that take its handle, or if
    /// it is the implicit terminator of an op of another dialect in the build. A name that matches no op is an error.
    ///
    /// ```no_run
    /// ods_gen::Build::new().file("toy.toml").typed_ops(["toy.add", "toy.math.*"]).compile()?;
    /// # Ok::<(), ods_gen::Error>(())
    /// ```
    pub fn typed_ops(&mut self, names: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.typed.get_or_insert_default().extend(names.into_iter().map(Into::into));
        self
    }

    /// Writes the code to Cargo's `OUT_DIR`, and removes that of dialects which are no longer defined.
    ///
    /// Cargo runs the script again when a file that was read or `Cargo.toml` changes, and when a new file would be
    /// included in place of one that was read.
    ///
    /// # Errors
    /// All mistakes in the definitions, or a file that cannot be read or written.
    pub fn compile(&self) -> Result<(), Error> {
        let out_dir = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::new("`OUT_DIR` is not set: call `compile` from a build.rs"))?;
        let mut sources = Sources::default();
        let dialects = self.read(&mut sources);
        let is_on_disk = |path: &&PathBuf| {
            !self.roots.iter().chain(&self.overlays).any(|(root, text)| root == *path && text.is_some())
        };
        let mut watched: Vec<PathBuf> =
            sources.files.iter().map(|(path, _)| path).filter(is_on_disk).cloned().collect();
        let generated: Vec<Generated> = dialects?.iter().map(Generated::of).collect();
        let out_dir = OutDir::for_this_run(out_dir.into());
        let cannot_write = |problem| Error::new(format!("cannot write to {}: {problem}", out_dir.path.display()));
        out_dir.write(generated.iter().map(|it| (&*it.dialect, &*it.rust))).map_err(cannot_write)?;
        // Told of no file, Cargo watches the whole package, and so also those that the script reads for `text`.
        if !watched.is_empty() {
            // The manifest has the names of our crates.
            watched.extend(std::env::var_os("CARGO_MANIFEST_PATH").map(PathBuf::from));
            watched.extend(out_dir.watch_absent(&sources.passed_over).map_err(cannot_write)?);
        }
        for path in watched {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        Ok(())
    }

    /// The code of each dialect, with nothing written.
    ///
    /// # Errors
    /// All mistakes in the definitions, or a file that cannot be read.
    pub fn generate(&self) -> Result<Vec<Generated>, Error> {
        Ok(self.read(&mut Sources::default())?.iter().map(Generated::of).collect())
    }

    /// Gives the checked model of each dialect to `loader`, and shows the mistakes that it finds.
    #[doc(hidden)]
    pub fn load<T>(&self, loader: impl FnOnce(&[Dialect]) -> Result<T, Vec<(Place, String)>>) -> Result<T, Error> {
        let mut sources = Sources::default();
        loader(&self.read(&mut sources)?).map_err(|mistakes| {
            let mut errors = Errors::default();
            mistakes.into_iter().for_each(|(Place(span), message)| errors.at(span, message));
            Error::render(errors, &sources)
        })
    }

    fn read(&self, sources: &mut Sources) -> Result<Vec<Dialect>, Error> {
        self.read_with(sources, |sources, errors| self.import(sources, errors))
    }

    /// `import` gives the dialects of the `.td` files.
    fn read_with(
        &self,
        sources: &mut Sources,
        import: impl FnOnce(&mut Sources, &mut Errors) -> Result<Vec<Definition>, Error>,
    ) -> Result<Vec<Dialect>, Error> {
        let core = crate_path("ods-core");
        let mut modules = self.modules(&core)?;
        let mut errors = Errors::default();
        let mut imported = import(sources, &mut errors)?;
        let names = imported.iter().filter(|it| !it.extras.are_alone).map(|it| &it.name);
        for name in names.filter(|&name| self.modules.iter().all(|(it, _)| it != name)) {
            let module = crate::names::module_ident(name);
            modules.insert(name.clone(), quote!(super::#module));
        }
        let mut read = Vec::new();
        for (path, text) in &self.roots {
            if is_tablegen(path) {
                read.extend(imported.drain(..).map(|definition| (definition, 0)));
                continue;
            }
            let root = match text {
                Some(text) => sources.add(path.clone(), text.clone()),
                None => sources.read(path).map_err(Error::new)?,
            };
            if let Some(message) = crate::front::other_language(path, &sources.files[root].1) {
                errors.at(Span::File { file: root, start: 0, end: 0 }, message);
                continue;
            }
            let errors_before = errors.list.len();
            let file = crate::front::toml::read(root, &self.folders, sources, &mut errors);
            if file.dialect.is_some() || errors.list.len() == errors_before {
                read.push((Definition { file, ..Definition::default() }, root));
            }
        }
        let mut dialects: Vec<Dialect> = Vec::new();
        for (Definition { name, file, left_out, mut extras, rules, rule_names, .. }, root) in read {
            let start = Span::File { file: root, start: 0, end: 0 };
            let mut checker = Checker::new(&mut errors);
            checker.core = core.clone();
            checker.is_imported = !name.is_empty();
            let Some(dialect) = check_file(&mut checker, &file, start, &modules) else { continue };
            if dialects.iter().any(|other| other.header.name == dialect.header.name) {
                let span = file.dialect.as_ref().map_or(start, |item| item.span);
                checker.errors.at(
                    span,
                    format!("another file defines `{}` too; `include` one in the other", dialect.header.name),
                );
            }
            let rules = rules.iter().map(|rule| check_rule(&mut checker, rule)).collect();
            extras.rules = (!rule_names.is_empty()).then_some(rules);
            dialects.push(Dialect { left_out, is_imported: !name.is_empty(), extras, ..dialect });
        }
        leave_out_uninferable_rules(&mut dialects);
        #[cfg(feature = "tablegen")]
        dialects.iter_mut().for_each(|dialect| self.supplied.bind_directives(dialect));
        if !errors.is_empty() {
            return Err(Error::render(errors, sources));
        }
        if let Some(patterns) = &self.typed {
            crate::selection::choose_typed(&mut dialects, patterns).map_err(Error::all)?;
        }
        Ok(dialects)
    }

    #[cfg(feature = "tablegen")]
    fn import(&self, sources: &mut Sources, errors: &mut Errors) -> Result<Vec<Definition>, Error> {
        let overlays = self.read_overlays(sources)?;
        self.import_with(&overlays, sources, errors)
    }

    #[cfg(feature = "tablegen")]
    fn read_overlays(&self, sources: &mut Sources) -> Result<tablegen::Overlays, Error> {
        let add = |(path, text): &(PathBuf, Option<String>)| match text {
            Some(text) => Ok(sources.add(path.clone(), text.clone())),
            None => sources.read(path).map_err(Error::new),
        };
        let roots: Vec<usize> = self.overlays.iter().map(add).collect::<Result<_, _>>()?;
        let mut errors = Errors::default();
        let overlays = tablegen::Overlays::read(&roots, &self.folders, sources, &mut errors);
        if errors.is_empty() { Ok(overlays) } else { Err(Error::render(errors, sources)) }
    }

    #[cfg(feature = "tablegen")]
    fn import_with(
        &self,
        overlays: &tablegen::Overlays,
        sources: &mut Sources,
        errors: &mut Errors,
    ) -> Result<Vec<Definition>, Error> {
        let roots: Vec<_> = self.roots.iter().filter(|(path, _)| is_tablegen(path)).collect();
        let externs = self.modules.iter().map(|(dialect, _)| dialect.as_str()).collect();
        let options = tablegen::Options { folders: &self.folders, supplied: &self.supplied, overlays, externs };
        tablegen::read(&roots, &options, sources, errors)
    }

    #[cfg(not(feature = "tablegen"))]
    fn import(&self, _: &mut Sources, _: &mut Errors) -> Result<Vec<Definition>, Error> {
        match self.roots.iter().find(|(path, _)| is_tablegen(path)).or(self.overlays.first()) {
            Some((path, _)) => {
                Err(Error::new(format!("{} needs the `tablegen` feature of ods-gen or ods-cli", path.display())))
            }
            None => Ok(Vec::new()),
        }
    }

    fn modules(&self, core: &TokenStream) -> Result<BTreeMap<String, TokenStream>, Error> {
        let dialects = crate_path("ods-dialects");
        let bundled = BUNDLED.iter().map(|&name| (name, format_ident!("{name}")));
        let mut modules: BTreeMap<_, _> =
            bundled.map(|(name, ident)| (name.to_owned(), quote!(#dialects::#ident))).collect();
        modules.insert("builtin".to_owned(), quote!(#core::builtin));
        for (dialect, module) in &self.modules {
            let path: syn::Path = syn::parse_str(module)
                .map_err(|_| Error::new(format!("`{module}` is not the path of a Rust module")))?;
            modules.insert(dialect.clone(), quote!(#path));
        }
        Ok(modules)
    }
}

/// Rust in place of the C++ of `.td` files. `ods gen` lists what is missing, by the names used here.
///
/// Each function is a path, looked up where the dialect is included. Supplying one for something
/// that the files do not have is an error.
///
/// ```no_run
/// ods_gen::Build::new()
///     .file("Ops.td")
///     .include("/usr/lib/llvm-22/include")
///     .hook("toy.transpose", "verify", "verify_transpose")
///     .function("isSquare($_self)", "is_square")
///     .directive("Dims", "parse_dims", "print_dims")
///     .format("toy.print", "$input attr-dict `:` type($input)")
///     .compile()?;
/// # Ok::<(), ods_gen::Error>(())
/// ```
#[cfg(feature = "tablegen")]
impl Build {
    /// Gives `item`, as in `toy.add`, `!toy.ptr`, `#toy.layout` or `toy`, the function for a key of a
    /// definition: `verify`, `infer`, `fold`, `parse`, `print` and so on.
    pub fn hook(&mut self, item: &str, key: &str, function: &str) -> &mut Self {
        self.supplied.hooks.push([item, key, function].map(str::to_owned));
        self
    }

    /// Supplies the function for a predicate, a type transformer, a trait, a condition, or a call or a constraint of a
    /// rule, wherever it is used. `cpp` is what the list has in backticks.
    pub fn function(&mut self, cpp: &str, function: &str) -> &mut Self {
        self.supplied.functions.push([cpp, function].map(str::to_owned));
        self
    }

    /// Supplies the functions of `custom<name>`.
    pub fn directive(&mut self, name: &str, parse: &str, print: &str) -> &mut Self {
        self.supplied.directives.push([name, parse, print].map(str::to_owned));
        self
    }

    /// As [`directive`](Self::directive), for one that stands with several numbers of arguments. Its functions take and
    /// give them as one array, as those of `custom<name>[..]` do.
    pub fn list_directive(&mut self, name: &str, parse: &str, print: &str) -> &mut Self {
        self.supplied.list_directives.push(name.to_owned());
        self.directive(name, parse, print)
    }

    /// Gives `item` an assembly format, in place of its own or of its C++ syntax.
    pub fn format(&mut self, item: &str, format: &str) -> &mut Self {
        self.supplied.formats.push([item, format].map(str::to_owned));
        self
    }
}

fn is_tablegen(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("td"))
}

fn unchecked(dialect: &Dialect) -> Vec<Unchecked> {
    let name = &dialect.header.name;
    let sigil = |kind| if kind == DefKind::Type { '!' } else { '#' };
    let of_defs = dialect.defs.iter().map(|def| (format!("{}{name}.{}", sigil(def.kind), def.name), &def.unchecked));
    let of_ops = dialect.ops.iter().map(|op| (format!("{name}.{}", op.name), &op.unchecked));
    let stated = of_defs.chain(of_ops).flat_map(|(item, all)| all.iter().map(move |what| Unchecked::new(&item, what)));
    dialect.left_out.iter().map(|(item, what)| Unchecked::new(item, what)).chain(stated).collect()
}

impl Generated {
    /// The code of a checked model.
    #[doc(hidden)]
    pub fn of(dialect: &Dialect) -> Self {
        let mut emitter = Emitter::new(dialect.core.clone(), quote!(pub), false);
        emitter.dialect(dialect);
        let code = crate::layout::layout(emitter.finish());
        let name = &dialect.header.name;
        let mut rules: Vec<String> = dialect.extras.rules.iter().flatten().map(|rule| rule.name.clone()).collect();
        // A rule with `either` is there once for each order of its operands.
        rules.dedup();
        let noun = if dialect.extras.are_alone { "module" } else { "dialect" };
        Self {
            dialect: name.clone(),
            rules,
            unchecked: unchecked(dialect),
            ops: dialect.ops.iter().map(|op| format!("{name}.{}", op.name)).collect(),
            rust: format!("// The `{name}` {noun}. This file is @generated by ods-gen: edit the definition.\n\n{code}"),
        }
    }
}
