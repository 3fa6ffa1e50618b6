//! Compares our records with those of `llvm-tblgen --dump-json`, field by field.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use ods_tablegen::{Loader, Record, Records, Value};
use serde_json::{Value as Json, json};

fn prefix() -> PathBuf {
    env::var_os("MLIR_PREFIX").map_or("/usr/lib/llvm-22".into(), PathBuf::from)
}

/// The reference's records, or its complaint.
fn reference(root: &Path) -> Result<serde_json::Map<String, Json>, String> {
    let mut command = Command::new(prefix().join("bin/llvm-tblgen"));
    command.arg("--dump-json").arg("-I").arg(prefix().join("include"));
    let output = command.arg("-I").arg(root.parent().unwrap()).arg(root).output().expect("llvm-tblgen runs");
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let mut records: serde_json::Map<_, _> = serde_json::from_slice(&output.stdout).unwrap();
    records.retain(|name, _| !name.starts_with('!'));
    Ok(records)
}

fn same_value(ours: Value, theirs: &Json) -> bool {
    match ours {
        Value::Unset => theirs.is_null(),
        Value::Bit(_) | Value::Int(_) => theirs.as_i64() == ours.as_int(),
        Value::String(text) | Value::Code(text) => theirs == text,
        Value::Bits(list) | Value::List(list) => theirs.as_array().is_some_and(|items| {
            items.len() == list.len() && list.iter().zip(items).all(|(ours, theirs)| same_value(ours, theirs))
        }),
        Value::Record(record) => theirs["def"] == record.name(),
        Value::Dag(dag) => {
            let args = theirs["args"].as_array().map_or(&[][..], Vec::as_slice);
            theirs["printable"] == dag.to_string()
                && same_value(dag.operator(), &theirs["operator"])
                && theirs["name"].as_str() == dag.operator_name()
                && args.len() == dag.args().len()
                && dag
                    .args()
                    .zip(args)
                    .all(|(ours, theirs)| same_value(ours.value, &theirs[0]) && ours.name == theirs[1].as_str())
        }
        _ => theirs["printable"] == ours.to_string(),
    }
}

fn compare_record(ours: Record, theirs: &Json) -> Result<(), String> {
    let check = |what: &str, ours: Json, theirs: &Json| {
        if ours == *theirs { Ok(()) } else { Err(format!("{what} is {ours}, not {theirs}")) }
    };
    // The reference repeats a class that is inherited along two paths.
    let mut classes = Vec::new();
    for class in theirs["!superclasses"].as_array().unwrap() {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    check("the class list", ours.superclasses().collect(), &json!(classes))?;
    check("anonymous", ours.is_anonymous().into(), &theirs["!anonymous"])?;
    // For a class used as a value, the reference points at the first lookalike, even an unused one.
    if !ours.is_anonymous() || ours.span().text() == "def" {
        let file = ours.span().file().path().file_name().unwrap().display();
        check("the position", format!("{file}:{}", ours.span().line()).into(), &theirs["!locs"][0])?;
    }
    let field_count = theirs.as_object().unwrap().keys().filter(|key| !key.starts_with('!')).count();
    check("the number of fields", ours.fields().len().into(), &field_count.into())?;
    for field in ours.fields() {
        match theirs.get(field.name()) {
            Some(value) if same_value(field.value(), value) => {}
            other => return Err(format!("`{field}` should be {}", json!(other))),
        }
    }
    Ok(())
}

fn compare(ours: &Records, root: &Path) -> Result<(), String> {
    let theirs = reference(root).map_err(|complaint| format!("only llvm-tblgen refuses it: {complaint}"))?;
    for record in ours.iter() {
        let other = theirs.get(record.name()).ok_or_else(|| format!("{record} should not exist"))?;
        compare_record(record, other).map_err(|why| format!("in {record} at {}, {why}", record.span()))?;
    }
    match theirs.keys().find(|name| ours.get(name).is_none()) {
        Some(name) => Err(format!("{name} is missing")),
        None => Ok(()),
    }
}

fn find_td_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find_td_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "td") {
            found.push(path);
        }
    }
}

/// Every file is tried as a root. One that cannot stand alone must be refused by both.
#[test]
#[ignore = "needs MLIR 22"]
fn every_root_that_defines_ops_gives_the_same_records() {
    let mut roots = Vec::new();
    find_td_files(&prefix().join("include/mlir"), &mut roots);
    roots.sort();
    let (mut compared, mut records, mut failures) = (0, 0, Vec::new());
    for root in &roots {
        let outcome = match Loader::new().include(prefix().join("include")).load_file(root) {
            Ok(ours) if ours.derived_from("Op").next().is_none() => continue,
            Ok(ours) => {
                compared += 1;
                records += ours.iter().len();
                compare(&ours, root)
            }
            Err(_) if reference(root).is_err() => continue,
            Err(error) => Err(format!("only we refuse it: {error}")),
        };
        failures.extend(outcome.err().map(|why| format!("{}: {why}", root.display())));
    }
    println!("compared {records} records in {compared} roots");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(compared >= 48, "found only {compared} roots");
}

#[test]
#[ignore = "needs MLIR 22"]
fn our_test_programs_mean_the_same_to_llvm() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.td");
    let statements = crate::rows(crate::statements::CASES).map(|[program, _]| program.to_owned());
    let valid = statements.chain(crate::operators::programs().map(|case| case.0));
    crate::assert_no_failures(valid.chain(crate::errors::programs()).filter_map(|program| {
        fs::write(&path, &program).unwrap();
        let why = match Loader::new().load_file(&path) {
            Ok(ours) => compare(&ours, &path).err()?,
            Err(error) => reference(&path).ok().map(|_| format!("only we refuse it: {error}"))?,
        };
        Some(format!("{}\n  {why}", program.lines().last()?))
    }));
}
