//! A failure starts as a bare message. It gains its position and its instantiation chain from the
//! callers that it passes on the way out, so code that succeeds pays nothing for them.

use crate::loc::Loc;

pub(crate) type Fallible<T> = Result<T, Box<Fault>>;

pub(crate) struct Fault {
    pub message: String,
    pub loc: Option<Loc>,
    pub notes: Vec<(Loc, String)>,
}

impl Fault {
    #[cold]
    pub fn new(message: String) -> Box<Self> {
        Box::new(Self { message, loc: None, notes: Vec::new() })
    }

    /// Gives the fault a position, unless it has one.
    pub fn at(mut self: Box<Self>, loc: Loc) -> Box<Self> {
        self.loc.get_or_insert(loc);
        self
    }

    /// Adds a related position. The first position that a fault meets is its own.
    pub fn note(mut self: Box<Self>, loc: Loc, note: impl Into<String>) -> Box<Self> {
        if *self.loc.get_or_insert(loc) != loc {
            self.notes.push((loc, note.into()));
        }
        self
    }
}

/// Returns a fault: `fail!("format", ..)`, or `fail!(at loc, "format", ..)`.
macro_rules! fail {
    (at $loc:expr, $($message:tt)+) => {
        return Err($crate::error::Fault::new(format!($($message)+)).at($loc))
    };
    ($($message:tt)+) => {
        return Err($crate::error::Fault::new(format!($($message)+)))
    };
}
pub(crate) use fail;
