//! The Rust that a `build.rs` supplies in place of C++.

use std::collections::BTreeSet;

use quote::ToTokens;

use super::cpp;
use crate::checked::{DefSyntax, Dialect, OpSyntax};
use crate::errors::{Errors, did_you_mean};
use crate::source::Span;

/// The keys of a definition whose values are Rust functions or traits.
const HOOKS: &[&str] = &[
    "verify",
    "verify_regions",
    "verify_symbols",
    "infer",
    "complete",
    "implied_attrs",
    "fold",
    "canonicalize",
    "names",
    "parse",
    "print",
    "interfaces",
    "alias_with",
    "materialize",
    "verify_attr",
    "inliner",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Supplied {
    /// An item, a key and a path.
    pub hooks: Vec<[String; 3]>,
    /// An item and its format.
    pub formats: Vec<[String; 2]>,
    /// Some C++ and a path.
    pub functions: Vec<[String; 2]>,
    /// A name, and the paths of its parser and its printer.
    pub directives: Vec<[String; 3]>,
    /// The names of the directives whose functions take one array.
    pub list_directives: Vec<String>,
}

impl Supplied {
    /// Has the custom directives of a dialect's formats call the supplied functions.
    pub fn bind_directives(&self, dialect: &mut Dialect) {
        let of_ops = dialect.ops.iter_mut().flat_map(|op| match &mut op.syntax {
            OpSyntax::Format(format) => format.directives_mut(),
            _ => Vec::new(),
        });
        let of_defs = dialect.defs.iter_mut().flat_map(|def| match &mut def.syntax {
            DefSyntax::Format(format) => format.directives_mut(),
            DefSyntax::Custom { .. } => Vec::new(),
        });
        for directive in of_ops.chain(of_defs) {
            if let Some([_, parse, print]) = self.directives.iter().rfind(|[name, ..]| *name == directive.name) {
                let tokens = |text| path(text).map(ToTokens::into_token_stream).unwrap_or_default();
                (directive.parse, directive.print) = (tokens(parse), tokens(print));
                directive.is_list |= self.list_directives.contains(&directive.name);
            }
        }
    }
}

fn path(text: &str) -> Option<syn::Path> {
    syn::parse_str(text).ok()
}

/// What was supplied, and all that was asked for, so that a name with a slip in it is reported.
pub(super) struct Supplies<'a> {
    supplied: &'a Supplied,
    /// The supplied functions, by the canonical form of their C++.
    functions: Vec<(String, &'a str)>,
    items: BTreeSet<String>,
    code: BTreeSet<String>,
    directives: BTreeSet<String>,
}

impl<'a> Supplies<'a> {
    pub fn new(supplied: &'a Supplied) -> Self {
        let functions = supplied.functions.iter().map(|[code, function]| (cpp::canonical(code), &**function)).collect();
        let (items, code, directives) = Default::default();
        Self { supplied, functions, items, code, directives }
    }

    pub fn hooks(&mut self, item: &str) -> Vec<(&'a str, &'a str)> {
        self.items.insert(item.to_owned());
        let own = self.supplied.hooks.iter().filter(|[name, key, _]| name == item && HOOKS.contains(&&**key));
        own.map(|[_, key, function]| (&**key, &**function)).collect()
    }

    pub fn format(&self, item: &str) -> Option<&'a str> {
        self.supplied.formats.iter().rfind(|[name, _]| name == item).map(|[_, format]| &**format)
    }

    pub fn function(&mut self, code: &str) -> Option<&'a str> {
        if self.functions.is_empty() {
            return None;
        }
        let code = cpp::canonical(code);
        let function = self.functions.iter().rfind(|(key, _)| *key == code).map(|&(_, function)| function);
        self.code.insert(code);
        function
    }

    pub fn has_directive(&mut self, name: &str) -> bool {
        self.directives.insert(name.to_owned());
        self.supplied.directives.iter().any(|[supplied, ..]| supplied == name)
    }

    pub fn report_unused(&self, errors: &mut Errors) {
        let mut report = |message| errors.at(Span::Token(proc_macro2::Span::call_site()), message);
        let mut check = |name: &str, what: &str, asked: &BTreeSet<String>| {
            if !asked.contains(name) {
                let hint = did_you_mean(name, asked.iter().map(String::as_str));
                report(format!("something was supplied for `{name}`, but the `.td` files have no such {what}{hint}"));
            }
        };
        let Supplied { hooks, formats, directives, .. } = self.supplied;
        let items = hooks.iter().map(|[item, ..]| item).chain(formats.iter().map(|[item, _]| item));
        items.for_each(|item| check(item, "item", &self.items));
        self.functions.iter().for_each(|(code, _)| check(code, "unchecked C++", &self.code));
        directives.iter().for_each(|[name, ..]| check(name, "custom directive", &self.directives));
        for [item, key, _] in hooks.iter().filter(|[_, key, _]| !HOOKS.contains(&&**key)) {
            report(format!("unknown hook `{key}` for `{item}`{}", did_you_mean(key, HOOKS.iter().copied())));
        }
        for function in directives.iter().flat_map(|[_, functions @ ..]| functions).filter(|it| path(it).is_none()) {
            report(format!("`{function}` is not the path of a Rust function"));
        }
    }
}
