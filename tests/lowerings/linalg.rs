//! Linalg ops compute the same before and after their lowerings, and Winograd's transforms make a convolution.

use fastrand::Rng;
use ods_core::builtin;
use ods_core::prelude::*;
use ods_dialects::linalg::{self, IteratorType, Structured, WinogradFmr};
use ods_dialects::lowerings::linalg::{to_generic, to_loops};
use ods_dialects::{arith, func};
use ods_interp::{Datum, Interpreter, MemRef, Tensor};

/// Small whole numbers, so that no sum is rounded. A dynamic size is 3.
fn random_tensor(ty: Type, rng: &mut Rng) -> Tensor {
    let shape: Vec<usize> = ty.shape().unwrap_or_default().iter().map(|&size| size.try_into().unwrap_or(3)).collect();
    let (element, numbers) = (ty.element_or_self(), (0..shape.iter().product()).map(|_: usize| rng.i64(-9..=9)));
    match element.is_float() {
        true => Tensor::from_f64s(&shape, element, numbers.map(|number| number as f64)).unwrap(),
        false => Tensor::from_i64s(&shape, element, numbers).unwrap(),
    }
}

fn random_argument(ty: Type, rng: &mut Rng) -> Datum {
    match random_tensor(ty, rng) {
        tensor if ty.is_memref() => MemRef::from_tensor(&tensor).unwrap().into(),
        tensor if ty.is_tensor() => tensor.into(),
        scalar => scalar.get(0),
    }
}

/// For each function, its name and what it returns or leaves in its buffers.
fn outcomes(ir: &Ir, module: Op) -> Vec<(String, Vec<f64>)> {
    let (mut interpreter, rng) = (Interpreter::new(ir, module).unwrap(), &mut Rng::with_seed(6));
    let outcome = |function: func::FuncOp| {
        let arguments: Vec<Datum> = function.argument_types(ir).iter().map(|&ty| random_argument(ty, rng)).collect();
        let results = interpreter.call(&function.sym_name(ir), arguments.clone()).unwrap();
        let buffers = arguments.iter().filter_map(Datum::as_memref).map(|buffer| buffer.to_tensor().unwrap());
        let tensors = buffers.chain(results.iter().filter_map(Datum::as_tensor).cloned());
        let elements = tensors.flat_map(|tensor| tensor.iter().collect::<Vec<_>>());
        (function.sym_name(ir), elements.map(|it| it.as_f64().unwrap_or_else(|| it.as_i64().unwrap() as f64)).collect())
    };
    ir.descendants(module).filter_map(|op| ir.cast(op)).map(outcome).collect()
}

#[track_caller]
fn assert_close(name: &str, found: &[f64], wanted: &[f64]) {
    let are_close = found.len() == wanted.len() && found.iter().zip(wanted).all(|(x, y)| (x - y).abs() < 1e-6);
    assert!(are_close, "{name}: {found:?} should be {wanted:?}");
}

#[test]
fn lowerings_keep_the_values() {
    let texts = [
        include_str!("../ir/linalg/ops-windows.mlir"),
        include_str!("../ir/linalg/generalize.mlir"),
        include_str!("../ir/linalg/loops.mlir"),
    ];
    for text in texts {
        let mut ir = Ir::new();
        let module = ir.parse(&ods_dialects::registry(), text).unwrap();
        let before = outcomes(&ir, module);
        for pass in [to_generic(), to_loops()] {
            pass.run(&mut ir, module).unwrap();
            for ((name, wanted), (_, found)) in before.iter().zip(outcomes(&ir, module)) {
                assert_close(name, &found, wanted);
            }
        }
    }
}

/// Multiplies the transformed filter and image, place by place in a tile, and sums over the channels.
fn multiply_tiles(b: &mut Builder<'_>, image: Value, filter: Value, zeros: Value) -> Value {
    let maps = [&[0, 1, 2, 3, 4, 6][..], &[0, 1, 6, 5], &[0, 1, 2, 3, 4, 5]];
    linalg::contract(b, [image, filter], zeros, maps.map(|loops| AffineMap::projection(7, loops.to_vec())))[0]
}

#[test]
fn winograd_transforms_make_a_convolution() {
    for &fmr in WinogradFmr::CASES {
        // The sides of a filter, a transformed tile and a tile of results.
        let (whole, flat) = ([fmr.taps(), fmr.tile(), fmr.results()], [1; 3]);
        for ([rh, th, mh], [rw, tw, mw]) in [(whole, whole), (whole, flat), (flat, whole)] {
            let tensor = |shape: &[i64]| Type::tensor(shape, Type::F64);
            let shapes = [[1, 2 * mh + rh - 1, 2 * mw + rw - 1, 2], [3, rh, rw, 2], [1, 2 * mh, 2 * mw, 3]];
            let convolve = |b: &mut Builder<'_>, arguments: &[Value]| {
                let [image, filter, bias] = arguments[..] else { unreachable!() };
                let zeros = [&[th, tw, 2, 2, 1, 2][..], &[th, tw, 2, 3], &[th, tw, 2, 2, 1, 3]];
                let zeros = zeros.map(|shape| arith::constant_float(b, tensor(shape), 0.0));
                let direct = linalg::conv_2d_nhwc_fhwc(b, [image, filter], bias)[0];
                let image = linalg::winograd_input_transform(b, image, zeros[0], fmr);
                let filter = linalg::winograd_filter_transform(b, filter, zeros[1], fmr);
                let products = multiply_tiles(b, image, filter, zeros[2]);
                [direct, linalg::winograd_output_transform(b, products, bias, fmr)]
            };
            let mut ir = Ir::new();
            let module = builtin::module(&mut Builder::new(&mut ir), |b| {
                func::func(b, "both", shapes.map(|shape| tensor(&shape)), convolve);
            });
            let (_, both) = outcomes(&ir, module.into()).remove(0);
            let (direct, by_tiles) = both.split_at(both.len() / 2);
            assert_close(&format!("{fmr:?} {rh}x{rw}"), by_tiles, direct);
        }
    }
}

#[derive(Dialect)]
#[dialect(ops(Number))]
struct Own;

/// Gives each element of a list to its body.
#[derive(Op)]
#[op(dialect = Own, interfaces(Structured))]
struct Number {
    #[operand]
    list: Value,
    #[region]
    each: Region,
}

impl Structured for NumberOp {
    fn inputs(&self, _: &Ir) -> Values {
        Values::new()
    }

    fn inits(&self, ir: &Ir) -> Values {
        self.list(ir).into()
    }

    fn indexing_maps(&self, _: &Ir) -> Vec<AffineMap> {
        vec![AffineMap::identity(1)]
    }

    fn iterator_types(&self, _: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel]
    }

    fn body(&self, ir: &Ir) -> Block {
        ir.entry_block(self.each(ir)).unwrap()
    }
}

#[test]
fn an_op_of_another_dialect_can_be_structured() {
    for pass in [to_generic(), to_loops()] {
        let mut ir = Ir::new();
        let module = builtin::module(&mut Builder::new(&mut ir), |b| {
            func::func(b, "number", [Type::memref([3], Type::INDEX)], |b, arguments| {
                let each = |b: &mut Builder<'_>, _: &[Value]| {
                    let step = linalg::index(b, 0);
                    linalg::yield_(b, step);
                };
                NumberOp::builder(arguments[0]).each([Type::INDEX], each).build(b);
            });
        });
        let before = outcomes(&ir, module.into());
        assert_eq!(before[0].1, [0.0, 1.0, 2.0]);
        pass.run(&mut ir, module).unwrap();
        assert!(!ir.descendants(module).any(|op| ir.is::<NumberOp>(op)));
        assert_eq!(outcomes(&ir, module.into()), before);
    }
}
