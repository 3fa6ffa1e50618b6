//! The short forms that are written by hand.

use ods_core::builtin;
use ods_core::prelude::*;
use ods_llvm::llvm;

fn built(build: impl FnOnce(&mut Builder<'_>)) -> String {
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), build);
    ods_llvm::to_llvm_ir(&ir, module).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Prints `7 -1 1`, and then `100% "done"`.
fn program(b: &mut Builder<'_>) {
    llvm::global(b, "count", 7_i32);
    let both = llvm::func(b, "both", [Type::I32], |b, args| [args[0], llvm::constant(b, -1_i32)]);
    llvm::func(b, "main", [], |b, _| {
        let address = llvm::address_of(b, "count");
        let count = llvm::load(b, Type::I32, address);
        let pair = llvm::call(b, both, [count]).unwrap();
        let slot = llvm::stack_slot(b, b.type_of(pair));
        llvm::store(b, pair, slot);
        let field = llvm::getelementptr(b, b.type_of(pair), slot, [0, 1]);
        let (first, second) = (llvm::extractvalue(b, pair, [0]), llvm::load(b, Type::I32, field));
        let is_less = llvm::icmp(b, llvm::ICmpPredicate::Slt, second, first);
        let is_less = llvm::zext(b, Type::I32, is_less);
        llvm::printf(b, "%d %d %d\n", [first, second, is_less]);
        let text = llvm::string(b, "100% \"done\"");
        llvm::printf(b, "%s\n", [text]);
        llvm::constant(b, 0_i32)
    });
}

#[test]
fn strings_get_free_names_and_printf_is_declared_once() {
    let text = built(program);
    assert_eq!(text.matches("declare i32 @printf(ptr, ...)").count(), 1, "{text}");
    assert_eq!(text.matches("private unnamed_addr constant").count(), 3, "{text}");
    assert!(text.contains(r#"[12 x i8] c"100% \22done\22\00""#), "{text}");
    assert!(text.contains("define { i32, i32 } @both(i32 %0)"), "{text}");
}

#[test]
#[ignore = "needs MLIR"]
fn a_built_program_runs() {
    assert_eq!(ods_tests::lli(&built(program)), ("7 -1 1\n100% \"done\"\n".into(), 0));
}

#[test]
fn a_large_index_becomes_an_operand() {
    let text = built(|b| {
        llvm::func(b, "far", [llvm::ptr()], |b, args| llvm::getelementptr(b, Type::I8, args[0], [1_i64 << 40]));
    });
    assert!(text.contains("getelementptr i8, ptr %0, i64 1099511627776"), "{text}");
}

#[test]
fn a_switch_passes_values_to_its_blocks() {
    let text = built(|b| {
        let function = llvm::declare(b, "pick", llvm::FunctionType::new(Type::I8, [Type::I8, Type::I8]));
        let entry = b.add_block(function.body(b), [Type::I8, Type::I8]);
        let exit = b.add_block(function.body(b), [Type::I8]);
        let args = b.arguments(entry);
        b.set_point(InsertionPoint::End(entry));
        llvm::switch(b, args[0], (exit, &[args[0]]), &[(-3, exit, &[args[1]])]);
        b.set_point(InsertionPoint::End(exit));
        llvm::return_(b, b.arguments(exit));
    });
    assert!(text.contains("i8 -3, label %edge0"), "{text}");
    assert!(text.contains("phi i8 [ %0, %2 ], [ %1, %edge0 ]"), "{text}");
}
