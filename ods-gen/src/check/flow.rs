//! `flow` and `hands_on`: how control and values pass through the regions of an op.
//!
//! An edge is written `source -> target | target`. A source is an operand field, a region, or nothing. A target is a
//! region, a result field or `results`, and after it `(1..)`, `(..)` or `()` may say which of its values take part.

use std::ops::Range;

use super::Checker;
use super::settings::{Settings, word};
use crate::checked::{Arity, Edge, FieldRef, Op, Select, Source, Takes, Target, Traits};
use crate::errors::{Errors, did_you_mean};
use crate::source::Text;

pub(super) fn check_flow(checker: &mut Checker<'_>, settings: &Settings<'_>, op: &mut Op) {
    let errors_before = checker.errors.list.len();
    for term in settings.all("flow") {
        let Some(text) = checker.string(term) else { continue };
        let edge = Reader { text: &text, op, errors: checker.errors }.edge();
        op.idioms.flow.extend(edge);
    }
    if let Some(span) = settings.span("flow").filter(|_| checker.errors.list.len() == errors_before) {
        gaps(op).into_iter().for_each(|gap| checker.errors.at(span, gap));
    }
    let Some(name) =
        settings.one("hands_on", checker.errors).and_then(|term| word(term).or_else(|| checker.string(term)))
    else {
        return;
    };
    match op.field_or_rust_name(&name) {
        _ if !op.traits.contains(Traits::TERMINATOR) => {
            checker.errors.at(name.span, "only a `terminator` hands values on")
        }
        Some(FieldRef::Operand(field)) => op.idioms.hands_on = Some(field),
        _ => checker.errors.unknown("operand", &name, op.operands.iter().map(|it| it.name.as_str())),
    }
}

/// What a flow leaves out. An analysis would take a region that nothing leads to for dead.
fn gaps(op: &Op) -> Vec<String> {
    let flow = &op.idioms.flow;
    let mut gaps = Vec::new();
    if !flow.iter().any(|edge| matches!(edge.from, Source::Start(_))) {
        gaps.push(
            "the flow does not say where the op starts: add an edge such as `-> body` or `inits -> body`".to_owned(),
        );
    }
    for (field, region) in op.regions.iter().enumerate() {
        let name = &region.rust.ident;
        if !flow.iter().flat_map(|edge| &edge.to).any(|target| matches!(*target, Target::Region(to, _) if to == field))
        {
            gaps.push(format!("the flow does not say how `{name}` is reached"));
        } else if !flow.iter().any(|edge| matches!(edge.from, Source::Region(from) if from == field)) {
            gaps.push(format!("the flow does not say what follows `{name}`: add an edge such as `{name} -> results`"));
        }
    }
    gaps
}

struct Reader<'a> {
    text: &'a Text,
    op: &'a Op,
    errors: &'a mut Errors,
}

impl Reader<'_> {
    fn at<T>(&mut self, place: Range<usize>, message: impl Into<String>) -> Option<T> {
        self.errors.within(self.text, place, message);
        None
    }

    /// `place` without the spaces at its ends.
    fn trimmed(&self, place: Range<usize>) -> Range<usize> {
        let part = &self.text[place.clone()];
        let start = place.end - part.trim_start().len();
        start..start + part.trim().len()
    }

    fn edge(&mut self) -> Option<Edge> {
        let Some(arrow) = self.text.find("->") else {
            return self.at(0..self.text.len(), "expected an edge, as in `inits -> body(1..) | results`");
        };
        let from = self.source(self.trimmed(0..arrow));
        let (mut to, mut start) = (Vec::new(), arrow + 2);
        for part in self.text[start..].split('|') {
            to.push(self.target(self.trimmed(start..start + part.len())));
            start += part.len() + 1;
        }
        Some(Edge { from: from?, to: to.into_iter().collect::<Option<_>>()? })
    }

    fn field(&mut self, place: Range<usize>) -> Option<FieldRef> {
        let (op, name) = (self.op, &self.text[place.clone()]);
        op.field_or_rust_name(name).or_else(|| {
            let hint = did_you_mean(name, op.order.iter().map(|&field| op.names(field).0).chain(["results"]));
            self.at(place, format!("this op has no field `{name}`{hint}"))
        })
    }

    fn source(&mut self, place: Range<usize>) -> Option<Source> {
        if place.is_empty() {
            return Some(Source::Start(None));
        }
        match self.field(place.clone())? {
            FieldRef::Operand(field) if !matches!(self.op.operands[field].arity, Arity::Nested { .. }) => {
                Some(Source::Start(Some(field)))
            }
            FieldRef::Region(field) => Some(Source::Region(field)),
            _ => self.at(place, "an edge starts at a region, at a list of operands, or at nothing"),
        }
    }

    fn target(&mut self, place: Range<usize>) -> Option<Target> {
        let open = self.text[place.clone()].find('(').map_or(place.end, |open| place.start + open);
        let (name, takes) = (self.trimmed(place.start..open), self.takes(open..place.end));
        if name.is_empty() {
            return self.at(place, "expected a region or `results`");
        }
        if &self.text[name.clone()] == "results" && self.op.field_or_rust_name("results").is_none() {
            return Some(Target::Results(Select::All, takes?));
        }
        match self.field(name.clone())? {
            FieldRef::Region(field) => Some(Target::Region(field, takes?)),
            FieldRef::Result(field) => Some(Target::Results(Select::Field(field), takes?)),
            _ => self.at(name, "an edge ends at a region or at results"),
        }
    }

    fn takes(&mut self, place: Range<usize>) -> Option<Takes> {
        let text: String = self.text[place.clone()].split_whitespace().collect();
        let first = text.strip_prefix('(').and_then(|it| it.strip_suffix("..)")).and_then(|it| it.parse::<u16>().ok());
        match (text.as_str(), first) {
            ("", _) => Some(Takes::From(0)),
            ("()", _) => Some(Takes::Nothing),
            ("(..)", _) => Some(Takes::Last),
            (_, Some(first)) => Some(Takes::From(first.into())),
            _ => {
                self.at(place, "expected `(1..)` for the values from that place on, `(..)` for the last ones, or `()`")
            }
        }
    }
}
