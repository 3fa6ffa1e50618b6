//! Prints ops, byte for byte as `mlir-opt` does, unless that would lose something.

mod attrs;
mod display;
mod ledger;
mod names;
mod op;
mod parallel;
mod regions;
mod rehearsal;
mod sketch;
mod values;

use std::ops::{Deref, DerefMut};

pub(crate) use attrs::Entries;
pub use display::{OpDisplay, PrintOptions};
pub use regions::RegionStyle;

use crate::text::Printer;
use crate::{Ir, Op};

const INDENT_WIDTH: usize = 2;

/// What an op's custom syntax is written with. It is also a [`Printer`], for text, types and
/// attributes.
///
/// An op's `print` function writes what follows the op's name, from the first space on. It is only
/// called for an op that verifies, and may be called more than once. If it leaves out an attribute, an operand or an op
/// that `parse` does not bring back, the op is printed with its terminators or else in the generic form.
pub struct OpPrinter<'ir> {
    printer: Printer,
    ir: &'ir Ir,
    /// The op whose text this is.
    root: Op,
    current: Op,
    namer: names::Namer<'ir>,
    generic: bool,
    /// Whether the generic form has inherent attributes in `<{..}>`.
    properties: bool,
    locations: bool,
    indent: usize,
    default_dialect: &'static str,
    /// The form of the current op.
    form: rehearsal::Form,
    ledger: ledger::Ledger,
    rehearsals: rehearsal::Rehearsals,
}

impl Deref for OpPrinter<'_> {
    type Target = Printer;

    #[inline]
    fn deref(&self) -> &Printer {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Printer {
        &mut self.printer
    }
}

impl<'ir> OpPrinter<'ir> {
    /// The IR that is being printed. Holding it does not borrow the printer.
    #[inline]
    pub fn ir(&self) -> &'ir Ir {
        self.ir
    }

    /// The op that is being printed, for a custom directive that needs more than its arguments.
    pub fn current_op(&self) -> Op {
        self.current
    }

    /// Starts a new line, at the op's indentation.
    #[inline]
    pub fn newline(&mut self) {
        const SPACES: &str = "                                                                ";
        self.text("\n");
        let mut width = self.indent * INDENT_WIDTH;
        while width > 0 {
            let run = width.min(SPACES.len());
            self.text(&SPACES[..run]);
            width -= run;
        }
    }

    /// Indents the lines that start from now on by one more level.
    pub fn indent(&mut self) {
        self.indent += 1;
    }

    /// Undoes one [`indent`](Self::indent).
    pub fn dedent(&mut self) {
        self.indent = self.indent.saturating_sub(1);
    }

    /// Writes each item, with `", "` between them.
    #[inline]
    pub fn comma_separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }
}
