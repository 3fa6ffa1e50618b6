//! Each `arith` op on edge values: our folders, our interpreter and `mlir-opt --canonicalize` agree.

use std::collections::BTreeSet;

use ods_core::Mapping;
use ods_core::prelude::*;
use ods_core::schema::Folded;
use ods_dialects::compute::Compute;
use ods_dialects::func::{FuncOp, ReturnOp};
use ods_dialects::{arith, func};
use ods_interp::{Datum, Interpreter};
use ods_tests::{mlir_tool, pipe};

use super::{combinations, edge_values, parse, same_number};

const INTEGERS: &str = "i1 i8 i64 index i77";
const FLOATS: &str = "f8E4M3FN f8E5M2FNUZ bf16 f16 f32 f64 f80 f128";

/// The text of a function `@f` for each op and choice of types, which takes the op's operands and returns its results.
fn functions() -> Vec<String> {
    let mut all = Vec::new();
    // In `signature`, `T` and `U` stand for the parts of each of `types`.
    let mut add = |names: &str, properties: &str, signature: &str, types: &str| {
        for (name, types) in names.split_whitespace().flat_map(|name| types.split(' ').map(move |it| (name, it))) {
            let (first, second) = types.split_once('>').unwrap_or((types, ""));
            let fill = |list: &str| -> Vec<String> {
                let ty = |it| {
                    if it == "T" {
                        first
                    } else if it == "U" {
                        second
                    } else {
                        it
                    }
                };
                list.split(' ').map(|it| ty(it).to_owned()).collect()
            };
            let (inputs, outputs) = signature.split_once(" -> ").map(|(a, b)| (fill(a), fill(b))).unwrap();
            let list =
                |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
            let arguments = list(inputs.len(), &|at| format!("%x{at}: {}", inputs[at]));
            let (operands, results) =
                (list(inputs.len(), &|at| format!("%x{at}")), list(outputs.len(), &|at| format!("%y{at}")));
            let (inputs, outputs) = (inputs.join(", "), outputs.join(", "));
            all.push(format!(
                "func.func @f({arguments}) -> ({outputs}) {{
                   {results} = \"arith.{name}\"({operands}) {{{properties}}} : ({inputs}) -> ({outputs})
                   return {results} : {outputs}
                 }}"
            ));
        }
    };
    add("addi subi muli shli shrsi shrui andi ori xori maxsi maxui minsi minui", "", "T T -> T", INTEGERS);
    add("divsi divui ceildivsi ceildivui floordivsi remsi remui", "", "T T -> T", INTEGERS);
    add("mulsi_extended mului_extended", "", "T T -> T T", INTEGERS);
    add("addui_extended", "", "T T -> T i1", INTEGERS);
    add("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", "", "T T -> T", FLOATS);
    add("negf", "", "T -> T", FLOATS);
    add("select", "", "i1 T T -> T", "i1 i77 f16");
    (0..10).for_each(|case| add("cmpi", &format!("predicate = {case}"), "T T -> i1", "i1 i8 i77"));
    (0..16).for_each(|case| add("cmpf", &format!("predicate = {case}"), "T T -> i1", "f16 f32"));

    add("extsi extui", "", "T -> U", "i1>i8 i8>i64 i64>i77");
    add("trunci", "", "T -> U", "i8>i1 i64>i8 i77>i64");
    add("index_cast index_castui", "", "T -> U", "i1>index i8>index i77>index index>i8 index>i77");
    add("sitofp uitofp", "", "T -> U", "i1>f32 i8>f8E4M3FN i64>f16 i64>f32 i64>f64 i77>bf16 i77>f128");
    add("fptosi fptoui", "", "T -> U", "f32>i1 f32>i8 f64>i64 bf16>i8 f80>i77");
    add("bitcast", "", "T -> U", "i8>f8E4M3FN f16>bf16 f32>i32 i64>f64 f128>i128");
    add("extf", "", "T -> U", "f8E4M3FN>f16 f8E5M2FNUZ>f32 bf16>f32 f32>f64 f64>f80 f80>f128");
    let narrowings = "f16>f8E4M3FN f32>f8E5M2FNUZ f32>bf16 f64>f16 f64>f32 f128>f80";
    add("truncf", "", "T -> U", narrowings);
    (0..5).for_each(|mode| add("truncf", &format!("roundingmode = {mode} : i32"), "T -> U", narrowings));
    add("scaling_extf", "", "T f8E8M0FNU -> U", "f4E2M1FN>f32");
    add("scaling_truncf", "", "T f8E8M0FNU -> U", "f32>f4E2M1FN");
    all
}

/// One op, and what the interpreter gives for each choice of edge values.
struct Case {
    ir: Ir,
    module: Op,
    op: Op,
    rows: Vec<Row>,
}

struct Row {
    inputs: Vec<Attr>,
    /// `None` if a result is poison, or the op divides by zero.
    outputs: Option<Vec<Attr>>,
}

impl Case {
    fn new(text: &str) -> Self {
        let (ir, module) = parse(text);
        let op = ir.descendants(module).find(|&op| ir.op_name(op).starts_with("arith.")).unwrap();
        let kernels = ir.interface::<dyn Compute>(op).unwrap().kernels(&ir);
        let mut interpreter = Interpreter::new(&ir, module).unwrap();
        let row = |inputs: Vec<Attr>| {
            let outputs = kernels.iter().all(|kernel| kernel.apply(&inputs).is_ok()).then(|| {
                let results = interpreter.call("f", inputs.iter().cloned().map(Datum::from)).unwrap();
                results.iter().map(|result| result.as_scalar().unwrap().clone()).collect()
            });
            Row { inputs, outputs }
        };
        let rows = combinations(ir.operand_types(op).into_iter().map(edge_values)).into_iter().map(row).collect();
        drop(interpreter);
        Self { ir, module, op, rows }
    }

    fn describe(&self, row: &Row) -> String {
        let properties = self.ir.properties(self.op).map(|it| it.to_string()).unwrap_or_default();
        format!("{} {properties} of {:?} gives {:?}", self.ir.op_name(self.op), row.inputs, row.outputs)
    }
}

/// A copy of `op` with these operands.
fn copy(b: &mut Builder<'_>, op: Op, operands: &[Value]) -> Op {
    let mut mapping = Mapping::new();
    mapping.map_all(&b.operands(op), operands);
    b.clone_op(op, &mut mapping)
}

/// What `op` folds to, if the inputs that equal `unknown` are one value that is no constant.
fn folded(ir: &mut Ir, op: Op, inputs: &[Attr], unknown: Option<&Attr>) -> Option<Vec<Attr>> {
    let b = &mut Builder::at(ir, InsertionPoint::Before(op));
    let variable = inputs.iter().position(|input| Some(input) == unknown).map(|at| b.operand(op, at));
    let operand =
        |input| variable.filter(|_| Some(input) == unknown).unwrap_or_else(|| arith::constant(b, input.clone()));
    let operands: Vec<Value> = inputs.iter().map(operand).collect();
    let op = copy(b, op, &operands);
    let number = |folded| match folded {
        Folded::Attr(attr) => attr,
        Folded::Value(value) => inputs[operands.iter().position(|&operand| operand == value).unwrap()].clone(),
    };
    Some(b.fold(op)?.into_iter().map(number).collect())
}

fn same_numbers(a: &[Attr], b: &[Attr]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_number(a, b))
}

#[test]
fn folders_agree_with_the_interpreter() {
    let mut missing: BTreeSet<_> =
        ods_dialects::registry().dialect("arith").unwrap().ops.iter().map(|op| op.name).collect();
    for mut case in functions().iter().map(|text| Case::new(text)) {
        missing.remove(case.ir.op_name(case.op));
        for row in &std::mem::take(&mut case.rows) {
            let Some(wanted) = &row.outputs else { continue };
            let found = folded(&mut case.ir, case.op, &row.inputs, None);
            assert!(found.as_ref().is_some_and(|it| same_numbers(it, wanted)), "{}, not {found:?}", case.describe(row));
            for unknown in &row.inputs {
                if let Some(found) = folded(&mut case.ir, case.op, &row.inputs, Some(unknown)) {
                    assert!(same_numbers(&found, wanted), "{}, but an identity gives {found:?}", case.describe(row));
                }
            }
        }
    }
    assert_eq!(missing, BTreeSet::from(["arith.constant"]));
}

/// A function that returns the results for each row that has any.
fn all_rows(case: &mut Case) -> String {
    let Case { ir, module, op, rows } = case;
    let end = InsertionPoint::End(ir.entry_block(ir.region(*module, 0)).unwrap());
    let function: FuncOp = func::func(&mut Builder::at(ir, end), "rows", [], |b, _| {
        let mut constants = std::collections::HashMap::new();
        let results = rows.iter().filter(|row| row.outputs.is_some()).flat_map(|row| {
            let mut constant =
                |input: &Attr| *constants.entry(input.clone()).or_insert_with(|| arith::constant(b, input.clone()));
            let operands: Vec<Value> = row.inputs.iter().map(&mut constant).collect();
            let op = copy(b, *op, &operands);
            b.results(op)
        });
        results.collect::<Values>()
    });
    // MLIR reads a decimal as an `f64`, which would lose the extremes of wider floats.
    let inputs = ir.operand_types(*op).into_iter().flat_map(edge_values);
    inputs.fold(ir.display(function).to_string(), |text, input| match &input {
        Attr::Float(float) => {
            text.replace(&format!("constant {input}"), &format!("constant {:#X} : {}", float.bits(), float.ty()))
        }
        _ => text,
    })
}

#[test]
#[ignore = "needs MLIR"]
fn the_interpreter_agrees_with_mlirs_folders() {
    let mut cases: Vec<Case> = functions().iter().map(|text| Case::new(text)).collect();
    let text = cases.iter_mut().map(all_rows).collect::<Vec<_>>().join("\n// -----\n");
    let flags = ["--canonicalize", "--split-input-file", "--mlir-disable-threading"];
    let printed = pipe(mlir_tool("mlir-opt").args(flags), &text).unwrap();
    let (mut differences, mut compared, mut total) = (Vec::new(), 0, 0);
    for (case, text) in cases.iter().zip(printed.split("// -----")) {
        let (ir, module) = parse(text);
        let returned = ir.descendants(module).find_map(|op| ir.cast::<ReturnOp>(op)).unwrap().operands(&ir);
        let defined = case.rows.iter().filter_map(|row| Some((row, row.outputs.as_ref()?)));
        for ((row, ours), theirs) in defined.zip(returned.chunks(case.ir.result_count(case.op))) {
            total += 1;
            let Some(theirs) = theirs.iter().map(|&it| ir.constant(it)).collect::<Option<Vec<_>>>() else { continue };
            compared += 1;
            if !same_numbers(ours, &theirs) {
                differences.push(format!("{}, but in MLIR {theirs:?}", case.describe(row)));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    println!("{compared} of {total} rows fold in MLIR");
    assert!(compared > total * 9 / 10, "MLIR folds only {compared} of {total} rows");
}
