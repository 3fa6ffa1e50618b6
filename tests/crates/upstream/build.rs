//! Generates the bindings of each dialect on its own, as a user who needs just that one would.

mod roots;

fn main() -> Result<(), ods_gen::Error> {
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    let mut modules = String::new();
    for (dialect, files) in if cfg!(feature = "bindings") { roots::roots() } else { Default::default() } {
        let mut build = ods_gen::Build::new();
        files.iter().fold(&mut build, |build, file| build.file(file)).include(roots::include_folder()).compile()?;
        modules += &format!("/// Bindings.\npub mod r#{dialect} {{ ods_core::include_dialect!({dialect:?}); }}\n");
    }
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    std::fs::write(folder.join("modules.rs"), modules).expect("it can be written");
    Ok(())
}
