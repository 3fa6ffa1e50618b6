//! Mistakes in files, as text that shows each at its place.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::errors::{Errors, Mistake};
use crate::source::{Sources, Span};

/// A rule of a dialect that is not checked, or some syntax that is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchecked {
    /// The op, type, attribute or dialect, as in `toy.add`, `!toy.ptr`, `#toy.layout` or `toy`.
    pub item: String,
    /// What is left out.
    pub what: String,
}

impl Unchecked {
    #[doc(hidden)]
    pub fn new(item: &str, what: &str) -> Self {
        Self { item: item.to_owned(), what: what.to_owned() }
    }
}

impl std::fmt::Display for Unchecked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "'{}': {}", self.item, self.what)
    }
}

/// Why definitions could not be compiled. Its text shows every mistake, each at `FILE:LINE:COLUMN`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl std::fmt::Display) -> Self {
        Self(format!("error: {message}"))
    }

    /// Errors that have no place, one a line.
    pub(crate) fn all(messages: Vec<String>) -> Self {
        Self::new(messages.join("\nerror: "))
    }

    /// An error that shows its own place.
    #[cfg_attr(not(feature = "tablegen"), allow(dead_code))]
    pub(crate) fn verbatim(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }

    pub(crate) fn render(errors: Errors, sources: &Sources) -> Self {
        let mut mistakes = errors.list;
        mistakes.sort_by_key(|mistake| match mistake.span {
            Span::File { file, start, .. } => (file, start),
            Span::Token(_) => (0, 0),
        });
        let render = |Mistake { span, message, .. }: &Mistake| {
            let &Span::File { file, start, end } = span else { return Self::new(message).0 };
            let (path, text) = &sources.files[file];
            let bytes = text.floor_char_boundary(start)..text.ceil_char_boundary(end);
            let snippet =
                Snippet::source(text).path(path.to_string_lossy()).annotation(AnnotationKind::Primary.span(bytes));
            Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)])
        };
        Self(mistakes.iter().map(render).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

// A `main` that returns this shows it through `Debug`, after "Error: ".
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot compile the definitions\n\n{}", self.0)
    }
}

impl std::error::Error for Error {}
