//! Compiled functions, called from Rust.

use ods_core::prelude::*;
use ods_native::{Array, Compiler};

use super::{load, load_with};

#[test]
fn scalars_pass_both_ways() {
    let code = load(
        "func.func @turn(%a: i1, %b: i8, %c: f32, %d: index, %e: f64) -> (f64, index, f32, i8, i1) {
           return %e, %d, %c, %b, %a : f64, index, f32, i8, i1 }",
    );
    let turn = code.function::<(bool, i8, f32, usize, f64), (f64, usize, f32, i8, bool)>("turn").unwrap();
    // SAFETY: the function touches no memory.
    assert_eq!(unsafe { turn.call((true, -2, 0.5, 9, 1e100)) }.unwrap(), (1e100, 9, 0.5, -2, true));
    let error = code.function::<(i32,), ()>("turn").unwrap_err();
    assert!(error.message().contains("does not fit (i32,) -> ()") && error.location().is_some(), "{error}");
    assert_eq!(code.function::<(), ()>("other").unwrap_err().message(), "there is no function `other`");
}

#[test]
fn slices_are_memrefs() {
    let code = load(
        "func.func @add(%x: memref<?x2xf32>, %sum: memref<?x2xf32>) {
           linalg.add ins(%x, %sum : memref<?x2xf32>, memref<?x2xf32>) outs(%sum : memref<?x2xf32>) return }
         func.func @column(%x: memref<2x2xi16>) -> memref<2xi16, strided<[2], offset: 1>> {
           %0 = memref.subview %x[0, 1] [2, 1] [1, 1] : memref<2x2xi16> to memref<2xi16, strided<[2], offset: 1>>
           return %0 : memref<2xi16, strided<[2], offset: 1>> }",
    );
    let (add, mut sum) = (code.function::<(&[f32], &mut [f32]), ()>("add").unwrap(), [0.5; 4]);
    let column = code.function::<(&[i16],), Array<i16>>("column").unwrap();
    // SAFETY: both slices have one shape, and only the second is written.
    unsafe {
        add.call((&[1.0, 2.0, 3.0, 4.0], &mut sum)).unwrap();
        add.call((&[1.0; 4], &mut sum)).unwrap();
        assert!(add.call((&[1.0; 3], &mut sum)).unwrap_err().message().contains("3 elements does not fit"));
        assert_eq!(column.call((&[1, 2, 3, 4],)).unwrap().elements(), [2, 4]);
    }
    assert_eq!(sum, [2.5, 3.5, 4.5, 5.5]);
}

#[test]
fn tensors_keep_their_values() {
    let code = load(
        "func.func @set(%t: tensor<?x?xi32>, %x: i32) -> (tensor<?x?xi32>, tensor<2xi32>) {
           %0 = arith.constant 0 : index
           %set = tensor.insert %x into %t[%0, %0] : tensor<?x?xi32>
           %constant = arith.constant dense<[5, 6]> : tensor<2xi32>
           return %set, %constant : tensor<?x?xi32>, tensor<2xi32> }",
    );
    let set = code.function::<(&Array<i32>, i32), (Array<i32>, Array<i32>)>("set").unwrap();
    let input = Array::new([1, 3], [1, 2, 3]).unwrap();
    // SAFETY: the tensor has an element at [0, 0].
    let (changed, constant) = unsafe { set.call((&input, 9)) }.unwrap();
    assert_eq!((changed, constant.elements()), (Array::new([1, 3], [9, 2, 3]).unwrap(), &[5, 6][..]));
    assert_eq!(input.elements(), [1, 2, 3]);
}

#[test]
fn rust_functions_are_externals() {
    extern "C" fn scale(x: f64, by: i32) -> f64 {
        x * f64::from(by)
    }
    let text = "func.func private @scale(f64, i32) -> f64
        func.func @f(%x: f64, %n: i32) -> f64 { %0 = call @scale(%x, %n) : (f64, i32) -> f64 return %0 : f64 }";
    let code = load_with(Compiler::new().external("scale", scale as extern "C" fn(f64, i32) -> f64), text).unwrap();
    // SAFETY: neither function touches memory.
    assert_eq!(unsafe { code.function::<(f64, i32), f64>("f").unwrap().call((1.5, 3)) }.unwrap(), 4.5);

    extern "C" fn nothing() {}
    let errors = load_with(Compiler::new().external("scale", nothing as extern "C" fn()), text).unwrap_err();
    assert!(errors.to_string().contains("declares another type"), "{errors}");
}

#[test]
fn the_module_stays_as_it_is() {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), "func.func @f(%x: i3) { vector.print %x : i3 return }").unwrap();
    let before = ir.display(module).to_string();
    Compiler::new().load(&mut ir, module).unwrap();
    assert_eq!(ir.display(module).to_string(), before);
}

#[test]
fn products_are_right_for_any_layout_and_size() {
    // The second factor is transposed, and the result is a window of a wider buffer.
    let code = load(
        "func.func @product(%a: memref<2x?x?xf64>, %b: memref<2x?x?xf64>, %wide: memref<2x?x99xf64>,
                            %m: index, %n: index) {
           %c = memref.subview %wide[0, 0, 1] [2, %m, %n] [1, 1, 1]
             : memref<2x?x99xf64> to memref<2x?x?xf64, strided<[?, 99, 1], offset: 1>>
           linalg.batch_matmul indexing_maps = [
               affine_map<(b, i, j, k) -> (b, i, k)>,
               affine_map<(b, i, j, k) -> (b, j, k)>, affine_map<(b, i, j, k) -> (b, i, j)>]
             ins(%a, %b : memref<2x?x?xf64>, memref<2x?x?xf64>)
             outs(%c : memref<2x?x?xf64, strided<[?, 99, 1], offset: 1>>)
           return }",
    );
    let product = code.function::<(&Array<f64>, &Array<f64>, &mut [f64], usize, usize), ()>("product").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for (m, n, k) in [(3, 2, 4), (17, 23, 19), (5, 4, 0)] {
        // Sums of small integers are exact in any order.
        let mut numbers = |count| (0..count).map(|_| random.i8(..).into()).collect::<Vec<f64>>();
        let (a, b, mut wide) = (numbers(2 * m * k), numbers(2 * n * k), numbers(2 * m * 99));
        let mut wanted = wide.clone();
        for (row, column) in (0..2 * m).flat_map(|row| (0..n).map(move |column| (row, column))) {
            let terms = (0..k).map(|term| a[row * k + term] * b[(row / m * n + column) * k + term]);
            wanted[row * 99 + 1 + column] += terms.sum::<f64>();
        }
        let (a, b) = (Array::new([2, m, k], a).unwrap(), Array::new([2, n, k], b).unwrap());
        // SAFETY: the shapes agree, and the window is within its buffer.
        unsafe { product.call((&a, &b, &mut wide, m, n)) }.unwrap();
        assert_eq!(wide, wanted, "{m}x{n}x{k}");
    }
}

#[test]
fn a_square_root_is_the_c_librarys_unless_rust_gives_one() {
    extern "C" fn halve(x: f64) -> f64 {
        x / 2.0
    }
    let text = "llvm.func @sqrt(f64) -> f64
        llvm.func @root(%x: f64) -> f64 { %0 = llvm.call @sqrt(%x) : (f64) -> f64  llvm.return %0 : f64 }";
    let given = crate::load_with(Compiler::new().external("sqrt", halve as extern "C" fn(f64) -> f64), text);
    for (code, wanted) in [(load(text), "[3.0, -0.0, NaN]"), (given.unwrap(), "[4.5, -0.0, -0.5]")] {
        let root = code.function::<(f64,), f64>("root").unwrap();
        // SAFETY: the function touches no memory.
        assert_eq!(format!("{:?}", [9.0, -0.0, -1.0].map(|x| unsafe { root.call((x,)) }.unwrap())), wanted);
    }
}
