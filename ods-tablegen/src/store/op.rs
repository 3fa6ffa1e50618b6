//! The operations that a value can be waiting for: the `!` operators, and the suffixes.

use super::{Rec, Sym, Type, Val};

macro_rules! ops {
    ($($plain:ident $plain_name:literal,)* ; $($(#[$doc:meta])* $other:ident $(($($data:ty),*))? $other_name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Op {
            $($plain,)*
            $($(#[$doc])* $other $(($($data),*))?,)*
        }

        impl Op {
            /// The operator `!name`, if values are all that it takes.
            pub fn plain(name: &str) -> Option<Self> {
                match name {
                    $($plain_name => Some(Self::$plain),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$plain => $plain_name,)*
                    $(Self::$other { .. } => $other_name,)*
                }
            }
        }
    };
}

ops! {
    Add "add", Sub "sub", Mul "mul", Div "div", And "and", Or "or", Xor "xor", Not "not",
    Shl "shl", Sra "sra", Srl "srl", LogTwo "logtwo",
    Eq "eq", Ne "ne", Lt "lt", Le "le", Gt "gt", Ge "ge", If "if",
    StrConcat "strconcat", Interleave "interleave", Subst "subst", Substr "substr", Find "find",
    ToLower "tolower", ToUpper "toupper", Match "match", Repr "repr",
    Size "size", Empty "empty", Initialized "initialized",
    Head "head", Tail "tail", ListConcat "listconcat", ListSplat "listsplat", ListRemove "listremove",
    ListFlatten "listflatten", Range "range",
    Dag "dag", Con "con", GetDagName "getdagname", GetDagOpName "getdagopname",
    SetDagArg "setdagarg", SetDagName "setdagname", SetDagOperator "setdagop", SetDagOpName "setdagopname",
    ;
    Cast "cast",
    GetDagOperator "getdagop",
    GetDagArg "getdagarg",
    Instances "instances",
    IsA(Type) "isa",
    Exists(Type) "exists",
    /// Conditions and values alternate.
    Cond "cond",
    /// The last operand of these three is the body, in which the names are bound.
    Foreach(Sym) "foreach",
    Filter(Sym) "filter",
    Foldl(Sym, Sym) "foldl",
    /// `value.name`
    Field(Sym) "field",
    /// `value{index}`
    Bit(u32) "bit",
    /// `list[index]`
    Element "element",
    /// `list[indices]`
    Slice "slice",
    /// `first...last` in a slice.
    InclusiveRange "inclusiverange",
    /// `Class<arguments>`, with a list that has the position or the name of each argument.
    Instantiate(Rec, Val) "instantiate",
}

impl Op {
    /// The variables that the last operand sees.
    pub fn bound_names(self) -> Option<[Sym; 2]> {
        match self {
            Self::Foreach(name) | Self::Filter(name) => Some([name, name]),
            Self::Foldl(accumulator, item) => Some([accumulator, item]),
            _ => None,
        }
    }

    /// Whether the answer depends on the records that exist when the enclosing one is complete.
    pub fn looks_up_records(self) -> bool {
        matches!(self, Self::Cast | Self::Exists(_) | Self::Instances)
    }
}
