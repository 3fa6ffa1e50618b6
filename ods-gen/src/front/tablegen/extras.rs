//! What a root has beside its dialects: rules, passes and interfaces.
//!
//! They go in a module that is named after the file, as `mlir-tblgen` gives each file its own `.inc`. So a file of
//! rules adds nothing to the dialects whose ops it only names.

use ods_tablegen::{Record, Records};
use proc_macro2::Span;

use super::predicate::Kind;
use super::{Importer, Root, catalog, traits};
use crate::checked::{DefKind, ImportedInterface};
use crate::names;

/// Whether the text of the root itself declares a record.
pub(super) fn is_in_root(record: &Record<'_>) -> bool {
    record.instantiations().chain([record.span()]).any(|span| span.file_index() == 0)
}

/// Whether a root has rules or passes. The bundled dialects that it includes then stay the bundled ones.
pub(super) fn transforms(records: &Records) -> bool {
    records.derived_from("Pattern").chain(records.derived_from("PassBase")).next().is_some()
}

/// The interfaces that a root declares. `DeclareOpInterfaceMethods` and its kin only list one.
fn interfaces(records: &Records) -> impl Iterator<Item = Record<'_>> {
    let declared = records.derived_from("Interface").filter(|it| !it.is_a("DeclareInterfaceMethods") && is_in_root(it));
    declared.filter(|it| ["OpInterface", "TypeInterface", "AttrInterface"].iter().any(|class| it.is_a(class)))
}

/// The first rule, pass or interface of a root.
pub(super) fn first(records: &Records) -> Option<Record<'_>> {
    records.derived_from("Pattern").chain(records.derived_from("PassBase")).chain(interfaces(records)).next()
}

/// The C++ classes of the interfaces that an op, a type or an attribute lists.
pub(super) fn listed_interfaces(record: Record<'_>) -> Vec<String> {
    let mut classes: Vec<String> = Vec::new();
    for class in traits::flattened(record).into_iter().filter_map(class_of) {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}

fn class_of(interface: Record<'_>) -> Option<String> {
    Some(catalog::class_in(interface, interface.string("cppInterfaceName")?))
}

impl<'a> Importer<'a> {
    pub(super) fn extras(&mut self, root: &'a Root, module: &'a str) {
        for record in root.records.derived_from("Pattern") {
            self.rewrite_rule(record, module);
        }
        for record in root.records.derived_from("PassBase") {
            self.pass(record, module);
        }
        for record in interfaces(&root.records) {
            self.declare_interface(record, module);
        }
    }

    fn declare_interface(&mut self, record: Record<'a>, module: &'a str) {
        let known = &self.dialects[module].extras.interfaces;
        let Some(class) = class_of(record).filter(|class| known.iter().all(|it| it.class != *class)) else { return };
        let kinds = [("TypeInterface", Kind::Type, DefKind::Type), ("AttrInterface", Kind::Attr, DefKind::Attr)];
        let kind = kinds.into_iter().find(|(class, ..)| record.is_a(class));
        let defs = self.catalog.defs.iter().filter(|def| kind.is_some_and(|(_, kind, _)| def.kind == kind));
        let members = defs.filter(|def| listed_interfaces(def.record).contains(&class));
        let members = members.filter_map(|def| def.full_name()).collect();
        let name = self.catalog.claim(module, class.rsplit("::").next().unwrap_or(&class), "Interface");
        self.dialect(module).extras.interfaces.push(ImportedInterface {
            ident: names::ident(&name, Span::call_site()),
            class,
            doc: super::doc(record),
            of: kind.map(|(.., kind)| kind),
            members,
        });
    }
}
