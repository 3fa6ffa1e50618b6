//! Deep input works on the small stack of a test, and runaway input is refused.

use ods_tablegen::Loader;

use crate::files::folder;
use crate::{error, records};

/// Each way to nest, `depth` levels deep.
fn nestings(depth: usize) -> [String; 10] {
    let nest = |before: &str, open: &str, core: &str, close: &str, after: &str| {
        [before, &open.repeat(depth), core, &close.repeat(depth), after].concat()
    };
    [
        nest("defvar v = ", "[", "1", "]", ";"),
        nest("def o; def A { dag d = ", "(o ", "", ")", "; }"),
        nest("def A { int i = 1; int j = ", "!add(1, ", "i", ")", "; }"),
        nest("defvar v = ", "!foreach(x, ", "[1]", ", x)", ";"),
        nest("defvar v = ", "\"\" # ", "a", "", ";"),
        nest("def A { ", "list<", "int", ">", " l; }"),
        nest("class C<int i> { int x = i; } defvar v = ", "C<", "1", ">.x", ";"),
        nest("", "if 1 then { ", "def A;", " }", ""),
        nest("", "foreach i = [1] in ", "def A;", "", ""),
        nest("class C { int x; } ", "let x = 1 in ", "def A : C;", "", ""),
    ]
}

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let error = error(text);
    assert!(error.message().contains(limit), "{error}");
    let shown = error.to_string();
    assert!(shown.starts_with("test.td:") && shown.len() < 4000, "{error}");
}

#[test]
fn nesting_works_up_to_the_limit() {
    for text in nestings(9_990) {
        let records = records(&text);
        assert!(crate::summary(&records).len() < text.len());
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for text in nestings(10_001) {
        assert_refused(&text, "deeper than the limit");
    }
    assert_refused("def o; defvar v = !foldl((o), !range(20000), d, i, (o d));", "deeper than the limit");
}

#[test]
fn a_class_can_call_itself_two_thousand_times() {
    let records = records("class Sum<int n> { int r = !if(n, !add(n, Sum<!sub(n, 1)>.r), 0); } def A : Sum<2000>;");
    assert_eq!(records.get("A").unwrap().int("r"), Some(2_001_000));
}

#[test]
fn runaway_recursion_is_refused() {
    assert_refused("class C<int n> { C next = C<!add(n, 1)>; } def A : C<0>;", "deeper than the limit");
    assert_refused("class C<int n> { int r = C<n>.r; } def A : C<0>;", "deeper than the limit");
}

#[test]
fn huge_values_are_refused() {
    for value in [
        "!range(0x7fffffffffffffff)",
        "!listsplat(1, 0x7fffffffffff)",
        "[1][0...0x7fffffffffffffff]",
        "!listsplat(!listsplat(1, 9999), 9999)",
        "!foldl(\"ab\", !range(64), s, i, s # s)",
        "!foldl(\"a\", !range(64), s, i, !subst(\"a\", \"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\", s))",
        "!foldl((o), !range(64), d, i, (o d, d))",
    ] {
        assert_refused(&format!("def o; defvar v = {value};"), "larger than the limit");
    }
    assert_refused("def A { bits<4000000000> b; }", "wider than the limit");
}

#[test]
fn huge_expansions_are_refused() {
    let fields: String = (0..500).map(|index| format!("int f{index};")).collect();
    assert_refused(&format!("foreach i = 0...99999 in def A#i {{ {fields} }}"), "limit of 256 MiB");
    assert_refused("defvar l = !range(30000); defvar v = !listremove(l, l);", "steps");
}

#[test]
fn includes_nest_up_to_the_limit() {
    let chain = (0..1001).map(|index| (format!("{index}.td"), format!("include \"{}.td\"", index + 1)));
    let folder = folder(chain.chain([("1001.td".into(), "def A;".into())]));
    let load = |name| Loader::new().load_file(folder.path().join(name));
    assert_eq!(load("1.td").unwrap().files().len(), 1001);
    assert!(load("0.td").unwrap_err().message().contains("includes nest deeper"));
}
