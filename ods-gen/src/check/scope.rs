//! What the names in a definition refer to.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::settings::Settings;
use crate::checked::{Bounds, OpRef, Owner, Ref};
use crate::errors::Errors;
use crate::model::Item;
use crate::source::{Span, Text};
use crate::term::{MAX_DEPTH, Path, Term, TermKind};

/// An item of the file being checked.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(super) enum Local {
    Type {
        has_params: bool,
    },
    Attr,
    /// With each spelling of each case.
    Enum {
        flags: bool,
        cases: Vec<String>,
    },
}

/// What a file knows beyond the item at hand. A derive knows none of it.
#[derive(Debug)]
pub(super) struct FileScope {
    pub owner: Owner,
    /// Types, attributes and enums, by their names in Rust.
    pub items: BTreeMap<String, Local>,
    /// The declared structs of ops, by their names in the IR.
    pub ops: BTreeMap<String, Ident>,
    pub constraints: BTreeMap<String, Term>,
    /// The Rust modules of other dialects, by their names.
    pub modules: BTreeMap<String, TokenStream>,
}

/// Named constraints may unfold to this many parts for one field.
const MAX_PARTS: usize = 10_000;

pub(crate) struct Checker<'a> {
    pub errors: &'a mut Errors,
    /// The path of `ods_core`.
    pub core: TokenStream,
    pub(super) file: Option<FileScope>,
    /// Whether the definition comes from `.td` files, whose conditions may have branches that nothing meets.
    pub is_imported: bool,
    /// What the item at hand says is `unchecked(..)`.
    pub(super) gaps: Vec<String>,
    /// The named constraints being unfolded.
    unfolding: Vec<String>,
    depth: usize,
    parts: usize,
}

impl<'a> Checker<'a> {
    pub fn new(errors: &'a mut Errors) -> Self {
        Self {
            errors,
            core: quote!(::ods_core),
            file: None,
            is_imported: false,
            gaps: Vec::new(),
            unfolding: Vec::new(),
            depth: 0,
            parts: 0,
        }
    }

    /// Reads `crate = path`, for a user who renamed `ods-core`.
    pub(super) fn read_core(&mut self, settings: &Settings<'_>) {
        if let Some(path) = settings.one("crate", self.errors).and_then(|term| self.path(term)) {
            self.core = path.tokens();
        }
    }

    /// The dialect of an item.
    pub(super) fn owner(&mut self, item: &Item, settings: &Settings<'_>) -> Owner {
        if let Some(file) = &self.file {
            return file.owner.clone();
        }
        self.read_core(settings);
        if !settings.has("dialect") {
            self.errors.at(item.span, "say which dialect this belongs to, as in `dialect = Toy`");
        }
        let path = settings.one("dialect", self.errors).and_then(|term| self.path(term));
        Owner { path: path.map(|path| path.tokens()).unwrap_or_default(), name: None }
    }

    /// `term` as code: a string is read for the terms in it.
    pub(super) fn code(&mut self, term: &Term) -> Vec<Term> {
        match &term.kind {
            TermKind::Str(text) if text.trim().is_empty() => {
                self.errors.at(term.span, "this string is empty");
                Vec::new()
            }
            TermKind::Str(text) => Term::from_text(text, self.errors),
            _ => vec![term.clone()],
        }
    }

    pub(super) fn path(&mut self, term: &Term) -> Option<Path> {
        let mut terms = self.code(term);
        match terms.pop()?.kind {
            TermKind::Path(path) if terms.is_empty() && is_rust_path(&path) => return Some(path),
            _ => self.errors.at(term.span, "expected a Rust path"),
        }
        None
    }

    /// The tokens of a path. In a file, a path that starts with a dialect's name is in its module.
    pub(super) fn tokens(&self, path: &Path) -> TokenStream {
        if let (Some(file), false, [first, rest @ ..]) = (&self.file, path.absolute, &path.segments[..])
            && let Some(module) = file.modules.get(&crate::names::unraw(first))
            && !rest.is_empty()
        {
            return quote!(#module #(::#rest)*);
        }
        path.tokens()
    }

    /// The Rust function or trait that `term` names, with `this` for any `Self`.
    pub(super) fn function(&mut self, term: &Term, this: &Ident) -> Option<TokenStream> {
        let path = self.path(term)?;
        let tokens = self.tokens(&path);
        Some(if path.of_self { quote!(#tokens::<#this>) } else { tokens })
    }

    pub(super) fn hook(&mut self, settings: &Settings<'_>, key: &str, this: &Ident) -> Option<TokenStream> {
        let term = settings.one(key, self.errors)?;
        self.function(term, this)
    }

    pub(super) fn hooks(&mut self, settings: &Settings<'_>, key: &str, this: &Ident) -> Vec<TokenStream> {
        let mut paths: Vec<TokenStream> = Vec::new();
        for path in settings.all(key).into_iter().filter_map(|term| self.function(term, this)) {
            if !paths.iter().any(|earlier| earlier.to_string() == path.to_string()) {
                paths.push(path);
            }
        }
        paths
    }

    /// A reference to a declared item, and what the file knows of it.
    pub(super) fn reference(&mut self, path: &Path, span: Span) -> (Ref, Option<Local>) {
        let rust_name = path.last();
        let mut dialect = path.segments.iter().rev().nth(1).map(crate::names::unraw);
        let mut local = None;
        if let (Some(file), true) = (&self.file, path.is_name()) {
            dialect.clone_from(&file.owner.name);
            local = file.items.get(&rust_name).cloned();
            if local.is_none() {
                let hint = crate::errors::did_you_mean(&rust_name, file.items.keys().map(String::as_str));
                let hint = if hint.is_empty() {
                    format!("; for a Rust item in scope, write `self::{rust_name}`")
                } else {
                    hint
                };
                self.errors.at(span, format!("this dialect declares no `{rust_name}`{hint}"));
            }
        } else if !is_rust_path(path) {
            self.errors.at(span, "expected a Rust path");
        }
        (Ref { path: self.tokens(path), dialect, rust_name }, local)
    }

    pub(super) fn local(&self, reference: &Ref) -> Option<&Local> {
        let file = self.file.as_ref().filter(|file| file.owner.name == reference.dialect)?;
        file.items.get(&reference.rust_name)
    }

    /// An op: by the path of its struct, or by its name, which in its own file may lack the dialect.
    pub(super) fn op_ref(&mut self, term: &Term) -> Option<OpRef> {
        let name = match &term.kind {
            TermKind::Str(name) if !name.contains("::") => name,
            _ => return self.path(term).map(|path| OpRef { path: Some(self.tokens(&path)), name: None }),
        };
        if let Some(FileScope { ops, owner: Owner { name: Some(dialect), .. }, modules, .. }) = &self.file {
            let short = name.strip_prefix(&format!("{dialect}.")).unwrap_or(name);
            if let Some(ident) = ops.get(short) {
                return Some(OpRef { path: Some(quote!(#ident)), name: Some(format!("{dialect}.{short}")) });
            }
            let Some((other, short)) = name.split_once('.').filter(|(other, _)| other != dialect) else {
                self.errors.unknown("op", name, ops.keys().map(String::as_str));
                return None;
            };
            let ident = crate::names::ident(&crate::names::camel(short), name.span.tokens());
            let path = modules.get(other).map(|module| quote!(#module::#ident));
            return Some(OpRef { path, name: Some(name.value.clone()) });
        }
        if !name.contains('.') {
            self.errors.at(term.span, "expected an op's struct, or its full name, as in \"func.func\"");
        }
        Some(OpRef { path: None, name: Some(name.value.clone()) })
    }

    /// Runs `check` on one part of a constraint, within the limits on size.
    pub(super) fn part<C>(&mut self, term: &Term, check: impl FnOnce(&mut Self) -> Option<C>) -> Option<C> {
        self.parts = if self.depth == 0 { 0 } else { self.parts + 1 };
        if self.parts == MAX_PARTS || self.depth == 4 * MAX_DEPTH {
            self.errors.at(term.span, "this constraint unfolds to one that is too large");
            self.parts = MAX_PARTS;
        }
        if self.parts >= MAX_PARTS {
            return None;
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    /// Checks the constraint that the file gave this name, or reports a name that is none of `known`.
    pub(super) fn unfold<C>(
        &mut self,
        name: &Text,
        what: &str,
        known: &[&str],
        check: fn(&mut Self, &Term) -> C,
    ) -> Option<C> {
        let named = self.file.as_ref().map(|file| &file.constraints);
        let Some(term) = named.and_then(|named| named.get(&name.value)).cloned() else {
            let named = named.into_iter().flat_map(|named| named.keys().map(String::as_str));
            self.errors.unknown(what, name, known.iter().copied().chain(named));
            return None;
        };
        if self.unfolding.contains(&name.value) {
            self.errors.at(name.span, format!("the constraint `{name}` is defined by itself"));
            return None;
        }
        self.unfolding.push(name.value.clone());
        let checked = check(self, &term);
        self.unfolding.pop();
        Some(checked)
    }

    /// The arguments of `name(..)`, if there are `N`.
    pub(super) fn arguments<'t, const N: usize>(
        &mut self,
        name: &Text,
        arguments: &'t [Term],
    ) -> Option<&'t [Term; N]> {
        let found = arguments.try_into().ok();
        if found.is_none() {
            self.wrong_count(name, N);
        }
        found
    }

    /// Reports that the word `name` takes `wanted` arguments.
    pub(super) fn wrong_count(&mut self, name: &Text, wanted: usize) {
        let count = match wanted {
            0..=2 => ["no arguments", "one argument", "two arguments"][wanted].to_owned(),
            _ => format!("{wanted} arguments"),
        };
        self.errors.at(name.span, format!("`{name}` takes {count}"));
    }

    pub(super) fn string(&mut self, term: &Term) -> Option<Text> {
        if let TermKind::Str(text) = &term.kind {
            return Some(text.clone());
        }
        self.errors.at(term.span, "expected a string");
        None
    }

    /// `1 | 3..=5 | 8..`
    pub(super) fn bounds(&mut self, term: &Term) -> Vec<Bounds> {
        let (min, max) = match &term.kind {
            TermKind::Or(terms) | TermKind::List(terms) => {
                return terms.iter().flat_map(|term| self.bounds(term)).collect();
            }
            TermKind::Str(text) if !text.contains(['"', '\'']) => {
                return self.code(term).iter().flat_map(|term| self.bounds(term)).collect();
            }
            &TermKind::Int(value) => (value, value),
            &TermKind::Range(min, max) => (min.unwrap_or(i64::MIN.into()), max.unwrap_or(i64::MAX.into())),
            _ => {
                self.errors.at(term.span, "expected an integer or a range, as in `2`, `1..=4` or `1..`");
                return Vec::new();
            }
        };
        match (i64::try_from(min), i64::try_from(max)) {
            (Ok(min), Ok(max)) if min <= max => return vec![Bounds { min, max }],
            (Ok(_), Ok(_)) => self.errors.at(term.span, "this range is empty"),
            _ => self.errors.at(term.span, "this does not fit in an `i64`"),
        }
        Vec::new()
    }
}

/// Whether no segment is a keyword that a path cannot hold.
fn is_rust_path(path: &Path) -> bool {
    syn::parse2::<syn::Path>(path.tokens()).is_ok()
}
