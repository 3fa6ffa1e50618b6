//! The sink for mistakes in a definition. Checking carries on after one, so all come out together.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote_spanned;

use crate::source::{Span, Text};

#[derive(Debug)]
pub(crate) struct Mistake {
    pub span: Span,
    pub message: String,
    pub fault: Fault,
}

/// What kind of mistake a format has. An imported one may be left unused for some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Wrong,
    /// It leaves out a type that cannot be inferred.
    Uninferred,
    /// MLIR takes it, and may then lose or misread something.
    Limit,
}

#[derive(Debug, Default)]
pub(crate) struct Errors {
    pub list: Vec<Mistake>,
}

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Into<String>) {
        let message = message.into();
        // A mistake in a template is met once for each op that extends it.
        let is_repeat = |earlier: &Mistake| match (earlier.span, span) {
            (Span::File { file, start, .. }, Span::File { file: f, start: s, .. }) => {
                (file, start) == (f, s) && earlier.message == message
            }
            _ => false,
        };
        if !self.list.iter().any(is_repeat) {
            self.list.push(Mistake { span, message, fault: Fault::Wrong });
        }
    }

    /// Reports a mistake at some bytes of a string. Where they have no span of their own, the
    /// message quotes their line, with a caret.
    pub fn within(&mut self, text: &Text, bytes: Range<usize>, message: impl Into<String>) {
        if let Some(span) = text.span_of(bytes.clone()) {
            return self.at(span, message);
        }
        let start = text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let blank = |c| if c == '\t' { c } else { ' ' };
        let indent: String = text[start..bytes.start].chars().map(blank).collect();
        let width = text[bytes].lines().next().map_or(1, |marked| marked.chars().count().max(1));
        let carets = "^".repeat(width);
        self.at(text.span, format!("{}\n  {line}\n  {indent}{carets}", message.into()));
    }

    /// Reports a name that is none of `known`.
    pub fn unknown<'a>(&mut self, what: &str, name: &Text, known: impl IntoIterator<Item = &'a str>) {
        self.at(name.span, format!("unknown {what} `{name}`{}", did_you_mean(name, known)));
    }

    /// The first mistake in one line, if there are some and `excuses` accepts them all.
    pub fn excuse(&self, excuses: impl Fn(Fault) -> bool) -> Option<String> {
        let first = self.list.first().filter(|_| self.list.iter().all(|mistake| excuses(mistake.fault)))?;
        first.message.split([':', ';', '\n']).next().map(str::to_owned)
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn into_compile_errors(self) -> TokenStream {
        let error = |Mistake { span, message, .. }| quote_spanned!(span.tokens()=> ::core::compile_error! { #message });
        self.list.into_iter().map(error).collect()
    }
}

/// "; did you mean `x`?" for the closest of `known`, or nothing if none is close.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggest_among(name, &mut known.into_iter())
}

/// It is not generic, so that it is compiled once.
fn suggest_among(name: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let limit = name.chars().count().div_ceil(3);
    let lower = name.to_lowercase();
    let distances = known.map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it));
    match distances.filter(|&(distance, it)| distance <= limit && !it.is_empty()).min_by_key(|&(distance, _)| distance)
    {
        Some((_, closest)) => format!("; did you mean `{closest}`?"),
        None => String::new(),
    }
}
