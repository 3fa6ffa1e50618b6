//! A rule as Rust: one loop over the operand orders of each op, where a mismatch goes on to the next order.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

use super::syntax::{Number, OpPattern, Pattern, Replacement, Rule};
use crate::names;

enum Step {
    Statement(TokenStream),
    /// The head of a loop, whose body is all later steps.
    Loop(TokenStream),
}

struct Matcher<'a> {
    core: &'a TokenStream,
    builder: Ident,
    steps: Vec<Step>,
    bound: Vec<Ident>,
    temporaries: usize,
}

pub(super) fn rule(rule: &Rule, core: &TokenStream) -> TokenStream {
    let Rule { attributes, visibility, name, .. } = rule;
    let b = rule.builder.clone().unwrap_or_else(|| Ident::new("builder", Span::mixed_site()));
    let mut matcher = Matcher { core, builder: b.clone(), steps: Vec::new(), bound: Vec::new(), temporaries: 0 };
    let (op, root) = (matcher.temporary(), handle(&rule.root.path));
    matcher.op(&rule.root, &op);
    if let Some(guard) = &rule.guard {
        matcher.require(guard);
    }
    let values = match &rule.replacement {
        Replacement::Number(number) => {
            let number = typed(number);
            quote!(#core::__private::number(#b, #op, #number)?)
        }
        other => matcher.build(other),
    };
    let result = matcher.temporary();
    let last = quote!(let #result = #values; return #core::__private::replace_alike(#b, #op, #result););
    let body = matcher.steps.iter().rev().fold(last, |rest, step| match step {
        Step::Statement(statement) => quote!(#statement #rest),
        Step::Loop(head) => quote!(#head { #rest }),
    });
    quote! {
        #(#attributes)*
        #[allow(irrefutable_let_patterns, unused_braces, clippy::never_loop, clippy::useless_conversion)]
        #visibility fn #name(#op: #root, #b: &mut #core::Builder<'_>) -> #core::Rewrite {
            for () in [()] { #body }
            ::core::result::Result::Err(#core::__private::mismatch())
        }
    }
}

/// The type of the handle: the path itself, or the alias that stands beside a short form.
fn handle(path: &Path) -> Path {
    let mut path = path.clone();
    if let Some(last) = path.segments.last_mut()
        && !last.ident.to_string().starts_with(char::is_uppercase)
    {
        last.ident = names::handle_alias(&last.ident);
    }
    path
}

fn typed(Number { tokens, is_float }: &Number) -> TokenStream {
    let ty = if *is_float { quote!(f64) } else { quote!(i64) };
    quote!(::core::convert::identity::<#ty>(#tokens))
}

impl Matcher<'_> {
    fn temporary(&mut self) -> Ident {
        self.temporaries += 1;
        Ident::new(&format!("matched{}", self.temporaries), Span::mixed_site())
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
        let (count, handle) = (pattern.operands.len(), handle(&pattern.path));
        let message =
            format!("this op has an optional or variadic operand, or another number of operands than {count}");
        self.state(quote_spanned! {pattern.path.span()=>
            const _: () = ::core::assert!(#core::__private::has_operands::<#handle>(#count), #message);
        });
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
                let number = typed(number);
                self.require(&quote!(#core::__private::is_number(#b, #value, #number)));
            }
            Pattern::Constant(name) => {
                let attr = self.temporary();
                self.state(quote!(let #some(#attr) = #b.constant(#value) else { continue };));
                self.bind(name, &quote!(#attr));
            }
            Pattern::Op(inner) => {
                let (op, handle) = (self.temporary(), handle(&inner.path));
                self.state(quote! {
                    let #some(#op) = #core::__private::producer::<#handle>(#b, #value) else { continue };
                    let _ = #op;
                });
                self.op(inner, &op);
            }
        }
    }

    /// Arguments are built before their call, as both need the builder.
    fn build(&mut self, replacement: &Replacement) -> TokenStream {
        match replacement {
            Replacement::Number(Number { tokens, .. }) | Replacement::Rust(tokens) => tokens.clone(),
            Replacement::List(items) => {
                let items: Vec<TokenStream> = items.iter().map(|item| self.build(item)).collect();
                quote!([#(#items),*])
            }
            Replacement::Call(path, arguments) => {
                let (names, values): (Vec<Ident>, Vec<TokenStream>) =
                    arguments.iter().map(|argument| (self.temporary(), self.build(argument))).unzip();
                let b = &self.builder;
                quote!({ #(let #names = #values;)* #path(#b, #(#names),*) })
            }
        }
    }
}
