//! What the macros do: read, check, then emit.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::check::{self, Checker};
use crate::checked::DefKind;
use crate::emit::{Emit, Emitter};
use crate::errors::Errors;
use crate::front::derive::{self, Derive};
use crate::source::Span;
use crate::term::Term;

/// The code for one derive, or its errors.
pub fn expand_derive(kind: Derive, input: TokenStream) -> TokenStream {
    let input: syn::DeriveInput = match syn::parse2(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let item = derive::read(kind, &input, &mut errors);
    let mut checker = Checker::new(&mut errors);
    checker.core = crate::manifest::crate_path("ods-core");
    let emit: Box<dyn FnOnce(&mut Emitter)> = match kind {
        Derive::Dialect => emitting(check::check_header(&mut checker, &item), Emitter::header),
        Derive::Op => emitting(check::check_op(&mut checker, &item), Emitter::op),
        Derive::Type => emitting(check::check_def(&mut checker, &item, DefKind::Type), Emitter::def),
        Derive::Attr => emitting(check::check_def(&mut checker, &item, DefKind::Attr), Emitter::def),
        Derive::Enum => emitting(check::check_enum(&mut checker, &item), Emitter::enumeration),
    };
    let mut emitter = Emitter::new(checker.core, input.vis.to_token_stream(), true);
    if errors.is_empty() {
        emit(&mut emitter);
    } else if input.generics.params.is_empty() {
        emitter.stand_in(kind, &input.ident);
    }
    TokenStream::from_iter([errors.into_compile_errors(), emitter.finish()])
}

fn emitting<T: 'static>(checked: T, emit: fn(&mut Emitter, &T)) -> Box<dyn FnOnce(&mut Emitter)> {
    Box::new(move |emitter| emit(emitter, &checked))
}

/// The constant expression for `$crate, constraint`, on types or else on attributes.
pub fn expand_constraint(on_types: bool, input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let core: TokenStream = tokens.by_ref().take(1).collect();
    let (mut errors, end) = (Errors::default(), Span::Token(proc_macro2::Span::call_site()));
    let terms = Term::from_tokens(tokens.skip(1).collect(), end, &mut errors);
    let all = Term::new(crate::term::TermKind::And(terms), end);
    let mut checker = Checker::new(&mut errors);
    checker.core = core.clone();
    let mut emitter = Emitter::new(core.clone(), quote!(), true);
    let value = match on_types {
        true => checker.type_constraint(&all).emit(&mut emitter),
        false => checker.attr_constraint(&all).emit(&mut emitter),
    };
    let (errors, assertions) = (errors.into_compile_errors(), emitter.finish());
    quote!({
        #errors
        #assertions
        #[allow(unused_imports)]
        use #core::{self as __c, __private as __p, schema as __s};
        #value
    })
}
