//! `ods opt --dialect` and `ods gen`.

use std::path::Path;

use tempfile::TempDir;

use super::{Outcome, ods_in, opt_in, success};

const TOY: &str = r#"
include = ["common.toml"]

[dialect]
name = "toy"

[enums.rounding]
cases = ["nearest", "down"]

[types.box]
params = { content = "type" }

[ops.add]
operands = { lhs = "number", rhs = "same(lhs)" }
attrs = { rounding = "Rounding, default = nearest" }
results = { sum = "same(lhs)" }
format = "$lhs `,` $rhs ($rounding^)? attr-dict `:` type($sum)"
"#;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("shared")).unwrap();
    let usual = [("toy.toml", TOY), ("shared/common.toml", "[constraints]\nnumber = \"like(float)\"\n")];
    usual.iter().chain(files).for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn with_toy(folder: &Path, more: &[&str], input: &str) -> Outcome {
    opt_in(folder, &[&["--dialect", "toy.toml", "-I", "shared"], more].concat(), input)
}

#[test]
fn a_loaded_dialect_reads_prints_and_verifies() {
    let folder = folder_with(&[]);
    let text = "module {\n  %0 = \"u.a\"() : () -> f32\n  %1 = toy.add %0, %0 <down> : f32\n}\n\n";
    assert_eq!(with_toy(folder.path(), &[], text), success(text));
    let refused = with_toy(folder.path(), &[], &text.replace("f32", "i32"));
    assert!(refused.code == 1 && refused.stderr.starts_with("<stdin>:3:8: error: 'toy.add' op"), "{refused:?}");
}

#[test]
fn a_definition_names_the_items_of_an_earlier_one() {
    let user = "[dialect]\nname = 'user'\n[ops.make]\nattrs = { how = 'toy::Rounding' }\n\
                results = { box = 'toy::Box' }\nformat = '$how attr-dict `:` type($box)'\n";
    let folder = folder_with(&[("user.toml", user), ("typo.toml", &user.replace("Rounding", "Rouding"))]);
    let text = "module {\n  %0 = user.make <down> : <f32>\n}\n\n";
    assert_eq!(with_toy(folder.path(), &["--dialect", "user.toml"], text), success(text));
    let stderr = with_toy(folder.path(), &["--dialect", "typo.toml"], "").stderr;
    assert!(stderr.contains("`toy` declares no `Rouding`") && stderr.contains("typo.toml:4:11"), "{stderr}");
}

#[test]
fn what_needs_rust_is_noted_and_left_out() {
    let rusty = "[dialect]\nname = 'r'\n[types.t]\nparse = 'read'\nprint = 'write'\n[ops.a]\nverify = 'check_a'\n\
                 results = { x = 'T' }\nformat = 'custom<X>(type($x)) attr-dict'\n";
    let folder = folder_with(&[("r.toml", rusty)]);
    let text = "module {\n  %0 = \"r.a\"() : () -> !r.t<anything>\n}\n\n";
    let notes = "note: not checked in '!r.t': its syntax, so it is kept as text\n\
                 note: not checked in 'r.a': its syntax, so it has only the generic form\n\
                 note: not checked in 'r.a': the function `check_a`\n";
    assert_eq!(
        opt_in(folder.path(), &["--dialect", "r.toml"], text),
        Outcome { stderr: notes.into(), ..success(text) }
    );
}

#[test]
fn gen_prints_code_or_op_names() {
    let folder = folder_with(&[]);
    assert_eq!(ods_in(folder.path(), &["gen", "toy.toml", "-Ishared", "--emit", "ops"]), success("toy.add\n"));
    assert!(ods_in(folder.path(), &["gen", "toy.toml", "-I", "shared"]).stdout.contains("pub struct AddOp("));
}

#[test]
fn a_mistake_in_a_definition_is_shown_at_its_place() {
    let folder = folder_with(&[]);
    for command in [&["gen", "toy.toml"][..], &["opt", "--dialect", "toy.toml"]] {
        let Outcome { code, stdout, stderr } = ods_in(folder.path(), command);
        assert!(code == 1 && stdout.is_empty() && stderr.contains("toy.toml:2:12"), "{stderr}");
    }
    assert!(ods_in(folder.path(), &["gen", "absent.toml"]).stderr.starts_with("error: cannot read absent.toml"));
}

#[test]
fn gen_reports_all_that_loading_does() {
    let text = "dialect.name = 'toy'\nops.a.results.x = \"tensor(fixed('f3'))\"\nops.a.attrs.n = 'i64 & range(1..), default = 0'";
    let folder = folder_with(&[("wrong.toml", text)]);
    let loaded = opt_in(folder.path(), &["--dialect", "wrong.toml"], "");
    assert!(loaded.stderr.contains("`f3` is not a type") && loaded.stderr.contains("the default of `n`"), "{loaded:?}");
    for emit in ["rust", "ops", "unchecked", "markdown", "irdl"] {
        assert_eq!(ods_in(folder.path(), &["gen", "wrong.toml", "--emit", emit]), loaded);
    }
}

#[test]
fn shells_complete_subcommands_flags_and_passes() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let Outcome { code, stdout, .. } = ods_in(Path::new("."), &["completions", shell]);
        assert!(code == 0 && ["gen", "emit", "canonicalize"].iter().all(|word| stdout.contains(word)), "{shell}");
    }
}

#[test]
fn an_alternative_may_hold_an_attribute_that_is_kept_as_text() {
    let definition = r#"
        dialect.name = "e"
        [ops.k]
        attrs.value = "named('t.tag')"
        results.x = "any"
        format = "either(`one` $value attr-dict infer($x, \"i1\") | $value attr-dict `:` type($x))""#;
    let folder = folder_with(&[("e.toml", definition)]);
    let text = "module {\n  %0 = e.k one <1>\n  %1 = e.k <2> : i8\n}\n\n";
    assert_eq!(opt_in(folder.path(), &["--allow-unregistered-dialect", "--dialect", "e.toml"], text), success(text));
}
