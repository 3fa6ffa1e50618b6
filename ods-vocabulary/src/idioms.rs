//! What nearly every dialect has: functions, calls, globals, and control flow through regions.

/// Hands the declarations of idioms to `$declare!`.
#[macro_export]
macro_rules! idioms {
    ($declare:ident) => {
        $declare! {
            /// The common roles that an op plays. Fields are given by their places among those of their kind.
            sparse struct Idioms {
                /// `function`
                function: Option<Function>,
                /// `call`
                call: Option<Call>,
                /// `global`
                global: Option<Global>,
                /// `global_ref`
                global_ref: Option<GlobalRef>,
                /// `flow`: how control and values pass through its regions.
                flow: List<Edge>,
                /// `hands_on`: for a terminator, the operand field that goes where the flow of its parent says.
                hands_on: Option<usize>,
                /// The string attribute that its first result is named after, as `result-name` in its format says.
                result_name: Option<usize>,
                /// The attribute fields that are `discardable`: the generic form has them in `{..}`, and not in `<{..}>`.
                discardable: List<usize>,
                /// Whether it has mixed lists, and no rule that a number in the place of a constant could break.
                folds_mixed: bool,
            }
        }

        $declare! {
            /// The fields of a function. It also has a `sym_name` and a `sym_visibility`.
            struct Function {
                /// The attribute that holds its function type.
                ty: usize,
                /// The attribute that holds the attributes of each argument.
                arg_attrs: usize,
                /// The attribute that holds the attributes of each result.
                res_attrs: usize,
                /// Its body.
                body: usize,
                /// The unit attribute that forbids inlining it.
                no_inline: Option<usize>,
                /// `loose`: how it returns is not known, and a declaration may be public.
                is_loose: bool,
            }
        }

        $declare! {
            /// The fields of a call. Its results are what the callee returns.
            struct Call {
                /// The attribute that refers to the callee.
                callee: usize,
                /// The operand field that is passed.
                args: usize,
                /// The full names of the ops that the callee may be. Empty means any function.
                to: List<Text>,
                /// The unit attribute that forbids inlining it.
                no_inline: Option<usize>,
            }
        }

        $declare! {
            /// The fields of a global. It also has a `sym_name` and a `sym_visibility`.
            struct Global {
                /// The attribute that holds its type.
                ty: usize,
                /// The attribute that holds its initial value.
                value: Option<usize>,
                /// `loose`: that value may have another type than the global.
                loose: bool,
            }
        }

        $declare! {
            /// The fields of an op that refers to a global.
            struct GlobalRef {
                /// The attribute that refers to the global.
                name: usize,
                /// The operand or result that has the global's type.
                value: FieldRef,
                /// The full names of the ops that the global may be. Empty means any global.
                to: List<Text>,
                /// `outer`: the global may be in any symbol table around the op, and not only in the nearest.
                outer: bool,
            }
        }

        $declare! {
            /// `source -> target | target`: control goes from the source to one of the targets.
            struct Edge {
                /// Where control comes from.
                from: Source,
                /// Where it may go.
                to: List<Target>,
            }
        }

        $declare! {
            /// The left side of an edge.
            enum Source {
                /// The op starts, and passes the values of this operand field, if any.
                Start(operands: Option<usize>),
                /// A region of this field ends, and passes what its terminator hands on.
                Region(field: usize),
            }
        }

        $declare! {
            /// One choice on the right side of an edge.
            enum Target {
                /// A region of this field starts. One that has no block ends the op at once.
                Region(field: usize, takes: Takes),
                /// The op ends.
                Results(which: Select, takes: Takes),
            }
        }

        $declare! {
            /// Which of the arguments or results of a target take the values of an edge.
            enum Takes {
                /// `body`, `body(1..)`: all from this place on.
                From(first: usize),
                /// `body(..)`: the last ones, as many as there are values.
                Last,
                /// `body()`: none. What they hold is not stated.
                Nothing,
            }
        }
    };
}
