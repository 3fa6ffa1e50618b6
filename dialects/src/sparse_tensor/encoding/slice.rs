//! The attribute `#sparse_tensor<slice(..)>`.

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use crate::sparse_tensor::SparseTensorDialect;

/// The part of a dimension that a slice covers: `#sparse_tensor<slice(0, ?, 1)>`. What is `None` is
/// known only at run time.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq)]
#[attr(dialect = SparseTensorDialect, name = "slice", parse = parse, print = print)]
pub struct DimSlice {
    /// Its first coordinate.
    #[param(i64 & range(0..))]
    pub offset: Option<i64>,
    /// How many coordinates it has.
    #[param(i64 & range(1..))]
    pub size: Option<i64>,
    /// The step from one to the next.
    #[param(i64 & range(1..))]
    pub stride: Option<i64>,
}

impl DimSlice {
    /// The slice that leaves nothing out.
    pub const WHOLE: Self = Self { offset: Some(0), size: None, stride: Some(1) };
}

fn parse(p: &mut Parser<'_>) -> Parsed<DimSlice> {
    match p.delimited("(", ")", |p| if p.eat("?") { Ok(None) } else { p.integer().map(Some) })?[..] {
        [offset, size, stride] => Ok(DimSlice { offset, size, stride }),
        _ => bail!("expected an offset, a size and a stride"),
    }
}

fn print(slice: &DimSlice, p: &mut Printer) {
    p.text("(");
    p.comma_separated([slice.offset, slice.size, slice.stride], |p, number| match number {
        Some(number) => p.integer(number),
        None => p.text("?"),
    });
    p.text(")");
}
