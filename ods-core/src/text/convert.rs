//! `Display`, `Debug` and `FromStr` for values, all in MLIR's syntax and without aliases.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::print::numbered_leaf;
use super::{Parsed, Parser, Printer};
use crate::{AffineExpr, AffineMap, Attr, Diagnostic, IntegerSet, Location, Registry, Type};

macro_rules! display {
    ($($value:ty: $print:expr,)*) => {$(
        impl fmt::Display for $value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let print: fn(&mut Printer, &$value) = $print;
                let mut p = Printer::new();
                print(&mut p, self);
                f.pad(&p.finish_lossy())
            }
        }

        impl fmt::Debug for $value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display! {
    Type: |p, ty| p.show_type(*ty),
    Attr: Printer::attr,
    Location: Printer::location,
    AffineExpr: |p, expr| p.affine_expr(expr, &mut numbered_leaf),
    AffineMap: Printer::affine_map,
    IntegerSet: Printer::integer_set,
}

fn parse_all<'s, T>(text: &'s str, parse: impl FnOnce(&mut Parser<'s>) -> Parsed<T>) -> Parsed<T> {
    static BUILTIN: LazyLock<Registry> = LazyLock::new(|| {
        let mut registry = Registry::new();
        registry.allow_unregistered(true);
        registry
    });
    let mut p = Parser::new(text, &BUILTIN);
    let value = parse(&mut p)?;
    p.expect_end()?;
    Ok(value)
}

/// Reads a builtin type. Any dialect counts as unregistered: use a [`Parser`] for those.
impl FromStr for Type {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<Type> {
        parse_all(text, Parser::ty)
    }
}

/// Reads a builtin attribute. Any dialect counts as unregistered: use a [`Parser`] for those.
impl FromStr for Attr {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<Attr> {
        parse_all(text, Parser::attr)
    }
}

/// Reads `(i) -> (i + 1)`, with or without `affine_map<..>` around it.
impl FromStr for AffineMap {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<AffineMap> {
        parse_all(text, |p| if p.at("affine_map") { p.angled(Parser::affine_map) } else { p.affine_map() })
    }
}

/// Reads `(i) : (i >= 0)`, with or without `affine_set<..>` around it.
impl FromStr for IntegerSet {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Parsed<IntegerSet> {
        parse_all(text, |p| if p.at("affine_set") { p.angled(Parser::integer_set) } else { p.integer_set() })
    }
}
