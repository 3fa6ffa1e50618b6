//! A rule as Rust: one loop over the operand orders of each op, where a mismatch goes on to the next order.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::nested::Nesting;
use super::syntax::{Number, OpPattern, Pattern, Pick, Replacement, Rule};
use crate::names;

enum Step {
    Statement(TokenStream),
    /// The head of a loop, whose body is all later steps.
    Loop(TokenStream),
}

struct Matcher<'a> {
    core: &'a TokenStream,
    rule: &'a Ident,
    builder: Ident,
    /// The items that name the handle of each op.
    handles: Vec<TokenStream>,
    steps: Vec<Step>,
    bound: Vec<Ident>,
    temporaries: usize,
}

pub(super) fn rule(rule: &Rule, core: &TokenStream) -> TokenStream {
    let Rule { attributes, visibility, name, .. } = rule;
    let b = rule.builder.clone().unwrap_or_else(|| Ident::new("builder", Span::mixed_site()));
    let mut matcher = Matcher {
        core,
        rule: name,
        builder: b.clone(),
        handles: Vec::new(),
        steps: Vec::new(),
        bound: Vec::new(),
        temporaries: 0,
    };
    let (op, root) = (matcher.temporary(), matcher.handle(&rule.root, false));
    matcher.op(&rule.root, &op);
    if let Some(guard) = &rule.guard {
        matcher.require(guard);
    }
    let values = match &rule.replacement {
        Replacement::Number(number) => {
            let number = typed(number, core);
            quote!(#core::__private::number(#b, #op, #number)?)
        }
        other => Nesting { core, builder: quote!(#b) }.expression(other),
    };
    let result = matcher.temporary();
    let last = quote! {
        #core::__private::start_replacement(#b);
        let #result = #values;
        return #core::__private::replace_alike(#b, #op, #result);
    };
    let body = matcher.steps.iter().rev().fold(last, |rest, step| match step {
        Step::Statement(statement) => quote!(#statement #rest),
        Step::Loop(head) => quote!(#head { #rest }),
    });
    let conditions: Vec<_> = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
    let handles = matcher.handles.iter().map(|item| quote!(#(#conditions)* #item));
    quote! {
        #(#handles)*
        #(#attributes)*
        #[allow(irrefutable_let_patterns, unused_braces, clippy::never_loop, clippy::useless_conversion)]
        #visibility fn #name(#op: #root, #b: &mut #core::Builder<'_>) -> #core::Rewrite {
            for () in [()] { #body }
            ::core::result::Result::Err(#core::__private::mismatch())
        }
    }
}

fn typed(Number { tokens, is_float }: &Number, core: &TokenStream) -> TokenStream {
    let kind = if *is_float { quote!(Float) } else { quote!(Integer) };
    quote!(#core::__private::Number::#kind(#tokens))
}

impl Matcher<'_> {
    fn temporary(&mut self) -> Ident {
        self.temporaries += 1;
        Ident::new(&format!("matched{}", self.temporaries), Span::mixed_site())
    }

    /// Declares a name for the handle of an op, and checks the pattern against the op's definition. The op's own path
    /// stands nowhere else, so that a slip in it is reported once.
    fn handle(&mut self, pattern: &OpPattern, is_a_value: bool) -> Ident {
        let (core, path, handle) = (self.core, &pattern.path, super::handle(&pattern.path));
        let span = path.segments.last().map_or_else(Span::call_site, |last| last.ident.span());
        let name = format_ident!("__{}_{}", names::unraw(self.rule), self.handles.len(), span = span);
        self.handles.push(if path.segments.len() > 1 && super::is_short_form(path) {
            // Importing the short form has the compiler suggest the one that was meant. Of two failed imports
            // with one span, it reports only the first.
            quote_spanned!(span=> #[allow(unused_imports, clippy::all, clippy::pedantic)] use {#path as _, #handle as #name};)
        } else {
            quote!(#[allow(non_camel_case_types)] type #name = #handle;)
        });
        let count = pattern.operands.len();
        let mistake = Ident::new("mistake", Span::mixed_site());
        let check = quote_spanned!(path.span()=> ::core::assert!(#mistake.text().is_empty(), "{}", #mistake.text()));
        self.state(quote! {
            const _: () = { let #mistake = #core::__private::mistake::<#name>(#count, #is_a_value); #check };
        });
        name
    }

    fn state(&mut self, statement: TokenStream) {
        self.steps.push(Step::Statement(statement));
    }

    fn require(&mut self, condition: &TokenStream) {
        self.state(quote!(let true = (#condition) else { continue };));
    }

    /// Binds a variable where it first stands, and compares it wherever else.
    fn bind(&mut self, name: &Ident, value: &TokenStream) {
        if self.bound.contains(name) {
            return self.require(&quote!(#name == #value));
        }
        self.bound.push(name.clone());
        self.state(quote!(let #name = #value;));
    }

    fn op(&mut self, pattern: &OpPattern, op: &Ident) {
        let (core, b) = (self.core, self.builder.clone());
        if let Some(binding) = &pattern.binding {
            self.bind(binding, &quote!(#op));
        }
        for (field, wanted) in &pattern.fields {
            match syn::parse2::<Ident>(wanted.clone()) {
                Ok(name) if !name.to_string().starts_with(char::is_uppercase) => {
                    self.bind(&name, &quote!(#op.#field(#b)))
                }
                _ => self.state(quote!(let (#wanted) = #op.#field(#b) else { continue };)),
            }
        }
        if pattern.operands.is_empty() {
            return;
        }
        let values: Vec<Ident> = pattern.operands.iter().map(|_| self.temporary()).collect();
        let orders = quote!(#core::__private::operand_orders(#b, ::core::convert::From::from(#op)));
        self.steps.push(Step::Loop(quote!(for [#(#values),*] in #orders)));
        pattern.operands.iter().zip(&values).for_each(|(operand, value)| self.value(operand, value));
    }

    fn value(&mut self, pattern: &Pattern, value: &Ident) {
        let (core, b, some) = (self.core, self.builder.clone(), quote!(::core::option::Option::Some));
        match pattern {
            Pattern::Any => self.state(quote!(let _ = #value;)),
            Pattern::Variable(name) if self.bound.contains(name) => {
                self.require(&quote!(<#core::Value as ::core::convert::From<_>>::from(#name) == #value));
            }
            Pattern::Variable(name) => self.bind(name, &quote!(#value)),
            Pattern::Number(number) => {
                let number = typed(number, core);
                self.require(&quote!(#core::__private::is_number(#b, #value, #number)));
            }
            Pattern::Constant(name) => {
                let attr = self.temporary();
                self.state(quote!(let #some(#attr) = #b.constant(#value) else { continue };));
                self.bind(name, &quote!(#attr));
            }
            Pattern::Op(inner) => {
                let (op, handle) = (self.temporary(), self.handle(inner, inner.pick.is_none()));
                self.state(quote! {
                    let #some(#op) = #core::Ir::defined_by::<#handle>(#b, #value) else { continue };
                    let _ = #op;
                });
                if let Some(Pick { field, place }) = &inner.pick {
                    let place = place.as_ref().map_or(quote!(::core::option::Option::None), |it| quote!(#some(#it)));
                    self.require(&quote!(#core::__private::is_picked(#op.#field(#b), #place, #value)));
                }
                self.op(inner, &op);
            }
        }
    }
}
