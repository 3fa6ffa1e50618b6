//! Assembly formats, as data.
//!
//! The generator has done all that needs no op at hand: names are indices, each space that MLIR's rules call for is an
//! element, and the types that are left out have a plan. How an attribute is spelled is not decided here but by its
//! constraint, which a derive cannot always see.

/// Hands the declarations of assembly formats to `$declare!`.
#[macro_export]
macro_rules! formats {
    ($declare:ident) => {
        $declare! {
            /// The declarative syntax of an op.
            sparse struct OpFormat {
                /// What follows the op's name.
                elements: List<Element>,
                /// How to find the types that the elements leave out, in order.
                inferred: List<InferredType>,
                /// Whether the types of all results are left to `Hooks::infer`.
                leaves_results: bool,
                /// The attribute fields that the elements show, and the dictionaries therefore do not.
                named_attrs: List<usize>,
                /// The ops that this format cannot spell. They print in the generic form.
                gaps: List<Gap>,
                /// The regions whose entry arguments it names before them.
                bound_regions: List<BoundRegion>,
                /// The attribute fields that it shows parameter by parameter.
                split_attrs: List<usize>,
                /// Whether it has a piece that cannot spell every value of its attribute.
                has_delicate_pieces: bool,
                /// Whether it names the arguments of a region after the strings of an attribute.
                names_arguments: bool,
                /// Whether it has `implied`, so that the parser calls the op's `complete` function.
                has_implied_regions: bool,
                /// Whether it has `prop-dict`, which leaves only discardable attributes to `attr-dict`.
                has_prop_dict: bool,
                /// Whether it has `operands`, so that a dictionary must show their segment sizes.
                has_all_operands: bool,
                /// Whether it has `results`, so that a dictionary must show their segment sizes.
                has_all_results: bool,
            }
        }

        $declare! {
            /// One step of an `OpFormat`.
            #[non_exhaustive]
            enum Element {
                /// A keyword or punctuation.
                Literal(token: Text),
                /// A space, when printing.
                Space,
                /// A new line, when printing.
                Newline,
                /// `$operand` or `operands`.
                Operands(which: Select) = "operands",
                /// `$attribute`, as short as its constraint allows.
                Attr(field: usize),
                /// `qualified($attribute)`
                QualifiedAttr(field: usize) = "qualified",
                /// A unit attribute that has no text: it is set if the elements around it are there.
                Flag(field: usize),
                /// `$region` or `regions`.
                Regions(which: Select) = "regions",
                /// `$successor` or `successors`.
                Successors(which: Select) = "successors",
                /// `type(..)`. One value of a declared type is shown without the type's name.
                Types(which: Typed) = "type" | "results",
                /// `qualified(type(..))`
                QualifiedTypes(which: Typed),
                /// `functional-type(inputs, results)`
                FunctionalType(inputs: Typed, results: Typed) = "functional-type",
                /// `attr-dict`
                AttrDict = "attr-dict",
                /// `attr-dict-with-keyword`
                AttrDictWithKeyword = "attr-dict-with-keyword",
                /// `prop-dict`
                PropDict = "prop-dict",
                /// `(..)?`, `(..):(..)?` or `either(.. | ..)`
                Optional(group: Inner<Group>) = "either",
                /// `oilist(..)`: clauses in any order. Each starts with a literal, and has no else branch.
                Clauses(clauses: List<Group>) = "oilist",
                /// One of the directives that MLIR lacks.
                Piece(piece: Piece),
                /// `custom<Name>(..)`
                Custom(directive: OpCustom) = "custom" | "ref",
            }
        }

        $declare! {
            /// A choice between two sequences of elements.
            struct Group {
                /// The fields that decide. The anchor is present if any of them is neither empty nor at its
                /// default. With no field, it is present if a parameter of an attribute in the group is set.
                anchor: List<FieldRef>,
                /// Whether `then` is printed when the anchor is absent, rather than present.
                inverted: bool,
                /// Whether it is an `either`. It then has no anchor, and `otherwise` is printed if that reads back.
                is_choice: bool,
                /// The branch that the parser looks for.
                then: List<Element>,
                /// The other branch.
                otherwise: List<Element>,
            }
        }

        $declare! {
            /// Where the parser gets the types of a field from.
            struct InferredType {
                /// The operand or result field.
                field: FieldRef,
                /// Its relation to a field that is known by then, or `None` if its constraint fixes the type.
                source: Option<Relation>,
            }
        }

        $declare! {
            /// A combination of fields that a format would lose, or read back as another.
            struct Gap {
                /// One of these is present, if any are listed,
                present: List<FieldRef>,
                /// and the anchor that these make up
                anchor: List<FieldRef>,
                /// is present, if this is set, or else absent.
                anchor_is_present: bool,
            }
        }

        $declare! {
            /// The declarative syntax of a type or an attribute.
            sparse struct DefFormat {
                /// What follows the mnemonic.
                elements: List<DefElement>,
            }
        }

        $declare! {
            /// One step of a `DefFormat`.
            #[non_exhaustive]
            enum DefElement {
                /// A keyword or punctuation.
                Literal(token: Text),
                /// A space, when printing.
                Space,
                /// A new line, when printing.
                Newline,
                /// `$parameter`, and whether a space goes before it if it is printed.
                Param(param: Param, has_space: bool) = "qualified" | "brackets" | "keyword",
                /// A unit parameter that has no text: it is set if the elements around it are there.
                Flag(param: usize),
                /// `params`: values with commas between them.
                Params(params: List<Param>) = "params",
                /// `struct(..)`: `name = value` pairs in any order.
                Struct(members: List<Param>) = "struct",
                /// `shape($sizes)`: `2x?`. With a second parameter, which is a type: `2x?xf32`.
                Shape(sizes: usize, element: Option<usize>) = "shape",
                /// `each(..)`: rows of literals and of an item of each parameter, with commas between them.
                Each(row: List<DefElement>) = "each",
                /// `(..)?` or `(..):(..)?`
                Optional(group: Inner<DefGroup>),
                /// `custom<Name>(..)`
                Custom(directive: DefCustom) = "custom" | "ref",
            }
        }

        $declare! {
            /// A parameter, and how its value is spelled.
            struct Param {
                /// Its index in `DefSchema::params`.
                index: usize,
                /// How its value is spelled.
                spelling: Spelling,
            }
        }

        $declare! {
            /// How the value of a parameter is spelled.
            #[non_exhaustive]
            enum Spelling {
                /// As short as its constraint allows.
                Short,
                /// `qualified($parameter)`
                Qualified,
                /// `brackets($parameter)`: a list in square brackets.
                Bracketed,
                /// `keyword($parameter)`: a string, with no quotes if it is one word.
                Keyword,
                /// `custom<Name>($parameter)`, in a `struct`.
                Custom(directive: DefCustom),
            }
        }

        $declare! {
            /// A choice between two sequences of elements.
            struct DefGroup {
                /// The parameters that decide. The anchor is present if any of them is set and not at its default.
                anchor: List<usize>,
                /// Whether `then` is printed when the anchor is absent, rather than present.
                inverted: bool,
                /// The branch that the parser looks for.
                then: List<DefElement>,
                /// The other branch.
                otherwise: List<DefElement>,
            }
        }
    };
}
