//! The flags and the messages of `ods opt`.

use crate::{BAD_OP, OP, PRINTED_OP, failure, opt, success};

#[test]
fn prints_in_each_form() {
    assert_eq!(opt(&[], OP), success(PRINTED_OP));
    let generic = "\"builtin.module\"() ({\n  \"u.a\"() : () -> ()\n}) : () -> ()\n\n";
    assert_eq!(opt(&["--mlir-print-op-generic"], OP), success(generic));
    assert_eq!(opt(&["-mlir-print-op-generic", "-"], OP), success(generic));
    assert!(opt(&["--mlir-print-debuginfo"], OP).stdout.ends_with("#loc1 = loc(\"<stdin>\":1:1)\n\n"));
}

#[test]
fn a_wrong_flag_fails_and_help_does_not() {
    let outcome = opt(&["--split-input"], "");
    assert_eq!(outcome.code, 1);
    assert!(outcome.stderr.contains("--split-input-file"), "{outcome:?}");
    assert_eq!(opt(&["--help"], "").code, 0);
}

#[test]
fn help_lists_each_pass_and_its_options() {
    let help = opt(&["-help"], "").stdout;
    for pass in ods_dialects::passes().iter() {
        assert!(help.contains(&format!("--{}", pass.name())) && help.contains(pass.summary()), "{help}");
        assert!(pass.options().iter().all(|(name, summary)| help.contains(&format!("{name}: {summary}"))), "{help}");
    }
}

#[test]
fn a_misspelt_pass_or_option_gets_a_suggestion() {
    for (flag, suggestion) in [
        ("--canonicalise", "'--canonicalize'"),
        ("-canonicalise", "'--canonicalize'"),
        ("--pass-pipeline=builtin.module(canonicalise)", "did you mean `canonicalize`?"),
        ("--inline=max-iteration=2", "did you mean `max-iterations`?"),
    ] {
        let outcome = opt(&[flag], "");
        assert!(outcome.code == 1 && outcome.stderr.contains(suggestion), "{outcome:?}");
    }
}

#[test]
fn an_error_shows_its_line() {
    let expected = "<stdin>:1:9: error: use of undefined value '%x'\n\t\"u.日本\"(%x) : (i1) -> ()\n\t         ^\n";
    assert_eq!(opt(&[], "\u{feff}\t\"u.日本\"(%x) : (i1) -> ()\r\n"), failure(expected));
}

#[test]
fn a_long_line_is_cut() {
    let stderr = opt(&[], format!("{}{} //{}", " ".repeat(9000), BAD_OP.trim(), "x".repeat(9000))).stderr;
    let lines: Vec<&str> = stderr.lines().collect();
    assert!(lines[0].starts_with("<stdin>:1:9007: ") && stderr.len() < 500, "{stderr}");
    assert_eq!(lines[1].find('%'), lines[2].find('^'));
}

#[test]
fn pieces_are_independent_and_keep_their_lines() {
    let outcome = opt(&["--split-input-file"], [OP, BAD_OP, OP].join("// -----\n"));
    assert_eq!(outcome.stdout, format!("{PRINTED_OP}// -----\n// -----\n{PRINTED_OP}"));
    assert!(outcome.code == 1 && outcome.stderr.starts_with("<stdin>:3:7: error"), "{outcome:?}");
    assert!(opt(&["--split-input-file=;;"], format!("{OP};; {BAD_OP}")).stderr.starts_with("<stdin>:2:10: error"));
}

#[test]
fn announced_diagnostics_succeed() {
    let bad = BAD_OP.trim();
    let pieces = [
        format!("{bad} // expected-error {{{{undefined value}}}}\r\n"),
        format!("// expected-error @+2 {{{{'%x'}}}}\n\n{bad}\n"),
        format!("{bad}\n// expected-error@-1 {{{{'%x'}}}}\n"),
        format!("// expected-error-re @below {{{{use {{{{o.}}}} undefined}}}}\n{bad}\n"),
        "%x = \"u.a\"() : () -> i1\n\
         // expected-note @above {{previously}}\n\
         // expected-error @below {{redefinition}}\n\
         %x = \"u.a\"() : () -> i1\n"
            .into(),
        "// expected-warning @+1 {{no property `a`}}\n\"builtin.module\"() <{a}> ({^b:}) : () -> ()\n".into(),
    ];
    let outcome = opt(&["--split-input-file", "--verify-diagnostics"], pieces.join("// -----\n"));
    let with_its_property = "\"builtin.module\"() <{a}> ({\n^bb0:\n}) : () -> ()\n\n";
    assert_eq!(outcome, success(&("// -----\n".repeat(5) + with_its_property)));
}

#[test]
fn an_op_whose_location_names_no_file_is_found_in_the_text() {
    for location in ["unknown", "\"layer\"", "#later"] {
        let text =
            format!("// expected-error @unknown {{{{op}}}}\n  func.return loc({location})\n#later = loc(unknown)");
        let outcome = opt(&[], &text);
        let note = "\n<stdin>:2:3: note: its location names no file, and it is written here\n  func.return";
        assert!(outcome.stderr.starts_with("error: 'func.return' op") && outcome.stderr.contains(note), "{outcome:?}");
        assert_eq!(opt(&["--verify-diagnostics"], &text).code, 0);
    }
}

#[test]
fn other_diagnostics_fail() {
    for (comment, op, complaint) in [
        ("", BAD_OP, "2:7: error: unexpected error: use of undefined value"),
        ("// expected-error @+1 {{other}}", BAD_OP, "1:4: error: expected error \"other\" was not produced"),
        ("// expected-error {{undefined}}", BAD_OP, "unexpected error"),
        ("// expected-error @+1 {{u.defined}}", BAD_OP, "unexpected error"),
        ("// expected-remark @+1 {{undefined}}", BAD_OP, "'error' diagnostic emitted when expecting a 'remark'"),
        ("// expected-error @unknown {{a}}", OP, "was not produced"),
        ("// expected-error-re {{a {{(}}}}", OP, "invalid regular expression"),
    ] {
        let outcome = opt(&["--verify-diagnostics"], format!("{comment}\n{op}"));
        assert!(outcome.code == 1 && outcome.stderr.contains(complaint), "{comment}: {outcome:?}");
    }
    assert_eq!(opt(&["--verify-diagnostics=only-expected"], BAD_OP), success(""));
}
