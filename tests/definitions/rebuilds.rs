//! Cargo runs a `build.rs` again when its code would change, and only then.
//!
//! So that the package under test has nothing big to compile, its script hands over to this test program.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use ods_gen::Build;

const SCRIPT: &str = r#"fn main() {
    let mut test = std::process::Command::new(std::env::var_os("ODS_TEST_PROGRAM").unwrap());
    assert!(test.args(["rebuilds::", "--nocapture", "--quiet"]).status().unwrap().success());
}"#;

const MANIFEST: &str = "
[package]
name = 'user'
edition = '2024'

[dependencies]
first-name = { package = 'ods-core', path = 'core' }

[profile.release.package.ods-core]
opt-level = 1

[workspace]
";

/// What the package's `build.rs` does.
fn build_script() {
    Build::new().file("toy.toml").include("late").compile().unwrap();
    let base = concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/tablegen");
    Build::new().file("Modes.td").include("early").include("late").include(base).compile().unwrap();
    fs::write("target/ran", env::var("OUT_DIR").unwrap()).unwrap();
}

struct Package(PathBuf);

impl Package {
    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Builds the package, and gives the `OUT_DIR` if the script ran.
    fn build(&self) -> Option<PathBuf> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--target-dir=target"]).current_dir(&self.0);
        let output = cargo.env("ODS_TEST_PROGRAM", env::current_exe().unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let out_dir = fs::read_to_string(self.0.join("target/ran")).ok()?;
        fs::remove_file(self.0.join("target/ran")).unwrap();
        Some(out_dir.into())
    }

    /// The code of a dialect, after a build that must run the script.
    #[track_caller]
    fn rebuilt(&self, dialect: &str) -> Option<String> {
        fs::read_to_string(self.build().expect("the script runs").join(format!("{dialect}.ods.rs"))).ok()
    }
}

fn mode(case: &str) -> String {
    format!("def : EnumInfo<\"\", \"Mode\", [Case<\"{case}\", 1>]>;")
}

#[test]
fn generated_code_does_not_go_stale() {
    if env::var_os("ODS_TEST_PROGRAM").is_some() {
        return build_script();
    }
    let package = Package(Path::new(env!("CARGO_TARGET_TMPDIR")).join("rebuilds"));
    _ = fs::remove_dir_all(&package.0);
    package.write("Cargo.toml", MANIFEST);
    package.write("build.rs", SCRIPT);
    package.write("src/lib.rs", "");
    package.write("core/Cargo.toml", "[package]\nname = 'ods-core'\nedition = '2024'");
    package.write("core/src/lib.rs", "");
    package.write("toy.toml", "include = 'ops.toml'\ndialect.name = 'toy'");
    package.write("late/ops.toml", "[ops.late]");
    package.write("spare.toml", "[ops.early]");
    package.write("Modes.td", "include \"Base.td\"\ninclude \"deep/Mode.td\"");
    package.write("late/deep/Mode.td", &mode("Slow"));

    let toy = package.rebuilt("toy").unwrap();
    assert!(toy.contains("LateOp") && toy.contains("::first_name"), "{toy}");
    package.write("unrelated.txt", "");
    assert_eq!(package.build(), None);

    package.write("Cargo.toml", &MANIFEST.replace("first-name", "second"));
    assert!(!package.rebuilt("toy").unwrap().contains("first_name"));

    // A file that is moved keeps its old time.
    fs::rename(package.0.join("spare.toml"), package.0.join("ops.toml")).unwrap();
    assert!(package.rebuilt("toy").unwrap().contains("EarlyOp"));
    package.write("early/deep/Mode.td", &mode("Brisk"));
    assert!(package.rebuilt("modes").unwrap().contains("Brisk"));

    package.write("toy.toml", "dialect.name = 'game'");
    assert_eq!(package.rebuilt("toy"), None);
    assert_eq!(package.build(), None);
}
