//! Checks the format of an op.

mod choices;
mod groups;
mod inference;
mod parts;
mod pieces;
mod regions;
mod rows;
mod values;

use super::Report;
use super::ambiguity::{self, Reach, Shape, ShapeKind, Token};
use super::spacing::Spacing;
use super::syntax::{self, Kind, Node};
use crate::checked::{Arity, DirectiveArgument, Element, FormatPart, Op, OpFormat, Presence, Select, Typed};
use crate::errors::{Errors, Fault};
use crate::source::Text;

/// Reads and checks the format of `op`, whose fields are checked already.
pub(crate) fn check_op(text: &Text, op: &Op, errors: &mut Errors) -> OpFormat {
    let mut report = Report::new(text, errors);
    let Some(nodes) = syntax::read(&mut report) else { return OpFormat::default() };
    let mut checker = Checker {
        op,
        report,
        spacing: Spacing::new(),
        shown: Vec::new(),
        format: OpFormat::default(),
        in_group: false,
        shown_before_region: Vec::new(),
        shown_params: Vec::new(),
    };
    let mut top = Sequence::default();
    nodes.iter().for_each(|node| checker.add(node, &mut top));
    // After a mistake, what seems to be missing is most likely what that was meant to be.
    if !checker.report.has_failed {
        checker.check_all_is_shown();
        let first = checker.report.errors.list.len();
        checker.plan_types();
        checker.report.blame(first, Fault::Uninferred);
        checker.check_bound_types();
        ambiguity::check(&mut checker.report, Reach::ToRegion, &top.shapes, &[]);
    }
    OpFormat {
        elements: top.elements,
        named_attrs: checker.named_attrs(),
        has_prop_dict: checker.shown.contains(&FormatPart::PropDict),
        has_all_operands: checker.shown.contains(&FormatPart::Operands(Select::All)),
        has_all_results: checker.shown.contains(&FormatPart::Types(Typed::Results(Select::All))),
        ..checker.format
    }
}

struct Checker<'a> {
    op: &'a Op,
    report: Report<'a>,
    spacing: Spacing,
    /// The parts that the format has shown so far, in order.
    shown: Vec<FormatPart>,
    format: OpFormat,
    in_group: bool,
    /// For each bound region that has been shown: its place, and how many parts were shown before it.
    shown_before_region: Vec<(usize, syntax::Place, usize)>,
    /// Each `$attribute.parameter` so far.
    shown_params: Vec<(usize, String)>,
}

#[derive(Default)]
struct Sequence {
    elements: Vec<Element>,
    shapes: Vec<Shape>,
}

impl Sequence {
    fn push(&mut self, has_space: bool, element: Element, kind: ShapeKind, node: &Node) {
        self.elements.extend(has_space.then_some(Element::Space));
        self.elements.push(element);
        self.shapes.push(Shape { kind, place: node.place.clone() });
    }
}

impl Checker<'_> {
    fn add(&mut self, node: &Node, to: &mut Sequence) {
        match &node.kind {
            Kind::Literal(token) => {
                let has_space = self.spacing.literal(token);
                let is_word = |token: &str| token.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
                if !has_space
                    && is_word(token)
                    && matches!(to.elements.last(), Some(Element::Literal(last)) if is_word(last))
                {
                    self.report
                        .limit(&node.place, "with no space before it, this would be read as part of the last keyword");
                }
                to.push(
                    has_space,
                    Element::Literal(token.clone()),
                    ShapeKind::One(Token::Literal(token.clone())),
                    node,
                );
            }
            Kind::Space => {
                self.spacing.space();
                to.elements.push(Element::Space);
            }
            Kind::ValueStart => to.elements.extend(self.spacing.start_value().then_some(Element::Space)),
            Kind::ValueEnd => self.spacing = Spacing::new(),
            Kind::NoSpace => self.spacing.no_space(),
            Kind::Newline => to.elements.push(Element::Newline),
            Kind::Group { then, otherwise } => self.add_group(node, then, otherwise, to),
            Kind::Clauses(clauses) => {
                let clauses = self.clauses(node, clauses, &mut to.shapes);
                to.elements.push(Element::Clauses(clauses));
            }
            Kind::Either(alternatives) => self.add_either(node, alternatives, to),
            Kind::Word(word) if matches!(word.as_str(), "attr-dict" | "attr-dict-with-keyword" | "prop-dict") => {
                let (part, element, token) = match word.as_str() {
                    "attr-dict" => (FormatPart::AttrDict, Element::AttrDict, Token::AttrDict),
                    "prop-dict" => (FormatPart::PropDict, Element::PropDict, Token::Unknown),
                    _ => (FormatPart::AttrDict, Element::AttrDictWithKeyword, Token::Literal("attributes".to_owned())),
                };
                if self.in_group {
                    self.report
                        .error(&node.place, format!("`{word}` cannot be optional: it prints nothing when it is empty"));
                }
                self.show(part, node);
                self.spacing.dictionary();
                to.push(false, element, ShapeKind::Optional(token), node);
            }
            _ if self.is_piece(node) => self.add_piece(node, to),
            _ => {
                let has_space = self.spacing.value();
                if let Some((element, shape)) = self.value(node) {
                    to.push(has_space, element, shape, node);
                }
            }
        }
    }

    /// A variable, or a directive that stands for some.
    fn value(&mut self, node: &Node) -> Option<(Element, ShapeKind)> {
        if let Kind::Custom(name, arguments, is_list) = &node.kind {
            let arguments = arguments.iter().filter_map(|argument| self.argument(argument)).collect();
            return Some((
                Element::Custom(self.report.directive(name, arguments, *is_list, true)),
                ShapeKind::One(Token::Unknown),
            ));
        }
        let (inner, is_qualified) = match node.directive() {
            Some("functional-type") => {
                let [inputs, results] = self.report.arguments(node, "functional-type(inputs, results)")?;
                let [inputs, results] = [inputs, results]
                    .map(|it| self.typed(it).inspect(|&typed| self.show(FormatPart::Types(typed), it)));
                return Some((Element::FunctionalType(inputs?, results?), ShapeKind::One(Token::Type)));
            }
            Some("ref") => return self.report.at(&node.place, "`ref` belongs in the arguments of a custom directive"),
            Some("qualified") => {
                (&self.report.arguments::<1>(node, "qualified($attribute)` or `qualified(type(..))")?[0], true)
            }
            _ => (node, false),
        };
        let part = self.part(inner)?;
        let shape = self.shape(part);
        if let FormatPart::Regions(select) = part {
            self.reach_regions(select, inner);
        }
        self.show(part, inner);
        if self.in_group
            && !matches!(part, FormatPart::Attr(_) | FormatPart::Regions(_))
            && self.arity(part) == Arity::Single
        {
            let name = self.report.source(inner);
            self.report.error(&inner.place, format!("the op always has `{name}`, so it cannot be in an optional part"));
        }
        let element = match (part, is_qualified) {
            (FormatPart::Attr(index), false) => Element::Attr(index),
            (FormatPart::Attr(index), true) => Element::QualifiedAttr(index),
            (FormatPart::Types(typed), false) => Element::Types(typed),
            (FormatPart::Types(typed), true) => Element::QualifiedTypes(typed),
            (FormatPart::Operands(select), false) => Element::Operands(select),
            (FormatPart::Regions(select), false) => Element::Regions(select),
            (FormatPart::Successors(select), false) => Element::Successors(select),
            _ => return self.report.at(&inner.place, "only an attribute or `type(..)` can be qualified"),
        };
        Some((element, shape))
    }

    fn argument(&mut self, node: &Node) -> Option<DirectiveArgument> {
        if let Kind::Text(text) = &node.kind {
            return Some(DirectiveArgument::Text(text.clone()));
        }
        // MLIR allows this, and it means nothing: the directive's functions decide the spelling.
        let node = if node.directive() == Some("qualified") {
            &self.report.arguments::<1>(node, "qualified(..)")?[0]
        } else {
            node
        };
        if node.directive() != Some("ref") {
            let part = self.part(node)?;
            self.show(part, node);
            if let FormatPart::Regions(select) = part {
                self.forbid_bound_regions(select, node);
            }
            return Some(DirectiveArgument::Bound(part, self.passed_as(part)));
        }
        let [inner] = self.report.arguments(node, "ref($field)")?;
        let part = self.part(inner)?;
        if !self.shown.contains(&part) {
            let name = self.report.source(inner);
            return self
                .report
                .at(&inner.place, format!("`{name}` must stand earlier in the format for `ref` to refer to it"));
        }
        Some(DirectiveArgument::Ref(part, self.passed_as(part)))
    }

    /// How many items of a part the functions of a custom directive take and give.
    fn passed_as(&self, part: FormatPart) -> Arity {
        if let FormatPart::Attr(index) = part { self.op.attrs[index].passed_as() } else { self.arity(part) }
    }

    fn shape(&self, part: FormatPart) -> ShapeKind {
        let is_nested = matches!(self.arity(part), Arity::Nested { .. });
        let token = match part {
            FormatPart::Types(Typed::Operands(select))
                if self.arity(part) != Arity::Single && self.shown.contains(&FormatPart::Operands(select)) =>
            {
                Token::CountedTypes
            }
            FormatPart::Operands(_) if is_nested => Token::OperandList,
            FormatPart::Operands(_) => Token::Operand,
            FormatPart::Types(_) => Token::Type,
            FormatPart::Attr(index) => Token::of_attr(&self.op.attrs[index].constraint),
            FormatPart::Regions(_) => Token::Region,
            FormatPart::Successors(_) => Token::Successor,
            FormatPart::AttrDict | FormatPart::PropDict => Token::Unknown,
        };
        match self.arity(part) {
            Arity::Single => ShapeKind::One(token),
            Arity::Optional => ShapeKind::Optional(token),
            Arity::Variadic | Arity::Nested { .. } => ShapeKind::List(token),
        }
    }

    fn arity(&self, part: FormatPart) -> Arity {
        arity(self.op, part)
    }
}

/// How many items a part has in the text. An attribute with a `default` always has one.
fn arity(op: &Op, part: FormatPart) -> Arity {
    let single_unless = |variadic| if variadic { Arity::Variadic } else { Arity::Single };
    match part {
        FormatPart::Operands(Select::Field(index)) | FormatPart::Types(Typed::Operands(Select::Field(index))) => {
            op.operands[index].arity
        }
        FormatPart::Types(Typed::Results(Select::Field(index))) => op.results[index].arity,
        FormatPart::Regions(Select::Field(index)) => single_unless(op.regions[index].variadic),
        FormatPart::Successors(Select::Field(index)) => single_unless(op.successors[index].variadic),
        FormatPart::Attr(index) => match op.attrs[index].presence {
            Presence::Required | Presence::Default(_) => Arity::Single,
            Presence::Optional | Presence::Fallback(_) => Arity::Optional,
        },
        _ => Arity::Variadic,
    }
}
