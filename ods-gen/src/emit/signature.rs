//! Asserts that the functions of a custom directive fit it, so that an error shows the signature to write.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, index};
use crate::checked::{Arity, Directive, DirectiveArgument, FormatPart};

/// A type in a signature.
struct Piece {
    /// How the message spells it.
    shown: String,
    demand: Demand,
}

#[derive(Clone)]
enum Demand {
    Exactly(TokenStream),
    /// The function chooses, within this bound.
    Bound(TokenStream),
    /// The function chooses, and the wrapper's own use of it is the check.
    Nothing,
    Array(Box<Demand>, usize),
}

/// The signatures of the two functions of a directive, less their first parameters.
#[derive(Default)]
struct Signatures {
    printed: Vec<Piece>,
    given: Vec<Piece>,
    returned: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Printed,
    Given,
    Returned,
}

impl Signatures {
    /// `attrs` has the Rust type of each attribute field.
    fn of(directive: &Directive, attrs: &[TokenStream]) -> Self {
        let (mut all, mut listed) = (Self::default(), Vec::new());
        for argument in &directive.arguments {
            match *argument {
                DirectiveArgument::Text(_) => {
                    let text = || Piece::exactly("&str", quote!(&'static ::core::primitive::str));
                    all.printed.push(text());
                    all.given.push(text());
                }
                DirectiveArgument::Ref(part, arity) => {
                    all.printed.extend(Piece::of(part, arity, Role::Printed, attrs));
                    all.given.extend(Piece::of(part, arity, Role::Given, attrs));
                }
                DirectiveArgument::Bound(part, arity) => {
                    let printed = if directive.is_list { &mut listed } else { &mut all.printed };
                    printed.extend(Piece::of(part, arity, Role::Printed, attrs));
                    all.returned.extend(Piece::of(part, arity, Role::Returned, attrs));
                }
            }
        }
        if directive.is_list {
            all.printed.push(Piece::array(&listed));
            all.returned = Vec::from_iter((!all.returned.is_empty()).then(|| Piece::array(&all.returned)));
        }
        all
    }
}

impl Piece {
    fn exactly(shown: &str, ty: TokenStream) -> Self {
        Self { shown: shown.to_owned(), demand: Demand::Exactly(ty) }
    }

    fn array(items: &[Piece]) -> Self {
        let (item, demand) = items.first().map_or(("_", Demand::Nothing), |it| (&it.shown, it.demand.clone()));
        Self { shown: format!("[{item}; {}]", items.len()), demand: Demand::Array(Box::new(demand), items.len()) }
    }

    /// `None` for what a parser neither gets nor returns.
    fn of(part: FormatPart, arity: Arity, role: Role, attrs: &[TokenStream]) -> Option<Self> {
        let (name, item) = match (part, role) {
            (FormatPart::Attr(place), _) => return Some(Self::attr(&attrs[place], arity)),
            (FormatPart::AttrDict | FormatPart::PropDict, Role::Printed) => {
                return Some(Self::exactly("DictionaryAttr", quote!(__c::DictionaryAttr)));
            }
            (FormatPart::AttrDict | FormatPart::PropDict, _) | (FormatPart::Regions(_), Role::Returned) => return None,
            (FormatPart::Operands(_), Role::Printed) => ("Value", quote!(__c::Value)),
            (FormatPart::Operands(_), _) => ("Operand", quote!(__c::syntax::Operand)),
            (FormatPart::Types(_), _) => ("Type", quote!(__c::Type)),
            (FormatPart::Successors(_), _) => ("Block", quote!(__c::Block)),
            (FormatPart::Regions(_), _) => ("Region", quote!(__c::Region)),
        };
        let (shown, demand) = match (arity, role) {
            (Arity::Single, _) => (name.to_owned(), Demand::Exactly(item)),
            (Arity::Nested { .. }, _) => (format!("Vec<Vec<{name}>>"), Demand::Nothing),
            (_, Role::Returned) => {
                let shown = format!("{}<{name}>", if arity == Arity::Optional { "Option" } else { "Vec" });
                (shown, Demand::Bound(quote!(::core::iter::IntoIterator<Item = #item>)))
            }
            (Arity::Optional, _) => (format!("Option<{name}>"), Demand::Exactly(quote!(::core::option::Option<#item>))),
            (Arity::Variadic, _) => (format!("Vec<{name}>"), Demand::Bound(quote!(::core::iter::FromIterator<#item>))),
        };
        Some(Self { shown, demand })
    }

    fn attr(ty: &TokenStream, arity: Arity) -> Self {
        let shown = without_paths(ty);
        match arity {
            Arity::Optional => {
                Self { shown: format!("Option<{shown}>"), demand: Demand::Bound(quote!(__p::signature::OptionalAttr)) }
            }
            _ => Self { shown, demand: Demand::Bound(quote!(__c::AttrValue)) },
        }
    }
}

/// `Vec<Attr>` for `::std::vec::Vec<::ods_core::Attr>`.
fn without_paths(ty: &TokenStream) -> String {
    let text = ty.to_string().replace(' ', "");
    let pieces = text.split_inclusive(|character: char| !character.is_alphanumeric() && !"_:#$".contains(character));
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect::<String>().replace(',', ", ")
}

/// The type parameters that stand for what a function chooses, and their bounds.
#[derive(Default)]
struct Choices {
    generics: Vec<Ident>,
    bounds: Vec<TokenStream>,
}

impl Choices {
    fn type_of(&mut self, demand: &Demand) -> TokenStream {
        let generic = format_ident!("__T{}", self.generics.len());
        match demand {
            Demand::Exactly(ty) => return ty.clone(),
            Demand::Array(item, count) => {
                let (item, count) = (self.type_of(item), index(*count));
                return quote!([#item; #count]);
            }
            Demand::Bound(bound) => self.bounds.push(quote!(#generic: #bound)),
            Demand::Nothing => {}
        }
        self.generics.push(generic.clone());
        quote!(#generic)
    }

    fn types_of(&mut self, pieces: &[Piece]) -> Vec<TokenStream> {
        pieces.iter().map(|piece| self.type_of(&piece.demand)).collect()
    }
}

impl Emitter {
    pub(super) fn check_signatures(&mut self, directive: &Directive) {
        let Signatures { printed, given, returned } = Signatures::of(directive, &self.attr_types);
        let [parser, printer] = if directive.is_of_op { ["OpParser", "OpPrinter"] } else { ["Parser", "Printer"] };
        self.check_signature(&directive.name, &directive.parse, parser, &given, Some(&returned));
        self.check_signature(&directive.name, &directive.print, printer, &printed, None);
    }

    fn check_signature(
        &mut self,
        directive: &str,
        function: &TokenStream,
        first: &str,
        parameters: &[Piece],
        returned: Option<&[Piece]>,
    ) {
        let name = function.clone().into_iter().last().map(|last| last.to_string()).unwrap_or_default();
        let message = format!("`custom<{directive}>` needs `{}`", shown_signature(&name, first, parameters, returned));
        let mut choices = Choices::default();
        let types = choices.types_of(parameters);
        let output = match returned.map(|pieces| choices.types_of(pieces)).as_deref() {
            None => quote!(Nothing),
            Some([only]) => quote!(Parses<#only>),
            Some(several) => quote!(Parses<(#(#several),*)>),
        };
        let (Choices { generics, bounds }, first) = (choices, format_ident!("{first}"));
        let bounds = quote!(__R: __p::signature::#output #(, #bounds)*);
        let fits =
            quote!(__p::has_signature!(#function, __c::syntax::#first, (#(#types),*), [#(#generics),*], [#bounds]));
        // The ops of a file often share a directive.
        if self.checked_signatures.insert(fits.to_string()) {
            self.assert(function, &fits, &message);
        }
    }
}

fn shown_signature(name: &str, first: &str, parameters: &[Piece], returned: Option<&[Piece]>) -> String {
    let parameters: String = parameters.iter().map(|piece| format!(", _: {}", piece.shown)).collect();
    let output = match returned {
        None => String::new(),
        Some([only]) => format!(" -> Parsed<{}>", only.shown),
        Some(all) => format!(" -> Parsed<({})>", all.iter().map(|it| &*it.shown).collect::<Vec<_>>().join(", ")),
    };
    format!("fn {name}(p: &mut {first}{parameters}){output}")
}
