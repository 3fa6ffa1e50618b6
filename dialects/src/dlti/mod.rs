//! Attributes that describe the target: how it lays out data, and which devices it has.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::dlti::{self, Entry, LayoutSpec};
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |_| {});
//! ir.set_attr(module, dlti::LAYOUT, LayoutSpec { entries: vec![Entry::new(Type::INDEX, 32)] });
//! assert_eq!(dlti::layout_entry(&ir, module, Type::INDEX), Some(32.into()));
//! ```

mod verify;

use ods_core::StringAttr;
use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer, TokenKind};

ods_core::include_dialect!("dlti");

/// The name under which an op has its [`LayoutSpec`].
pub const LAYOUT: &str = "dlti.dl_spec";

/// The name under which an op has its [`SystemSpec`].
pub const SYSTEM: &str = "dlti.target_system_spec";

/// The name under which an op has its [`Map`].
pub const MAP: &str = "dlti.map";

impl Entry {
    /// The entry for a string or a type.
    pub fn new(key: impl Into<Attr>, value: impl Into<Attr>) -> Self {
        Self { key: key.into(), value: value.into() }
    }
}

/// The value of `key` in the layout of `op`, or else in that of the nearest op around it that has this key.
pub fn layout_entry(ir: &Ir, op: impl Into<Op>, key: impl Into<Attr>) -> Option<Attr> {
    let key = key.into();
    let layouts = std::iter::successors(Some(op.into()), |&op| ir.parent_op(op)).filter_map(|op| layout_of(ir, op));
    layouts.flat_map(|layout| layout.entries).find(|entry| entry.key == key).map(|entry| entry.value)
}

fn layout_of(ir: &Ir, op: Op) -> Option<LayoutSpec> {
    ir.discardable_attrs(op).get(LAYOUT)?.cast()
}

fn parse_key(p: &mut Parser<'_>) -> Parsed<Attr> {
    match p.at_type() {
        true => Ok(p.ty()?.into()),
        false if p.at_kind(TokenKind::String) => Ok(StringAttr::new(p.string_bytes()?).into()),
        false => Err(p.expected("a type or a string")),
    }
}

/// As in MLIR, a key is written with no aliases.
fn print_key(p: &mut Printer, key: Attr) {
    write!(p, "{key}");
}

/// Reads `<key = value, #dlti.dl_entry<key, value>>`. An empty list may be left out.
fn parse_entries(p: &mut Parser<'_>) -> Parsed<Vec<Entry>> {
    if !p.at("<") {
        return Ok(Vec::new());
    }
    p.delimited("<", ">", |p| {
        let start = p.position();
        if p.at_kind(TokenKind::HashName) {
            return p.attr()?.cast().ok_or_else(|| p.error_at(start, "expected a `#dlti.dl_entry`"));
        }
        let key = parse_key(p)?;
        p.expect("=")?;
        Ok(Entry { key, value: p.attr()? })
    })
}

fn print_entries(p: &mut Printer, entries: Vec<Entry>) {
    p.text("<");
    p.comma_separated(entries, |p, Entry { key, value }| {
        print_key(p, key);
        p.text(" = ");
        p.attr(&value);
    });
    p.text(">");
}
