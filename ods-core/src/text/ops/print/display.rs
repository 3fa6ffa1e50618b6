//! The entry to printing.

use std::fmt;

use super::ledger::Ledger;
use super::rehearsal::{Form, Rehearsals};
use super::{OpPrinter, names::Namer};
use crate::schema::Traits;
use crate::text::Printer;
use crate::text::ops::TOP_DIALECT;
use crate::text::print::Printed;
use crate::{Diagnostic, Ir, Op};

/// A longer form may uncover ops that need one too, and each such level takes another round of printing. After so
/// many, all ops print in the generic form.
const MAX_ROUNDS: usize = 8;

/// How ops are printed. [`OpDisplay`] has a method for each field, which says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Whether all ops are in the generic form.
    pub generic: bool,
    /// Whether the generic form has an op's own attributes in `<{..}>`.
    pub properties: bool,
    /// Whether ops and block arguments have their locations.
    pub locations: bool,
    /// Whether a top-level op goes without aliases, resources and a final newline.
    pub local_scope: bool,
    /// The most elements of a constant that are shown.
    pub max_elements: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self { generic: false, properties: true, locations: false, local_scope: false, max_elements: None }
    }
}

/// An op with options for printing it. See [`Ir::display`].
#[derive(Clone, Copy)]
#[must_use]
pub struct OpDisplay<'ir> {
    ir: &'ir Ir,
    op: Op,
    options: PrintOptions,
    is_verified: bool,
}

/// # Printing
impl Ir {
    /// The text of an op, through [`Display`](fmt::Display).
    ///
    /// A top-level op prints as a file, with its aliases and a final newline. Any other prints
    /// alone, with the names that its values have in the nearest op that is isolated from above.
    /// Custom syntax relies on the verifier, so IR that does not verify prints in the generic form.
    /// An op whose own syntax would lose something prints in a longer form.
    pub fn display(&self, op: impl Into<Op>) -> OpDisplay<'_> {
        OpDisplay { ir: self, op: op.into(), options: PrintOptions::default(), is_verified: false }
    }
}

impl OpDisplay<'_> {
    /// Sets whether all ops print in the generic form.
    pub fn generic(self, generic: bool) -> Self {
        self.options(PrintOptions { generic, ..self.options })
    }

    /// Sets whether the generic form has an op's own attributes in `<{..}>`, as it does by default. If not, they join
    /// the others in `{..}`, where an op that MLIR knows from IRDL must have them. Native properties stay.
    pub fn properties(self, properties: bool) -> Self {
        self.options(PrintOptions { properties, ..self.options })
    }

    /// Sets whether ops and block arguments print with their locations.
    pub fn locations(self, locations: bool) -> Self {
        self.options(PrintOptions { locations, ..self.options })
    }

    /// Sets whether a top-level op prints alone, as any other does: with no aliases, resources or final newline.
    pub fn local_scope(self, local_scope: bool) -> Self {
        self.options(PrintOptions { local_scope, ..self.options })
    }

    /// Prints `dense_resource<__elided__>` for each constant that has more elements than this and is no splat.
    pub fn max_elements(self, limit: usize) -> Self {
        self.options(PrintOptions { max_elements: Some(limit), ..self.options })
    }

    /// Sets all the above at once.
    pub fn options(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Saves the time of verifying. Printing may panic if the op would not verify.
    pub fn assume_verified(self) -> Self {
        Self { is_verified: true, ..self }
    }

    /// The text.
    ///
    /// # Errors
    /// If values that share their parts would take more text than the limit on expansion allows.
    /// `Display` shows that error in place of the text.
    pub fn text(&self) -> Result<String, Diagnostic> {
        self.printed().map(String::from)
    }

    /// The text, ready to be written. The digits of large constants are made as it is written, so they take no memory.
    ///
    /// # Errors
    /// As for [`text`](Self::text).
    pub fn prepare(&self) -> Result<impl fmt::Display + use<>, Diagnostic> {
        self.printed()
    }

    fn printed(&self) -> Result<Printed, Diagnostic> {
        let Self { ir, op, .. } = *self;
        let scope = self.naming_scope();
        let generic = self.options.generic || (!self.is_verified && ir.verify(scope).is_err());
        let (mut rehearsals, mut round) = (Rehearsals::default(), 0);
        let printer = loop {
            let known = rehearsals.longer_forms.len();
            let printer = self.print(scope, generic || round == MAX_ROUNDS, &mut rehearsals);
            if rehearsals.longer_forms.len() == known {
                break printer;
            }
            round += 1;
        };
        let text = printer.finish_with(ir.foreign_resources.get(op).unwrap_or(&Default::default()));
        text.map_err(|error| error.or_at(ir.location(op)))
    }

    /// Prints once, in the forms that are known so far.
    fn print(&self, scope: Op, generic: bool, rehearsals: &mut Rehearsals) -> Printer {
        let Self { ir, op, options: PrintOptions { locations, properties, local_scope, max_elements, .. }, .. } = *self;
        let is_file = ir.parent_op(op).is_none() && !local_scope;
        let mut p = OpPrinter {
            printer: if is_file { Printer::with_aliases() } else { Printer::new() },
            ir,
            namer: Namer::new(ir, scope, generic),
            generic,
            properties,
            locations,
            root: op,
            current: op,
            indent: 0,
            default_dialect: TOP_DIALECT,
            form: Form::Short,
            ledger: Ledger::default(),
            rehearsals: std::mem::take(rehearsals),
        };
        p.printer.max_elements = max_elements;
        p.op(op);
        if is_file {
            p.text("\n");
        }
        *rehearsals = p.rehearsals;
        p.printer
    }

    /// The smallest op that holds all that the text may name.
    fn naming_scope(&self) -> Op {
        let ir = self.ir;
        let mut scope = self.op;
        while let Some(parent) = ir.parent_op(scope) {
            let is_closed = ir.schema(scope).has(Traits::ISOLATED)
                && (scope != self.op
                    || ir.operand_count(scope) + ir.result_count(scope) + ir.successor_count(scope) == 0);
            if is_closed {
                break;
            }
            scope = parent;
        }
        scope
    }
}

impl fmt::Display for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.printed() {
            Ok(text) => text.fmt(f),
            Err(error) => write!(f, "<<{error}>>"),
        }
    }
}

impl fmt::Debug for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
