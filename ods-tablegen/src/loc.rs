//! Positions in the text that was read. Only the `Sources` of a load can tell the file and the line of one.

/// A range of bytes in one inclusion of a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Loc {
    pub inclusion: u32,
    pub start: u32,
    pub end: u32,
}

impl Loc {
    /// Extends the range to the end of `last`, unless an `include` lies between them.
    pub fn to(self, last: Loc) -> Loc {
        if self.inclusion == last.inclusion { Loc { end: last.end.max(self.end), ..self } } else { self }
    }
}
