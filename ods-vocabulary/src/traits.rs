//! The yes-or-no facts about an op. A fact of your own is an interface with no methods.

macro_rules! bit_set {
    ($(#[$doc:meta])* $set:ident($bits:ty) { $($(#[$item_doc:meta])* $item:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $set($bits);

        const _: () = {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Bit { $($item),* }

            impl $set {
                $($(#[$item_doc])* pub const $item: Self = Self(1 << Bit::$item as u8);)*
            }
        };

        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);
            /// The set of all members.
            pub const ALL: Self = Self::NONE$(.with(Self::$item))*;
            const NAMED: &[(&str, Self)] = &[$((stringify!($item), Self::$item)),*];

            /// The set whose `bits` these are. Generated code says it so, which compiles faster than a union.
            #[doc(hidden)]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            #[doc(hidden)]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The union of two sets.
            #[inline]
            pub const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether all of `other` is in this set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is in this set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The words of its members, as a definition spells them.
            pub fn words(self) -> impl Iterator<Item = String> {
                self.names().map(str::to_lowercase)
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

            #[inline]
            fn bitor(self, other: Self) -> Self {
                self.with(other)
            }
        }

        impl FromIterator<Self> for $set {
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self::NONE, Self::with)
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
        TERMINATOR,
        /// As a terminator, it hands its operands to the parent op.
        RETURN_LIKE,
        /// Each of its regions has at most one block.
        SINGLE_BLOCK,
        /// Its regions need no terminator.
        NO_TERMINATOR,
        /// In its regions a use may come before the definition.
        GRAPH_REGION,
        /// Its regions use no value from outside.
        ISOLATED,
        /// It defines the symbol in its `sym_name`.
        SYMBOL,
        /// The symbols in its one block have distinct names, and can be looked up.
        SYMBOL_TABLE,
        /// The order of its operands does not matter.
        COMMUTATIVE,
        /// Its one result is a constant: what its `fold` function gives or, with none, its only attribute.
        CONSTANT_LIKE,
        /// On vectors and tensors it works element by element.
        ELEMENTWISE,
        /// The shapes of its operands broadcast to that of its results.
        BROADCASTABLE,
        /// Its operands and results have one type, up to dynamic sizes.
        SAME_TYPE,
        /// Its operands have one type.
        SAME_OPERAND_TYPE,
        /// Its operands and results have compatible shapes.
        SAME_SHAPE,
        /// Its operands have compatible shapes.
        SAME_OPERAND_SHAPE,
        /// Its operands and results have one element type.
        SAME_ELEMENT_TYPE,
        /// Its operands have one element type.
        SAME_OPERAND_ELEMENT_TYPE,
        /// Its ranked operands and results have one rank.
        SAME_RANK,
        /// It has no effect on memory. `pure` is this and `speculatable`.
        NO_MEMORY_EFFECT,
        /// Running it when it would not have run does no harm.
        SPECULATABLE,
        /// It has no effects but those of the ops in its regions, and those that it declares.
        RECURSIVE_EFFECTS,
        /// `op(op(x))`, or `op(x, x)`, is `op(x)` or `x`.
        IDEMPOTENT,
        /// `op(op(x))` is `x`.
        INVOLUTION,
        /// The values at the top of its regions are symbols to affine ops.
        AFFINE_SCOPE,
        /// Stack allocations in its regions end with it.
        ALLOCATION_SCOPE,
        /// Its regions take no arguments.
        NO_REGION_ARGUMENTS,
        /// Its `infer` function only serves builders: the verifier allows other result types.
        LOOSE_INFERENCE,
        /// What it gives depends on the op that it stands in, so it equals no op in another block.
        PARENT_DEPENDENT,
        /// Each of its regions that has one block may be a graph. Its other regions hold control flow.
        MAYBE_GRAPH_REGION,
        /// Its generic form has its attributes in the `{..}`, as in a dialect of MLIR that has no properties.
        NO_PROPERTIES,
    }
}

bit_set! {
    /// What a definition lists among its traits, but only the generator acts on.
    Shorthands(u8) {
        /// It is `no_memory_effect` and `speculatable`.
        PURE,
        /// It has `operandSegmentSizes`, even with one group of operands.
        OPERAND_SEGMENTS,
        /// It has `resultSegmentSizes`, even with one group of results.
        RESULT_SEGMENTS,
        /// Its groups of operands have one size.
        EQUAL_OPERANDS,
        /// Its groups of results have one size.
        EQUAL_RESULTS,
        /// Its results print with the names of their fields.
        NAMED_RESULTS,
    }
}

bit_set! {
    /// A set of effects on memory. In a definition each is spelled in lower case.
    Effects(u8) {
        /// Memory is read.
        READ,
        /// Memory is written.
        WRITE,
        /// Memory is allocated.
        ALLOCATE,
        /// Memory is freed.
        FREE,
    }
}
