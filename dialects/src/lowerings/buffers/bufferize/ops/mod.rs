//! [`Bufferizable`] for the bundled ops.
//!
//! Their definitions cannot list it, as a dialect does not depend on the lowerings.

mod linalg;
mod others;
pub(super) mod tensor;
pub(super) mod vector;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use ods_core::prelude::*;
use ods_core::schema::OpSchema;

use crate::support::buffers::{Access, Bufferizable};

type Rewritten = Result<Values, Diagnostic>;

struct Rule<H> {
    op: H,
    accesses: fn(H, &Ir) -> Vec<Access>,
    bufferize: fn(H, &mut Builder<'_>) -> Rewritten,
}

impl<H: Copy> Bufferizable for Rule<H> {
    fn accesses(&self, ir: &Ir) -> Vec<Access> {
        (self.accesses)(self.op, ir)
    }

    fn bufferize(&self, b: &mut Builder<'_>) -> Rewritten {
        (self.bufferize)(self.op, b)
    }
}

type Lookup = dyn Fn(&Ir, Op) -> Option<Box<dyn Bufferizable>> + Send + Sync;

#[derive(Default)]
struct Table(HashMap<&'static OpSchema, Arc<Lookup>>);

impl Table {
    fn add<H: OpHandle>(
        &mut self,
        accesses: fn(H, &Ir) -> Vec<Access>,
        bufferize: fn(H, &mut Builder<'_>) -> Rewritten,
    ) -> &mut Self {
        let lookup: Arc<Lookup> =
            Arc::new(move |ir, op| Some(Box::new(Rule { op: ir.cast(op)?, accesses, bufferize })));
        self.0.extend(H::SCHEMAS.iter().map(|&schema| (schema, lookup.clone())));
        self
    }

    /// For an op that reads all its tensors, and gives new ones if any.
    fn add_reader<H: OpHandle>(&mut self, bufferize: fn(H, &mut Builder<'_>) -> Rewritten) -> &mut Self {
        self.add(|op, ir| each_tensor(ir, op.into(), Access::read()), bufferize)
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    linalg::add_to(&mut table);
    others::add_to(&mut table);
    tensor::add_to(&mut table);
    vector::add_to(&mut table);
    table
});

pub(super) fn bundled(ir: &Ir, op: Op) -> Option<Box<dyn Bufferizable>> {
    TABLE.0.get(ir.schema(op))?(ir, op)
}

fn each_tensor(ir: &Ir, op: Op, access: Access) -> Vec<Access> {
    vec![access; ir.operand_types(op).into_iter().filter(|ty| ty.is_tensor()).count()]
}

/// For an op that works on buffers as it is, and then has no tensors as results.
fn rebuild_on_buffers(b: &mut Builder<'_>, op: Op) -> Op {
    let kept: Vec<Types> = b.result_types(op).into_iter().map(|ty| (!ty.is_tensor()).then_some(ty).into()).collect();
    b.rebuild_lists(op, &kept)
}
