//! Each mistake in a derive is reported at its token. `TRYBUILD=overwrite` writes the messages anew.

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
