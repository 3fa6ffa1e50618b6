use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::CopyOp;

pub fn add_body(op: CopyOp, b: &mut Builder) {
    if b.entry_block(op.body(b)).is_none() {
        b.build_block(op.body(b), [b.type_of(op.input(b))], |_, _| ());
    }
}

/// `i32 to f32 to i1`, for any number of types.
pub fn parse_chain<const N: usize>(p: &mut OpParser) -> Parsed<[Type; N]> {
    let mut types = [p.ty()?; N];
    for ty in &mut types[1..] {
        p.expect("to")?;
        *ty = p.ty()?;
    }
    Ok(types)
}

pub fn print_chain<const N: usize>(p: &mut OpPrinter, types: [Type; N]) {
    for (place, ty) in types.into_iter().enumerate() {
        p.text(if place == 0 { "" } else { " to " });
        p.ty(ty);
    }
}
