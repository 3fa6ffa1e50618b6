//! The code that the docs show compiles and does what they say, and their links lead somewhere.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use ods_core::prelude::*;
use ods_tests::markdown::blocks;

thread_local! {
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Stands in for the `println!` of the README's `main`.
macro_rules! println {
    ($($argument:tt)*) => { crate::docs::PRINTED.set(format!($($argument)*)) };
}

/// Pulls in what `build.rs` took out of a page.
macro_rules! extracted {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

fn assert_prints_as_shown(main: fn() -> Result<(), Diagnostics>) {
    main().unwrap();
    assert_eq!(PRINTED.take().trim(), blocks(include_str!("../README.md"), "mlir")[0].trim());
}

mod readme_derived {
    extracted!("readme_derived");

    #[test]
    fn prints_what_is_shown() {
        super::assert_prints_as_shown(main);
    }
}

#[allow(dead_code)]
mod readme_toml {
    use ods_core::prelude::*;
    use ods_dialects::func;

    extracted!("readme_toml");
    extracted!("readme_main");

    #[test]
    fn prints_what_is_shown() {
        super::assert_prints_as_shown(main);
    }
}

mod definitions_derived {
    extracted!("definitions_derived");
}

#[allow(dead_code)]
mod definitions_toml {
    extracted!("definitions_toml");
}

#[test]
fn the_two_definitions_that_stand_side_by_side_are_one() {
    use ods_cli::export::markdown;
    let (derived, toml) = (definitions_derived::Toy::SCHEMA, definitions_toml::ToyDialect::SCHEMA);
    assert_eq!(markdown(derived), markdown(toml));
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pages = ods_tests::files("../docs");
    pages.retain(|page| page.extension().is_some_and(|it| it == "md"));
    pages.extend(["README.md", "CONTRIBUTING.md"].map(|page| root.join(page)));
    pages
}

/// The name by which a link refers to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
    target.exists() && (wanted.is_empty() || std::fs::read_to_string(target).is_ok_and(has_heading))
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split("\n```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        let local = links.filter(|link| !link.contains([':', ' ', '`']));
        broken.extend(local.filter(|link| !leads_somewhere(&page, link)).map(|link| (page.clone(), link.to_owned())));
    }
    assert_eq!(broken, []);
}
