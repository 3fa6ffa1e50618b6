//! Where things are, and how the measured programs get built.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::process::finish;

pub struct Bench {
    pub options: Options,
    /// Cargo's folder of the harness, which every build shares.
    pub target: PathBuf,
    /// Holds the inputs and outputs.
    pub work: PathBuf,
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The `.mlir` files of a folder, in order.
pub fn mlir_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "mlir"));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no .mlir file", folder.display());
    Ok(files)
}

impl Bench {
    pub fn new(options: Options) -> Result<Bench> {
        let own = std::env::current_exe()?;
        let target = own.ancestors().nth(2).context("the harness is not in Cargo's target folder")?.to_owned();
        let work = target.join("work");
        std::fs::create_dir_all(&work)?;
        Ok(Bench { options, target, work })
    }

    pub fn ops(&self) -> usize {
        self.options.ops as usize
    }

    /// Writes a file in the work folder. It is streamed, since a child's peak memory starts at that of the harness.
    pub fn input(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<PathBuf> {
        let path = self.work.join(name);
        std::fs::create_dir_all(path.parent().expect("the file is in the work folder"))?;
        let mut file = BufWriter::new(File::create(&path)?);
        write(&mut file).and_then(|()| file.flush()).with_context(|| format!("writing {}", path.display()))?;
        Ok(path)
    }

    pub fn mlir_tool(&self, name: &str) -> Command {
        Command::new(self.options.mlir.join("bin").join(name))
    }

    /// `mlir-runner`, for a `main` that prints and returns nothing.
    pub fn mlir_runner(&self) -> Command {
        let (mut runner, library) =
            (self.mlir_tool("mlir-runner"), self.options.mlir.join("lib/libmlir_c_runner_utils.so"));
        runner.arg("--entry-point-result=void").arg(format!("--shared-libs={}", library.display()));
        runner
    }

    pub fn model_files(&self) -> Result<Vec<PathBuf>> {
        match &self.options.models {
            Some(folder) => mlir_files(folder),
            None => Ok(vec![self.input("model.mlir", crate::programs::model)?]),
        }
    }

    /// `cargo VERB` on the workspace of `manifest`, with what Melior needs to find MLIR.
    pub fn cargo(&self, verb: &str, manifest: &Path, target: &Path) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args([verb, "--quiet", "--manifest-path"]).arg(manifest).arg("--target-dir").arg(target);
        cargo.env("MLIR_SYS_220_PREFIX", &self.options.mlir).env("TABLEGEN_220_PREFIX", &self.options.mlir);
        cargo.env("LIBCLANG_PATH", self.options.mlir.join("lib"));
        cargo
    }

    /// Makes a release build, and gives the path of its `program`.
    pub fn release(&self, manifest: &str, selection: &[&str], program: &str) -> Result<PathBuf> {
        eprintln!("Building {program}");
        finish(self.cargo("build", &repository(manifest), &self.target).arg("--release").args(selection))?;
        Ok(self.target.join("release").join(program))
    }

    pub fn ods(&self) -> Result<PathBuf> {
        self.options.ods.clone().map_or_else(|| self.release("Cargo.toml", &["-p", "ods-cli"], "ods"), Ok)
    }

    /// The program that does the work on IR with the library `name`.
    pub fn side(&self, name: &str) -> Result<PathBuf> {
        let package = format!("side-{name}");
        if name != "mlir" {
            return self.release("benches/Cargo.toml", &["-p", &package], &package);
        }
        let (source, program) = (repository("benches/peers/mlir.cpp"), self.target.join(&package));
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        if modified(&program) < modified(&source) {
            eprintln!("Building {package}");
            let [include, lib] = ["include", "lib"].map(|folder| self.options.mlir.join(folder));
            let mut compile = Command::new("c++");
            compile
                .args(["-std=c++17", "-O2", "-DNDEBUG", "-isystem"])
                .arg(include)
                .arg("-o")
                .args([&program, &source]);
            finish(
                compile
                    .arg("-L")
                    .arg(&lib)
                    .args(["-Xlinker", "-rpath", "-Xlinker"])
                    .arg(&lib)
                    .args(["-lMLIR", "-lLLVM"]),
            )?;
        }
        Ok(program)
    }
}
