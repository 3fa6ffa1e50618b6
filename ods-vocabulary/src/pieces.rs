//! The directives of op formats that MLIR lacks, and that its dialects write in C++ again and again.

/// Hands the declarations of these directives to `$declare!`.
#[macro_export]
macro_rules! pieces {
    ($declare:ident) => {
        $declare! {
            /// A piece of an op's syntax. Fields are given by their places among those of their kind.
            #[non_exhaustive]
            enum Piece {
                /// `$list`, for a mixed list: `[%i, 4]`
                Mixed(operands: usize),
                /// `parens($list)`: `(%i, 4)`
                ParenMixed(operands: usize) = "parens",
                /// `shape($sizes)`: `2x?x4`
                Shape(attr: usize) = "shape",
                /// `$attribute.parameter`
                Param(attr: usize, name: Text),
                /// `property($attribute)`: as MLIR writes a native property: `[1, 2]` for an array, `none` if absent.
                Property(attr: usize) = "property",
                /// `some($attribute)`: `some<1>`, or `none` if absent.
                SomeProperty(attr: usize) = "some",
                /// `visibility($attribute)`: ` private`, or nothing.
                Visibility(attr: usize) = "visibility",
                /// `typed-value($type, $value)`: `memref<2xi8> = dense<[1, 2]>`
                TypedValue(ty: usize, value: usize) = "typed-value",
                /// `result-name($attribute)`: ` name "x"`, unless the first result is printed as `%x`.
                ResultName(attr: usize) = "result-name",
                /// `same-or-functional-type(inputs, results)`: `i32` if all are that, or else `(i32, i8) -> i32`.
                SameOrFunctionalType(inputs: Typed, results: Typed) = "same-or-functional-type",
                /// `arrow-types(..)`: ` -> i32`, ` -> (i32, i8)`, or nothing.
                ArrowTypes(which: Typed) = "arrow-types",
                /// `arrow-paren-types(..)`: ` -> (i32)`, or nothing.
                ArrowParenTypes(which: Typed) = "arrow-paren-types",
                /// `signature`: `(%a: i32 {..}) -> i8`, for a function.
                Signature = "signature",
                /// `argument($region, $field)`: `%i`, the entry argument at this place.
                Argument(region: usize, place: usize) = "argument",
                /// `bindings($region, $operands)`: `(%a = %x, %b = %y)`, for the entry arguments from this place on.
                Bindings(region: usize, first: usize, operands: usize) = "bindings",
                /// `arguments($region)`: `(%a: i32, %b: i8)`, the entry arguments from this place on.
                Arguments(region: usize, first: usize) = "arguments",
                /// `implied($region)`: no text. The op's `complete` function builds the region.
                Implied(region: usize) = "implied",
                /// `attr-dict-with-defaults`: as `attr-dict`, but an attribute that has its default is shown too.
                AttrDictWithDefaults = "attr-dict-with-defaults",
                /// `attr-dict-with-cases`: as `attr-dict`, but the op's enums are bare words: `{mode = NEAREST}`.
                AttrDictWithCases = "attr-dict-with-cases",
                /// `also(attr-dict)`: a dictionary may stand here too, but is never printed here.
                AlsoAttrDict = "also",
                /// `also(prop-dict)`
                AlsoPropDict,
                /// `attr-dict-always`: as `attr-dict`, but `{}` if it is empty.
                RequiredAttrDict = "attr-dict-always",
                /// `each(..)` and `one(..)`: rows with commas between them, or exactly one row.
                Each(cells: List<Cell>, is_one: bool) = "each" | "one",
                /// `comma-list(..)`: as `oilist`, with commas between the clauses.
                CommaList(clauses: List<Group>) = "comma-list",
                /// `infer($field, ..)`: no text. The types of the field, or the attribute, follow from another field.
                Infer(field: FieldRef, how: Derivation) = "infer",
                /// No text. It ends an alternative of `either` that does not show this field.
                Absent(field: FieldRef),
                /// The same for `attr-dict`.
                NoAttrDict,
                /// `mixed($values, $numbers)`: `%i, 4`, for a mixed list that is declared as two fields.
                MixedEntries(operands: usize, attr: usize) = "mixed",
                /// `keyword($attribute)`: a string or a case, with no quotes if it is one word.
                Keyword(attr: usize) = "keyword",
                /// `pairs($attribute)`: `[[1, 2], [3, 4]]`, for the elements of a `tensor<Nx2xi64>`.
                Pairs(attr: usize) = "pairs",
                /// `unbracketed($attribute)`: what stands between the `<` and the `>` of an attribute that is kept as text.
                Unbracketed(attr: usize) = "unbracketed",
                /// ``word(`e`, $a, `m`, $b)``: `e5m10`
                Word(parts: List<Text>, attrs: List<usize>) = "word",
                /// `again($operand)`: the name of an operand that stands earlier too.
                Again(operand: usize) = "again",
                /// `reduction($region, $operand)`: the name of the op that the region applies to its two arguments.
                Reduction(region: usize, operands: usize) = "reduction",
                /// `argument-pairs($region)`: `(%a0: t, %b0: t) (%a1: t, %b1: t) `, for the arguments `%a0, %a1, %b0, %b1`.
                ArgumentPairs(region: usize) = "argument-pairs",
                /// `same-arguments($region, $other)`: no text. The names in the `bindings` of the other serve both.
                SameArguments(region: usize, other: usize) = "same-arguments",
                /// `implied-name($attribute)`: no text. Unless the dictionary has the string, that is the first result's name.
                ImpliedName(attr: usize) = "implied-name",
                /// `argument-names($attribute, $region)`: no text. Unless the dictionary has the attribute, that holds the
                /// names that the text gives the region's arguments.
                ArgumentNames(attr: usize, region: usize) = "argument-names",
            }
        }

        $declare! {
            /// A region whose entry arguments the format names before it.
            struct BoundRegion {
                /// The region.
                region: usize,
                /// For each `argument`, the operand or result whose type it has.
                singles: List<FieldRef>,
                /// The arguments after those.
                rest: Rest,
                /// Whether the region is in an optional group.
                is_optional: bool,
            }
        }

        $declare! {
            /// How a format names the last entry arguments of a region.
            enum Rest {
                /// There are none.
                None,
                /// By `bindings` to this operand field, whose types they have.
                Bindings(operands: usize),
                /// With their types, by `arguments`.
                Typed,
                /// By `signature`.
                Signature,
            }
        }
    };
}
