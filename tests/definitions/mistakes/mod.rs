//! Each mistake in a TOML file is reported at its place, and all at once. `ODS_BLESS=1` writes the messages anew.
//!
//! The mistakes of derives are in `tests/crates/user`.

mod values;

use ods_cli::load::Build;
use ods_tests::{files, snapshot};

fn report(text: &str) -> String {
    Build::new().text("test.toml", text).generate().expect_err("it has mistakes").to_string()
}

/// One line for each mistake: its place, the text that is marked, and the message.
fn summary(report: &str) -> String {
    let line = |mistake: &str| {
        let lines: Vec<&str> = mistake.lines().collect();
        let place = lines[1].split_once("test.toml:").unwrap().1;
        let marked: String =
            lines[3].chars().zip(lines[4].chars()).filter(|&(_, mark)| mark == '^').map(|(c, _)| c).collect();
        format!("{place} «{marked}» {}\n", lines[0].strip_prefix("error: ").unwrap())
    };
    report.split("\n\n").map(line).collect()
}

#[test]
fn each_file_gives_its_messages() {
    for file in files("definitions/mistakes").iter().filter(|file| file.extension().is_some_and(|it| it == "toml")) {
        let text = std::fs::read_to_string(file).unwrap();
        if let Err(difference) = snapshot(&file.with_extension("txt"), &summary(&report(&text))) {
            panic!("{}\n{difference}", file.display());
        }
        assert_eq!(report(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), report(&text));
    }
}

#[test]
fn a_mistake_is_shown_in_its_line() {
    let wanted = "\
error: unknown type constraint `flaot`; did you mean `float`?
 --> test.toml:3:33
  |
3 | ops.a.results = { 'ü' = 'tensor(flaot)' }
  |                                 ^^^^^";
    assert_eq!(report("dialect.name = 'toy'\n\nops.a.results = { 'ü' = 'tensor(flaot)' }"), wanted);
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let chain = |line: fn(usize) -> String| (1..100).map(line).collect::<String>();
    let cases = [
        (format!("ops.a.results.x = '{}'", "!".repeat(100_000)), "nests more than 64 deep"),
        (format!("ops.a.format = '{}'", "(".repeat(100_000)), "nests at most 32 levels"),
        (
            chain(|n| format!("templates.t{n}.extends = 't{}'\n", n + 1)) + "templates.t100 = {}",
            "nest more than 64 deep",
        ),
        (
            chain(|n| format!("constraints.c{n} = 'c{0} | c{0}'\n", n + 1))
                + "constraints.c100 = 'i1'\nops.a.results.x = 'c1'",
            "too large",
        ),
    ];
    for (text, message) in cases {
        assert!(report(&format!("dialect.name = 'toy'\n{text}")).contains(message), "{message}");
    }
}

#[test]
fn files_must_fit_together() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("includes");
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    (0..70).for_each(|n| write(&format!("deep{n}.toml"), &format!("include = 'deep{}.toml'", n + 1)));
    write("toy.toml", "dialect.name = 'toy'\nops.a = {}");
    write("again.toml", "include = 'toy.toml'\ndialect.name = 'toy'\nops.a = {}");
    write("cycle.toml", "include = 'cycle.toml'");
    write("empty.toml", "");
    let cases: [(&[&str], &str); 6] = [
        (&["deep0.toml"], "includes nest more than 64 deep"),
        (&["again.toml"], "there is a `[dialect]` already"),
        (&["again.toml"], "the op `a` is declared twice"),
        (&["cycle.toml"], "`cycle.toml` includes itself"),
        (&["empty.toml"], "needs a `[dialect]`"),
        (&["toy.toml", "toy.toml"], "another file defines `toy` too"),
    ];
    for (names, message) in cases {
        let mut build = Build::new();
        names.iter().for_each(|name| _ = build.file(folder.join(name)));
        let report = build.generate().unwrap_err().to_string();
        assert!(report.contains(message) && report.contains(".toml:"), "{report}");
    }
}
