//! No bundled syntax loses an attribute, wherever it stands: on the op, on a terminator, or in a hidden body.

use std::path::{Path, PathBuf};

use ods_core::schema::Traits;
use ods_core::{Ir, Op, Registry};
use ods_tests::{files, mlir_tool, pipe, same};

const MARK: &str = "test.mark";
const SPLIT: &str = "// -----";

/// Which ops get an attribute. A longer form for one op could hide a loss in another, so they also take turns.
const CHOICES: [fn(&Ir, Op) -> bool; 3] = [|_, _| true, is_terminator, |ir, op| !is_terminator(ir, op)];

fn is_terminator(ir: &Ir, op: Op) -> bool {
    ir.schema(op).has(Traits::TERMINATOR)
}

fn is_named(file: &Path, start: &str) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
}

fn ir_files() -> impl Iterator<Item = PathBuf> {
    let folders = files("ir").into_iter().filter(|path| path.is_dir());
    let all = folders.flat_map(|folder| files(&format!("ir/{}", folder.file_name().unwrap().to_string_lossy())));
    all.filter(|file| file.extension().is_some_and(|it| it == "mlir") && !is_named(file, "invalid"))
}

fn registry() -> Registry {
    let mut registry = ods_tests::registry();
    registry.allow_unregistered(true);
    registry
}

/// The default and the generic print of `text`, after each chosen op got an attribute of its own.
fn marked(registry: &Registry, text: &str, is_chosen: impl Fn(&Ir, Op) -> bool) -> (String, String) {
    let mut ir = Ir::new();
    let module = ir.parse(registry, text).unwrap();
    let ops: Vec<Op> = [module].into_iter().chain(ir.descendants(module)).filter(|&op| is_chosen(&ir, op)).collect();
    for (number, op) in (0_i64..).zip(ops) {
        ir.set_attr(op, MARK, number);
    }
    // IR that does not verify prints in the generic form, which would prove nothing.
    ir.verify(module).unwrap();
    let display = ir.display(module).assume_verified();
    (display.to_string(), display.generic(true).to_string())
}

#[test]
fn an_attribute_on_any_op_reads_back_from_the_default_print() {
    let registry = registry();
    for file in ir_files() {
        let choices = if is_named(&file, "ops") { &CHOICES[..] } else { &CHOICES[..1] };
        for case in std::fs::read_to_string(&file).unwrap().split(SPLIT) {
            // An attribute that is set to its fallback reads back as unset, and these files have such.
            let tidied = is_named(&file, "read").then(|| marked(&registry, case, |_, _| false).0);
            let case = tidied.as_deref().unwrap_or(case);
            for &is_chosen in choices {
                let (printed, generic) = marked(&registry, case, is_chosen);
                let mut ir = Ir::new();
                let read = ir.parse(&registry, &printed).unwrap_or_else(|error| panic!("{file:?}: {error}"));
                same(&generic, &ir.display(read).generic(true).to_string())
                    .unwrap_or_else(|difference| panic!("{file:?}: {difference}"));
            }
        }
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_reads_each_attribute_from_the_default_print() {
    let registry = registry();
    for file in ir_files().filter(|file| is_named(file, "ops")) {
        let text = std::fs::read_to_string(&file).unwrap();
        let mark = |is_chosen| marked(&registry, &text, is_chosen);
        let (printed, generic): (Vec<_>, Vec<_>) = CHOICES.into_iter().map(mark).unzip();
        let mut command = mlir_tool("mlir-opt");
        command.args(["--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic"]);
        let read = pipe(&mut command, &printed.join(&format!("\n{SPLIT}\n")));
        let read = read.unwrap_or_else(|error| panic!("{file:?}: {error}"));
        assert_eq!(read.matches(MARK).count(), generic.concat().matches(MARK).count(), "{file:?}");
    }
}
