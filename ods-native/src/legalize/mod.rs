//! Rewrites on the `llvm` dialect, which leave only what has an instruction in Cranelift.
//!
//! Types stay as they are at blocks and calls, so each rewrite is local: it takes its operands apart or widens them,
//! computes, and puts the result together again. Those steps cost nothing in the end, because the emitter holds an
//! aggregate as a list of registers, and an `i24` as an `i32` whose high bits are zero.

mod atomics;
mod halves;
mod intrinsics;
mod library;
mod math;
mod split;
mod stack;
mod tables;
mod widen;
mod words;

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use crate::layout::Layout;
use library::Library;
pub(crate) use library::link_print_functions;

/// `legalize-for-native`: splits vectors and aggregates, widens odd integers and half floats, and expands intrinsics.
///
/// It runs on a module of the `llvm` dialect. [`Compiler`](crate::Compiler) runs it for you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Legalize;

impl Pass for Legalize {
    fn run(&self, ir: &mut Ir, module: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let mut cx = Context { layout: Layout::of(ir, module)?, library: Library::default() };
        let mut errors = Diagnostics::default();
        tables::make_absolute(ir, module);
        for function in crate::members::<FuncOp>(ir, module) {
            if let Err(error) = legalize(&mut Builder::new(ir), function, &mut cx) {
                errors.push(error);
            }
        }
        errors.into_result()?;
        Ok(cx.library.add_to(ir, module)?)
    }
}

struct Context {
    layout: Layout,
    library: Library,
}

fn legalize(b: &mut Builder<'_>, function: FuncOp, cx: &mut Context) -> Check {
    check_types(b, function, &cx.layout)?;
    stack::move_to_heap(b, function, cx)?;
    let mut next_block = b.entry_block(function.body(b));
    while let Some(block) = next_block {
        let mut next = b.first_op(block);
        while let Some(op) = next {
            let (previous, location) = (b.previous_op(op), b.location(op));
            b.set_point(InsertionPoint::Before(op));
            b.set_current_location(location.clone());
            next = match replacement(op, b, cx).map_err(|error| error.or_at(location))? {
                // What was built may need rewriting in turn.
                Some(values) => {
                    b.replace(op, values);
                    previous.map_or_else(|| b.first_op(block), |previous| b.next_op(previous))
                }
                None => b.next_op(op),
            };
        }
        next_block = b.next_block(block);
    }
    Ok(())
}

fn check_types(ir: &Ir, function: FuncOp, layout: &Layout) -> Check {
    let mut checked = rustc_hash::FxHashSet::default();
    for op in ir.descendants(function.body(ir)) {
        for ty in ir.operand_types(op).into_iter().chain(ir.result_types(op)).filter(|&ty| checked.insert(ty)) {
            layout.check(ty).map_err(|error| error.at(ir.location(op)))?;
        }
    }
    Ok(())
}

/// Builds what takes the place of `op`, unless the emitter takes `op` as it is.
fn replacement(op: Op, b: &mut Builder<'_>, cx: &mut Context) -> Result<Option<Values>, Diagnostic> {
    if intrinsics::is_hint(b, op) {
        return Ok(Some(Values::new()));
    } else if let Some(values) = split::access(op, b, &cx.layout)? {
        return Ok(Some(values));
    } else if b.result_count(op) != 1 || b.operand_count(op) == 0 {
        return Ok(None);
    }
    let value = (split::vectors(op, b)?.or_else(|| halves::widen(op, b)))
        .or_else(|| intrinsics::expand(op, b))
        .or_else(|| math::expand(op, b, &mut cx.library))
        .or_else(|| widen::integers(op, b, &mut cx.library))
        .or_else(|| atomics::expand(op, b));
    Ok(value.map(|value| [value].into()))
}
