//! What a definition says of one field, beside its constraint.

/// Hands the declarations that are about fields to `$declare!`.
#[macro_export]
macro_rules! fields {
    ($declare:ident) => {
        $declare! {
            /// Where a builder gets the type of a result from.
            #[non_exhaustive]
            enum Inference {
                /// From the caller.
                Given,
                /// From the constraint, which allows one type.
                Fixed,
                /// From an operand, an attribute, or a result that is not itself inferred in a cycle.
                From(relation: Relation),
                /// From `Hooks::infer`.
                Hook,
            }
        }

        $declare! {
            /// A value written in a definition. The constraint of its field says what attribute it is.
            #[non_exhaustive]
            enum Literal {
                /// `true`
                Bool(value: bool),
                /// `3`
                Int(value: i64),
                /// `0.5`
                Float(value: f64),
                /// `"text"`, or the case of an enum by its keyword or its name in Rust.
                Str(text: Text),
                /// `[1, 2]`, or a set of flags.
                List(items: List<Literal>),
                /// `attr("dense<1> : tensor<2xi64>")`: a builtin attribute in MLIR's syntax.
                Spelled(spelling: Text),
                /// `make(f)`: what a Rust function returns.
                Made(function: AttrMaker),
            }
        }

        $declare! {
            /// Whether an attribute may be left out.
            #[non_exhaustive]
            enum Presence {
                /// It may not.
                Required,
                /// It may. Unit attributes are optional.
                Optional,
                /// `default = ..`: it then has this value, which the generic form shows.
                Default(value: Literal),
                /// `fallback = ..`: it then stays out of the IR's text, and its getter gives this value.
                Fallback(value: Literal),
            }
        }
    };
}
