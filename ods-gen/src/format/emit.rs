//! Writes formats as constant expressions, with one short wrapper for each custom function.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::ast::{
    DefElement, DefFormat, DefGroup, Directive, DirectiveArgument, Element, FormatPart, Gap, Group, InferredType,
    OpFormat, Param, Select, Spelling, Typed,
};
use crate::checked::{Arity, AttrField, FieldRef, Op, Presence};
use crate::emit::Emitter;

/// A constant expression of type `ods_core::schema::OpFormat`.
pub(crate) fn emit_op(format: &OpFormat, op: &Op, emitter: &mut Emitter) -> TokenStream {
    let mut members = Vec::new();
    let mut list = |name: &str, items: Vec<TokenStream>| {
        let name = format_ident!("{name}");
        members.extend((!items.is_empty()).then(|| quote!(#name: &[#(#items),*])));
    };
    list("elements", format.elements.iter().map(|it| element(it, op)).collect());
    list("inferred", format.inferred.iter().map(|it| inferred(it, emitter)).collect());
    list("named_attrs", format.named_attrs.iter().map(|&it| number(it)).collect());
    list("gaps", format.gaps.iter().map(gap).collect());
    let flags = [
        ("leaves_results", format.leaves_results),
        ("has_prop_dict", format.has_prop_dict),
        ("has_all_operands", format.has_all_operands),
        ("has_all_results", format.has_all_results),
    ];
    let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| format_ident!("{name}"));
    quote!(__s::OpFormat { #(#members,)* #(#flags: true,)* ..__s::OpFormat::EMPTY })
}

fn number(index: usize) -> TokenStream {
    let index = proc_macro2::Literal::usize_unsuffixed(index);
    quote!(#index)
}

fn field_ref(field: FieldRef) -> TokenStream {
    let (kind, index) = match field {
        FieldRef::Operand(index) => (quote!(Operand), index),
        FieldRef::Result(index) => (quote!(Result), index),
        FieldRef::Attr(index) => (quote!(Attr), index),
        FieldRef::Region(index) => (quote!(Region), index),
        FieldRef::Successor(index) => (quote!(Successor), index),
    };
    let index = number(index);
    quote!(__s::FieldRef::#kind(#index))
}

fn field_refs(fields: &[FieldRef]) -> TokenStream {
    let fields = fields.iter().copied().map(field_ref);
    quote!(&[#(#fields),*])
}

fn select(select: Select) -> TokenStream {
    match select {
        Select::Field(index) => call(quote!(__s::Select::Field), number(index)),
        Select::All => quote!(__s::Select::All),
    }
}

fn typed(typed: Typed) -> TokenStream {
    match typed {
        Typed::Operands(which) => call(quote!(__s::Typed::Operands), select(which)),
        Typed::Results(which) => call(quote!(__s::Typed::Results), select(which)),
    }
}

fn call(function: TokenStream, arguments: TokenStream) -> TokenStream {
    quote!(#function(#arguments))
}

fn inferred(step: &InferredType, emitter: &mut Emitter) -> TokenStream {
    let field = field_ref(step.field);
    let source = match &step.source {
        Some(relation) => call(quote!(Some), emitter.relation(relation)),
        None => quote!(None),
    };
    quote!(__s::InferredType { field: #field, source: ::core::option::Option::#source })
}

fn gap(gap: &Gap) -> TokenStream {
    let (present, anchor, anchor_is_present) =
        (field_refs(&gap.present), field_refs(&gap.anchor), gap.anchor_is_present);
    quote!(__s::Gap { present: #present, anchor: #anchor, anchor_is_present: #anchor_is_present })
}

fn element(element: &Element, op: &Op) -> TokenStream {
    let variant = match element {
        Element::Literal(token) => quote!(Literal(#token)),
        Element::Space => quote!(Space),
        Element::Newline => quote!(Newline),
        Element::Operands(which) => call(quote!(Operands), select(*which)),
        Element::Attr(index) => call(quote!(Attr), number(*index)),
        Element::QualifiedAttr(index) => call(quote!(QualifiedAttr), number(*index)),
        Element::Flag(index) => call(quote!(Flag), number(*index)),
        Element::Regions(which) => call(quote!(Regions), select(*which)),
        Element::Successors(which) => call(quote!(Successors), select(*which)),
        Element::Types(which) => call(quote!(Types), typed(*which)),
        Element::QualifiedTypes(which) => call(quote!(QualifiedTypes), typed(*which)),
        Element::FunctionalType(inputs, results) => {
            let (inputs, results) = (typed(*inputs), typed(*results));
            quote!(FunctionalType(#inputs, #results))
        }
        Element::AttrDict => quote!(AttrDict),
        Element::AttrDictWithKeyword => quote!(AttrDictWithKeyword),
        Element::PropDict => quote!(PropDict),
        Element::Optional(optional) => {
            let optional = group(optional, op);
            quote!(Optional(&#optional))
        }
        Element::Clauses(clauses) => {
            let clauses = clauses.iter().map(|clause| group(clause, op));
            quote!(Clauses(&[#(#clauses),*]))
        }
        Element::Custom(directive) => {
            let wrappers = wrappers(directive, &op.attrs, &|part| super::op::arity(op, part));
            quote!(Custom(&__s::Directive { #wrappers }))
        }
    };
    quote!(__s::Element::#variant)
}

fn group(group: &Group, op: &Op) -> TokenStream {
    let (anchor, inverted) = (field_refs(&group.anchor), group.inverted);
    let then = group.then.iter().map(|it| element(it, op));
    let otherwise = group.otherwise.iter().map(|it| element(it, op));
    quote!(__s::Group { anchor: #anchor, inverted: #inverted, then: &[#(#then),*], otherwise: &[#(#otherwise),*] })
}

/// A constant expression of type `ods_core::schema::DefFormat`.
pub(crate) fn emit_def(format: &DefFormat, params: &[AttrField]) -> TokenStream {
    let elements = def_elements(&format.elements, params);
    quote!(__s::DefFormat { elements: #elements })
}

fn def_elements(elements: &[DefElement], fields: &[AttrField]) -> TokenStream {
    let list = |params: &[Param]| {
        let params = params.iter().map(|it| param(it, fields));
        quote!(&[#(#params),*])
    };
    let variants = elements.iter().map(|element| match element {
        DefElement::Literal(token) => quote!(Literal(#token)),
        DefElement::Space => quote!(Space),
        DefElement::Newline => quote!(Newline),
        DefElement::Param(which, has_space) => {
            let which = param(which, fields);
            quote!(Param(#which, #has_space))
        }
        DefElement::Flag(index) => call(quote!(Flag), number(*index)),
        DefElement::Params(params) => call(quote!(Params), list(params)),
        DefElement::Struct(params) => call(quote!(Struct), list(params)),
        DefElement::Optional(DefGroup { anchor, inverted, then, otherwise }) => {
            let anchor = anchor.iter().copied().map(number);
            let (then, otherwise) = (def_elements(then, fields), def_elements(otherwise, fields));
            quote!(Optional(&__s::DefGroup { anchor: &[#(#anchor),*], inverted: #inverted, then: #then, otherwise: #otherwise }))
        }
        DefElement::Custom(directive) => call(quote!(Custom), def_directive(directive, fields)),
    });
    quote!(&[#(__s::DefElement::#variants),*])
}

fn param(param: &Param, fields: &[AttrField]) -> TokenStream {
    let index = number(param.index);
    let spelling = match &param.spelling {
        Spelling::Short => quote!(Short),
        Spelling::Qualified => quote!(Qualified),
        Spelling::Custom(directive) => call(quote!(Custom), def_directive(directive, fields)),
    };
    quote!(__s::Param { index: #index, spelling: __s::Spelling::#spelling })
}

fn def_directive(directive: &Directive, fields: &[AttrField]) -> TokenStream {
    let wrappers = wrappers(directive, fields, &|_| Arity::Single);
    quote!(&__s::DefDirective { #wrappers })
}

/// The `parse` and `print` members of a directive. In them `__p` is the parser or the printer, and
/// `__f` has the fields.
fn wrappers(directive: &Directive, attrs: &[AttrField], arity: &dyn Fn(FormatPart) -> Arity) -> TokenStream {
    let glue = Glue { attrs, arity };
    let (mut printed, mut given, mut returned, mut stores) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut first_region = None;
    for argument in &directive.arguments {
        match *argument {
            DirectiveArgument::Text(ref text) => {
                printed.push(quote!(#text));
                given.push(quote!(#text));
            }
            DirectiveArgument::Ref(part) => {
                printed.push(glue.load(part, false));
                given.extend(
                    (!matches!(part, FormatPart::AttrDict | FormatPart::PropDict)).then(|| glue.load(part, true)),
                );
            }
            DirectiveArgument::Bound(part) => {
                printed.push(glue.load(part, false));
                let name = format_ident!("__{}", returned.len());
                if let Some(store) = glue.store(part, quote!(#name)) {
                    returned.push(name);
                    stores.push(store);
                } else if let FormatPart::Regions(which) = part {
                    first_region.get_or_insert(number(if let Select::Field(index) = which { index } else { 0 }));
                }
            }
        }
    }
    let Directive { parse, print, .. } = directive;
    let seek = first_region.map(|index| quote!(__p.seek_region(#index);));
    let pattern = if let [only] = &returned[..] { quote!(#only) } else { quote!((#(#returned),*)) };
    quote! {
        parse: |__p, __f| {
            #seek
            let #pattern = #parse(__p #(, #given)*)?;
            #(#stores;)*
            ::core::result::Result::Ok(())
        },
        print: |__p, __f| #print(__p #(, #printed)*),
    }
}

/// Converts between the parts of an op and the plain values that functions take and give.
struct Glue<'a> {
    attrs: &'a [AttrField],
    arity: &'a dyn Fn(FormatPart) -> Arity,
}

impl Glue<'_> {
    /// Whether an attribute is passed as an `Option`, because the IR may lack it.
    fn is_option(&self, index: usize) -> bool {
        self.attrs[index].is_option() || matches!(self.attrs[index].presence, Presence::Fallback(_))
    }

    /// The argument for a part. A parser's may be missing, which is an error in the text.
    fn load(&self, part: FormatPart, is_parser: bool) -> TokenStream {
        let or_fail = is_parser.then(|| quote!(?));
        let items = match part {
            FormatPart::Attr(index) => {
                let value = call(
                    if self.is_option(index) { quote!(__f.optional_attr) } else { quote!(__f.attr) },
                    number(index),
                );
                return quote!(#value #or_fail);
            }
            FormatPart::AttrDict => return quote!(__f.attr_dict(__p)),
            FormatPart::PropDict => return quote!(__f.prop_dict(__p)),
            FormatPart::Operands(which) => call(quote!(__f.operands), select(which)),
            FormatPart::Types(which) => call(quote!(__f.types), typed(which)),
            FormatPart::Successors(which) => call(quote!(__f.successors), select(which)),
            FormatPart::Regions(which) => {
                let (parser, which) = (is_parser.then(|| quote!(__p,)), select(which));
                quote!(__f.regions(#parser #which))
            }
        };
        match (self.arity)(part) {
            Arity::Single if is_parser => quote!(#items.try_one()?),
            Arity::Single => quote!(#items.one()),
            Arity::Optional => quote!(#items.optional()),
            Arity::Variadic => quote!(#items.many()),
            Arity::Nested { sizes } => {
                let sizes = number(sizes);
                quote!(#items.lists(__f.attr(#sizes) #or_fail))
            }
        }
    }

    /// The statement that keeps what a parser returned. Regions and dictionaries go into the op as
    /// they are read, and are not returned.
    fn store(&self, part: FormatPart, value: TokenStream) -> Option<TokenStream> {
        let arity = (self.arity)(part);
        let is_nested = matches!(arity, Arity::Nested { .. });
        let (method, which) = match part {
            FormatPart::Attr(index) => {
                let value = if self.is_option(index) { value } else { quote!(::core::option::Option::Some(#value)) };
                let index = number(index);
                return Some(quote!(__f.set_attr(#index, #value)));
            }
            FormatPart::Operands(which) => {
                (if is_nested { quote!(set_operand_lists) } else { quote!(set_operands) }, select(which))
            }
            FormatPart::Types(which) => {
                (if is_nested { quote!(set_type_lists) } else { quote!(set_types) }, typed(which))
            }
            FormatPart::Successors(which) => (quote!(set_successors), select(which)),
            FormatPart::Regions(_) | FormatPart::AttrDict | FormatPart::PropDict => return None,
        };
        Some(if arity == Arity::Single {
            quote!(__f.#method(#which, [#value]))
        } else {
            quote!(__f.#method(#which, #value))
        })
    }
}
