//! The code that the docs show compiles and does what they say.

mod pages;

use std::cell::RefCell;

use ods_core::prelude::*;
use ods_tests::markdown::blocks;

thread_local! {
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Stands in for the `print!` of the README's `main`.
macro_rules! print {
    ($($argument:tt)*) => { crate::PRINTED.set(format!($($argument)*)) };
}

/// Pulls in what `build.rs` took out of a page.
macro_rules! extracted {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

fn assert_prints_as_shown(main: fn() -> Result<(), Diagnostics>) {
    main().unwrap();
    assert_eq!(PRINTED.take(), blocks(include_str!("../../README.md"), "mlir")[0]);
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
