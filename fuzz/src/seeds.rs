//! Fills an empty corpus from the project's own files, and from the folders in `ODS_SEEDS`.
//!
//! Files are cut small, since a mutation of one op among hundreds mostly tests the others again.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{Mapping, builtin};
use ods_dialects::func::{self, FuncOp};

use crate::REGISTRY;

const MAX_BYTES: usize = 3000;
const SEEDS_FOR_EACH_OP: usize = 6;

/// Writes the seeds of a target, unless it has a corpus.
pub fn plant(target: &str) {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = home.join("corpus").join(target);
    if corpus.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return;
    }
    let mut folders = ["../tests", "../dialects", "../examples", "seeds"].map(|folder| home.join(folder)).to_vec();
    folders.extend(std::env::var_os("ODS_SEEDS").iter().flat_map(std::env::split_paths));
    let read = |extension| folders.iter().flat_map(|folder| texts(folder, extension)).collect::<Vec<_>>();
    let mut seeds = match target {
        "text" | "passes" | "bytecode" => of_ir(&read("mlir"), target != "passes"),
        "toml" => read("toml").iter().flat_map(|text| of_toml(text)).collect(),
        "language" => read("toml").iter().flat_map(|text| of_language(text)).collect(),
        "overlay" => texts(&home.join("../tests/definitions/overlay"), "toml"),
        "tablegen" => read("td"),
        "rules" => read("td").iter().flat_map(|text| of_rules(text)).collect(),
        _ => read("pipelines").iter().flat_map(|text| text.lines().map(str::to_owned)).collect(),
    };
    seeds.retain(|seed| seed.len() <= MAX_BYTES);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        let bytes = if target == "bytecode" { as_bytecode(seed) } else { Some(seed.clone().into_bytes()) };
        if let Some(bytes) = bytes {
            fs::write(corpus.join(format!("seed-{index}")), bytes).unwrap();
        }
    }
}

fn as_bytecode(text: &str) -> Option<Vec<u8>> {
    let (mut ir, mut bytes) = (Ir::new(), Vec::new());
    let module = ir.parse(&REGISTRY, text).ok()?;
    crate::BYTECODE.write(&ir, module, &mut bytes).ok().map(|()| bytes)
}

fn texts(path: &PathBuf, extension: &str) -> Vec<String> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| texts(&entry.path(), extension)).collect(),
        Err(_) if path.extension().is_some_and(|it| it == extension) => fs::read_to_string(path).into_iter().collect(),
        Err(_) => Vec::new(),
    }
}

/// The head of a file with each of its tables.
fn of_toml(text: &str) -> Vec<String> {
    let tables = text.split("\n[").skip(1);
    let template = |table: &str| {
        let name = table.split_once("extends = \"")?.1.split('"').next()?;
        text.split("\n[").find(|it| it.starts_with(&format!("templates.{name}]"))).map(|it| format!("[{it}\n"))
    };
    tables.map(|table| format!("[dialect]\nname = \"toy\"\n{}[{table}", template(table).unwrap_or_default())).collect()
}

/// Each rule and each pass of a file, with no name.
fn of_rules(text: &str) -> Vec<String> {
    let records = text.split("\ndef ").filter_map(|record| Some(record.split_once(": ")?.1));
    records.filter(|it| it.starts_with("Pat") || it.starts_with("Pass")).map(|it| format!("def : {it}")).collect()
}

/// Each string of a file.
fn of_language(text: &str) -> Vec<String> {
    let strings: std::collections::BTreeSet<_> = text.split('"').skip(1).step_by(2).collect();
    strings.into_iter().filter(|it| it.contains(['(', '$', '|', '`'])).map(str::to_owned).collect()
}

/// Each case of the files, each function, and each op alone in a function.
fn of_ir(files: &[String], keeps_invalid: bool) -> Vec<String> {
    let (mut seeds, mut counts) = (Vec::new(), HashMap::<_, usize>::new());
    for case in files.iter().flat_map(|text| text.split("// -----")).filter(|case| case.len() < 50_000) {
        let mut ir = Ir::new();
        let Ok(module) = ir.parse(&REGISTRY, case) else {
            let lines = case.lines().filter(|line| !line.trim_start().starts_with("//"));
            seeds.extend(keeps_invalid.then(|| lines.collect::<Vec<_>>().join("\n")));
            continue;
        };
        for op in [module].into_iter().chain(ir.descendants(module)).collect::<Vec<_>>() {
            // Whole functions are told apart by their last op before the return.
            let last = ir.descendants(op).filter(|&it| !ir.schema(it).has(Traits::TERMINATOR)).last();
            let count = counts.entry((ir.op_name(op), last.map(|it| ir.op_name(it)))).or_default();
            let most = if last.is_some() { SEEDS_FOR_EACH_OP / 3 } else { SEEDS_FOR_EACH_OP };
            if *count >= most || ir.schema(op).has(Traits::TERMINATOR) || ir.successor_count(op) > 0 {
                continue;
            }
            let alone = if op == module { op } else { isolate(&mut ir, op) };
            let text = ir.display(alone).to_string();
            if text.len() <= MAX_BYTES && ir.verify(alone).is_ok() {
                seeds.extend((*count == 0).then(|| ir.display(alone).generic(true).to_string()));
                seeds.push(text);
                *count += 1;
            }
        }
    }
    seeds
}

/// A module with a copy of `op` and of the constants that it uses. Its other inputs are arguments.
fn isolate(ir: &mut Ir, op: Op) -> Op {
    let mut used = ir.operands(op).to_vec();
    used.extend(ir.regions(op).iter().flat_map(|&region| ir.captured_values(region)));
    let constant = |&value: &Value| ir.defining_op(value).filter(|&it| ir.schema(it).has(Traits::CONSTANT_LIKE));
    let constants: Vec<Op> = used.iter().filter_map(constant).collect();
    used.retain(|value| constant(value).is_none());
    let mapping = &mut Mapping::new();
    let module = builtin::module(&mut Builder::new(ir), |b| {
        if b.cast::<FuncOp>(op).is_some() {
            b.clone_op(op, mapping);
            return;
        }
        func::func(b, "f", b.types_of(&used), |b, arguments| {
            mapping.map_all(&used, arguments);
            constants.iter().for_each(|&constant| _ = b.clone_op(constant, mapping));
            let copy = b.clone_op(op, mapping);
            b.results(copy)
        });
    });
    module.into()
}
