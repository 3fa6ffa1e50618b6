//! What the author of a dialect waits for. Each dialect is a library crate, built with Cargo's default profile.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::scaling;
use crate::bench::{Bench, repository};
use crate::definitions;
use crate::process::{Usage, best_of, finish};
use crate::table::{Comparison, Table};

/// The size of the dialect in the clean build.
const FEW_OPS: usize = 20;

#[derive(Clone, Copy)]
enum Generator {
    Derive,
    Toml,
    Melior,
    Pliron,
    /// TOML, with a typed API for about one op in ten.
    TomlChosen,
}

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    anyhow::ensure!(!bench.options.no_rust_peers, "the compile section needs Melior and pliron");
    let (ops, rounds) = (bench.options.declared as usize, bench.options.rounds);
    let mut per_op = Table::comparing(format!("Compiling a dialect of {ops} ops, per op"), "Melior", &[]);
    let mut growth = Table::new("Compiling ten times the ops", &scaling::COLUMNS);
    for verb in ["check", "build"] {
        eprintln!("cargo {verb}");
        let cost = |generator, ops| Crate::write(bench, generator, ops)?.rebuild(verb);
        let generators = [Generator::Derive, Generator::Toml, Generator::Melior, Generator::TomlChosen];
        // The first run builds the dependencies.
        generators.iter().try_for_each(|&generator| cost(generator, 1).map(drop))?;
        let least: [_; 4] = best_of(rounds, |side| cost(generators[side], 1))?;
        let large: [_; 4] = best_of(rounds, |side| cost(generators[side], ops))?;
        let each = |side: usize| (large[side].seconds - least[side].seconds) / (ops - 1) as f64;
        per_op.compare(format!("`cargo {verb}`, derives"), Comparison::seconds(each(0), each(2), 1.5));
        per_op.compare(format!("`cargo {verb}`, TOML"), Comparison::seconds(each(1), each(2), 2.0));
        let chosen = Comparison::seconds(each(3), each(2), 2.0);
        per_op.compare(format!("`cargo {verb}`, TOML with a tenth of the ops typed"), chosen);
        let [small] = best_of(rounds, |_| cost(Generator::Derive, ops / 10))?;
        growth.push(scaling::growth(format!("{ops} derived ops, `cargo {verb}`"), [least[0], small, large[0]]));
    }
    eprintln!("Clean builds");
    let [ours, peer] =
        best_of(1, |side| Crate::write(bench, [Generator::Derive, Generator::Pliron][side], FEW_OPS)?.build_clean())?;
    let mut clean = Table::comparing("A clean debug build, dependencies included", "pliron", &[]);
    clean.compare(format!("A crate with {FEW_OPS} derived ops"), Comparison::seconds(ours.seconds, peer.seconds, 2.5));
    Ok(vec![per_op, clean, growth])
}

struct Crate<'a> {
    bench: &'a Bench,
    name: &'static str,
    manifest: PathBuf,
}

impl<'a> Crate<'a> {
    fn write(bench: &'a Bench, generator: Generator, ops: usize) -> Result<Self> {
        let name = ["with-derives", "with-toml", "with-melior", "with-pliron", "with-chosen"][generator as usize];
        let file = |path: &str, text: &str| bench.input(&format!("{name}/{path}"), |out| writeln!(out, "{text}"));
        let dialect =
            |path: &str, write: crate::programs::Program| bench.input(&format!("{name}/{path}"), |out| write(out, ops));
        let ours = |package: &str| format!("{package} = {{ path = {:?} }}", repository(package));
        let dependencies = match generator {
            Generator::Derive => {
                dialect("src/lib.rs", definitions::derives)?;
                ours("ods-core")
            }
            Generator::Toml | Generator::TomlChosen => {
                dialect("big.toml", definitions::toml)?;
                let choice = if let Generator::Toml = generator { "" } else { r#".typed_ops(["big.step*0"])"# };
                let build = format!(r#"ods_gen::Build::new().file("big.toml"){choice}.compile()"#);
                file("build.rs", &format!("fn main() -> Result<(), ods_gen::Error> {{ {build} }}"))?;
                file("src/lib.rs", r#"ods_core::include_dialect!("big");"#)?;
                format!("{}\n\n[build-dependencies]\n{}", ours("ods-core"), ours("ods-gen"))
            }
            Generator::Melior => {
                let definition = dialect("Big.td", definitions::tablegen)?;
                file("src/lib.rs", &format!(r#"melior::dialect! {{ name: "big", files: [{definition:?}] }}"#))?;
                r#"melior = { version = "0.27", features = ["ods-dialects"] }"#.into()
            }
            Generator::Pliron => {
                dialect("src/lib.rs", definitions::pliron)?;
                r#"pliron = "0.20""#.into()
            }
        };
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n\n[dependencies]");
        let manifest = file("Cargo.toml", &format!("{package}\n{dependencies}"))?;
        fs::copy(repository("benches/Cargo.lock"), manifest.with_file_name("Cargo.lock"))?;
        Ok(Crate { bench, name, manifest })
    }

    fn cargo(&self, verb: &str, target: &Path) -> std::process::Command {
        self.bench.cargo(verb, &self.manifest, target)
    }

    /// The cost of the crate alone, with nothing of it cached.
    fn rebuild(&self, verb: &str) -> Result<Usage> {
        let target = &self.bench.target;
        finish(self.cargo("clean", target).args(["-p", self.name]))?;
        finish(&mut self.cargo(verb, target))
    }

    fn build_clean(&self) -> Result<Usage> {
        let target = self.bench.work.join("clean");
        if target.exists() {
            fs::remove_dir_all(&target)?;
        }
        // Cargo builds a dependency incrementally only if it has a path, as ours has here and a user's has not.
        finish(self.cargo("build", &target).env("CARGO_INCREMENTAL", "0"))
    }
}
