//! `--lower-to-llvm`, on each program that the interpreter's tests run, and on a dialect of a user.

use std::path::PathBuf;

use ods_core::pass::{PassManager, Pipeline};
use ods_core::prelude::*;
use ods_core::rewrite::TypeConverter;
use ods_dialects::{arith, scf};
use ods_llvm::llvm;
use ods_llvm::lower::{LowerToLlvm, Lowering, ToLlvm, ToLlvmType};
use ods_tests::{files, lli, llvm_ir, ods, same};

/// Each file whose output is announced.
fn programs() -> impl Iterator<Item = (PathBuf, String)> {
    let folders = files("ir").into_iter().filter(|it| it.is_dir());
    let all = folders.flat_map(|folder| files(&format!("ir/{}", folder.file_name().unwrap().display())));
    let runs = all.filter(|file| file.file_name().unwrap().to_string_lossy().starts_with("run"));
    runs.map(|file| (file.clone(), std::fs::read_to_string(file).unwrap())).filter(|(_, it)| it.contains("// PRINTS: "))
}

#[test]
fn each_program_is_lowered() {
    assert!(programs().count() >= 20);
    for (file, text) in programs() {
        llvm_ir(&text).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    }
}

#[test]
#[ignore = "needs MLIR"]
fn each_program_prints_the_same_under_lli() {
    // Only the interpreter prints what `main` returns, and lets a program set a global that nobody defines.
    let can_run = |text: &str| text.contains("@main() {") && !text.contains("#ml_program.extern");
    for (file, text) in programs().filter(|(_, text)| can_run(text)) {
        let wanted: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once("// PRINTS: ")?.1)).collect();
        same(&wanted.join("\n"), &lli(&llvm_ir(&text).unwrap()).0).unwrap_or_else(|it| panic!("{file:?}\n{it}"));
    }
}

#[test]
fn what_cannot_be_lowered_is_a_located_error() {
    let cases = [
        (r#""other.op"() : () -> ()"#, "'other.op' op has no lowering to llvm"),
        ("%0 = memref.alloc() : memref<4x4xf32, affine_map<(i, j) -> (i mod 2, j)>>", "its layout has no strides"),
        (r#"%0 = memref.alloc() : memref<4xf32, "shared">"#, "its memory space is not a number"),
        ("%0 = ub.poison : !other.type", "it lacks the interface `ToLlvmType`"),
        ("%0 = vector.broadcast %x : f64 to vector<2147483648xf64>", "at most 1048576 elements"),
        ("%0 = vector.broadcast %x : f64 to vector<65536x65536x2xf64>", "at most 1048576 elements"),
        ("%0 = math.exp %x : f64", "the C library's `exp`, so rename the module's own"),
        ("%0 = memref.alloc() : memref<f32>", "calls `malloc` as !llvm.func<ptr (i64)>"),
    ];
    for (op, message) in cases {
        let text = format!("func.func private @malloc() func.func @exp(%x: f64) {{\n{op}\nreturn }}");
        let error = ods(&["opt", "--allow-unregistered-dialect", "--lower-to-llvm"], &text).unwrap_err();
        assert!(error.starts_with("<stdin>:2:") && error.contains(message), "{op}\n{error}");
    }
}

#[test]
#[ignore = "needs MLIR"]
fn a_failed_assertion_keeps_what_was_printed() {
    let text = r#"func.func @main() {
        %no = arith.constant false
        vector.print %no : i1
        cf.assert %no, "100% \22wrong\22"
        return
    }"#;
    assert_eq!(lli(&llvm_ir(text).unwrap()), ("0\n100% \"wrong\"\n".into(), 1));
}

/// `@second_row` is called through its twin, and calls a declared function through that one's twin.
#[test]
#[ignore = "needs MLIR"]
fn c_interfaces_pass_memrefs_both_ways() {
    let text = "!row = memref<2xi32, strided<[1], offset: ?>>
        func.func private @observe(!row) -> i32 attributes {llvm.emit_c_interface}
        func.func @second_row(%m: memref<?x2xi32>, %i: index) -> (!row, i32) attributes {llvm.emit_c_interface} {
          %row = memref.subview %m[%i, 0] [1, 2] [1, 1] : memref<?x2xi32> to !row
          %seen = call @observe(%row) : (!row) -> i32
          return %row, %seen : !row, i32
        }";
    let c = r#"
        %row = type { ptr, ptr, i64, i64, i64 }
        @data = global [4 x i32] [i32 1, i32 2, i32 30, i32 4]
        @matrix = global { ptr, ptr, [5 x i64] } { ptr null, ptr @data, [5 x i64] [i64 0, i64 2, i64 2, i64 2, i64 1] }
        define i32 @_mlir_ciface_observe(ptr %p) {
          %d = load %row, ptr %p
          %base = extractvalue %row %d, 1
          %offset = extractvalue %row %d, 2
          %at = getelementptr i32, ptr %base, i64 %offset
          %x = load i32, ptr %at
          ret i32 %x
        }
        define i32 @main() {
          %out = alloca { %row, i32 }
          call void @_mlir_ciface_second_row(ptr %out, ptr @matrix, i64 1)
          %r = load { %row, i32 }, ptr %out
          %offset = extractvalue { %row, i32 } %r, 0, 2
          %seen = extractvalue { %row, i32 } %r, 1
          %low = trunc i64 %offset to i32
          %sum = add i32 %seen, %low
          ret i32 %sum
        }"#;
    let ours = llvm_ir(text).unwrap();
    let ours: Vec<&str> = ours.lines().filter(|line| !line.starts_with("declare")).collect();
    assert_eq!(lli(&format!("{}{c}", ours.join("\n"))).1, 32);
}

#[derive(Dialect)]
#[dialect(name = "tally", types(Counter), ops(Start, Count))]
struct Tally;

#[derive(Type, Clone, Copy, Debug, PartialEq)]
#[ty(dialect = Tally, interfaces(ToLlvmType))]
struct Counter {}

impl ToLlvmType for Counter {
    fn to_llvm(&self, _: &TypeConverter) -> Option<Type> {
        Some(Type::I32)
    }
}

#[derive(Op)]
#[op(dialect = Tally, interfaces(ToLlvm), format = "attr-dict")]
struct Start {
    #[result(fixed(Counter))]
    counter: Value,
}

impl ToLlvm for StartOp {
    fn to_llvm(&self, b: &mut Builder, cx: &Lowering) -> Rewrite {
        let zero = llvm::constant(b, 0_i32);
        cx.replace(b, *self, zero)
    }
}

#[derive(Op)]
#[op(dialect = Tally, interfaces(ToLlvm), format = "$counter `to` $times attr-dict")]
struct Count {
    #[operand(fixed(Counter))]
    counter: Value,
    #[operand(index)]
    times: Value,
    #[result(i32)]
    total: Value,
}

impl ToLlvm for CountOp {
    fn to_llvm(&self, b: &mut Builder, cx: &Lowering) -> Rewrite {
        let counter = cx.value(b, self.counter(b))?;
        let total = scf::for_loop(b, 0, self.times(b), 1, [counter], |b, _, sums| {
            let (text, one) = (cx.string(b, "tick"), arith::constant(b, 1_i32));
            cx.call(b, "puts", Some(Type::I32), [text]);
            [arith::addi(b, sums[0], one)]
        });
        cx.replace(b, *self, total)
    }
}

fn lowered_tally() -> String {
    let text = "func.func private @str(%c: !tally.counter) -> !tally.counter { cf.br ^end(%c : !tally.counter)
        ^end(%same: !tally.counter): return %same : !tally.counter }
        func.func @main() -> i32 {
          %start = tally.start
          %counter = call @str(%start) : (!tally.counter) -> !tally.counter
          %two = arith.constant 2 : index
          %first = tally.count %counter to %two
          %second = tally.count %counter to %two
          %sum = arith.addi %first, %second : i32
          return %sum : i32
        }";
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry().with::<Tally>(), text).unwrap();
    PassManager::new().run(&Pipeline::new().pass("lower", LowerToLlvm::default()), &mut ir, module).unwrap();
    ods_llvm::to_llvm_ir(&ir, module).unwrap()
}

#[test]
fn a_users_dialect_joins_in() {
    let text = lowered_tally();
    assert!(text.contains("define i32 @str(i32"), "{text}");
    assert_eq!((text.matches("tick").count(), text.matches("declare").count()), (1, 1), "{text}");
}

#[test]
#[ignore = "needs MLIR"]
fn a_users_dialect_runs() {
    assert_eq!(lli(&lowered_tally()), ("tick\n".repeat(4), 4));
}
