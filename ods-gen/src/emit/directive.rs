//! A custom directive: one short wrapper for each of its two functions.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::vocabulary::Emit;
use super::{Emitter, index};
use crate::checked::{Arity, Directive, DirectiveArgument, FormatPart, Select};

/// In the wrappers `__p` is the parser or the printer, and `__f` has the fields.
impl Emit for Directive {
    fn emit(&self, e: &mut Emitter) -> TokenStream {
        let (mut printed, mut given, mut returned, mut stores) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut first_region, mut listed) = (None, Vec::new());
        for argument in &self.arguments {
            match *argument {
                DirectiveArgument::Text(ref text) => {
                    printed.push(quote!(#text));
                    given.push(quote!(#text));
                }
                DirectiveArgument::Ref(part, arity) => {
                    printed.push(load(e, part, arity, false));
                    if !matches!(part, FormatPart::AttrDict | FormatPart::PropDict) {
                        given.push(load(e, part, arity, true));
                    }
                }
                DirectiveArgument::Bound(part, arity) => {
                    if self.is_list { &mut listed } else { &mut printed }.push(load(e, part, arity, false));
                    let name = format_ident!("__{}", returned.len());
                    if let Some(store) = store(e, part, arity, quote!(#name)) {
                        returned.push(name);
                        stores.push(store);
                    } else if let FormatPart::Regions(which) = part {
                        first_region.get_or_insert(index(if let Select::Field(place) = which { place } else { 0 }));
                    }
                }
            }
        }
        e.check_signatures(self);
        let Self { parse, print, .. } = self;
        let seek = first_region.map(|place| quote!(__p.seek_region(#place);));
        printed.extend(self.is_list.then(|| quote!([#(#listed),*])));
        let pattern = match &returned[..] {
            [_, ..] if self.is_list => quote!([#(#returned),*]),
            [only] => quote!(#only),
            _ => quote!((#(#returned),*)),
        };
        let schema = if self.is_of_op { quote!(Directive) } else { quote!(DefDirective) };
        quote! {
            &__s::#schema {
                parse: |__p, __f| {
                    #seek
                    let #pattern = #parse(__p #(, #given)*)?;
                    #(#stores;)*
                    ::core::result::Result::Ok(())
                },
                print: |__p, __f| #print(__p #(, #printed)*),
            }
        }
    }
}

/// The argument for a part. A parser's may be missing, which is an error in the text.
fn load(e: &mut Emitter, part: FormatPart, arity: Arity, is_parser: bool) -> TokenStream {
    let or_fail = is_parser.then(|| quote!(?));
    let (method, which) = match part {
        FormatPart::Attr(place) => {
            let method = if arity == Arity::Optional { quote!(optional_attr) } else { quote!(attr) };
            let place = index(place);
            return quote!(__f.#method(#place) #or_fail);
        }
        FormatPart::AttrDict => return quote!(__f.attr_dict(__p)),
        FormatPart::PropDict => return quote!(__f.prop_dict(__p)),
        FormatPart::Operands(which) => (quote!(operands), which.emit(e)),
        FormatPart::Types(which) => (quote!(types), which.emit(e)),
        FormatPart::Successors(which) => (quote!(successors), which.emit(e)),
        FormatPart::Regions(which) => {
            let (parser, which) = (is_parser.then(|| quote!(__p,)), which.emit(e));
            (quote!(regions), quote!(#parser #which))
        }
    };
    let items = quote!(__f.#method(#which));
    match arity {
        Arity::Single if is_parser => quote!(#items.try_one()?),
        Arity::Single => quote!(#items.one()),
        Arity::Optional => quote!(#items.optional()),
        Arity::Variadic => quote!(#items.many()),
        Arity::Nested { sizes } => {
            let sizes = index(sizes);
            quote!(#items.lists(__f.attr(#sizes) #or_fail))
        }
    }
}

/// The statement that keeps what a parser returned. Regions and dictionaries go into the op as
/// they are read, and are not returned.
fn store(e: &mut Emitter, part: FormatPart, arity: Arity, value: TokenStream) -> Option<TokenStream> {
    let is_nested = matches!(arity, Arity::Nested { .. });
    let (method, which) = match part {
        FormatPart::Attr(place) => {
            let value = if arity == Arity::Optional { value } else { quote!(::core::option::Option::Some(#value)) };
            let place = index(place);
            return Some(quote!(__f.set_attr(#place, #value)));
        }
        FormatPart::Operands(which) if is_nested => (quote!(set_operand_lists), which.emit(e)),
        FormatPart::Operands(which) => (quote!(set_operands), which.emit(e)),
        FormatPart::Types(which) if is_nested => (quote!(set_type_lists), which.emit(e)),
        FormatPart::Types(which) => (quote!(set_types), which.emit(e)),
        FormatPart::Successors(which) => (quote!(set_successors), which.emit(e)),
        FormatPart::Regions(_) | FormatPart::AttrDict | FormatPart::PropDict => return None,
    };
    Some(if arity == Arity::Single {
        quote!(__f.#method(#which, [#value]))
    } else {
        quote!(__f.#method(#which, #value))
    })
}
