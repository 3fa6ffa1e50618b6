//! Where an op came from. Every op has a location, so the two common ones, a position in a parsed
//! file and a line of Rust, are inline: making them takes neither an allocation nor a lock.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::shared::Shared;
use crate::{Attr, Name, Part};

/// The origin of an op or a block argument. The default is unknown.
///
/// ```
/// use ods_core::{Location, Name};
///
/// let start = Location::file(Name::new("input.toy"), 3, 7);
/// assert_eq!(Location::named("x", start).position(), Some(("input.toy", 3, 7)));
/// ```
#[derive(Clone, Default)]
pub struct Location(Repr);

#[derive(Clone, Default)]
enum Repr {
    #[default]
    Unknown,
    /// The column has two bytes, which leaves room for the tag.
    Point {
        file: Name,
        line: u32,
        column: u16,
    },
    Rust(&'static std::panic::Location<'static>),
    Composite(Shared<Composite>),
}

#[derive(PartialEq, Eq, Hash)]
enum Composite {
    Range(FileRange),
    Name(Box<str>, Location),
    CallSite(Location, Location),
    Fused(Box<[Location]>, Option<Attr>),
}

/// What a [`Location`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind<'a> {
    /// `unknown`
    Unknown,
    /// `"file":1:2`, `"file":1:2 to 3:4`
    File(FileRange),
    /// `"name"("file":1:2)`
    Name {
        /// What the source calls it.
        name: &'a str,
        /// Where it is, which may be unknown.
        child: &'a Location,
    },
    /// `callsite("callee" at "caller")`
    CallSite {
        /// The place in the function that was called.
        callee: &'a Location,
        /// The call.
        caller: &'a Location,
    },
    /// `fused<"metadata">["a", "b"]`
    Fused {
        /// The places that were merged.
        locations: &'a [Location],
        /// What merged them.
        metadata: Option<&'a Attr>,
    },
}

/// A stretch of a file. For a single position, the end is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileRange {
    /// The path of the file.
    pub file: &'static str,
    /// The first line, from 1.
    pub line: u32,
    /// The column in the first line, from 1.
    pub column: u32,
    /// The last line.
    pub end_line: u32,
    /// The column in the last line.
    pub end_column: u32,
}

impl FileRange {
    fn point(file: &'static str, line: u32, column: u32) -> FileRange {
        FileRange { file, line, column, end_line: line, end_column: column }
    }
}

impl Location {
    /// No place in particular.
    pub const UNKNOWN: Location = Location(Repr::Unknown);

    fn composite(composite: Composite) -> Location {
        Location(Repr::Composite(Shared::new(composite)))
    }

    /// A position in a file.
    #[inline]
    pub fn file(file: impl Into<Name>, line: u32, column: u32) -> Location {
        let file = file.into();
        match u16::try_from(column) {
            Ok(column) => Location(Repr::Point { file, line, column }),
            _ => Self::composite(Composite::Range(FileRange::point(file.as_str(), line, column))),
        }
    }

    /// A stretch of a file, between two pairs of a line and a column.
    pub fn range(file: impl Into<Name>, start: (u32, u32), end: (u32, u32)) -> Location {
        let file = file.into();
        if start == end {
            return Self::file(file, start.0, start.1);
        }
        let start = FileRange::point(file.as_str(), start.0, start.1);
        Self::composite(Composite::Range(FileRange { end_line: end.0, end_column: end.1, ..start }))
    }

    /// The line of Rust that calls this, or that calls the `#[track_caller]` function which does.
    #[inline]
    #[track_caller]
    pub fn caller() -> Location {
        Location(Repr::Rust(std::panic::Location::caller()))
    }

    /// A name for `child`, which may be unknown.
    pub fn named(name: impl AsRef<str>, child: Location) -> Location {
        Self::composite(Composite::Name(name.as_ref().into(), child))
    }

    /// A place in a function, as reached from a call.
    pub fn call_site(callee: Location, caller: Location) -> Location {
        Self::composite(Composite::CallSite(callee, caller))
    }

    /// Several places as one. As in MLIR, unknown and repeated ones are left out, those fused with
    /// the same metadata are spliced in, and a single one without metadata stands for itself.
    pub fn fused(locations: impl IntoIterator<Item = Location>, metadata: Option<Attr>) -> Location {
        let mut members = Vec::new();
        for location in locations {
            match location.kind() {
                LocationKind::Unknown => {}
                LocationKind::Fused { locations, metadata: inner } if inner == metadata.as_ref() => {
                    members.extend_from_slice(locations);
                }
                _ => members.push(location),
            }
        }
        let mut seen = FxHashSet::default();
        members.retain(|member| seen.insert(member.clone()));
        if members.is_empty() {
            members.push(Location::UNKNOWN);
        }
        if members.len() == 1 && metadata.is_none() {
            return members.swap_remove(0);
        }
        Self::composite(Composite::Fused(members.into(), metadata))
    }

    /// What the location is made of.
    pub fn kind(&self) -> LocationKind<'_> {
        match &self.0 {
            Repr::Unknown => LocationKind::Unknown,
            &Repr::Point { file, line, column } => {
                LocationKind::File(FileRange::point(file.as_str(), line, column.into()))
            }
            Repr::Rust(at) => LocationKind::File(FileRange::point(at.file(), at.line(), at.column())),
            Repr::Composite(composite) => match &**composite {
                Composite::Range(range) => LocationKind::File(*range),
                Composite::Name(name, child) => LocationKind::Name { name, child },
                Composite::CallSite(callee, caller) => LocationKind::CallSite { callee, caller },
                Composite::Fused(locations, metadata) => LocationKind::Fused { locations, metadata: metadata.as_ref() },
            },
        }
    }

    /// Whether this is [`Location::UNKNOWN`].
    pub fn is_unknown(&self) -> bool {
        matches!(self.0, Repr::Unknown)
    }

    /// The file, line and column of the first position in this location.
    pub fn position(&self) -> Option<(&'static str, u32, u32)> {
        Part::Location(self).walk().find_map(|part| match part {
            Part::Location(location) => match location.kind() {
                LocationKind::File(range) => Some((range.file, range.line, range.column)),
                _ => None,
            },
            _ => None,
        })
    }

    /// What identifies this location, if a walk could come to it by a second path.
    pub(crate) fn shared_address(&self) -> Option<usize> {
        match &self.0 {
            Repr::Composite(shared) if shared.has_other_owners() => Some(shared.address()),
            _ => None,
        }
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Location) -> bool {
        match (&self.0, &other.0) {
            (Repr::Composite(a), Repr::Composite(b)) => a == b,
            _ => self.kind() == other.kind(),
        }
    }
}

impl Eq for Location {}

impl Hash for Location {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Composite(composite) => composite.hash(state),
            _ => self.kind().hash(state),
        }
    }
}
