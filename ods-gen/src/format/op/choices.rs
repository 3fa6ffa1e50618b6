//! `either(a | b)`, and the `infer(..)` by which a short alternative accounts for what it leaves out.

use super::{Checker, Sequence};
use crate::checked::{Arity, Derivation, Element, FieldRef, FormatPart, Group, Piece, Presence, Select, Typed};
use crate::format::ambiguity::ShapeKind;
use crate::format::syntax::{Kind, Node};

/// Whether an element has no text to read.
pub(super) fn is_silent(element: &Element) -> bool {
    match element {
        Element::Piece(piece) => matches!(
            piece,
            Piece::Infer(..)
                | Piece::Absent(_)
                | Piece::NoAttrDict
                | Piece::SameArguments(..)
                | Piece::ImpliedName(_)
                | Piece::ArgumentNames(..)
        ),
        _ => matches!(element, Element::Space | Element::Newline | Element::Flag(_)),
    }
}

impl Checker<'_> {
    /// Each alternative becomes a group whose other branch has those before it.
    pub(super) fn add_either(&mut self, node: &Node, alternatives: &[Vec<Node>], to: &mut Sequence) {
        let (start, spacing) = (self.shown.len(), self.spacing);
        let mut read = Vec::new();
        for nodes in alternatives {
            let mut sequence = Sequence::default();
            self.spacing = spacing;
            nodes.iter().for_each(|node| self.add(node, &mut sequence));
            read.push((sequence, self.shown.split_off(start), nodes));
        }
        for &part in read.iter().flat_map(|(_, parts, _)| parts) {
            if !self.shown[start..].contains(&part) {
                self.shown.push(part);
            }
        }
        let all = self.single_parts(&self.shown[start..]);
        let mut earlier: Option<Sequence> = None;
        for (mut sequence, parts, nodes) in read {
            let place = nodes.first().map_or(&node.place, |first| &first.place);
            let own = self.single_parts(&parts);
            for &part in all.iter().filter(|part| !own.contains(part)) {
                match self.absence(part) {
                    Ok(piece) => sequence.elements.push(Element::Piece(piece)),
                    Err(_) if self.report.has_failed => {}
                    Err(what) => self.report.error(place, format!("this alternative must show or `infer` {what} too")),
                }
            }
            let Some(otherwise) = earlier.take() else {
                earlier = Some(sequence);
                continue;
            };
            let opener = sequence.elements.iter().find(|element| !is_silent(element));
            if matches!(opener, None | Some(Element::Optional(_) | Element::Clauses(_))) && !self.report.has_failed {
                self.report.error(place, "an alternative after the first must start with a literal or a variable");
            }
            let shape = ShapeKind::Group { then: sequence.shapes, otherwise: otherwise.shapes, is_decided: false };
            let (then, otherwise) = (sequence.elements, otherwise.elements);
            let group = Group { anchor: Vec::new(), inverted: false, is_choice: true, then, otherwise };
            earlier.insert(Sequence::default()).push(false, Element::Optional(Box::new(group)), shape, node);
        }
        self.format.has_delicate_pieces = true;
        let Sequence { elements, shapes } = earlier.unwrap_or_default();
        to.elements.extend(elements);
        to.shapes.extend(shapes);
    }

    /// `parts`, with one for each field in place of those that stand for all of a kind.
    fn single_parts(&self, parts: &[FormatPart]) -> Vec<FormatPart> {
        let mut single = Vec::new();
        for &part in parts {
            let of_field = |field| match (part, field) {
                (FormatPart::Operands(_), FieldRef::Operand(at)) => FormatPart::Operands(Select::Field(at)),
                (_, FieldRef::Operand(at)) => FormatPart::Types(Typed::Operands(Select::Field(at))),
                (_, FieldRef::Result(at)) => FormatPart::Types(Typed::Results(Select::Field(at))),
                (_, FieldRef::Region(at)) => FormatPart::Regions(Select::Field(at)),
                (_, FieldRef::Successor(at)) => FormatPart::Successors(Select::Field(at)),
                (_, FieldRef::Attr(at)) => FormatPart::Attr(at),
            };
            let is_whole = matches!(part, FormatPart::Attr(_) | FormatPart::AttrDict | FormatPart::PropDict);
            single.extend(if is_whole { vec![part] } else { self.fields(part).into_iter().map(of_field).collect() });
        }
        single
    }

    /// The piece that asks for a part to be absent, or else how to name a part that is always there.
    fn absence(&self, part: FormatPart) -> Result<Piece, String> {
        let (field, may_be_absent) = match (part, self.fields(part).first()) {
            (FormatPart::AttrDict, _) => return Ok(Piece::NoAttrDict),
            (FormatPart::Attr(at), _) => {
                (FieldRef::Attr(at), !matches!(self.op.attrs[at].presence, Presence::Required))
            }
            (FormatPart::Regions(_), Some(&field)) => (field, true),
            (_, Some(&field)) => (field, self.arity(part) != Arity::Single),
            (_, None) => return Err("`prop-dict`".to_owned()),
        };
        let what = if matches!(part, FormatPart::Types(_)) { "the type of " } else { "" };
        if may_be_absent { Ok(Piece::Absent(field)) } else { Err(format!("{what}`{}`", self.op.names(field).0)) }
    }

    /// The part that gives an operand or a result its types, or an attribute its value.
    fn inferable(&mut self, node: &Node) -> Option<(FieldRef, FormatPart)> {
        self.field_that(node, "an operand, a result or an attribute", |field| match field {
            FieldRef::Operand(at) => Some((field, FormatPart::Types(Typed::Operands(Select::Field(at))))),
            FieldRef::Result(at) => Some((field, FormatPart::Types(Typed::Results(Select::Field(at))))),
            FieldRef::Attr(at) => Some((field, FormatPart::Attr(at))),
            _ => None,
        })
    }

    /// `infer($field, same($other))` and its kin.
    pub(super) fn infer(&mut self, node: &Node) -> Option<Piece> {
        let [target, how] = self.report.arguments(node, "infer($field, same($other))")?;
        let (field, part) = self.inferable(target)?;
        let derivation = match (&how.kind, how.directive()) {
            (Kind::Text(spelling), _) => {
                return self.inferred(field, part, target, Derivation::Spelled(spelling.clone()));
            }
            (_, Some("same")) => Derivation::Same,
            (_, Some("real")) => Derivation::Real,
            (_, Some("members")) => Derivation::Members,
            (_, Some("joined")) => Derivation::Joined,
            _ => {
                return self.report.misplaced(
                    how,
                    Derivation::WORDS,
                    "a string, or a directive such as `same($other)`",
                );
            }
        };
        let [other] = self.report.arguments(how, &format!("{}($other)", how.directive()?))?;
        let (source, source_part) = self.inferable(other)?;
        if !self.shown.contains(&source_part) {
            let name = self.report.source(other);
            return self.report.at(&other.place, format!("the format must show or infer {name} earlier, by its name"));
        }
        self.inferred(field, part, target, derivation(source))
    }

    fn inferred(&mut self, field: FieldRef, part: FormatPart, node: &Node, how: Derivation) -> Option<Piece> {
        if let FieldRef::Operand(at) = field
            && self.arity(part) != Arity::Single
            && !self.shown.contains(&FormatPart::Operands(Select::Field(at)))
        {
            return self.report.at(&node.place, "these operands must stand earlier in the format than their types");
        }
        self.show(part, node);
        Some(Piece::Infer(field, how))
    }
}
