//! Reads and checks assembly formats.

mod ambiguity;
mod def;
mod op;
#[cfg(feature = "tablegen")]
mod scan;
mod spacing;
mod syntax;

use quote::ToTokens;

pub(crate) use def::check_def;
pub(crate) use op::check_op;
#[cfg(feature = "tablegen")]
pub(crate) use scan::{
    CustomCall, VALUE_END, VALUE_START, custom_calls, directive_names, is_in_directive, opens_with_its_own_space,
    plain_variable,
};

use self::syntax::{Kind, Node, Place};
use crate::checked::{Directive, DirectiveArgument};
use crate::errors::{Errors, Fault, did_you_mean};
use crate::names;
use crate::source::Text;

/// A format string, and where its mistakes go.
struct Report<'a> {
    text: &'a Text,
    errors: &'a mut Errors,
    has_failed: bool,
}

impl<'a> Report<'a> {
    fn new(text: &'a Text, errors: &'a mut Errors) -> Self {
        Self { text, errors, has_failed: false }
    }

    /// Reports a mistake, and gives nothing.
    fn at<T>(&mut self, place: &Place, message: impl Into<String>) -> Option<T> {
        self.has_failed = true;
        self.errors.within(self.text, place.clone(), message);
        None
    }

    fn error(&mut self, place: &Place, message: impl Into<String>) {
        self.at::<()>(place, message);
    }

    /// Marks the mistakes from number `first` on.
    fn blame(&mut self, first: usize, fault: Fault) {
        self.errors.list[first..].iter_mut().for_each(|mistake| mistake.fault = fault);
    }

    /// Reports what MLIR would accept.
    fn limit(&mut self, place: &Place, message: impl Into<String>) {
        let first = self.errors.list.len();
        self.error(place, message);
        self.blame(first, Fault::Limit);
    }

    /// Reports something that is missing, at the end of the format.
    fn at_end(&mut self, message: impl Into<String>) {
        let end = self.text.trim_end().len();
        self.error(&(end..end), message);
    }

    fn source(&self, node: &Node) -> &'a str {
        &self.text.value[node.place.clone()]
    }

    /// The arguments of a directive that takes `N`.
    fn arguments<'n, const N: usize>(&mut self, node: &'n Node, usage: &str) -> Option<&'n [Node; N]> {
        match &node.kind {
            Kind::Call(_, arguments) if arguments.len() == N => arguments[..].try_into().ok(),
            _ => self.at(&node.place, format!("expected `{usage}`")),
        }
    }

    /// Reports a node that has no meaning where it stands.
    fn misplaced<T>(&mut self, node: &Node, directives: &[&str], expected: &str) -> Option<T> {
        match node.directive() {
            Some(name) if !directives.contains(&name) => {
                let hint = did_you_mean(name, directives.iter().copied());
                let hint = if hint.is_empty() {
                    "; a keyword goes in backticks, and a field after a `$`".to_owned()
                } else {
                    hint
                };
                self.at(&(node.place.start..node.place.start + name.len()), format!("unknown directive `{name}`{hint}"))
            }
            _ => self.at(&node.place, format!("expected {expected}")),
        }
    }

    /// The one anchor of an optional group, and whether it is in the else branch.
    fn anchor<'n>(&mut self, group: &Node, then: &'n [Node], otherwise: &'n [Node]) -> Option<(&'n Node, bool)> {
        let marked = then.iter().map(|node| (node, false)).chain(otherwise.iter().map(|node| (node, true)));
        let mut anchors = marked.filter(|(node, _)| node.is_anchor);
        match (anchors.next(), anchors.next()) {
            (None, _) => {
                self.at(&group.place, "this group needs an anchor: put a `^` after what decides whether it is printed")
            }
            (Some(_), Some((second, _))) => self.at(&second.place, "a group has only one anchor"),
            (anchor, None) => anchor,
        }
    }

    /// `custom<DynamicList>` calls `parse_dynamic_list` and `print_dynamic_list`.
    fn directive(&self, name: &str, arguments: Vec<DirectiveArgument>, is_list: bool, is_of_op: bool) -> Directive {
        let function =
            |verb| names::ident(&format!("{verb}_{}", names::snake(name)), self.text.span.tokens()).into_token_stream();
        Directive {
            name: name.to_owned(),
            parse: function("parse"),
            print: function("print"),
            arguments,
            is_list,
            is_of_op,
        }
    }
}
