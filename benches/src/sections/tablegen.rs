//! Reading TableGen: text to records, with no back end.

use std::process::Command;

use anyhow::Result;

use crate::bench::Bench;
use crate::process::{best_of, finish_into};
use crate::table::{Comparison, Table, Target};

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let ours = bench.release("Cargo.toml", &["-p", "ods-tablegen", "--example", "records"], "examples/records")?;
    let include = bench.options.mlir.join("include");
    let [ours, peer] = best_of(bench.options.rounds * 5, |side| {
        let mut command = if side == 0 { Command::new(&ours) } else { bench.mlir_tool("llvm-tblgen") };
        command.arg(["--count", "--null-backend"][side]).arg("-I").arg(&include);
        finish_into(command.arg(include.join("mlir/Dialect/SPIRV/IR/SPIRVOps.td")), &bench.work.join("records.txt"))
    })?;
    let mut table = Table::comparing("TableGen", "`llvm-tblgen --null-backend`", &[]);
    table.compare("Reading SPIR-V's `.td` files", Comparison::seconds(ours.seconds, peer.seconds, 1.0));
    table.compare(
        "Its peak memory",
        Comparison { target: Target::None, ..Comparison::bytes(ours.bytes, peer.bytes, 1.0) },
    );
    Ok(vec![table])
}
