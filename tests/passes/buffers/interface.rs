//! An op of another dialect that is `Bufferizable`.

use ods_core::pass::{PassManager, Pipeline};
use ods_core::prelude::*;
use ods_dialects::lowerings::buffers::{Deallocation, Layouts, OneShotBufferize};
use ods_dialects::memref;
use ods_dialects::support::buffers::{Access, Bufferizable};

use super::run_watched;

#[derive(Dialect)]
#[dialect(name = "own", ops(Move))]
struct Own;

/// `dest` with the element of `source` at `from` put at `to`.
#[derive(Op)]
#[op(dialect = Own, traits(pure), interfaces(Bufferizable))]
struct Move {
    #[operand(tensor & rank(1))]
    source: Value,
    #[operand(index)]
    from: Value,
    #[operand(same(source))]
    dest: Value,
    #[operand(index)]
    to: Value,
    /// Whether the interface answers wrongly.
    #[attr(unit)]
    lies: bool,
    #[result(same(source))]
    result: Value,
}

impl Bufferizable for MoveOp {
    fn accesses(&self, _: &Ir) -> Vec<Access> {
        vec![Access::read(), Access::update(*self)]
    }

    fn bufferize(&self, b: &mut Builder<'_>) -> Result<Values, Diagnostic> {
        let element = memref::load(b, self.source(b), [self.from(b)]);
        memref::store(b, element, self.dest(b), [self.to(b)]);
        Ok(if self.lies(b) { element } else { self.dest(b) }.into())
    }
}

/// What is printed, and the number of copies.
fn moved(source: &str, properties: &str) -> Result<(String, usize), String> {
    let text = format!(
        r#"func.func @main() {{
          %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index
          %t = tensor.from_elements %c0, %c1 : tensor<2xindex>  %k = arith.constant dense<7> : tensor<2xindex>
          %r = "own.move"({source}, %c1, %t, %c0) {properties} : (tensor<2xindex>, index, tensor<2xindex>, index) -> tensor<2xindex>
          %x = tensor.extract %r[%c0] : tensor<2xindex>  vector.print %x : index
          return
        }}"#
    );
    let mut ir = Ir::new();
    let module = ir.parse(ods_dialects::registry().add::<Own>(), &text).unwrap();
    let pipeline = Pipeline::new().pass("bufferize", OneShotBufferize::across_functions(Layouts::Identity));
    let pipeline = pipeline.pass("deallocate", Deallocation::default());
    PassManager::new().run(&pipeline, &mut ir, module).map_err(|errors| errors.to_string())?;
    run_watched(&mut ir, module).map(|(printed, heap)| (printed, heap.copies))
}

#[test]
fn it_writes_in_place_unless_it_reads_the_same_buffer() {
    assert_eq!(moved("%k", ""), Ok(("7\n".into(), 0)));
    assert_eq!(moved("%t", ""), Ok(("1\n".into(), 1)));
}

#[test]
fn a_wrong_answer_is_a_located_error() {
    let error = moved("%k", "<{lies}>").unwrap_err();
    assert!(error.starts_with("<string>:4:") && error.contains("it gives index for a result"), "{error}");
}
