//! Optional groups and `oilist`: what decides whether they print, and what they would lose.

use super::{Checker, Sequence};
use crate::checked::{Arity, Element, FieldRef, FormatPart, Gap, Group, Presence, Select};
use crate::format::ambiguity::{Shape, ShapeKind};
use crate::format::syntax::{Kind, Node};

/// One side of a group.
#[derive(Default)]
struct Branch {
    sequence: Sequence,
    /// The fields that it shows.
    fields: Vec<FieldRef>,
    /// The parts that its anchor shows, if it has that.
    anchor: Vec<FormatPart>,
    /// The parts that its first element shows.
    opener: Vec<FormatPart>,
}

impl Checker<'_> {
    pub(super) fn add_group(&mut self, node: &Node, then: &[Node], otherwise: &[Node], to: &mut Sequence) {
        let shown_before = self.shown.len();
        // As in MLIR, a unit attribute that is the anchor has no text, unless it comes first.
        let is_flag = |index, node: &Node| node.is_anchor && index > 0;
        let (first, second) = (self.branch(then, is_flag), self.branch(otherwise, is_flag));
        let Some((anchor_node, inverted)) = self.report.anchor(node, then, otherwise) else { return };
        let (anchored, other) = if inverted { (&second, &first) } else { (&first, &second) };
        let anchor = self.fields_of(&anchored.anchor);
        match anchor_node.kind {
            Kind::Member(..) if first.fields.is_empty() && second.fields.is_empty() => {}
            Kind::Member(..) => {
                self.report.error(&node.place, "a group whose anchor is a parameter shows only parameters")
            }
            _ => self.check_anchor(anchor_node, &anchored.anchor),
        }
        let opener = first.sequence.elements.iter().find(|it| !super::choices::is_silent(it));
        match opener {
            None | Some(Element::Optional(_) | Element::Clauses(_)) if !self.report.has_failed => {
                let place = then.iter().find(|it| !it.is_blank()).map_or(&node.place, |it| &it.place);
                self.report.error(
                    place,
                    "a group must start with a literal, a variable or a custom directive, for the parser to look for",
                );
            }
            Some(Element::Literal(_) | Element::Custom(_)) | None => {}
            Some(_) => self.add_opener_gap(&first.opener, &anchor, inverted),
        }
        for (branch, anchor_is_present) in [(anchored, false), (other, true)] {
            let present: Vec<_> = branch.fields.iter().copied().filter(|field| !anchor.contains(field)).collect();
            if !present.is_empty() {
                self.format.gaps.push(Gap { present, anchor: anchor.clone(), anchor_is_present });
            }
        }
        let is_decided = !inverted
            && matches!(anchor[..], [FieldRef::Operand(index)] if self.shown[..shown_before].contains(&FormatPart::Operands(Select::Field(index))));
        let (then, otherwise) = (first.sequence, second.sequence);
        let shape = ShapeKind::Group { then: then.shapes, otherwise: otherwise.shapes, is_decided };
        to.push(
            false,
            Element::Optional(Box::new(Group {
                anchor,
                inverted,
                is_choice: false,
                then: then.elements,
                otherwise: otherwise.elements,
            })),
            shape,
            node,
        );
    }

    /// A group that starts with a variable other than its anchor is not found when that is empty.
    fn add_opener_gap(&mut self, opener: &[FormatPart], anchor: &[FieldRef], inverted: bool) {
        let fields = self.fields_of(opener);
        if fields == anchor || opener.iter().all(|&part| self.arity(part) == Arity::Single) {
            return;
        }
        self.format.gaps.push(match inverted {
            false => Gap { present: anchor.to_vec(), anchor: fields, anchor_is_present: false },
            true => Gap { present: Vec::new(), anchor: [anchor, &fields].concat(), anchor_is_present: false },
        });
    }

    fn check_anchor(&mut self, node: &Node, parts: &[FormatPart]) {
        let may_be_absent = |&part: &FormatPart| match part {
            FormatPart::Attr(index) => !matches!(self.op.attrs[index].presence, Presence::Required),
            FormatPart::Regions(_) => true,
            _ => self.arity(part) != Arity::Single,
        };
        if self.report.has_failed {
            return;
        }
        if parts.is_empty() || matches!(node.kind, Kind::Group { .. } | Kind::Clauses(_)) {
            self.report.error(&node.place, "an anchor is a variable, or a directive that shows one");
        } else if !parts.iter().any(may_be_absent) {
            let name = self.report.source(node);
            self.report.error(&node.place, format!("the op always has `{name}`, so it cannot be an anchor"));
        }
    }

    /// The clauses of an `oilist` or a `comma-list`. Their shapes are added to `shapes`.
    pub(super) fn clauses(&mut self, node: &Node, clauses: &[Vec<Node>], shapes: &mut Vec<Shape>) -> Vec<Group> {
        let has_commas = matches!(node.kind, Kind::CommaList(_));
        let mut groups = Vec::new();
        let mut keywords = Vec::new();
        for clause in clauses {
            let Some(Node { kind: Kind::Literal(keyword), place, .. }) = clause.first() else {
                let place = clause.first().map_or(&node.place, |first| &first.place);
                let list = if has_commas { "a `comma-list`" } else { "an `oilist`" };
                self.report.error(place, format!("each clause of {list} starts with a literal"));
                break;
            };
            if keywords.contains(&keyword) {
                self.report.error(place, format!("an earlier clause starts with `{keyword}` too"));
            }
            keywords.push(keyword);
            if has_commas {
                self.spacing.no_space();
            }
            let Branch { sequence, fields, .. } = self.branch(clause, |_, _| clause.len() == 2);
            let place = place.start..clause[clause.len() - 1].place.end;
            shapes.push(Shape {
                kind: ShapeKind::Group { then: sequence.shapes, otherwise: Vec::new(), is_decided: false },
                place,
            });
            groups.push(Group {
                anchor: fields,
                inverted: false,
                is_choice: false,
                then: sequence.elements,
                otherwise: Vec::new(),
            });
        }
        groups
    }

    /// `is_flag` says which nodes have no text if they are unit attributes.
    fn branch(&mut self, nodes: &[Node], is_flag: impl Fn(usize, &Node) -> bool) -> Branch {
        let mut branch = Branch::default();
        let was_in_group = std::mem::replace(&mut self.in_group, true);
        let start = self.shown.len();
        for (index, node) in nodes.iter().enumerate() {
            let (shown_before, is_opener) = (self.shown.len(), branch.sequence.shapes.is_empty());
            match self.unit_attr(node).filter(|_| is_flag(index, node)) {
                Some(attr) => {
                    self.show(FormatPart::Attr(attr), node);
                    branch.sequence.elements.push(Element::Flag(attr));
                }
                None => self.add(node, &mut branch.sequence),
            }
            if is_opener {
                branch.opener = self.shown[shown_before..].to_vec();
            }
            if node.is_anchor {
                branch.anchor = self.shown[shown_before..].to_vec();
                // The group is only printed if its anchor is there.
                if let Some(shape) = branch.sequence.shapes.last_mut().filter(|shape| shape.place == node.place)
                    && let ShapeKind::Optional(token) = &shape.kind
                {
                    shape.kind = ShapeKind::One(token.clone());
                }
            }
        }
        self.in_group = was_in_group;
        branch.fields = self.fields_of(&self.shown[start..]);
        branch
    }

    fn unit_attr(&self, node: &Node) -> Option<usize> {
        let Kind::Variable(name) = &node.kind else { return None };
        let Some(FieldRef::Attr(index)) = self.find_field(name) else { return None };
        self.op.attrs[index].is_unit().then_some(index)
    }

    fn fields_of(&self, parts: &[FormatPart]) -> Vec<FieldRef> {
        let mut fields = Vec::new();
        for field in parts.iter().flat_map(|&part| self.fields(part)) {
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        fields
    }
}
