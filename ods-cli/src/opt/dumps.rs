//! The flags that print the IR between passes.

use clap::Args;
use ods_core::pass::{PassManager, Passes};
use ods_core::{Diagnostic, ensure};

use super::form::Form;
use crate::report::say;

#[derive(Args, Debug)]
#[command(next_help_heading = "Printing between passes, to standard error")]
pub(super) struct DumpArgs {
    /// Print the IR before these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    mlir_print_ir_before: Vec<String>,

    /// Print the IR before each pass
    #[arg(long)]
    mlir_print_ir_before_all: bool,

    /// Print the IR after these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    mlir_print_ir_after: Vec<String>,

    /// Print the IR after each pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,

    /// Of the passes that the two flags above choose, leave out those that changed nothing
    #[arg(long)]
    mlir_print_ir_after_change: bool,

    /// Print the IR after a pass if, and only if, the pass failed
    #[arg(long)]
    mlir_print_ir_after_failure: bool,
}

impl DumpArgs {
    pub fn configure(&self, manager: PassManager, form: Form, passes: &Passes) -> Result<PassManager, Diagnostic> {
        for name in self.mlir_print_ir_before.iter().chain(&self.mlir_print_ir_after) {
            ensure!(passes.get(name).is_some(), "cannot print the IR around `{name}`: there is no such pass");
        }
        if self.mlir_print_ir_after_change && !self.mlir_print_ir_after_all && self.mlir_print_ir_after.is_empty() {
            say(
                "note: `--mlir-print-ir-after-change` only narrows `--mlir-print-ir-after[-all]`, which is not given\n",
            );
        }
        Ok(manager
            .dump_before(&self.mlir_print_ir_before)
            .dump_before_each(self.mlir_print_ir_before_all)
            .dump_after(&self.mlir_print_ir_after)
            .dump_after_each(self.mlir_print_ir_after_all)
            .dump_only_changes(self.mlir_print_ir_after_change)
            .dump_only_failures(self.mlir_print_ir_after_failure)
            .dump_options(form.options()))
    }
}

/// `moment` is such as `After cse`.
pub(super) fn show(moment: &str, text: &str) {
    say(&format!("// -----// IR Dump {moment} //----- //\n{}\n\n", text.trim_end()));
}
