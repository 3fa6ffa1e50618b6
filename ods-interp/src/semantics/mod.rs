//! The steps of the bundled ops. Those cannot list [`Interpret`] themselves, as this crate depends on theirs.

mod affine;

mod bufferization;

mod cf;
mod dma;
mod elementwise;
mod func;

mod linalg;

mod memref;

mod ml_program;

mod runtime;
mod scf;

mod sparse;

mod tensor;

mod tosa;

mod values;
mod vector;

use std::sync::LazyLock;

use ods_core::prelude::*;
use ods_core::schema::OpSchema;
use rustc_hash::FxHashMap;

pub(crate) use runtime::define_runtime;

use crate::{Compiler, Interpret, Step};

type Compiled = Result<Step, Diagnostic>;
type Compile = dyn Fn(Op, &mut Compiler<'_>) -> Compiled + Send + Sync;
/// Takes the ops that it answers for.
type Rule = fn(Op, &mut Compiler<'_>) -> Option<Compiled>;

#[derive(Default)]
struct Table {
    /// Tried in order, before `by_op`.
    rules: Vec<Rule>,
    by_op: FxHashMap<&'static OpSchema, Box<Compile>>,
}

impl Table {
    fn add<H: OpHandle>(&mut self, compile: fn(H, &mut Compiler<'_>) -> Compiled) -> &mut Self {
        for &schema in H::SCHEMAS {
            self.by_op.insert(schema, Box::new(move |op, c| compile(c.cast(op).expect("it has this schema"), c)));
        }
        self
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();

    sparse::add_to(&mut table);

    affine::add_to(&mut table);

    bufferization::add_to(&mut table);

    cf::add_to(&mut table);
    dma::add_to(&mut table);
    func::add_to(&mut table);

    linalg::add_to(&mut table);

    memref::add_to(&mut table);

    ml_program::add_to(&mut table);

    scf::add_to(&mut table);
    tensor::add_to(&mut table);

    tosa::add_to(&mut table);

    values::add_to(&mut table);
    vector::add_to(&mut table);
    table
});

/// The step of `op`, if it has semantics.
pub(crate) fn step(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    c.interface::<dyn Interpret>(op)
        .map(|own| own.step(c))
        .or_else(|| TABLE.rules.iter().find_map(|rule| rule(op, c)))
        .or_else(|| TABLE.by_op.get(c.schema(op)).map(|compile| compile(op, c)))
        .or_else(|| values::constant(op, c))
        .or_else(|| elementwise::computed(op, c))
}
