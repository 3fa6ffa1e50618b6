//! How one level of a tensor is stored.

use std::fmt;

use ods_core::prelude::*;
use ods_core::schema::AttrConstraint;
use ods_core::syntax::{Parsed, Parser};

/// The arrays that a level keeps, and what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelFormat {
    /// Every coordinate is there, so nothing is stored.
    Dense,
    /// Like `Dense`, but it adds an axis to the arrays of the later levels.
    Batch,
    /// Coordinates, and positions at which one run of them ends and the next starts.
    Compressed,
    /// Coordinates, and a start and an end for each run of them.
    LooseCompressed,
    /// One coordinate for each entry of the level before.
    Singleton,
    /// `n` coordinates out of each `m`.
    Structured {
        /// How many are stored.
        n: u8,
        /// The size of a block.
        m: u8,
    },
}

/// The formats that have no parameters.
const PLAIN_FORMATS: [LevelFormat; 5] = [
    LevelFormat::Dense,
    LevelFormat::Batch,
    LevelFormat::Compressed,
    LevelFormat::LooseCompressed,
    LevelFormat::Singleton,
];

const STRUCTURED: &str = "structured";

const PROPERTIES: [&str; 3] = ["nonunique", "nonordered", "soa"];

impl LevelFormat {
    fn keyword(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Batch => "batch",
            Self::Compressed => "compressed",
            Self::LooseCompressed => "loose_compressed",
            Self::Singleton => "singleton",
            Self::Structured { .. } => STRUCTURED,
        }
    }

    /// Whether it has an array of positions.
    pub fn has_positions(self) -> bool {
        matches!(self, Self::Compressed | Self::LooseCompressed)
    }

    /// Whether it has an array of coordinates.
    pub fn has_coordinates(self) -> bool {
        !matches!(self, Self::Dense | Self::Batch)
    }
}

/// The format of a level, and its properties: `compressed(nonunique)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LevelType {
    /// Its format.
    pub format: LevelFormat,
    /// Whether no coordinate comes twice under one entry of the level before.
    pub is_unique: bool,
    /// Whether its coordinates are sorted.
    pub is_ordered: bool,
    /// For a singleton level, whether its coordinates have an array of their own. They are otherwise
    /// interleaved with those of the level before.
    pub is_soa: bool,
}

impl LevelType {
    /// `dense`
    pub const DENSE: Self = Self::new(LevelFormat::Dense);
    /// `compressed`
    pub const COMPRESSED: Self = Self::new(LevelFormat::Compressed);
    /// `singleton`
    pub const SINGLETON: Self = Self::new(LevelFormat::Singleton);

    /// A level that is unique and ordered.
    pub const fn new(format: LevelFormat) -> Self {
        Self { format, is_unique: true, is_ordered: true, is_soa: false }
    }

    /// The same level, in which coordinates may be repeated.
    #[must_use]
    pub const fn nonunique(self) -> Self {
        Self { is_unique: false, ..self }
    }

    /// The same level, in which coordinates may be in any order.
    #[must_use]
    pub const fn nonordered(self) -> Self {
        Self { is_ordered: false, ..self }
    }

    /// The same singleton level, with an array of its own.
    #[must_use]
    pub const fn soa(self) -> Self {
        Self { is_soa: true, ..self }
    }

    /// Whether it has each of [`PROPERTIES`].
    fn properties(self) -> [bool; 3] {
        [!self.is_unique, !self.is_ordered, self.is_soa]
    }

    fn with_properties(format: LevelFormat, [nonunique, nonordered, is_soa]: [bool; 3]) -> Self {
        Self { format, is_unique: !nonunique, is_ordered: !nonordered, is_soa }
    }

    pub(super) fn parse(p: &mut Parser<'_>) -> Parsed<Self> {
        let format = if p.eat(STRUCTURED) {
            let start = p.position();
            let [n, m] = p.delimited("[", "]", Parser::integer)?[..] else {
                return Err(p.error_at(start, "expected two sizes, as in `structured[2, 4]`"));
            };
            LevelFormat::Structured { n, m }
        } else {
            let format = PLAIN_FORMATS.into_iter().find(|format| p.eat(format.keyword()));
            let keywords = || PLAIN_FORMATS.map(LevelFormat::keyword).join(", ");
            format.ok_or_else(|| p.expected(format_args!("a level format ({} or {STRUCTURED})", keywords())))?
        };
        let mut properties = [false; 3];
        if p.at("(") {
            p.delimited("(", ")", |p| {
                let place = PROPERTIES.iter().position(|property| p.eat(property));
                let expected = || p.expected(format_args!("a level property ({})", PROPERTIES.join(", ")));
                properties[place.ok_or_else(expected)?] = true;
                Ok(())
            })?;
        }
        Ok(Self::with_properties(format, properties))
    }
}

impl fmt::Display for LevelType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.format.keyword())?;
        if let LevelFormat::Structured { n, m } = self.format {
            write!(f, "[{n}, {m}]")?;
        }
        let properties = PROPERTIES.into_iter().zip(self.properties());
        let names: Vec<_> = properties.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
        if names.is_empty() { Ok(()) } else { write!(f, "({})", names.join(", ")) }
    }
}

/// It is stored as the bytes of one integer, which no text shows.
impl AttrValue for LevelType {
    const CONSTRAINT: AttrConstraint = i64::CONSTRAINT;

    fn into_attr(self, _: &AttrConstraint) -> Attr {
        let format = PLAIN_FORMATS.iter().position(|&format| format == self.format).unwrap_or(PLAIN_FORMATS.len());
        let (n, m) = if let LevelFormat::Structured { n, m } = self.format { (n, m) } else { (0, 0) };
        let [nonunique, nonordered, soa] = self.properties().map(u8::from);
        Attr::of(i64::from_le_bytes([format as u8, n, m, nonunique, nonordered, soa, 0, 0]))
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        let [format, n, m, nonunique, nonordered, soa, ..] = attr.as_i64()?.to_le_bytes();
        let format = PLAIN_FORMATS.get(usize::from(format)).copied().unwrap_or(LevelFormat::Structured { n, m });
        Some(Self::with_properties(format, [nonunique, nonordered, soa].map(|byte| byte != 0)))
    }
}
