//! Regions, block headers, and the arguments that an op's syntax shows before a region.

use super::OpPrinter;
use super::ledger::Shown;
use super::rehearsal::Form;
use super::sketch::last_shown;
use crate::schema::Traits;
use crate::{Block, DictionaryAttr, Op, Region, Type, TypeKind, Value};

/// What [`OpPrinter::region_with`] shows of a region's entry block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct RegionStyle {
    arguments: bool,
    terminator: bool,
    empty_block: bool,
}

impl RegionStyle {
    /// With its label if it has arguments, and with its terminator.
    pub const FULL: Self = Self { arguments: true, terminator: true, empty_block: false };

    /// Without its label and arguments, which the op's syntax has shown, and with its terminator.
    pub const BODY: Self = Self { arguments: false, ..Self::FULL };

    /// Sets whether it has a label if it has arguments.
    pub const fn with_arguments(self, arguments: bool) -> Self {
        Self { arguments, ..self }
    }

    /// Sets whether its terminator is shown. One that the op's parser would not bring back is shown anyway.
    pub const fn with_terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }

    /// Sets whether it has a label if it has no ops, which tells it from a region without blocks.
    pub const fn with_empty_block(self, empty_block: bool) -> Self {
        Self { empty_block, ..self }
    }
}

impl OpPrinter<'_> {
    /// Writes `{ .. }` in [`RegionStyle::FULL`].
    pub fn region(&mut self, region: Region) {
        self.region_with(region, RegionStyle::FULL);
    }

    /// Writes `{ .. }`.
    pub fn region_with(&mut self, region: Region, style: RegionStyle) {
        let default_dialect = self.ir.parent_op(region).map_or("", |op| self.ir.schema(op).default_dialect);
        self.region_in_dialect(region, style, default_dialect);
    }

    /// Writes a region of an op in the generic form, where MLIR's parser knows no default dialect of that op's.
    pub(super) fn generic_region(&mut self, region: Region) {
        self.region_in_dialect(region, RegionStyle::FULL.with_empty_block(true), "");
    }

    fn region_in_dialect(&mut self, region: Region, style: RegionStyle, default_dialect: &'static str) {
        let ir = self.ir;
        let may_hide = !style.terminator && self.form == Form::Short && ir.has_one_block(region);
        let last = ir.entry_block(region).filter(|_| may_hide).and_then(|entry| ir.last_op(entry));
        let hidden_terminator = last.filter(|&op| ir.schema(op).has(Traits::TERMINATOR));
        self.ledger.note_shown(Shown::Region { region, has_arguments: style.arguments, hidden_terminator });
        // What is written inside does not count for the op around it.
        let outer_account = std::mem::take(&mut self.ledger.account);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, default_dialect);
        self.text("{");
        for (number, block) in ir.blocks(region).enumerate() {
            let is_entry = number == 0;
            if !is_entry
                || (style.arguments && ir.argument_count(block) > 0)
                || (style.empty_block && ir.first_op(block).is_none())
            {
                self.block_header(block, is_entry);
            }
            if self.rehearsals.is_under_way {
                if let Some(op) = last_shown(ir, block, hidden_terminator) {
                    self.newline();
                    self.last_op_alone(op, block);
                }
                break;
            }
            self.indent();
            if !self.ops_in_parallel(region, hidden_terminator) {
                self.lines(ir.ops(block).filter(|&op| Some(op) != hidden_terminator));
            }
            self.dedent();
        }
        self.newline();
        self.text("}");
        self.default_dialect = outer_dialect;
        self.ledger.account = outer_account;
    }

    /// Writes each op on a new line.
    pub(super) fn lines(&mut self, ops: impl Iterator<Item = Op>) {
        crate::grow(|| {
            for op in ops {
                self.newline();
                self.op(op);
            }
        });
    }

    fn block_header(&mut self, block: Block, is_entry: bool) {
        self.newline();
        self.successor(block);
        if self.ir.argument_count(block) > 0 {
            self.text("(");
            self.comma_separated(self.ir.arguments(block), Self::argument);
            self.text(")");
        }
        self.text(":");
        let mut predecessors = self.ir.predecessors(block);
        match predecessors.len() {
            0 if is_entry => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        predecessors.sort_by_key(|&predecessor| self.namer.names.block_numbers.get(predecessor).copied());
        self.comma_separated(predecessors, Self::successor);
    }

    /// Writes `^name`.
    pub fn successor(&mut self, block: Block) {
        match (self.namer.names.block_hints.get(block), self.namer.names.block_numbers.get(block)) {
            (Some(hint), _) => write!(self.printer, "^{hint}"),
            (None, Some(&number)) => {
                self.text("^bb");
                self.unsigned(number.into());
            }
            (None, None) => self.text("^INVALIDBLOCK"),
        }
    }

    /// Writes `^name`, and `(%a, %b : type, type)` if there are operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() {
            self.text("(");
            self.typed_values(operands);
            self.text(")");
        }
    }

    /// Writes a block argument as `%name: type`, with its location if those are printed.
    pub fn argument(&mut self, argument: Value) {
        self.argument_with_attrs(argument, &DictionaryAttr::default());
    }

    /// Writes a block argument as `%name`, with its location if those are printed.
    pub fn untyped_argument(&mut self, argument: Value) {
        self.value(argument);
        self.location_of_argument(argument);
    }

    /// Like [`argument`](Self::argument), with attributes after the type.
    pub fn argument_with_attrs(&mut self, argument: Value, attrs: &DictionaryAttr) {
        self.value(argument);
        self.text(": ");
        self.printer.ty(self.ir.type_of(argument));
        if !attrs.is_empty() {
            self.text(" ");
            // MLIR makes no alias for the sake of a block argument's attributes.
            self.unvisited(|p| p.dictionary(attrs.iter()));
        }
        self.location_of_argument(argument);
    }

    fn location_of_argument(&mut self, argument: Value) {
        if self.locations {
            self.text(" ");
            self.printer.argument_location(&self.ir.argument_location(argument));
        }
    }

    /// Writes `(%a = %x, %b = %y)`.
    pub fn assignments(&mut self, arguments: &[Value], values: &[Value]) {
        self.text("(");
        self.comma_separated(arguments.iter().zip(values), |p, (&argument, &value)| {
            p.value(argument);
            p.text(" = ");
            p.value(value);
        });
        self.text(")");
    }

    /// Gives the entry arguments of a region the names of `values`, from outside it. Such a region
    /// is read with [`shadowing_region`](crate::syntax::OpParser::shadowing_region).
    pub fn shadow_arguments(&mut self, region: Region, values: &[Value]) {
        let arguments = self.ir.entry_block(region).into_iter().flat_map(|entry| self.ir.arguments(entry));
        for (argument, &value) in arguments.zip(values) {
            if let Some(&name) = self.namer.names.values.get(value) {
                self.namer.names.values.insert(argument, name);
                self.ledger.note_value(argument);
            }
        }
    }

    /// Writes `(%a: type {attributes}, ..) -> (type {attributes}, ..)` for a function type. The
    /// arguments have names if `body` has a block. Either list of attributes may be empty.
    pub fn signature(
        &mut self,
        ty: Type,
        body: impl Into<Option<Region>>,
        argument_attrs: &[DictionaryAttr],
        result_attrs: &[DictionaryAttr],
    ) {
        let Some(function) = ty.as_function() else {
            return self.ty(ty);
        };
        self.ledger.note_attrs_of_each(self.ir, argument_attrs);
        self.ledger.note_attrs_of_each(self.ir, result_attrs);
        let none = DictionaryAttr::default();
        self.text("(");
        match body.into().and_then(|body| self.ir.entry_block(body)) {
            Some(entry) => {
                let arguments = self.ir.arguments(entry).into_iter().take(function.inputs().len());
                self.comma_separated(arguments.enumerate(), |p, (index, argument)| {
                    p.argument_with_attrs(argument, argument_attrs.get(index).unwrap_or(&none));
                })
            }
            None => self.types_with_attrs(function.inputs(), argument_attrs),
        }
        self.text(")");
        match *function.results() {
            [] => {}
            [only]
                if !matches!(only.kind(), TypeKind::Function(_))
                    && result_attrs.iter().all(DictionaryAttr::is_empty) =>
            {
                self.text(" -> ");
                self.ty(only);
            }
            _ => {
                self.text(" -> (");
                self.types_with_attrs(function.results(), result_attrs);
                self.text(")");
            }
        }
    }

    fn types_with_attrs(&mut self, types: &[Type], attrs: &[DictionaryAttr]) {
        self.comma_separated(types.iter().enumerate(), |p, (index, &ty)| {
            p.ty(ty);
            if let Some(attrs) = attrs.get(index).filter(|attrs| !attrs.is_empty()) {
                p.text(" ");
                p.dictionary(attrs.iter());
            }
        });
    }
}
