//! `ods run --native` and `ods compile`.

use std::path::PathBuf;
use std::process::Command;

use ods_tests::{files, mlir_tool, ods, ods_path, pipe, same};

const LISTS_AND_TABLES: &str = include_str!("lists_and_tables.mlir");
const LIKE_C: &str = include_str!("like_c.mlir");

fn announced(text: &str) -> String {
    text.lines().filter_map(|line| line.split_once("// PRINTS: ")).flat_map(|(_, output)| [output, "\n"]).collect()
}

fn run(text: &str) -> Result<String, String> {
    ods(&["run", "--native", "--allow-unregistered-dialect"], text)
}

/// What the program prints, and then its exit status.
fn with_status(text: &str) -> String {
    pipe(Command::new("sh").args(["-c", r#""$0" run --native; echo "status $?""#]).arg(ods_path()), text).unwrap()
}

pub(crate) fn scratch(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

#[test]
fn the_programs_of_the_interpreter_print_the_same() {
    let folders = files("ir").into_iter().filter(|it| it.is_dir());
    let all = folders.flat_map(|folder| files(&format!("ir/{}", folder.file_name().unwrap().display())));
    let (mut count, mut failures) = (0, String::new());
    for file in all.filter(|file| file.file_name().unwrap().to_string_lossy().starts_with("run")) {
        let text = std::fs::read_to_string(&file).unwrap();
        let reason =
            text.lines().find_map(|line| line.split_once("// NOT LOWERED: ").or(line.split_once("// NOT NATIVE: ")));
        let outcome = match (run(&text), reason) {
            (Err(error), Some((_, reason))) if error.contains(reason) => continue,
            (printed, _) => printed.and_then(|printed| same(&announced(&text), &printed)),
        };
        count += 1;
        failures.extend(outcome.err().map(|error| format!("{}\n{error}\n", file.display())));
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(count >= 15, "only {count} programs were found");
}

#[test]
fn what_c_compilers_emit_runs() {
    for text in [LIKE_C, LISTS_AND_TABLES] {
        same(&announced(text), &run(text).unwrap()).unwrap_or_else(|it| panic!("{it}"));
    }
}

#[test]
#[ignore = "needs MLIR"]
fn lli_agrees_on_what_c_compilers_emit() {
    let printed = pipe(&mut mlir_tool("lli"), &ods(&["translate", "--mlir-to-llvmir"], LIKE_C).unwrap());
    assert_eq!(printed, Ok(announced(LIKE_C)));
}

#[test]
fn only_an_llvm_main_gives_the_exit_status() {
    let c = "llvm.func @main(%count: i32, %list: !llvm.ptr) -> i32 {
        %0 = llvm.add %count, %count : i32 llvm.return %0 : i32 }";
    assert_eq!(with_status(c), "status 2\n");
    let two = "func.func private @main() -> (i32, f32) {
        %0 = arith.constant -3 : i32 %1 = arith.constant 0.5 : f32 return %0, %1 : i32, f32 }";
    assert_eq!(with_status(two), ods(&["run"], two).unwrap() + "status 0\n");
    let failing = r#"func.func @main() { %0 = arith.constant false cf.assert %0, "too bad" return }"#;
    assert_eq!(with_status(failing), "too bad\nstatus 1\n");
}

#[test]
fn what_cannot_run_is_a_located_error() {
    let cases = [
        ("llvm.call @nowhere() : () -> ()", "`nowhere` is not found"),
        ("%0 = llvm.load volatile %p : !llvm.ptr -> f80", "no values of type f80"),
        ("%0 = llvm.load volatile %p : !llvm.ptr -> i129", "no values of type i129"),
        ("%0 = llvm.load volatile %p : !llvm.ptr -> vector<[4]xi8>", "no values of type vector<[4]xi8>"),
        ("%0 = llvm.load volatile %p : !llvm.ptr -> !llvm.array<99999999 x i8>", "more than 65536 parts"),
        (r#"llvm.inline_asm has_side_effects "nop", "" : () -> ()"#, "'llvm.inline_asm' op is not supported"),
        ("%0 = llvm.call @setjmp(%p) : (!llvm.ptr) -> i32", "returns twice"),
        ("%0 = llvm.frem %x, %x : f64 llvm.store %0, %p : f64, !llvm.ptr", "the C library's `fmod`"),
    ];
    for (line, message) in cases {
        let text = format!(
            "llvm.func @nowhere() llvm.func @setjmp(!llvm.ptr) -> i32 llvm.func @fmod() {{ llvm.return }}
             llvm.func @main() {{ llvm.return }} llvm.func @f(%p: !llvm.ptr, %x: f64) {{
             {line}
             llvm.return }}"
        );
        let error = run(&text).unwrap_err();
        assert!(error.starts_with("<stdin>:3:") && error.contains(message), "{line}\n{error}");
    }
}

#[test]
fn cc_links_an_object() {
    let printing = "func.func @main() -> i32 {
        %0 = arith.constant 2.0 : f32  %1 = math.exp %0 : f32  vector.print %1 : f32
        %2 = arith.constant 0 : i32  return %2 : i32 }";
    for (name, text, wanted) in [("like_c", LIKE_C, announced(LIKE_C)), ("printing", printing, "7.38906\n".into())] {
        let (object, program) = (scratch(&format!("{name}.o")), scratch(name));
        ods(&["compile", "-o", &object], text).unwrap();
        pipe(Command::new("cc").args([&object, "-lm", "-o", &program]), "").unwrap();
        assert_eq!(pipe(&mut Command::new(program), ""), Ok(wanted));
    }
}

#[test]
fn other_targets_get_objects_of_their_kind() {
    let (elf, mach_o) = (&b"\x7fELF"[..], &b"\xcf\xfa\xed\xfe"[..]);
    let targets = [
        ("x86_64-unknown-linux-gnu", elf, 18, [62, 0]),
        ("aarch64-unknown-linux-gnu", elf, 18, [183, 0]),
        ("x86_64-apple-darwin", mach_o, 4, [7, 0]),
        ("aarch64-apple-darwin", mach_o, 4, [12, 0]),
    ];
    for (target, magic, place, machine) in targets {
        for text in [LIKE_C, LISTS_AND_TABLES] {
            ods(&["compile", "--target", target, "-o", &scratch(target)], text)
                .unwrap_or_else(|it| panic!("{target}: {it}"));
        }
        let object = std::fs::read(scratch(target)).unwrap();
        assert!(object.starts_with(magic) && object[place..][..2] == machine, "{target}");
    }
    for target in ["riscv64gc-unknown-linux-gnu", "x86_64-pc-windows-msvc", "what"] {
        let error = ods(&["compile", "--target", target, "-o", &scratch("refused.o")], LIKE_C).unwrap_err();
        assert!(error.contains("for x86-64 and AArch64, on Linux and macOS"), "{error}");
    }
}

#[test]
#[ignore = "needs MLIR"]
fn aarch64_code_runs_where_it_can_be_emulated() {
    if ["aarch64-linux-gnu-gcc", "qemu-aarch64"]
        .iter()
        .any(|tool| Command::new(tool).arg("--version").output().is_err())
    {
        return eprintln!("skipped: there is no cross compiler or no QEMU");
    }
    for text in [LIKE_C, LISTS_AND_TABLES] {
        let (object, program) = (scratch("emulated.o"), scratch("emulated"));
        ods(&["compile", "--target", "aarch64-unknown-linux-gnu", "-o", &object], text).unwrap();
        pipe(Command::new("aarch64-linux-gnu-gcc").args([&object, "-static", "-lm", "-o", &program]), "").unwrap();
        assert_eq!(pipe(Command::new("qemu-aarch64").arg(program), ""), Ok(announced(text)));
    }
}
