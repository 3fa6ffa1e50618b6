//! Locations. Those of ops and block arguments may name an alias that is defined further down.

use super::{Parsed, Parser, Position};
use crate::text::lexer::TokenKind;
use crate::{Attr, Location, Name};

/// The `loc(..)` after an op or a block argument.
#[derive(Clone)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// To be given to [`Parser::resolve_location`] at the end of the file.
    Forward(ForwardLocation),
}

/// The use of a location alias before its definition.
#[derive(Clone, Copy)]
pub(crate) struct ForwardLocation(Position);

impl Parser<'_> {
    /// Reads `loc(..)`.
    pub fn location(&mut self) -> Parsed<Location> {
        self.expect("loc")?;
        self.expect("(")?;
        let location = self.bare_location()?;
        self.expect(")")?;
        Ok(location)
    }

    /// Reads `loc(..)` if it is next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> Parsed<Option<TrailingLocation>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        let location = if self.at_alias() && !self.aliases.defines(self.token.text) {
            TrailingLocation::Forward(ForwardLocation(Position(self.advance().start)))
        } else {
            TrailingLocation::Known(self.bare_location()?)
        };
        self.expect(")")?;
        Ok(Some(location))
    }

    /// Looks up a location alias, now that all are defined.
    pub(crate) fn resolve_location(&mut self, forward: ForwardLocation) -> Parsed<Location> {
        let after = (self.token, self.previous_end);
        self.rewind(forward.0);
        let location = self.bare_location();
        (self.token, self.previous_end) = after;
        location
    }

    fn bare_location(&mut self) -> Parsed<Location> {
        let start = self.position();
        match self.peek().kind {
            // An alias is no level of its own, or a location would be twice as deep once printed.
            TokenKind::HashName => match if self.at_alias() { self.alias()? } else { self.attr()? } {
                Attr::Location(location) => Ok(location),
                _ => Err(self.error_at(start, "expected a location, found another attribute")),
            },
            TokenKind::String => self.file_or_name_location(),
            _ if self.eat("unknown") => Ok(Location::UNKNOWN),
            _ if self.eat("callsite") => self.nested(Self::call_site),
            _ if self.eat("fused") => self.nested(Self::fused_location),
            _ => Err(self.expected("a location")),
        }
    }

    fn file_or_name_location(&mut self) -> Parsed<Location> {
        let name = self.keyword_or_string()?;
        if self.eat(":") {
            return self.file_location(Name::new(&name));
        }
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.nested(Self::bare_location)?;
            self.expect(")")?;
        }
        Ok(Location::named(name, child))
    }

    /// Reads `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
    fn file_location(&mut self, file: Name) -> Parsed<Location> {
        let line = self.integer()?;
        if !self.eat(":") {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.integer()?;
        if !self.eat("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.at(":") { line } else { self.integer()? };
        self.expect(":")?;
        Ok(Location::range(file, (line, column), (end_line, self.integer()?)))
    }

    fn call_site(&mut self) -> Parsed<Location> {
        self.expect("(")?;
        let callee = self.bare_location()?;
        self.expect("at")?;
        let caller = self.bare_location()?;
        self.expect(")")?;
        Ok(Location::call_site(callee, caller))
    }

    fn fused_location(&mut self) -> Parsed<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?);
            self.expect(">")?;
        }
        Ok(Location::fused(self.delimited("[", "]", Self::bare_location)?, metadata))
    }
}
