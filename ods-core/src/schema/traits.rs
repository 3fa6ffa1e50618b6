//! The yes-or-no facts about an op. A fact of your own is an interface with no methods.

macro_rules! bit_set {
    ($(#[$doc:meta])* $set:ident($bits:ty) { $($(#[$item_doc:meta])* $item:ident = $bit:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $set($bits);

        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);
            $($(#[$item_doc])* pub const $item: Self = Self(1 << $bit);)*
            const NAMED: &[(&str, Self)] = &[$((stringify!($item), Self::$item)),*];

            /// The union of two sets.
            pub const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether all of `other` is in this set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is in this set.
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The member of this name, in upper or lower case.
            pub fn named(name: &str) -> Option<Self> {
                let found = Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                found.map(|&(_, member)| member)
            }

            /// The names of its members, in upper case.
            pub fn names(self) -> impl Iterator<Item = &'static str> {
                Self::NAMED.iter().filter(move |(_, member)| self.contains(*member)).map(|&(name, _)| name)
            }
        }

        impl std::ops::BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                self.with(other)
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(self.names()).finish()
            }
        }
    };
}

bit_set! {
    /// A set of traits. In a definition each is spelled in lower case.
    Traits(u64) {
        /// It ends its block.
        TERMINATOR = 0,
        /// As a terminator, it hands its operands to the parent op.
        RETURN_LIKE = 1,
        /// Each of its regions has at most one block.
        SINGLE_BLOCK = 2,
        /// Its regions need no terminator.
        NO_TERMINATOR = 3,
        /// In its regions a use may come before the definition.
        GRAPH_REGION = 4,
        /// Its regions use no value from outside.
        ISOLATED = 5,
        /// It defines the symbol in its `sym_name`.
        SYMBOL = 6,
        /// The symbols in its one block have distinct names, and can be looked up.
        SYMBOL_TABLE = 7,
        /// The order of its operands does not matter.
        COMMUTATIVE = 8,
        /// Its one result is a constant: what it folds to, or else its first attribute.
        CONSTANT_LIKE = 9,
        /// On vectors and tensors it works element by element.
        ELEMENTWISE = 10,
        /// The shapes of its operands broadcast to that of its results.
        BROADCASTABLE = 11,
        /// Its operands and results have one type, up to dynamic sizes.
        SAME_TYPE = 12,
        /// Its operands have one type.
        SAME_OPERAND_TYPE = 13,
        /// Its operands and results have compatible shapes.
        SAME_SHAPE = 14,
        /// Its operands have compatible shapes.
        SAME_OPERAND_SHAPE = 15,
        /// Its operands and results have one element type.
        SAME_ELEMENT_TYPE = 16,
        /// Its operands have one element type.
        SAME_OPERAND_ELEMENT_TYPE = 17,
        /// Its ranked operands and results have one rank.
        SAME_RANK = 18,
        /// It has no effect on memory. `pure` is this and `speculatable`.
        NO_MEMORY_EFFECT = 19,
        /// Running it when it would not have run does no harm.
        SPECULATABLE = 20,
        /// It has the effects of the ops in its regions, and those that it declares.
        RECURSIVE_EFFECTS = 21,
        /// `op(op(x))`, or `op(x, x)`, is `op(x)` or `x`.
        IDEMPOTENT = 22,
        /// `op(op(x))` is `x`.
        INVOLUTION = 23,
        /// The values at the top of its regions are symbols to affine ops.
        AFFINE_SCOPE = 24,
        /// Stack allocations in its regions end with it.
        ALLOCATION_SCOPE = 25,
        /// Its regions take no arguments.
        NO_REGION_ARGUMENTS = 26,
        /// Its `infer` function only serves builders: the verifier allows other result types.
        LOOSE_INFERENCE = 27,
        /// What it gives depends on the op that it stands in, so it equals no op in another block.
        PARENT_DEPENDENT = 28,
    }
}

bit_set! {
    /// A set of effects on memory. In a definition each is spelled in lower case.
    Effects(u8) {
        /// Memory is read.
        READ = 0,
        /// Memory is written.
        WRITE = 1,
        /// Memory is allocated.
        ALLOCATE = 2,
        /// Memory is freed.
        FREE = 3,
    }
}
