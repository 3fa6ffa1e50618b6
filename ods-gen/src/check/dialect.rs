//! The rules for a dialect itself.

use std::collections::BTreeSet;

use super::Checker;
use super::def::check_mnemonic;
use super::op::item_names;
use super::settings::Settings;
use crate::checked::{Header, Ref};
use crate::model::Item;
use crate::term::Term;

const KEYS: &[&str] = &[
    "name",
    "crate",
    "ops",
    "types",
    "attrs",
    "depends",
    "open_ops",
    "open_types",
    "materialize",
    "verify_attr",
    "inliner",
];

pub(crate) fn check_header(checker: &mut Checker<'_>, item: &Item) -> Header {
    let file_keys: &[&str] = if item.ident.is_some() { &[] } else { &["rust_name", "summary", "description"] };
    let settings = Settings::new(&item.settings, &[KEYS, file_keys], checker.errors);
    checker.read_core(&settings);
    let (name, ident) = item_names(checker, item, &settings, "Dialect");
    if item.ident.is_none() && !settings.has("name") {
        checker.errors.at(item.span, "the dialect needs a `name`");
    } else {
        check_mnemonic(checker.errors, &name, false);
    }
    let mut list = |key| {
        let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
        for term in settings.all(key) {
            let Some(path) = checker.function(term, &ident) else { continue };
            match seen.insert(path.to_string()) {
                true => paths.push(path),
                false => checker.errors.at(term.span, "this is listed twice"),
            }
        }
        paths
    };
    let [ops, types, attrs] = ["ops", "types", "attrs"].map(&mut list);
    Header {
        name: name.value,
        doc: settings.doc(&item.doc, checker.errors),
        ops,
        types,
        attrs,
        depends: settings.all("depends").into_iter().filter_map(|term| dependency(checker, term)).collect(),
        open_ops: settings.flag("open_ops", checker.errors),
        open_types: settings.flag("open_types", checker.errors),
        materialize: checker.hook(&settings, "materialize", &ident),
        verify_attr: checker.hook(&settings, "verify_attr", &ident),
        inliner: checker.hook(&settings, "inliner", &ident),
        ident,
    }
}

/// A dialect by its path. In a file, `arith` stands for `arith::ArithDialect`.
fn dependency(checker: &mut Checker<'_>, term: &Term) -> Option<Ref> {
    let mut path = checker.path(term)?;
    if checker.file.is_some() && path.is_name() {
        path.segments.push(crate::names::ident(&(crate::names::camel(&path.last()) + "Dialect"), term.span.tokens()));
    }
    Some(checker.reference(&path, term.span).0)
}
