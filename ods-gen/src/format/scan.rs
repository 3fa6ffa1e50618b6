//! What an importer must know of a format before it is checked.

use std::ops::Range;

use super::Report;
use super::syntax::{self, Kind, Node};
use crate::errors::Errors;
use crate::source::{Span, Text};

/// Visits each node, with the directive whose argument it is. A format that cannot be read has none.
fn visit(format: &str, visitor: &mut impl FnMut(&Node, Option<&Kind>)) {
    fn walk(nodes: &[Node], outer: Option<&Kind>, visitor: &mut impl FnMut(&Node, Option<&Kind>)) {
        for node in nodes {
            visitor(node, outer);
            match &node.kind {
                Kind::Custom(_, arguments, _) => walk(arguments, Some(&node.kind), visitor),
                Kind::Call(_, arguments) => walk(arguments, outer.or(Some(&node.kind)), visitor),
                Kind::Group { then, otherwise } => [then, otherwise].iter().for_each(|it| walk(it, outer, visitor)),
                Kind::Clauses(clauses) => clauses.iter().for_each(|clause| walk(clause, outer, visitor)),
                Kind::CommaList(all) | Kind::Either(all) => {
                    all.iter().for_each(|it| walk(it, Some(&node.kind), visitor))
                }
                Kind::Each(row, _) => walk(row, Some(&node.kind), visitor),
                _ => {}
            }
        }
    }
    let text = Text::new(format, Span::File { file: 0, start: 0, end: 0 });
    walk(&syntax::read(&mut Report::new(&text, &mut Errors::default())).unwrap_or_default(), None, visitor);
}

fn is_variable(node: &Node, name: &str) -> bool {
    matches!(&node.kind, Kind::Variable(found) if found == name)
}

/// The `Name` of each `custom<Name>`.
pub(crate) fn directive_names(format: &str) -> Vec<String> {
    let mut names = Vec::new();
    visit(format, &mut |node, _| {
        if let Kind::Custom(name, ..) = &node.kind {
            names.push(name.clone());
        }
    });
    names
}

/// Whether a custom directive is given `$name`.
pub(crate) fn is_in_directive(format: &str, name: &str) -> bool {
    let mut found = false;
    visit(format, &mut |node, outer| found |= is_variable(node, name) && matches!(outer, Some(Kind::Custom(..))));
    found
}

/// Where `$name` stands outside any directive.
pub(crate) fn plain_variable(format: &str, name: &str) -> Option<Range<usize>> {
    let mut place = None;
    visit(format, &mut |node, outer| {
        if is_variable(node, name) && outer.is_none() {
            place = Some(node.place.clone());
        }
    });
    place
}

/// What stands between these two is spaced as one value is.
pub(crate) const VALUE_START: &str = r"`\(`";
pub(crate) const VALUE_END: &str = r"`\)`";

/// Whether a piece of format starts with a directive that prints a space before its text.
pub(crate) fn opens_with_its_own_space(piece: &str) -> bool {
    ["attr-dict", "visibility(", "result-name(", "arrow-"].iter().any(|start| piece.starts_with(start))
}

/// A `custom<Name>(..)` in a format.
pub(crate) struct CustomCall<'f> {
    pub name: String,
    /// With any `^`.
    pub place: Range<usize>,
    pub is_anchor: bool,
    /// Whether it stands in the arguments of another directive.
    pub is_argument: bool,
    pub arguments: Vec<CustomArgument<'f>>,
}

pub(crate) struct CustomArgument<'f> {
    /// What is inside any `ref`, `type` and `qualified`: `$x`, `operands`, `attr-dict` or a string.
    pub field: &'f str,
    pub is_ref: bool,
    pub is_type: bool,
}

/// The custom directives of a format, in order.
pub(crate) fn custom_calls(format: &str) -> Vec<CustomCall<'_>> {
    let argument = |mut node: &Node| {
        let (mut is_ref, mut is_type) = (false, false);
        while let Kind::Call(word, inner) = &node.kind
            && let [only] = &inner[..]
        {
            is_ref |= word == "ref";
            is_type |= word == "type";
            node = only;
        }
        CustomArgument { field: &format[node.place.clone()], is_ref, is_type }
    };
    let mut calls = Vec::new();
    if !format.contains("custom") {
        return calls;
    }
    visit(format, &mut |node, outer| match &node.kind {
        Kind::Custom(name, arguments, _) if !matches!(outer, Some(Kind::Custom(..))) => {
            let caret = format[node.place.end..].find('^').filter(|_| node.is_anchor);
            calls.push(CustomCall {
                name: name.clone(),
                place: node.place.start..node.place.end + caret.map_or(0, |at| at + 1),
                is_anchor: node.is_anchor,
                is_argument: outer.is_some(),
                arguments: arguments.iter().map(argument).collect(),
            });
        }
        _ => {}
    });
    calls
}
