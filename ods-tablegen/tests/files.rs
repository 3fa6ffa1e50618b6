//! Includes, the preprocessor, and files as people save them.

use std::fs;

use ods_tablegen::Loader;
use tempfile::TempDir;

use crate::{error, records, summary};

pub fn folder<N: AsRef<str>, T: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, T)>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn includes_are_searched_in_order_and_listed_once() {
    let folder = folder([
        ("root.td", "include \"a.td\" include \"b.td\" include \"a.td\" def R { int i = include \"c.td\"; }"),
        ("one/a.td", "#ifndef A\n#define A\ndef First;\n#endif"),
        ("two/a.td", "def Hidden;"),
        ("two/b.td", "def Second;"),
        ("b.td", "def Hidden;"),
        ("c.td", "7"),
    ]);
    let path = |name| folder.path().join(name);
    let records = Loader::new().include(path("one")).include(path("two")).load_file(path("root.td")).unwrap();
    assert_eq!(summary(&records), "First Second R(i=7)");
    let read: Vec<_> = records.files().iter().map(|file| file.path()).collect();
    assert_eq!(read, ["root.td", "one/a.td", "two/b.td", "c.td"].map(path));
    let span = records.get("Second").unwrap().span();
    assert_eq!((span.file_index(), span.file().text()), (2, "def Second;"));
    assert_eq!(span.included_from().unwrap().text(), "\"b.td\"");
}

#[test]
fn a_missing_include_lists_the_folders() {
    let error = Loader::new().include("one").include("two").load_text("dir/root.td", "include \"no.td\"").unwrap_err();
    assert_eq!(error.message(), "cannot find the include \"no.td\"; searched the current folder, one, two, dir");
    assert_eq!(error.span().unwrap().to_string(), "dir/root.td:1:9");
}

#[test]
fn an_error_has_the_chain_of_the_inclusion_at_fault() {
    let folder = folder([
        ("root.td", "include \"b.td\"\ninclude \"a.td\""),
        ("a.td", "\n\ninclude \"b.td\""),
        ("b.td", "def B;"),
    ]);
    let error = Loader::new().load_file(folder.path().join("root.td")).unwrap_err();
    let text = error.to_string().replace(&format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR), "");
    let expected = "\
b.td:1:5: error: record `B` is already defined
def B;
    ^
b.td:1:5: note: the first definition is here
a.td:3:9: note: \"b.td\" is included here
root.td:2:9: note: \"a.td\" is included here
root.td:1:9: note: \"b.td\" is included here";
    assert_eq!(text, expected);
    assert_eq!(error.files().len(), 3);
}

#[test]
fn only_an_unguarded_cycle_is_an_error() {
    let folder = folder([
        ("a.td", "include \"b.td\""),
        ("b.td", "include \"./a.td\""),
        ("guarded.td", "#ifndef G\n#define G\ninclude \"guarded.td\"\ndef A;\n#endif"),
    ]);
    let load = |name| Loader::new().load_file(folder.path().join(name));
    assert!(load("a.td").unwrap_err().message().starts_with("include cycle"));
    assert_eq!(summary(&load("guarded.td").unwrap()), "A");
}

#[test]
fn unreadable_files_say_why() {
    let folder = folder([("latin.td", b"def A;\n// caf\xe9")]);
    let load = |name| Loader::new().load_file(folder.path().join(name)).unwrap_err();
    assert!(load("latin.td").message().contains("latin.td is not UTF-8 text (see line 2)"));
    assert!(load("absent.td").to_string().starts_with("error: cannot read "));
}

#[test]
fn conditions_nest_and_skip_anything() {
    let text = "
        #ifdef GIVEN // comment
          def A;
          #ifndef GIVEN
            not \" TableGen [{
            #define HIDDEN
            #ifdef GIVEN
            #else
              def No;
            #endif
            /*
            #endif
            */
          #else
            def B
            #suffix;
          /* comment */ #endif
        #else
          def C;
        #endif
        #ifdef HIDDEN
          def No;
        #endif";
    assert_eq!(summary(&Loader::new().define("GIVEN").load_text("test.td", text).unwrap()), "A Bsuffix");
    assert_eq!(summary(&records(text)), "C");
    assert!(error("#ifdef A\n#else\n#else\n#endif").message().contains("already has an `#else`"));
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let clean = "#ifndef A\ndef A { // é\n\tcode c = [{a\nb}];\n}\n#endif\n";
    for saved in [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")] {
        let records = records(&saved);
        assert_eq!(summary(&records), "A(c=[{a\nb}])");
        assert_eq!(records.get("A").unwrap().field("c").unwrap().span().to_string(), "test.td:3:11");
    }
}
