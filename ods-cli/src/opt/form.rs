//! The flags that choose how IR is printed.

use clap::Args;
use ods_core::PrintOptions;

#[derive(Args, Clone, Copy, Debug)]
pub(super) struct Form {
    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print the locations of ops and block arguments
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Print every type, attribute and location in place, with no aliases and no resources
    #[arg(long)]
    mlir_print_local_scope: bool,

    /// Print `dense_resource<__elided__>` for each constant that has more elements than this, and is no splat
    #[arg(long, value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,

    /// Print the generic form with all attributes in `{..}`, as `mlir-opt --irdl-file` needs it
    #[arg(long)]
    print_for_irdl: bool,
}

impl Form {
    pub fn options(self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic || self.print_for_irdl;
        options.properties = !self.print_for_irdl;
        options.locations = self.mlir_print_debuginfo;
        options.local_scope = self.mlir_print_local_scope;
        options.max_elements = self.mlir_elide_elementsattrs_if_larger;
        options
    }
}
