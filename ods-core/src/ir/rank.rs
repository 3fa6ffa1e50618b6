//! An op's place in the order of its block, and its flags, in one word.

/// From the lowest bit: four flags, eight bits that count attributes, and the order.
#[derive(Clone, Copy, Default)]
pub(super) struct Rank(u64);

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// Set only while an erasure is being checked.
    Doomed = 1,
    /// The op is on the worklist of a driver.
    Listed = 2,
    /// The op has an [`Extra`](super::details::Extra).
    Extra = 4,
}

const COUNT_SHIFT: u32 = 4;
const COUNT_MASK: u64 = 0xFF << COUNT_SHIFT;
const ORDER_SHIFT: u32 = 12;

pub(super) const LAST_ORDER: u64 = u64::MAX >> ORDER_SHIFT;

impl Rank {
    /// Grows along the block, with gaps.
    #[inline]
    pub fn order(self) -> u64 {
        self.0 >> ORDER_SHIFT
    }

    #[inline]
    pub fn set_order(&mut self, order: u64) {
        debug_assert!(order <= LAST_ORDER);
        self.0 = order << ORDER_SHIFT | self.0 & !(u64::MAX << ORDER_SHIFT);
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag as u64 != 0
    }

    /// Returns whether it was set before.
    #[inline]
    pub fn set(&mut self, flag: Flag, is_set: bool) -> bool {
        let was_set = self.has(flag);
        self.0 = if is_set { self.0 | flag as u64 } else { self.0 & !(flag as u64) };
        was_set
    }

    /// The length of the op's run of attributes, or zero if an `Extra` has that.
    #[inline]
    pub fn attr_count(self) -> u32 {
        ((self.0 & COUNT_MASK) >> COUNT_SHIFT) as u32
    }

    #[inline]
    pub fn set_attr_count(&mut self, count: u8) {
        self.0 = self.0 & !COUNT_MASK | u64::from(count) << COUNT_SHIFT;
    }

    /// Whether the op has neither attributes nor an `Extra`.
    #[inline]
    pub fn is_bare(self) -> bool {
        self.0 & (COUNT_MASK | Flag::Extra as u64) == 0
    }
}
