//! Pipelines, analyses and threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use ods_core::pass::{Analysis, Canonicalize, Event, PassContext, PassDef, PassManager, Pipeline};
use ods_core::prelude::*;
use ods_core::{Diagnostics, Severity};
use ods_dialects::func::FuncOp;

use super::parse;

fn functions(count: usize) -> String {
    let function = |n| format!("func.func @f{n}(%x: i32) -> i32 {{ %0 = arith.muli %x, %x : i32 return %x : i32 }}\n");
    (0..count).map(function).collect()
}

fn on_functions(pass: impl ods_core::pass::Pass) -> Pipeline {
    Pipeline::new().nest(Pipeline::on::<FuncOp>().pass("mine", pass))
}

#[test]
fn an_analysis_lasts_until_something_changes_that_it_is_not_said_to_survive() {
    static COMPUTED: AtomicUsize = AtomicUsize::new(0);
    struct Size(usize);
    impl Analysis for Size {
        fn compute(ir: &Ir, op: Op) -> Self {
            COMPUTED.fetch_add(1, Ordering::Relaxed);
            Self(ir.descendants(op).count())
        }
    }
    let expects = |size, computed| {
        move |ir: &mut Ir, _: Op, context: &mut PassContext| {
            assert_eq!((context.analysis::<Size>(ir).0, COMPUTED.load(Ordering::Relaxed)), (size, computed));
            Ok(())
        }
    };
    let marks = |ir: &mut Ir, op: Op, context: &mut PassContext| {
        ir.set_attr(op, "t.seen", Attr::Unit);
        context.preserve::<Size>(ir);
        Ok(())
    };
    let pipeline = Pipeline::new().pass("first", expects(3, 1)).pass("marks", marks).pass("cached", expects(3, 1));
    let pipeline = pipeline.pass("changes", Canonicalize::default()).pass("anew", expects(2, 2));
    let (mut ir, module) = parse(&functions(1));
    PassManager::new().run(&pipeline, &mut ir, module).unwrap();
    assert_eq!(COMPUTED.load(Ordering::Relaxed), 2);
}

#[test]
fn functions_run_at_the_same_time() {
    let barrier = Arc::new(Barrier::new(2));
    let meets = move |ir: &mut Ir, op: Op, _: &mut PassContext| {
        barrier.wait();
        ir.set_attr(op, "t.met", Attr::Unit);
        Ok(())
    };
    let (mut ir, module) = parse(&functions(2));
    PassManager::new().threads(2).run(&on_functions(meets), &mut ir, module).unwrap();
    assert_eq!(ir.display(module).to_string().matches("t.met").count(), 2);
}

#[test]
fn threads_change_neither_the_ir_nor_the_order_of_messages() {
    let talks = |ir: &mut Ir, op: Op, context: &mut PassContext| {
        let name = ir.symbol_name(op).unwrap();
        context.report(Diagnostic::new(&name).with_severity(Severity::Remark));
        ods_core::pass::Pass::run(&Canonicalize::default(), ir, op, context)?;
        if name.ends_with('7') { Err(Diagnostics::from(Diagnostic::new(name))) } else { Ok(()) }
    };
    let outcome = |threads| {
        let ((mut ir, module), mut said) = (parse(&functions(20)), Vec::new());
        let observe = |event| said.extend(if let Event::Diagnostic(it) = event { Some(it.to_string()) } else { None });
        let errors = PassManager::new().threads(threads).run_observed(&on_functions(talks), &mut ir, module, observe);
        let failed: Vec<String> = errors.unwrap_err().iter().map(|error| error.message().to_owned()).collect();
        (ir.display(module).to_string(), said, failed)
    };
    let (text, said, failed) = outcome(1);
    assert!(!text.contains("muli") && said.len() == 20 && failed == ["f7", "f17"]);
    assert_eq!(outcome(4), (text, said, failed));
}

#[test]
fn a_pass_that_breaks_the_ir_is_named() {
    let breaks = |ir: &mut Ir, op: Op, _: &mut PassContext| {
        let last = ir.descendants(op).last().unwrap();
        ir.erase(last);
        Ok(())
    };
    let (mut ir, module) = parse(&functions(1));
    let errors = PassManager::new().run(&on_functions(breaks), &mut ir, module).unwrap_err();
    assert_eq!(errors[0].notes().last().unwrap().message(), "the IR was valid before mine ran");
    let (mut ir, module) = parse(&functions(1));
    PassManager::new().verify_each(false).run(&on_functions(breaks), &mut ir, module).unwrap();
}

#[test]
fn options_are_read_as_mlir_reads_them() {
    let mut passes = ods_dialects::passes();
    let echo = PassDef::made_by("echo", "Fails with its options", |options| -> Result<Canonicalize, _> {
        bail!(
            "{:?} {:?} {}",
            options.get::<u8>("size")?,
            options.list::<String>("names")?,
            options.flag("fast", false)?
        )
    });
    passes.add(echo.option("size", "").option("names", "").option("fast", ""));
    for (text, column, message) in [
        ("any(echo)", 5, "`echo`: None [] false"),
        ("any( cse , echo{size=3 names=a,'b c',{d,e} fast} )", 12, r#"`echo`: Some(3) ["a", "b c", "d,e"] true"#),
        ("any(echo{size=300})", 5, "`echo`: `size` cannot be `300`"),
        ("any(echo{sise=3})", 5, "`echo`: there is no option `sise`; did you mean `size`?"),
        ("any(canonicalise)", 5, "there is no pass `canonicalise`; did you mean `canonicalize`?"),
        ("any(cse{)", 5, "the options have no closing `}`"),
        ("any(cse", 8, "expected `,` or `)`"),
        ("any(cse))", 9, "expected the end of the pipeline"),
        ("cse", 4, "a pipeline starts with the op that it runs on, as in `builtin.module(cse)`"),
    ] {
        let error = passes.pipeline(text).unwrap_err();
        assert_eq!((error.location().and_then(Location::position).unwrap().2, error.message()), (column, message));
    }
}
