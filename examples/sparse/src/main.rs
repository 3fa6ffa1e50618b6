//! Finds what changed between two matrices of 10^12 cells, of which a few are stored.

use std::error::Error;

use ods_core::builtin;
use ods_core::pass::Pass;
use ods_core::prelude::*;
use ods_dialects::linalg::{self, IteratorType};
use ods_dialects::lowerings::sparsification::Sparsification;
use ods_dialects::sparse_tensor::{self, BinaryCases, Encoding};
use ods_dialects::{arith, func, tensor};
use ods_interp::{Interpreter, SparseTensor};

const SIZE: usize = 1_000_000;

/// `@change(new, old)` has an entry wherever either has one.
fn build(b: &mut Builder<'_>, matrix: Type) {
    func::func(b, "change", [matrix, matrix], |b, matrices| {
        let output = tensor::EmptyOp::builder(matrix, []).build(b);
        let (maps, loops) = (vec![AffineMap::identity(2); 3], [IteratorType::Parallel; 2]);
        linalg::generic(b, matrices, [output], maps, loops, |b, entries| {
            let cases = BinaryCases::new()
                .overlap(|b, new, old| arith::subf(b, new, old))
                .left_identity()
                .right(|b, old| arith::negf(b, old));
            sparse_tensor::binary(b, entries[0], entries[1], cases)
        })
    });
}

fn report() -> Result<String, Box<dyn Error>> {
    let (mut ir, dcsr) = (Ir::new(), Encoding::compressed(2));
    let module = builtin::module(&mut Builder::new(&mut ir), |b| build(b, dcsr.tensor([SIZE as i64; 2], Type::F64)));
    let mut report = format!("The kernel:\n{}\n", ir.display(module));

    Sparsification::default().run_alone(&mut ir, module)?;
    report += &format!("Its loops:\n{}\n", ir.display(module));

    let matrix = |entries: [([i64; 2], f64); 2]| SparseTensor::new(&dcsr, &[SIZE; 2], Type::F64, entries);
    let (new, old) = (matrix([([3, 4], 5.0), ([999_999, 0], 1.5)])?, matrix([([3, 4], 3.0), ([3, 70_000], 8.0)])?);
    let results = Interpreter::new(&ir, module)?.call("change", [new.into(), old.into()])?;
    for (indices, change) in results[0].as_sparse().ok_or("the result is not sparse")?.entries()? {
        report += &format!("{indices:?} changed by {change}\n");
    }
    Ok(report)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", report()?);
    Ok(())
}

#[test]
fn the_loops_find_each_kind_of_change() {
    let report = report().unwrap();
    assert!(!report.split("Its loops").nth(1).unwrap().contains("linalg.generic"), "{report}");
    assert!(
        report.ends_with("[3, 4] changed by 2\n[3, 70000] changed by -8\n[999999, 0] changed by 1.5\n"),
        "{report}"
    );
}
