//! Checks the format of a type or an attribute.

use super::Report;
use super::ambiguity::{self, Reach, Shape, ShapeKind, Token};
use super::spacing::Spacing;
use super::syntax::{self, Kind, Node};
use crate::checked::{
    AttrConstraint, AttrField, DefElement, DefFormat, DefGroup, Directive, DirectiveArgument, FormatPart, Param,
    Presence, Spelling,
};
use crate::errors::{Errors, Fault, did_you_mean};
use crate::names;
use crate::source::Text;

/// Reads and checks the format of a type or an attribute, or makes the default one.
pub(crate) fn check_def(
    text: Option<&Text>,
    params: &[AttrField],
    self_type: Option<usize>,
    errors: &mut Errors,
) -> DefFormat {
    let listed: Vec<usize> = (0..params.len()).filter(|&index| Some(index) != self_type).collect();
    let Some(text) = text else {
        let all = DefElement::Params(listed.iter().copied().map(short).collect());
        let literal = |token: &str| DefElement::Literal(token.to_owned());
        return DefFormat {
            elements: if listed.is_empty() { Vec::new() } else { vec![literal("<"), all, literal(">")] },
        };
    };
    let mut report = Report::new(text, errors);
    let Some(nodes) = syntax::read(&mut report) else { return DefFormat::default() };
    let mut checker =
        Checker { params, listed: &listed, report, spacing: Spacing::new(), shown: Vec::new(), in_group: false };
    let top = checker.sequence(&nodes);
    if !checker.report.has_failed {
        for &index in listed.iter().filter(|index| !checker.shown.contains(index)) {
            let name = &params[index].name;
            checker.report.at_end(format!("the format leaves out the parameter `{name}`: add `${name}`"));
        }
        let first = checker.report.errors.list.len();
        ambiguity::check(&mut checker.report, Reach::ToValue, &top.shapes, &[]);
        checker.report.blame(first, Fault::Limit);
    }
    DefFormat { elements: top.elements }
}

fn short(index: usize) -> Param {
    Param { index, spelling: Spelling::Short }
}

/// A derive cannot see into a `Vec`, so it gets the benefit of the doubt.
fn is_list(param: &AttrField) -> bool {
    use AttrConstraint as A;
    matches!(param.constraint.storage(), A::Array(_) | A::DenseArray(_) | A::Declared(_))
}

struct Checker<'a> {
    params: &'a [AttrField],
    /// The parameters that the format must show: all but the self type.
    listed: &'a [usize],
    report: Report<'a>,
    spacing: Spacing,
    shown: Vec<usize>,
    in_group: bool,
}

#[derive(Default)]
struct Sequence {
    elements: Vec<DefElement>,
    shapes: Vec<Shape>,
}

impl Checker<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> Sequence {
        let mut sequence = Sequence::default();
        for (index, node) in nodes.iter().enumerate() {
            let shown_before = self.shown.len();
            if let Some(kind) = self.add(node, index > 0, &mut sequence.elements) {
                sequence.shapes.push(Shape { kind, place: node.place.clone() });
            }
            if node.is_anchor && self.shown.len() == shown_before && !self.report.has_failed {
                self.report.error(&node.place, "an anchor is a parameter, or a directive that shows one");
            }
        }
        sequence
    }

    /// Adds the elements of a node, and gives its shape if it has text.
    fn add(&mut self, node: &Node, may_be_flag: bool, to: &mut Vec<DefElement>) -> Option<ShapeKind> {
        let (has_space, element, shape) = match &node.kind {
            Kind::Literal(token) => (
                self.spacing.literal(token),
                DefElement::Literal(token.clone()),
                ShapeKind::One(Token::Literal(token.clone())),
            ),
            Kind::Space | Kind::Newline => {
                self.spacing.blank();
                to.push(if matches!(node.kind, Kind::Space) { DefElement::Space } else { DefElement::Newline });
                return None;
            }
            Kind::ValueStart => {
                to.extend(self.spacing.start_value().then_some(DefElement::Space));
                return None;
            }
            Kind::ValueEnd => {
                self.spacing = Spacing::new();
                return None;
            }
            Kind::NoSpace => {
                self.spacing.no_space();
                return None;
            }
            Kind::Group { then, otherwise } => {
                let (group, shape) = self.group(node, then, otherwise)?;
                (false, DefElement::Optional(Box::new(group)), shape)
            }
            Kind::Call(word, arguments) if word == "shape" => {
                (self.spacing.value(), self.shape_directive(node, arguments)?, ShapeKind::One(Token::Unknown))
            }
            Kind::Custom(name, arguments, is_list) => (
                self.spacing.value(),
                DefElement::Custom(self.custom(name, arguments, *is_list)),
                ShapeKind::One(Token::Unknown),
            ),
            Kind::Each(row, false) => (self.spacing.value(), self.each(node, row)?, ShapeKind::One(Token::Unknown)),
            Kind::Word(word) if word == "params" => {
                (self.spacing.value(), DefElement::Params(self.all(node)), ShapeKind::One(Token::Unknown))
            }
            Kind::Call(word, members) if word == "struct" => {
                (self.spacing.value(), DefElement::Struct(self.members(node, members)), ShapeKind::One(Token::Unknown))
            }
            _ => {
                let param = self.param(node)?;
                if node.is_anchor && may_be_flag && self.params[param.index].is_unit() {
                    to.push(DefElement::Flag(param.index));
                    return None;
                }
                let shape = self.shape(&param, node.is_anchor);
                (false, DefElement::Param(param, self.spacing.value()), shape)
            }
        };
        to.extend(has_space.then_some(DefElement::Space));
        to.push(element);
        Some(shape)
    }

    fn shape(&self, param: &Param, is_anchor: bool) -> ShapeKind {
        let field = &self.params[param.index];
        // The interpreter puts a list in brackets where it could run into the next parameter.
        let token = match field.constraint.storage() {
            _ if matches!(param.spelling, Spelling::Bracketed) => Token::Literal("[".to_owned()),
            AttrConstraint::Array(item) if matches!(param.spelling, Spelling::Short) => Token::of_attr(item),
            _ => Token::of_attr(&field.constraint),
        };
        if is_anchor || matches!(field.presence, Presence::Required) {
            ShapeKind::One(token)
        } else {
            ShapeKind::Optional(token)
        }
    }

    fn group(&mut self, node: &Node, then: &[Node], otherwise: &[Node]) -> Option<(DefGroup, ShapeKind)> {
        let was_in_group = std::mem::replace(&mut self.in_group, true);
        let (start, spacing) = (self.shown.len(), self.spacing);
        let first = self.sequence(then);
        // As in MLIR, and unlike in an op's format, the first branch leaves no mark on the spaces after it.
        self.spacing = spacing;
        let middle = self.shown.len();
        let second = self.sequence(otherwise);
        self.in_group = was_in_group;
        let (anchor_node, inverted) = self.report.anchor(node, then, otherwise)?;
        if first.shapes.is_empty() && !self.report.has_failed {
            return self.report.at(
                &node.place,
                "a group must start with a literal, a parameter or a directive, for the parser to look for",
            );
        }
        // The group prints if any of its parameters is set, so that none of them is lost.
        let (in_then, in_otherwise) = self.shown[start..].split_at(middle - start);
        let (anchor, others) = if inverted { (in_otherwise, in_then) } else { (in_then, in_otherwise) };
        if let Some(&lost) = others.first() {
            let (lost, anchor) = (&self.params[lost].name, self.report.source(anchor_node));
            let message = format!("`{lost}` would be lost whenever `{anchor}` is set: give it a group of its own");
            self.report.limit(&node.place, message);
            return None;
        }
        let group = DefGroup { anchor: anchor.to_vec(), inverted, then: first.elements, otherwise: second.elements };
        Some((group, ShapeKind::Group { then: first.shapes, otherwise: second.shapes, is_decided: false }))
    }

    fn each(&mut self, node: &Node, row: &[Node]) -> Option<DefElement> {
        self.spacing.no_space();
        let Sequence { elements, .. } = self.sequence(row);
        self.spacing = Spacing::new();
        let is_list = |param: &Param| {
            let is_plain = matches!(param.spelling, Spelling::Short | Spelling::Keyword);
            is_plain && !self.params[param.index].is_option() && is_list(&self.params[param.index])
        };
        let is_fit = |element: &DefElement| match element {
            DefElement::Param(param, _) => is_list(param),
            _ => matches!(element, DefElement::Literal(_) | DefElement::Space),
        };
        if !elements.iter().all(is_fit) || !elements.iter().any(|it| matches!(it, DefElement::Param(..))) {
            return self.report.at(&node.place, "a row has literals, and one or more lists that are not optional");
        }
        Some(DefElement::Each(elements))
    }

    /// `shape($sizes)` or `shape($sizes, $element)`.
    fn shape_directive(&mut self, node: &Node, arguments: &[Node]) -> Option<DefElement> {
        let (sizes, element) = match arguments {
            [sizes] => (sizes, None),
            [sizes, element] => (sizes, Some(element)),
            _ => return self.report.at(&node.place, "expected `shape($sizes)` or `shape($sizes, $element)`"),
        };
        let sizes = self.param_that(
            sizes,
            "a `dense_array(i64)`",
            |it| matches!(it, AttrConstraint::DenseArray(ty) if ty == "i64"),
        );
        // A derive cannot see that `Type` is one.
        let is_type = |it: &AttrConstraint| {
            matches!(it, AttrConstraint::Type(_)) || it.item().is_some_and(|it| it.rust_name == "Type")
        };
        let element = match element {
            Some(element) => Some(self.param_that(element, "a type", is_type)?),
            None => None,
        };
        Some(DefElement::Shape(sizes?, element))
    }

    /// Shows a parameter that always has a value, and must be `wanted`.
    fn param_that(&mut self, node: &Node, wanted: &str, is_fit: fn(&AttrConstraint) -> bool) -> Option<usize> {
        let index = self.variable(node)?;
        let param = &self.params[self.show(index, node)];
        if matches!(param.presence, Presence::Optional) || !is_fit(param.constraint.storage()) {
            return self.report.at(&node.place, format!("`{}` must be {wanted} that is not optional", param.name));
        }
        Some(index)
    }

    fn all(&mut self, node: &Node) -> Vec<Param> {
        self.listed.iter().map(|&index| short(self.show(index, node))).collect()
    }

    fn members(&mut self, node: &Node, members: &[Node]) -> Vec<Param> {
        match members {
            [] => self.report.at(&node.place, "expected `struct(params)` or `struct($a, $b)`").unwrap_or_default(),
            [only] if only.directive() == Some("params") => self.all(only),
            _ => members.iter().filter_map(|member| self.member(member)).collect(),
        }
    }

    fn member(&mut self, node: &Node) -> Option<Param> {
        let Kind::Custom(name, arguments, is_list) = &node.kind else { return self.param(node) };
        let shown_before = self.shown.len();
        let directive = self.custom(name, arguments, *is_list);
        match self.shown[shown_before..] {
            [index] => Some(Param { index, spelling: Spelling::Custom(directive) }),
            _ => self.report.at(&node.place, "in a `struct`, a custom directive shows exactly one parameter"),
        }
    }

    fn custom(&mut self, name: &str, arguments: &[Node], is_list: bool) -> Directive {
        let arguments = arguments.iter().filter_map(|argument| self.argument(argument)).collect();
        self.report.directive(name, arguments, is_list, false)
    }

    fn argument(&mut self, node: &Node) -> Option<DirectiveArgument> {
        if let Kind::Text(text) = &node.kind {
            return Some(DirectiveArgument::Text(text.clone()));
        }
        if node.directive() != Some("ref") {
            let Param { index, .. } = self.param(node)?;
            return Some(DirectiveArgument::Bound(FormatPart::Attr(index), self.params[index].passed_as()));
        }
        let [inner] = self.report.arguments(node, "ref($parameter)")?;
        let index = self.variable(inner)?;
        if !self.shown.contains(&index) {
            let name = self.report.source(inner);
            return self
                .report
                .at(&inner.place, format!("`{name}` must stand earlier in the format for `ref` to refer to it"));
        }
        Some(DirectiveArgument::Ref(FormatPart::Attr(index), self.params[index].passed_as()))
    }

    /// `$name`, alone or in a directive that says how it is spelled.
    fn param(&mut self, node: &Node) -> Option<Param> {
        let (inner, spelling) = match node.directive() {
            Some("qualified") => (&self.report.arguments::<1>(node, "qualified($parameter)")?[0], Spelling::Qualified),
            Some("brackets") => (&self.report.arguments::<1>(node, "brackets($list)")?[0], Spelling::Bracketed),
            Some("keyword") => (&self.report.arguments::<1>(node, "keyword($parameter)")?[0], Spelling::Keyword),
            _ => (node, Spelling::Short),
        };
        let index = self.variable(inner)?;
        let param = &self.params[index];
        let item = match param.constraint.storage() {
            AttrConstraint::Array(item) => item.storage(),
            whole => whole,
        };
        let is_word = matches!(item, AttrConstraint::String | AttrConstraint::OneOf(_)) || item.item().is_some();
        match spelling {
            Spelling::Bracketed if !is_list(param) => {
                self.report.error(&inner.place, "expected an array or a dense array")
            }
            Spelling::Keyword if !is_word => {
                self.report.error(&inner.place, "expected a string, or an array of strings")
            }
            _ => {}
        }
        Some(Param { index: self.show(index, inner), spelling })
    }

    fn variable(&mut self, node: &Node) -> Option<usize> {
        let Kind::Variable(name) = &node.kind else {
            return self.report.misplaced(node, DefElement::WORDS, "a parameter, as in `$name`");
        };
        let in_rust = || self.params.iter().position(|param| names::unraw(&param.rust.ident) == *name);
        self.params.iter().position(|param| param.name == *name).or_else(in_rust).or_else(|| {
            let hint = did_you_mean(name, self.params.iter().map(|param| param.name.as_str()));
            self.report.at(&node.place, format!("there is no parameter `{name}`{hint}"))
        })
    }

    fn show(&mut self, index: usize, node: &Node) -> usize {
        let AttrField { name, presence, .. } = &self.params[index];
        if self.shown.contains(&index) {
            self.report.error(&node.place, format!("the format has shown `{name}` already"));
        } else if self.in_group && matches!(presence, Presence::Required) {
            self.report.error(&node.place, format!("`{name}` is required, so it cannot be in an optional group"));
        }
        self.shown.push(index);
        index
    }
}
