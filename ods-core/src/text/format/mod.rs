//! Declarative formats.
#![allow(missing_docs, unused)]
use crate::{schema::*, syntax::*, *};
pub struct ReadOp;
pub struct ReadParams;
pub struct WriteOp<'a>(&'a ());
pub struct WriteParams<'a>(&'a ());
pub(crate) fn parse_op(p: &mut OpParser<'_>, f: &OpFormat) -> Parsed<OpState<'static>> { Err("no format".into()) }
pub(crate) fn print_op(p: &mut OpPrinter<'_>, op: Op, f: &OpFormat) {}
pub(crate) fn parse_def(p: &mut Parser<'_>, s: &'static DefSchema) -> Parsed<Instance> { match s.syntax { DefSyntax::Custom { parse, .. } => parse(p), _ => Err("no format".into()) } }
pub(crate) fn print_def(p: &mut Printer, i: &Instance) { if let DefSyntax::Custom { print, .. } = i.schema().syntax { print(i, p) } }
pub(crate) fn parse_enum_attr(p: &mut Parser<'_>, s: &'static EnumSchema) -> Parsed<u64> { Err("no format".into()) }
pub(crate) fn print_enum_attr(p: &mut Printer, e: &EnumAttr) {}
