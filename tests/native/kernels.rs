//! Structured ops, which become shared functions or calls of a library.

use std::process::Command;

use ods_tests::{ods, ods_run, pipe};

use crate::programs::scratch;

/// `body` works on `%a` and `%b`, which are `$M`s of 4 by 6 different numbers. Then both are printed.
fn program(body: &str) -> String {
    let text = format!(
        "func.func @number(%m: $M, %first: i32) {{
           affine.for %i = 0 to 24 {{
             %x = arith.index_cast %i : index to i32  %y = arith.addi %x, %first : i32
             affine.store %y, %m[%i floordiv 6, %i mod 6] : $M }}
           return }}
         func.func @show(%m: $M) {{
           affine.for %i = 0 to 24 {{ %x = affine.load %m[%i floordiv 6, %i mod 6] : $M  vector.print %x : i32 }}
           return }}
         func.func @main() {{
           %c0 = arith.constant 0 : index  %c3 = arith.constant 3 : index
           %two = arith.constant 2 : i32  %many = arith.constant 100 : i32
           %a = memref.alloc() : $M  call @number(%a, %two) : ($M, i32) -> ()
           %b = memref.alloc() : $M  call @number(%b, %many) : ($M, i32) -> ()
           {body}
           call @show(%a) : ($M) -> ()  call @show(%b) : ($M) -> ()
           return }}"
    );
    text.replace("$M", "memref<4x6xi32>")
}

/// A `linalg.generic` over `i` and `j`, whose `body` makes `%r` of `%x` and `%y`. An operand is a value, a type and indices.
fn generic(input: [&str; 3], output: [&str; 3], body: &str) -> String {
    let ([x, x_type, x_at], [y, y_type, y_at]) = (input, output);
    let inner = if y_at.contains('j') { "parallel" } else { "reduction" };
    format!(
        r#"linalg.generic {{indexing_maps = [affine_map<(i, j) -> ({x_at})>, affine_map<(i, j) -> ({y_at})>],
             iterator_types = ["parallel", "{inner}"]}} ins({x} : {x_type}) outs({y} : {y_type}) {{
           ^point(%x: i32, %y: i32): {body}  linalg.yield %r : i32 }}
        "#
    )
}

const A: [&str; 3] = ["%a", "$M", "i, j"];
const B: [&str; 3] = ["%b", "$M", "i, j"];
const ADD: &str = "%r = arith.addi %x, %y : i32";

#[track_caller]
fn check(body: &str) {
    let text = program(body);
    assert_eq!(ods(&["run", "--native"], &text), Ok(ods_run(&text)), "{text}");
}

#[test]
fn ops_that_differ_in_anything_get_kernels_of_their_own() {
    let index = |dim| {
        format!(
            "%i = linalg.index {dim} : index  %k = arith.index_cast %i : index to i32  %r = arith.addi %k, %y : i32"
        )
    };
    let choice = |how| format!("%p = arith.cmpi {how}, %x, %y : i32  %r = arith.select %p, %x, %two : i32");
    let bodies = [
        "%r = arith.subi %x, %y : i32",
        "%r = arith.subi %y, %x : i32",
        "%r = arith.addi %y, %two : i32",
        "%r = arith.addi %y, %many : i32",
        "%r = arith.addi %y, %first : i32",
        "%r = arith.addi %y, %second : i32",
        &index(0),
        &index(1),
        &choice("slt"),
        &choice("sgt"),
    ];
    let ops = bodies.map(|body| generic(A, B, body) + "call @show(%b) : ($M) -> ()\n").concat();
    check(&format!("%first = memref.load %a[%c0, %c0] : $M  %second = memref.load %a[%c3, %c3] : $M  {ops}"));
}

#[test]
fn each_element_is_found_through_any_view_and_map() {
    let (window, open) =
        ("memref<2x3xi32, strided<[12, 2], offset: 7>>", "memref<?x?xi32, strided<[?, ?], offset: ?>>");
    let views = format!(
        "%w = memref.subview %b[1, 1] [2, 3] [2, 2] : $M to {window}  %open = memref.cast %w : {window} to {open}
         %none = memref.subview %open[0, 0] [%c0, %c3] [1, 1] : {open} to {open}"
    );
    for output in [["%w", window, "i, j"], ["%open", open, "i, j"], ["%none", open, "i, j"]] {
        let maps = ["i + j, 2 * j + 1", "3 - i, 5 - j", "2, i * 3 + j", "j mod 2, i floordiv 2"];
        check(&format!("{views} {}", maps.map(|at| generic(["%a", "$M", at], output, ADD)).concat()));
    }
}

#[test]
fn a_total_is_seen_by_an_input_in_the_same_memory() {
    let column = "memref<4xi32, strided<[6], offset: 2>>";
    check(&format!(
        "%sums = memref.subview %a[0, 2] [4, 1] [1, 1] : $M to {column}  {}",
        generic(A, ["%sums", column, "i"], ADD)
    ));
}

#[test]
fn a_buffer_that_only_kernels_use_keeps_its_elements() {
    let own = ["%own", "memref<?x6xi32>", "i, j"];
    let steps = [generic(A, own, "%r = arith.muli %x, %x : i32"), generic(own, B, ADD)].concat();
    check(&format!(
        "%c4 = arith.constant 4 : index  %own = memref.alloc(%c4) : {0}  {steps}  memref.dealloc %own : {0}",
        own[1]
    ));
}

#[test]
fn objects_share_no_name_of_a_private_function() {
    let text = program(&generic(A, B, ADD))
        .replace("func.func @n", "func.func private @n")
        .replace("func.func @s", "func.func private @s");
    let objects = ["main", "other"].map(|name| {
        let object = scratch(&format!("private_{name}.o"));
        ods(&["compile", "-o", &object], &text.replace("@main", &format!("@{name}"))).unwrap();
        object
    });
    pipe(Command::new("cc").args(objects).args(["-o", &scratch("private")]), "").unwrap();
}

/// What CBLAS defines, and a note of each call.
const CBLAS: &str = r#"
    #include <stdio.h>
    #define AT(x, how, stride, i, j) x[(order == 101) == (how == 111) ? i * stride + j : j * stride + i]
    void cblas_dgemm(int order, int a_how, int b_how, int m, int n, int k, double alpha, double *a, int a_stride,
                     double *b, int b_stride, double beta, double *c, int c_stride) {
      puts("library");
      for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) {
        AT(c, 111, c_stride, i, j) *= beta;
        for (int t = 0; t < k; t++)
          AT(c, 111, c_stride, i, j) += alpha * AT(a, a_how, a_stride, i, t) * AT(b, b_how, b_stride, t, j);
      }
    }"#;

#[test]
fn an_object_gives_cblas_the_products_that_it_takes() {
    let [object, source, program] = ["blas.o", "blas.c", "blas"].map(scratch);
    std::fs::write(&source, CBLAS).unwrap();
    // Each matrix is an offset and two strides.
    let (rows, columns) = (|start| [start, 25, 1], |start| [start, 1, 21]);
    for (matrices, is_taken) in [
        ([rows(0), rows(1000), rows(2000)], true),
        ([columns(0), rows(1000), rows(2000)], true),
        ([columns(0), rows(1000), columns(2000)], true),
        ([rows(0), [1000, 40, 2], rows(2000)], false),
        ([rows(0), rows(1000), rows(1390)], false),
    ] {
        let view = |name: &str, [start, row, column]: [i32; 3], m: i32, n: i32| {
            format!(
                "%{name}0 = memref.reinterpret_cast %all to offset: [{start}], sizes: [{m}, {n}], strides: [{row}, {column}]
                   : memref<3000xf64> to memref<{m}x{n}xf64, strided<[{row}, {column}], offset: {start}>>
                 %{name} = memref.cast %{name}0 : memref<{m}x{n}xf64, strided<[{row}, {column}], offset: {start}>> to $O\n"
            )
        };
        let views = view("a", matrices[0], 18, 16) + &view("b", matrices[1], 16, 20) + &view("c", matrices[2], 18, 20);
        let text = format!(
            "func.func @main() -> i32 {{
               %all = memref.alloc() : memref<3000xf64>
               affine.for %i = 0 to 3000 {{
                 %k = affine.apply affine_map<(i) -> (i mod 7)>(%i)  %n = arith.index_cast %k : index to i32
                 %x = arith.sitofp %n : i32 to f64  affine.store %x, %all[%i] : memref<3000xf64> }}
               {views}  linalg.matmul ins(%a, %b : $O, $O) outs(%c : $O)
               affine.for %i = 0 to 3000 {{ %x = affine.load %all[%i] : memref<3000xf64>  vector.print %x : f64 }}
               %status = arith.constant 0 : i32  return %status : i32 }}"
        )
        .replace("$O", "memref<?x?xf64, strided<[?, ?], offset: ?>>");
        ods(&["compile", "--blas", "-o", &object], &text).unwrap();
        pipe(Command::new("cc").args([&object, &source, "-o", &program]), "").unwrap();
        let printed = pipe(&mut Command::new(&program), "").unwrap() + "0\n";
        assert!(printed == "library\n".repeat(is_taken.into()) + &ods_run(&text), "{matrices:?}");
    }
}

#[test]
fn a_function_with_open_sizes_suits_each_of_its_calls() {
    let call = |n: usize, rows: usize| {
        format!(
            "%k{n} = arith.constant dense<{n}> : tensor<{rows}x2xi32>
             %a{n} = tensor.cast %k{n} : tensor<{rows}x2xi32> to $T
             %r{n} = call @model(%a{n}) : ($T) -> $T
             %size{n} = tensor.dim %r{n}, %c0 : $T  vector.print %size{n} : index
             %x{n} = tensor.extract %r{n}[%c0, %c0] : $T  vector.print %x{n} : i32\n"
        )
    };
    for rows in [3, 1] {
        let text = format!(
            "func.func @model(%x: $T) -> $T {{
               %c0 = arith.constant 0 : index  %size = tensor.dim %x, %c0 : $T  vector.print %size : index
               %sum = tosa.add %x, %x : ($T, $T) -> $T  return %sum : $T }}
             func.func @main() {{ %c0 = arith.constant 0 : index  {}  return }}",
            call(4, 3) + &call(5, rows)
        );
        let printed = ods(&["run", "--native"], &text.replace("$T", "tensor<?x2xi32>"));
        assert_eq!(printed, Ok(format!("3\n3\n8\n{rows}\n{rows}\n10\n")));
    }
}
