//! Folders and patterns keep what a program computes, on the values where they are most likely not to.

mod arith;
mod patterns;

use ods_core::prelude::*;
use ods_core::{BigInt, FloatAttr, IntegerAttr};

/// The values of a scalar type at which arithmetic changes its ways.
fn edge_values(ty: Type) -> Vec<Attr> {
    let values: Vec<Attr> = if ty.is_float() {
        let numbers = [0.0, -0.0, 1.0, -1.5, 0.1, 255.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        let positive = || [1, 2].into_iter().map(|less| (1_u128 << (ty.width().unwrap() - 1)) - less);
        let below_infinity = FloatAttr::new(ty, f64::INFINITY).bits().saturating_sub(1);
        let candidates = positive().chain([below_infinity]).map(|bits| FloatAttr::from_bits(ty, bits));
        let largest = candidates.into_iter().find(|it| !it.to_f64().is_nan());
        let extremes = largest.into_iter().chain([FloatAttr::from_bits(ty, 1)]);
        numbers.into_iter().map(|number| FloatAttr::new(ty, number)).chain(extremes).map(Attr::from).collect()
    } else {
        let width = ty.as_integer().map_or(64, |ty| ty.width);
        let sign_bit = BigInt::from(1) << (width - 1);
        let small = [0, 1, -1, 3, -7, i64::from(width) - 1, width.into()].map(BigInt::from);
        small.into_iter().chain([&sign_bit - 1, sign_bit]).map(|it| IntegerAttr::from_big(ty, it).into()).collect()
    };
    values.iter().enumerate().filter(|&(at, value)| !values[..at].contains(value)).map(|(_, it)| it.clone()).collect()
}

/// Each way to take one item from each list.
fn combinations<T: Clone>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.into_iter().fold(vec![vec![]], |starts, list| {
        starts.iter().flat_map(|start| list.iter().map(|item| [start, &[item.clone()][..]].concat())).collect()
    })
}

/// Whether two numbers have the same bits, or are both NaN.
fn same_number(a: &Attr, b: &Attr) -> bool {
    a == b || [a, b].iter().all(|it| it.as_f64().is_some_and(f64::is_nan))
}

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), text).unwrap();
    (ir, module)
}
