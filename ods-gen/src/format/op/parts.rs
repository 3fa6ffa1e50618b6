//! What the variables and directives of a format stand for, and that each part is shown once.

use super::Checker;
use crate::checked::{Arity, Element, FieldRef, FormatPart, Piece, Select, Typed};
use crate::errors::did_you_mean;
use crate::format::syntax::{Kind, Node};

impl Checker<'_> {
    pub(super) fn part(&mut self, node: &Node) -> Option<FormatPart> {
        let field = Select::Field;
        match node.directive() {
            None if let Kind::Variable(name) = &node.kind => match self.field(name, node)? {
                FieldRef::Operand(index) => Some(FormatPart::Operands(field(index))),
                FieldRef::Attr(index) => Some(FormatPart::Attr(index)),
                FieldRef::Region(index) => Some(FormatPart::Regions(field(index))),
                FieldRef::Successor(index) => Some(FormatPart::Successors(field(index))),
                FieldRef::Result(_) => self
                    .report
                    .at(&node.place, format!("a format shows only the type of a result: write `type(${name})`")),
            },
            Some("type") => {
                let [inner] = self.report.arguments(node, "type($field)")?;
                self.typed(inner).map(FormatPart::Types)
            }
            Some("operands") => Some(FormatPart::Operands(Select::All)),
            Some("results") => {
                self.report.at(&node.place, "a format shows only the types of results: write `type(results)`")
            }
            Some("regions") => Some(FormatPart::Regions(Select::All)),
            Some("successors") => Some(FormatPart::Successors(Select::All)),
            Some("attr-dict" | "attr-dict-with-keyword") => Some(FormatPart::AttrDict),
            Some("prop-dict") => Some(FormatPart::PropDict),
            _ if matches!(node.kind, Kind::Text(_)) => {
                self.report.at(&node.place, "a string can only be an argument of a custom directive")
            }
            _ => self.report.misplaced(
                node,
                &[Element::WORDS, Piece::WORDS].concat(),
                "a variable, or a directive such as `type(..)`",
            ),
        }
    }

    /// The argument of `type` or `functional-type`.
    pub(super) fn typed(&mut self, node: &Node) -> Option<Typed> {
        match node.directive() {
            None if let Kind::Variable(name) = &node.kind => match self.field(name, node)? {
                FieldRef::Operand(index) => Some(Typed::Operands(Select::Field(index))),
                FieldRef::Result(index) => Some(Typed::Results(Select::Field(index))),
                _ => self
                    .report
                    .at(&node.place, format!("`{name}` is not an operand or a result, so it has no type to show")),
            },
            Some("operands") => Some(Typed::Operands(Select::All)),
            Some("results") => Some(Typed::Results(Select::All)),
            _ => self.report.misplaced(
                node,
                &[Element::WORDS, Piece::WORDS].concat(),
                "an operand, a result, `operands` or `results`",
            ),
        }
    }

    /// The field that has this name in the IR, or else in Rust.
    pub(super) fn find_field(&self, name: &str) -> Option<FieldRef> {
        let op = self.op;
        let managed = || op.attrs.iter().position(|attr| attr.name == name).map(FieldRef::Attr);
        op.field_or_rust_name(name).or_else(managed)
    }

    pub(super) fn field(&mut self, name: &str, node: &Node) -> Option<FieldRef> {
        let op = self.op;
        self.find_field(name).or_else(|| {
            let hint = did_you_mean(name, op.order.iter().map(|&field| op.names(field).0));
            self.report.at(&node.place, format!("this op has no field `{name}`{hint}"))
        })
    }

    /// Records that the format shows `part` at `node`.
    pub(super) fn show(&mut self, part: FormatPart, node: &Node) {
        let overlaps = |earlier: &FormatPart| *earlier == part || whole(part) == *earlier || whole(*earlier) == part;
        if self.shown.iter().any(overlaps) {
            let name = self.report.source(node);
            let what = if matches!(part, FormatPart::Types(_)) && node.directive() != Some("type") {
                "the type of "
            } else {
                ""
            };
            self.report.error(&node.place, format!("the format has shown {what}`{name}` already"));
        }
        self.shown.push(part);
    }

    pub(super) fn is_shown(&self, part: FormatPart) -> bool {
        self.shown.contains(&part) || self.shown.contains(&whole(part))
    }

    /// The fields that a part stands for.
    pub(super) fn fields(&self, part: FormatPart) -> Vec<FieldRef> {
        let (select, count, field): (_, _, fn(usize) -> FieldRef) = match part {
            FormatPart::Operands(select) | FormatPart::Types(Typed::Operands(select)) => {
                (select, self.op.operands.len(), FieldRef::Operand)
            }
            FormatPart::Types(Typed::Results(select)) => (select, self.op.results.len(), FieldRef::Result),
            FormatPart::Regions(select) => (select, self.op.regions.len(), FieldRef::Region),
            FormatPart::Successors(select) => (select, self.op.successors.len(), FieldRef::Successor),
            // What a mixed list or a split attribute holds is not absent when the group that shows it is.
            FormatPart::Attr(index) if self.is_part_of_a_piece(index) => return Vec::new(),
            FormatPart::Attr(index) => return vec![FieldRef::Attr(index)],
            FormatPart::AttrDict | FormatPart::PropDict => return Vec::new(),
        };
        match select {
            Select::Field(index) => vec![field(index)],
            Select::All => (0..count).map(field).collect(),
        }
    }

    /// Operands, regions and successors must all be shown. Attributes go in `attr-dict` if not.
    pub(super) fn check_all_is_shown(&mut self) {
        let op = self.op;
        let mut check = |count, part: fn(Select) -> FormatPart, field: fn(usize) -> FieldRef, noun| {
            for index in 0..count {
                if !self.is_shown(part(Select::Field(index))) {
                    self.report.at_end(match op.names(field(index)).0 {
                        "" => format!("the format leaves out {noun} {index}, which has no name: add `{noun}s`"),
                        name => format!("the format leaves out the {noun} `{name}`: add `${name}`"),
                    });
                }
            }
        };
        check(op.operands.len(), FormatPart::Operands, FieldRef::Operand, "operand");
        check(op.regions.len(), FormatPart::Regions, FieldRef::Region, "region");
        check(op.successors.len(), FormatPart::Successors, FieldRef::Successor, "successor");
        if !self.shown.contains(&FormatPart::AttrDict) {
            self.report.at_end("the format needs `attr-dict`, for the attributes that it does not name");
        }
    }

    /// The attributes that are shown by name, or as the lengths of lists of operands.
    pub(super) fn named_attrs(&self) -> Vec<usize> {
        let attr = |&part: &FormatPart| match (part, self.arity(part)) {
            (FormatPart::Attr(index), _) | (FormatPart::Operands(_), Arity::Nested { sizes: index }) => Some(index),
            _ => None,
        };
        self.shown.iter().filter_map(attr).collect()
    }
}

/// The directive for all parts of this kind.
fn whole(part: FormatPart) -> FormatPart {
    match part {
        FormatPart::Operands(_) => FormatPart::Operands(Select::All),
        FormatPart::Types(Typed::Operands(_)) => FormatPart::Types(Typed::Operands(Select::All)),
        FormatPart::Types(Typed::Results(_)) => FormatPart::Types(Typed::Results(Select::All)),
        FormatPart::Regions(_) => FormatPart::Regions(Select::All),
        FormatPart::Successors(_) => FormatPart::Successors(Select::All),
        other => other,
    }
}
