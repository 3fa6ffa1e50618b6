//! One op: its results, its name, and the generic form.

use super::OpPrinter;
use super::ledger::Shown;
use super::rehearsal::Form;
use crate::schema::{OpSchema, OpSyntax, Traits};
use crate::text::format;
use crate::text::lexer::is_keyword;
use crate::text::print::HeldAttrs;
use crate::{Attr, Op};

impl OpPrinter<'_> {
    /// Writes a whole op, from its results to its location, without starting a line.
    pub fn op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let location = self.locations.then(|| self.ir.location(op));
        if let Some(location) = &location {
            self.visit_op_location(location);
        }
        self.result_names(op);
        self.bare_op(op);
        if let Some(location) = &location {
            self.text(" ");
            self.op_location(location);
        }
    }

    /// Writes an op without its results and its location.
    pub fn bare_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.ledger.note_shown(Shown::Op(op));
        if self.rehearsals.is_under_way {
            return self.stand_in(op);
        }
        let form = self.form_of(op);
        let outer = (std::mem::replace(&mut self.current, op), std::mem::replace(&mut self.form, form));
        let is_named_late = self.ir.schema(op).has(Traits::ISOLATED) && {
            self.ir.prefetch_after(op);
            self.namer.enter(op)
        };
        match form {
            Form::Short => self.audited_short_form(op),
            Form::WithTerminators => self.short_form(op),
            Form::Generic => self.generic_op(op),
        }
        if is_named_late {
            self.namer.leave();
        }
        (self.current, self.form) = outer;
    }

    #[inline]
    fn form_of(&self, op: Op) -> Form {
        // Only the generic form has a place for a property that the op's definition lacks.
        if self.generic || self.ir.properties(op).is_some() {
            return Form::Generic;
        }
        let schema = self.ir.schema(op);
        let has_syntax = schema.hooks.print.is_some()
            || matches!(schema.syntax, OpSyntax::Format(format) if format::can_spell(self.ir, op, format));
        // Only the generic form puts a name in quotes.
        match has_syntax && is_keyword(schema.name.as_bytes()) {
            true => self.rehearsals.longer_forms.get(&op).copied().unwrap_or(Form::Short),
            false => Form::Generic,
        }
    }

    #[inline]
    fn audited_short_form(&mut self, op: Op) {
        let ir = self.ir;
        // A format names all operands, but what shows a region may leave out its arguments.
        let may_skip_values = ir.schema(op).hooks.print.is_some() || ir.region_count(op) > 0;
        if !may_skip_values && ir.is_bare(op) {
            return self.short_form(op);
        }
        let outer = self.ledger.open(op, may_skip_values);
        self.short_form(op);
        self.audit(op);
        self.ledger.close(outer);
    }

    /// Writes an op in its own syntax.
    pub(super) fn short_form(&mut self, op: Op) {
        let schema = self.ir.schema(op);
        self.bare_name(schema);
        match (&schema.syntax, schema.hooks.print) {
            (OpSyntax::Format(format), None) => format::print_op(self, op, format),
            (_, Some(print)) => print(op, self),
            _ => unreachable!("an op without a syntax has the generic form"),
        }
    }

    pub(super) fn result_names(&mut self, op: Op) {
        match self.ir.result_count(op) {
            0 => return,
            1 => self.value(self.ir.result(op, 0)),
            _ => {
                let names =
                    self.ir.results(op).into_iter().filter_map(|result| self.namer.names.values.get(result).copied());
                let names: Vec<_> = names.collect();
                self.comma_separated(names.chunk_by(|a, b| a.spelling == b.spelling), |p, group| {
                    p.spelling(group[0].spelling);
                    if group.len() > 1 {
                        p.text(":");
                        p.unsigned(group.len() as u64);
                    }
                });
            }
        }
        self.text(" = ");
    }

    fn bare_name(&mut self, schema: &OpSchema) {
        // Comparing with an empty text is slow on some processors, as its address is not mapped.
        let dialect = Some(self.default_dialect).filter(|dialect| !dialect.is_empty());
        let short = dialect.and_then(|dialect| schema.name.strip_prefix(dialect)?.strip_prefix('.'));
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(schema.name));
    }

    fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        let operands = ir.operands(op);
        self.string(ir.op_name(op));
        self.text("(");
        self.values(&operands);
        self.text(")");
        if ir.successor_count(op) > 0 {
            self.text("[");
            self.comma_separated(ir.successors(op), Self::successor);
            self.text("]");
        }
        let mut held = HeldAttrs::default();
        self.generic_properties(op, &mut held);
        if ir.region_count(op) > 0 {
            self.text(" (");
            self.comma_separated(ir.regions(op), Self::generic_region);
            self.text(")");
        }
        let mut discardable = ir.discardable_attrs(op);
        for (name, value) in ir.implied_attrs(op).iter() {
            if discardable.get(&name).is_none() {
                discardable = discardable.with(name, value.clone());
            }
        }
        if !self.has_properties(op) {
            let mut entries = self.field_entries(op, |index| !ir.schema(op).attrs[index].property);
            self.add_segment_entries(op, &mut entries, |_| true);
            discardable = entries.into_iter().fold(discardable, |all, (name, value)| all.with(name, value));
        }
        if let fields @ [_, ..] = ir.schema(op).idioms.discardable {
            let entries = self.field_entries(op, |index| fields.contains(&index));
            discardable = entries.into_iter().fold(discardable, |all, (name, value)| all.with(name, value));
        }
        if !discardable.is_empty() {
            self.text(" {");
            self.comma_separated(discardable.iter(), |p, (name, value)| p.held_entry(&name, value, &mut held));
            self.text("}");
        }
        self.text(" : ");
        self.function_type(operands.iter().map(|&operand| ir.type_of(operand)), ir.result_types(op));
        self.release(held);
    }

    /// Whether the op's attribute fields and segment sizes go in the `<{..}>`.
    fn has_properties(&self, op: Op) -> bool {
        self.properties && !self.ir.schema(op).has(Traits::NO_PROPERTIES)
    }

    pub(super) fn generic_properties(&mut self, op: Op, held: &mut HeldAttrs) {
        let schema = self.ir.schema(op);
        if schema.registered {
            let has_properties = self.has_properties(op);
            let mut entries = self.field_entries(op, |index| has_properties || schema.attrs[index].property);
            entries.retain(|(name, _)| schema.idioms.discardable.iter().all(|&at| schema.attrs[at].name != *name));
            self.add_segment_entries(op, &mut entries, |_| has_properties);
            if let Some(Attr::Dictionary(unknown)) = self.ir.properties(op) {
                let unknown = unknown.iter().filter(|(name, _)| schema.attr_index(name).is_none());
                entries.extend(unknown.map(|(name, value)| (name.as_str(), value.clone())));
            }
            if !entries.is_empty() {
                entries.sort_by_key(|&(name, _)| name);
                self.text(" <{");
                self.comma_separated(&entries, |p, (name, value)| p.held_entry(name, value, held));
                self.text("}>");
            }
        } else if let Some(properties) = self.ir.properties(op) {
            self.text(" <");
            self.unvisited(|p| p.attr(&properties));
            self.text(">");
        }
    }
}
