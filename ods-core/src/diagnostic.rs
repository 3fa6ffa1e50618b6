//! Located messages, as the parser, the verifier and patterns give them.

use std::borrow::Cow;
use std::fmt;

use crate::Location;

/// A message may quote a type or a constant of any size.
const MAX_MESSAGE_BYTES: usize = 16 << 10;

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on.
    Warning,
    /// For information.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Remark => "remark",
            Severity::Note => "note",
        })
    }
}

/// A message about a place in the IR. It is shown as `FILE:LINE:COLUMN: error: message`.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    location: Option<Location>,
    message: Cow<'static, str>,
    notes: Vec<Diagnostic>,
}

/// The outcome of a verifier function. The verifier adds the op's name and location.
pub type Check = Result<(), Diagnostic>;

/// The outcome of a pattern: it changed the IR, or left it alone and says why.
pub type Rewrite = Result<(), Diagnostic>;

impl Diagnostic {
    /// An error with no location yet. A message of over 16 KiB loses its middle.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let mut message = message.into();
        if message.len() > MAX_MESSAGE_BYTES {
            let head = message.floor_char_boundary(MAX_MESSAGE_BYTES / 2);
            let tail = message.ceil_char_boundary(message.len() - MAX_MESSAGE_BYTES / 2);
            message = format!("{} ... {}", &message[..head], &message[tail..]);
        }
        Self::saying(Cow::Owned(message))
    }

    #[inline]
    pub(crate) fn saying(message: Cow<'static, str>) -> Self {
        Self(Box::new(Content { severity: Severity::Error, location: None, message, notes: Vec::new() }))
    }

    /// Sets the location.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Sets the location, unless there is one.
    #[must_use]
    pub fn or_at(mut self, location: Location) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    /// Sets the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Puts `prefix` before the message.
    #[must_use]
    pub fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.to_mut().insert_str(0, prefix);
        self
    }

    /// Adds a note, which may be about another place.
    #[must_use]
    pub fn note(mut self, location: impl Into<Option<Location>>, message: impl Into<String>) -> Self {
        let mut note = Self::new(message).with_severity(Severity::Note);
        note.0.location = location.into();
        self.0.notes.push(note);
        self
    }

    /// How grave it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The place that it is about.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The message, without the location.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Its notes.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl From<String> for Diagnostic {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for Diagnostic {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, line, column)) = self.location().and_then(Location::position) {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

// `unwrap` and `main` show errors through `Debug`, so it gives the readable form.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// All that went wrong in one piece of work. It dereferences to a slice.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds one at the end.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// `Ok` if there are none.
    pub fn into_result(self) -> Result<(), Diagnostics> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}

/// Returns a [`Diagnostic`] with a formatted message from the enclosing function.
///
/// As with `?`, the function may have any error that converts from one, such as [`Diagnostics`].
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return ::core::result::Result::Err(::core::convert::From::from($crate::Diagnostic::new(::std::format!($($message)+))))
    };
}

/// Returns a [`Diagnostic`] with a formatted message, unless a condition holds.
///
/// ```
/// # use ods_core::{Check, ensure};
/// fn check(rank: usize) -> Check {
///     ensure!(rank == 2, "expected a matrix, but the rank is {rank}");
///     Ok(())
/// }
/// assert_eq!(check(3).unwrap_err().message(), "expected a matrix, but the rank is 3");
/// ```
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => $crate::bail!($($message)+),
        }
    };
}
