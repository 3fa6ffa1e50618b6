//! Locations. Each has an alias; only those of ops may be defined after the ops.

use super::Printer;
use super::aliases::{Aliased, Filler};
use crate::{Attr, FileRange, Location, LocationKind, escaped};

impl Printer {
    /// Writes `loc(..)`.
    pub fn location(&mut self, location: &Location) {
        self.text("loc(");
        self.inner_location(location);
        self.out.push(')');
    }

    /// Makes the visit that comes before all those of the op that has this location.
    pub(crate) fn visit_op_location(&mut self, location: &Location) {
        if self.aliases.enabled {
            self.visit_location(location);
            if let Some(visit) = self.aliases.visits.last_mut() {
                visit.deferrable = true;
            }
        }
    }

    /// Writes `loc(..)` for an op, after [`Self::visit_op_location`].
    pub(crate) fn op_location(&mut self, location: &Location) {
        self.unvisited(|p| p.location(location));
    }

    /// Writes `loc(..)` for a block argument. MLIR defines an alias for it, and does not use it.
    pub(crate) fn argument_location(&mut self, location: &Location) {
        if self.aliases.enabled {
            self.visit_location(location);
        }
        self.nested(|p| p.location_text(location));
    }

    fn visit_location(&mut self, location: &Location) -> usize {
        self.visit(Aliased::Attr(Attr::Location(location.clone())), "loc".into())
    }

    fn inner_location(&mut self, location: &Location) {
        if self.aliases.enabled {
            let candidate = self.visit_location(location);
            self.hole(Filler::InnerLocation(candidate));
        } else {
            self.nested(|p| p.bare_location(location));
        }
    }

    /// Writes `loc(..)`, with aliases only for the locations inside this one.
    pub(super) fn location_text(&mut self, location: &Location) {
        self.text("loc(");
        self.bare_location(location);
        self.out.push(')');
    }

    fn bare_location(&mut self, location: &Location) {
        match location.kind() {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File(range) => self.file_range(range),
            LocationKind::Name { name, child } => {
                self.string(escaped::bytes_of(name));
                if !child.is_unknown() {
                    self.out.push('(');
                    self.inner_location(child);
                    self.out.push(')');
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.inner_location(callee);
                self.text(" at ");
                self.inner_location(caller);
                self.out.push(')');
            }
            LocationKind::Fused { locations, metadata } => {
                match metadata {
                    Some(metadata) => self.angled("fused", |p| p.attr(metadata)),
                    None => self.text("fused"),
                }
                self.out.push('[');
                self.comma_separated(locations, Self::inner_location);
                self.out.push(']');
            }
        }
    }

    fn file_range(&mut self, range: FileRange) {
        let FileRange { file, line, column, end_line, end_column } = range;
        self.string(escaped::bytes_of(file));
        write!(self, ":{line}:{column}");
        if end_line != line {
            write!(self, " to {end_line}:{end_column}");
        } else if end_column != column {
            write!(self, " to :{end_column}");
        }
    }
}
