//! TableGen can loop and recurse, so a few lines can ask for any amount of time and memory. All
//! work is therefore counted, rather than timed: a file is accepted or refused on every machine alike.

use crate::error::{Fallible, fail};

pub(crate) const MAX_DEPTH: u32 = 10_000;
pub(crate) const MAX_INCLUDE_DEPTH: usize = 1_000;
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
pub(crate) const MAX_BITS: usize = 1 << 16;
/// The size of one value, with shared parts counted each time, so that walking it is bounded too.
pub(crate) const MAX_VALUE_SIZE: usize = 1 << 24;
const MAX_STEPS: usize = 50_000_000;
const MAX_BYTES: usize = 256 << 20;
/// Holds `MAX_DEPTH` levels in a build without optimization. Only the pages in use take memory.
pub(crate) const STACK_BYTES: usize = 96 << 20;

/// What a load has used so far.
#[derive(Default)]
pub(crate) struct Budget {
    steps: usize,
    bytes: usize,
    depth: u32,
}

impl Budget {
    #[inline]
    pub fn work(&mut self, steps: usize) -> Fallible<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS {
            fail!("expansion takes more than the limit of {MAX_STEPS} steps");
        }
        Ok(())
    }

    #[inline]
    pub fn allocate(&mut self, bytes: usize) -> Fallible<()> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            fail!("expansion needs more than the limit of {} MiB", MAX_BYTES >> 20);
        }
        Ok(())
    }

    /// Starts a level of recursion. A failure ends the load, so only success needs to `leave`.
    #[inline]
    pub fn enter(&mut self) -> Fallible<()> {
        self.depth += 1;
        check_depth(self.depth)?;
        self.work(1)
    }

    #[inline]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }
}

#[inline]
pub(crate) fn check_depth(depth: u32) -> Fallible<()> {
    if depth > MAX_DEPTH {
        fail!("nesting or recursion is deeper than the limit of {MAX_DEPTH} levels");
    }
    Ok(())
}

/// Call this before building a value whose size the input chooses.
#[inline]
pub(crate) fn check_size(size: usize) -> Fallible<()> {
    if size > MAX_VALUE_SIZE {
        fail!("this value is larger than the limit of {MAX_VALUE_SIZE} elements or bytes");
    }
    Ok(())
}

pub(crate) fn check_width(width: usize) -> Fallible<u32> {
    if width > MAX_BITS {
        fail!("`bits` is wider than the limit of {MAX_BITS}");
    }
    Ok(width as u32)
}
