//! The flags that choose how IR is printed.

use clap::Args;

#[derive(Args, Clone, Copy, Debug)]
pub(super) struct Form {
    /// Print every op in the generic form
    #[arg(long)]
    pub mlir_print_op_generic: bool,

    /// Print the locations of ops and block arguments
    #[arg(long)]
    pub mlir_print_debuginfo: bool,

    /// Print the generic form with all attributes in `{..}`, as `mlir-opt --irdl-file` needs it
    #[arg(long)]
    pub print_for_irdl: bool,
}
