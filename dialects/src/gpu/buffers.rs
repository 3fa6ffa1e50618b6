//! The buffers that a function or a launch is given as the last arguments of its body: first those that a workgroup
//! shares, and then those of each thread. MLIR calls them attributions.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::syntax::{Argument, OpParser, OpPrinter, Parsed};

use super::{AddressSpace, FuncOp, LaunchOp};

/// The name of the attribute that says how many of the buffers of a function or a launch are the workgroup's.
pub const WORKGROUP_BUFFER_COUNT: &str = "workgroup_attributions";

/// Something for the buffers of the workgroup, and for those of the thread.
pub(super) type Both<T> = [T; 2];

const SPACES: Both<AddressSpace> = [AddressSpace::Workgroup, AddressSpace::Private];

/// `None` if the attribute is no count.
fn workgroup_count(ir: &Ir, op: Op) -> Option<usize> {
    ir.attr(op, WORKGROUP_BUFFER_COUNT).map_or(Some(0), |count| count.as_i64()?.try_into().ok())
}

pub(super) fn split(ir: &Ir, op: impl Into<Op>, buffers: &[Value]) -> Both<Values> {
    let count = workgroup_count(ir, op.into()).unwrap_or_default();
    let (workgroup, private) = buffers.split_at(count.min(buffers.len()));
    [workgroup.into(), private.into()]
}

macro_rules! buffer_getters {
    ($($handle:ty),*) => {$(
        impl $handle {
            /// The arguments of its body that are buffers which the workgroup shares.
            pub fn workgroup_buffers(self, ir: &Ir) -> Values {
                let [workgroup, _] = split(ir, self, &self.buffers(ir));
                workgroup
            }

            /// The arguments of its body that are buffers of each thread.
            pub fn private_buffers(self, ir: &Ir) -> Values {
                let [_, private] = split(ir, self, &self.buffers(ir));
                private
            }
        }
    )*};
}

buffer_getters!(FuncOp, LaunchOp);

pub(super) fn verify(ir: &Ir, op: impl Into<Op> + Copy, buffers: &[Value]) -> Check {
    let (most, count) = (buffers.len(), workgroup_count(ir, op.into()));
    ensure!(count.is_some_and(|it| it <= most), "should have a number from 0 to {most} in `{WORKGROUP_BUFFER_COUNT}`");
    for (space, buffers) in SPACES.into_iter().zip(split(ir, op, buffers)) {
        let keyword = space.keyword();
        for ty in ir.types_of(&buffers) {
            ensure!(
                ty.is_memref() && ty.is_ranked(),
                "should have ranked memrefs as its {keyword} buffers, but has {ty}"
            );
            // What a target's own number for a space means is not known here.
            let stated = ty.memory_space().and_then(|space| space.cast::<AddressSpace>());
            ensure!(stated.is_none_or(|it| it == space), "has a {keyword} buffer in another address space: {ty}");
        }
    }
    Ok(())
}

/// Reads `workgroup(%a : type {..}) private(%b : type)`, and gives the op its count. Either part may be left out.
pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<Both<Vec<Argument>>> {
    let named = |p: &mut OpParser<'_>| match p.at_operand() {
        true => p.argument_with_attrs(),
        false => Err(p.expected("a buffer such as '%name : type'")),
    };
    let mut both = Both::default();
    for (space, buffers) in SPACES.into_iter().zip(&mut both) {
        if p.eat(space.keyword()) {
            *buffers = p.delimited("(", ")", named)?;
        }
    }
    let [workgroup, _]: &Both<Vec<Argument>> = &both;
    p.add_attr(WORKGROUP_BUFFER_COUNT, workgroup.len() as i64);
    Ok(both)
}

pub(super) fn print(p: &mut OpPrinter<'_>, buffers: Both<Values>, attrs: Both<Vec<DictionaryAttr>>) {
    for ((space, buffers), attrs) in SPACES.into_iter().zip(buffers).zip(attrs) {
        if buffers.is_empty() {
            continue;
        }
        write!(p, " {}(", space.keyword());
        p.comma_separated(buffers.into_iter().enumerate(), |p, (place, buffer)| {
            p.typed_values(&[buffer]);
            if let Some(attrs) = attrs.get(place).filter(|attrs| !attrs.is_empty()) {
                p.text(" ");
                p.dictionary(attrs.iter());
            }
        });
        p.text(")");
    }
}
