//! Writes a module of the `llvm` dialect as LLVM IR.
//!
//! The text is written straight from the ops, with no model of LLVM in between. Whatever LLVM's reader works out by
//! itself is left to it: the alignment of an access that states none, and the declaration of each intrinsic.
//!
//! The functions here return text and never a `Result`. A fault is recorded at the op that is being written, and the
//! writing goes on, so that one run reports all faults.

mod attributes;
mod body;
mod calls;
mod constants;
mod debug_info;
mod evaluate;
mod hints;
mod initializers;
mod instructions;
mod intrinsics;
mod locations;
mod metadata;
mod module;
mod symbols;
mod text;
mod types;

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use ods_core::SymbolTable;
use ods_core::prelude::*;

/// How much text may come from repeating splats, types and constants.
const MOST_REPEATED_BYTES: usize = 256 << 20;

/// Verifies `module`, and gives it as the text that `clang`, `llc` and `lli` 22 read.
///
/// ```
/// use ods_core::prelude::*;
/// use ods_llvm::llvm;
///
/// let mut ir = Ir::new();
/// let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
///     llvm::func(b, "square", [Type::I32], |b, args| llvm::mul(b, args[0], args[0]));
/// });
/// assert!(ods_llvm::to_llvm_ir(&ir, module)?.contains("%2 = mul i32 %0, %0"));
/// # Ok::<(), Diagnostics>(())
/// ```
///
/// # Errors
/// The verifier's errors, or one for each op that LLVM IR cannot express, such as an op of another dialect.
pub fn to_llvm_ir(ir: &Ir, module: impl Into<Op>) -> Result<String, Diagnostics> {
    let module = module.into();
    ir.verify(module)?;
    if !ir.schema(module).has(ods_core::schema::Traits::SYMBOL_TABLE) {
        let message = format!("only a module becomes LLVM IR, and this is '{}'", ir.op_name(module));
        return Err(Diagnostic::new(message).at(ir.location(module)).into());
    }
    let writer = Writer {
        ir,
        symbols: SymbolTable::new(ir, module),
        current: Cell::new(module),
        faults: RefCell::default(),
        last_faulty: Cell::new(None),
        allowance: Cell::new(Some(MOST_REPEATED_BYTES)),
        types: RefCell::default(),
        constants: RefCell::default(),
        metadata: RefCell::default(),
        debug_info: RefCell::default(),
    };
    let text = writer.module(module);
    writer.faults.into_inner().into_result().map(|()| text)
}

/// What the whole module shares. Its methods take `&self`, so that several fit in one `format!`.
struct Writer<'a> {
    ir: &'a Ir,
    symbols: SymbolTable,
    /// The op that faults are reported at.
    current: Cell<Op>,
    faults: RefCell<Diagnostics>,
    last_faulty: Cell<Option<Op>>,
    /// The bytes that may still be repeated. It is `None` once they were too few.
    allowance: Cell<Option<usize>>,
    types: RefCell<types::TypeTable>,
    constants: RefCell<constants::ConstantTable>,
    metadata: RefCell<metadata::NodeTable>,
    debug_info: RefCell<debug_info::DebugTable>,
}

impl Writer<'_> {
    /// Records the first fault of the current op, and gives a stand-in for what could not be made.
    fn fault<T: Default>(&self, problem: impl Display) -> T {
        let op = self.current.get();
        if self.last_faulty.replace(Some(op)) != Some(op) {
            let message = format!("'{}' op {problem}", self.ir.op_name(op));
            self.faults.borrow_mut().push(Diagnostic::new(message).at(self.ir.location(op)));
        }
        T::default()
    }

    fn refuse_foreign_op<T: Default>(&self) -> T {
        self.fault("cannot be written as LLVM IR here: lower it to the llvm dialect first")
    }

    /// Whether this many bytes may still be repeated.
    fn spend(&self, bytes: usize) -> bool {
        let Some(allowance) = self.allowance.get() else { return false };
        self.allowance.set(allowance.checked_sub(bytes));
        bytes <= allowance
            || self.fault(format_args!("unfolds to more than {} MiB of repeated text", MOST_REPEATED_BYTES >> 20))
    }

    /// Whether `text` may be used once more. Short texts are free, as their total grows only with the input.
    fn may_repeat(&self, text: &str) -> bool {
        text.len() <= 1024 || self.spend(text.len())
    }

    /// Makes room for the text of elements that the input holds one by one.
    fn allow_elements(&self, count: usize) {
        self.allowance.set(self.allowance.get().map(|bytes| bytes.saturating_add(count.saturating_mul(128))));
    }

    /// `, align 8`, after `lead`.
    fn alignment(&self, lead: &str, bytes: Option<i64>) -> String {
        match bytes {
            None | Some(0) => String::new(),
            Some(bytes @ 1..=0x1_0000_0000) if bytes.count_ones() == 1 => format!("{lead} align {bytes}"),
            Some(bytes) => {
                self.fault(format_args!("has the alignment {bytes}, and LLVM needs a power of two up to 2^32"))
            }
        }
    }
}
