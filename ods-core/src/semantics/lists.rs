//! The lists of operands that an op only hands on, for passes that make them longer or shorter.
//!
//! Each function reads or writes all of an op at once, since for a switch one list costs as much as all.

use std::ops::Range;

use crate::schema::{Arity, Effects, FieldRef, OpSchema, Sizing, Source, ValueField};
use crate::{Ir, Op, Value, Values};

fn refers_to(field: &ValueField, operand: usize) -> bool {
    field.relations.iter().any(|relation| relation.source == FieldRef::Operand(operand))
}

impl OpSchema {
    /// Whether the definition lets this operand field have any length, whatever the other operands are.
    pub(crate) fn is_free_list(&self, place: usize) -> bool {
        let field = &self.operands[place];
        let groups = self.operands.iter().filter(|it| it.arity != Arity::Single).count();
        matches!(field.arity, Arity::Variadic | Arity::Nested { .. })
            && (self.operand_sizing == Sizing::Segments || groups == 1)
            && field.effects == Effects::NONE
            && field.statics.is_none()
            && field.relations.is_empty()
            && !self.operands.iter().any(|other| refers_to(other, place))
            && (self.has_free_results() || !self.results.iter().any(|result| refers_to(result, place)))
    }

    /// Whether its results are one list, whose length is tied at most to the operands that start its `flow`.
    pub(crate) fn has_free_results(&self) -> bool {
        let [field] = self.results else { return false };
        let starts_flow = |source: FieldRef| {
            let is_start = |from: &Source| matches!(*from, Source::Start(Some(it)) if FieldRef::Operand(it) == source);
            self.idioms.flow.iter().any(|edge| is_start(&edge.from))
        };
        field.arity == Arity::Variadic
            && self.result_sizing != Sizing::Segments
            && field.relations.iter().all(|relation| starts_flow(relation.source))
    }

    /// Whether more values can be passed to the successor at `index`, and to no other by that.
    pub(crate) fn can_pass_more(&self, index: usize) -> bool {
        let field = self.successors.get(index).or(self.successors.last());
        field.and_then(|field| field.args).is_some_and(|args| {
            self.is_free_list(args) && self.successors.iter().filter(|it| it.args == Some(args)).count() == 1
        })
    }
}

impl Ir {
    /// For each successor, the places of the operands that it is passed, if the definition says which they are.
    pub(crate) fn successor_operand_ranges(&self, op: Op) -> Vec<Option<Range<usize>>> {
        let mut ranges = Vec::new();
        for field in self.schema(op).successors {
            let Some(args) = field.args else {
                ranges.push(None);
                continue;
            };
            let mut start = self.operand_field_range(op, args).start;
            for list in self.operand_field_lists(op, args) {
                ranges.push(Some(start..start + list.len()));
                start += list.len();
            }
        }
        ranges.resize(self.successor_count(op), None);
        ranges
    }

    /// Passes each value to the successor at its index, after those that are passed already.
    pub(crate) fn extend_successor_operands(&mut self, op: Op, values: &[(usize, Value)]) {
        for (place, field) in self.schema(op).successors.iter().enumerate() {
            let Some(args) = field.args else { continue };
            let mut lists = self.operand_field_lists(op, args);
            for &(index, value) in values {
                if let Some(list) = index.checked_sub(place).and_then(|at| lists.get_mut(at)) {
                    list.push(value);
                }
            }
            self.set_operand_field_lists(op, args, &lists);
        }
    }

    /// Drops the operands whose entry in `keep` is false. They must be in free lists.
    pub(crate) fn retain_operands(&mut self, op: Op, keep: &[bool]) {
        // From the last field on, so that the places of the others stay.
        for field in (0..self.schema(op).operands.len()).rev() {
            let keep = &keep[self.operand_field_range(op, field)];
            if keep.contains(&false) {
                let mut keep = keep.iter();
                let mut kept = |list: Values| list.into_iter().filter(|_| keep.next() == Some(&true)).collect();
                let lists: Vec<Values> = self.operand_field_lists(op, field).into_iter().map(&mut kept).collect();
                self.set_operand_field_lists(op, field, &lists);
            }
        }
    }
}
