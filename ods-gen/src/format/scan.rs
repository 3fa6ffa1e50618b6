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
