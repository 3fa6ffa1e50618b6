//! Conditions on types and attributes, and relations between fields.

/// Hands the declarations of constraints and relations to `$declare!`.
#[macro_export]
macro_rules! constraints {
    ($declare:ident) => {
        $declare! {
            /// A condition on a type. Each variant gives its spelling in definitions.
            #[non_exhaustive]
            enum TypeConstraint {
                /// `any`
                Any = "any",
                /// `fixed("tensor<4xf32>")`, and scalars that have no constant: the type of this spelling.
                Spelled(spelling: Text),
                /// `integer`: of any signedness.
                Integer = "integer",
                /// `signless`
                Signless = "signless",
                /// `signed`
                Signed = "signed",
                /// `unsigned`
                Unsigned = "unsigned",
                /// `float`
                Float = "float",
                /// `width(8 | 16..=32)`: an integer or float of such a width. `integer(8)` and `float(32)`
                /// stand for `integer & width(8)` and `float & width(32)`.
                Width(widths: List<Bounds>) = "width",
                /// `complex(C)`, by its parts.
                Complex(part: Inner<TypeConstraint>) = "complex",
                /// `tensor(C)`, ranked or not, by its elements.
                Tensor(element: Inner<TypeConstraint>) = "tensor",
                /// `vector(C)`, of any rank.
                Vector(element: Inner<TypeConstraint>) = "vector",
                /// `memref(C)`, ranked or not.
                MemRef(element: Inner<TypeConstraint>) = "memref",
                /// `shaped(C)`: any of the three.
                Shaped(element: Inner<TypeConstraint>) = "shaped",
                /// `like(C)`: `C`, or a vector or tensor of `C`.
                Like(element: Inner<TypeConstraint>) = "like",
                /// `tuple(C)`, by each member.
                Tuple(member: Inner<TypeConstraint>) = "tuple",
                /// `function`
                Function = "function",
                /// `ranked`
                Ranked = "ranked",
                /// `rank(1 | 3..)`
                Rank(ranks: List<Bounds>) = "rank",
                /// `static_shape`
                StaticShape = "static_shape",
                /// `count(4 | 8)`: a static shape with so many elements.
                Count(counts: List<Bounds>) = "count",
                /// `dim(0, 2 | 4)`: a shape with such a static size in this dimension. `-1` is the last.
                Dim(place: i64, sizes: List<Bounds>) = "dim",
                /// `scalable_dim(0)`: a vector in which this dimension is scalable. `-1` is the last.
                ScalableDim(place: i64) = "scalable_dim",
                /// `scalable_dims(1)`: a vector with so many scalable dimensions.
                ScalableDims(counts: List<Bounds>) = "scalable_dims",
                /// `all_scalable`: a vector with no fixed dimension.
                AllScalable = "all_scalable",
                /// `scalable`: a vector with a scalable dimension.
                Scalable = "scalable",
                /// `strided`: a memref whose layout is strides and an offset.
                Strided = "strided",
                /// `identity_layout`
                IdentityLayout = "identity_layout",
                /// `usually(T)`: any type. Where none is given, builders and formats take the one type `T`.
                Usually(usual: Inner<TypeConstraint>) = "usually",
                /// `named("quant")`, `named("quant.uniform")`: a type of this dialect, registered or not, with
                /// this mnemonic if one is given.
                Named(name: Text) = "named",
                /// `check(function)`, `implements(Trait)`, `unchecked("what")`
                Check(test: TypeTest) = "check" | "implements" | "unchecked",
                /// `A | B`
                Or(choices: List<TypeConstraint>),
                /// `A & B`
                And(parts: List<TypeConstraint>),
                /// `!A`
                Not(refused: Inner<TypeConstraint>),
            } in schema {
                /// `i32`, `ui8`, `f32`, `index`, `none`: the builtin scalar type of this spelling.
                Scalar(Type),
                /// `Ptr`: a declared type, with any parameters.
                Def(&'static DefSchema),
                /// `fixed(Token)`: the declared type that has no parameters.
                FixedDef(&'static DefSchema),
                /// `fixed(Ptr, 3)`: the declared type with these parameters.
                Instance(&'static DefSchema, &'static [Literal]),
            } in model {
                Scalar(String) = "index" | "none" | "i1" | "i8" | "i16" | "i32" | "i64" | "f16" | "bf16" | "f32" | "f64",
                Def(Ref),
                FixedDef(Ref) = "fixed",
                Instance(Ref, Vec<Literal>),
                /// A Rust constant that holds a constraint.
                Constant(Code) = "is",
            }
        }

        $declare! {
            /// A condition on an attribute. It also says how a plain Rust value is stored.
            #[non_exhaustive]
            enum AttrConstraint {
                /// `any`
                Any = "any",
                /// `unit`: a `bool` in Rust, stored by being present.
                Unit = "unit",
                /// `bool`
                Bool = "bool",
                /// `i64`, `index`, `ui8`, `integer`, `integer(C)`: an integer, by its type.
                Integer(ty: Inner<TypeConstraint>) = "integer",
                /// `f32`, `float`, `float(C)`: a float, by its type.
                Float(ty: Inner<TypeConstraint>) = "float",
                /// `string`
                String = "string",
                /// `symbol_name`: a string that is printed as `@name`.
                SymbolName = "symbol_name",
                /// `symbol`: a reference with no nested part.
                FlatSymbolRef = "symbol",
                /// `symbol_ref`
                SymbolRef = "symbol_ref",
                /// `type`, `type(C)`
                Type(ty: Inner<TypeConstraint>) = "type",
                /// `typed`, `typed(C)`: any attribute that has a type.
                Typed(ty: Inner<TypeConstraint>) = "typed",
                /// `array`, `array(A)`
                Array(item: Inner<AttrConstraint>) = "array",
                /// `elements`, `elements(C)`: dense, sparse or resource elements, by their shaped type.
                Elements(ty: Inner<TypeConstraint>) = "elements",
                /// `dense`, `dense(C)`: dense elements, by their shaped type.
                Dense(ty: Inner<TypeConstraint>) = "dense",
                /// `dictionary`
                Dictionary = "dictionary",
                /// `affine_map`
                AffineMap = "affine_map",
                /// `integer_set`
                IntegerSet = "integer_set",
                /// `location`
                Location = "location",
                /// `range(0..)`: an integer of such a value.
                Range(values: List<Bounds>) = "range",
                /// `power_of_two`
                PowerOfTwo = "power_of_two",
                /// `len(2 | 4..)`: an array, dense array or dense elements with so many items.
                Len(lengths: List<Bounds>) = "len",
                /// `each(A)`: a list whose items all meet `A`.
                Each(item: Inner<AttrConstraint>) = "each",
                /// `item(0, A)`: a list that has an item at this place, which meets `A`.
                Item(place: usize, item: Inner<AttrConstraint>) = "item",
                /// `increasing`: a list of integers, each greater than the one before.
                Increasing = "increasing",
                /// `non_decreasing`: a list of integers, each at least the one before.
                NonDecreasing = "non_decreasing",
                /// `one_of("a", "b")`: one of these strings, or of these cases of an enum.
                OneOf(names: List<Text>) = "one_of",
                /// `named("gpu.address_space")`: as for types.
                Named(name: Text) = "named",
                /// `check(function)`, `implements(Trait)`, `unchecked("what")`
                Check(test: AttrTest) = "check" | "implements" | "unchecked",
                /// `A | B`
                Or(choices: List<AttrConstraint>),
                /// `A & B`
                And(parts: List<AttrConstraint>),
                /// `!A`
                Not(refused: Inner<AttrConstraint>),
            } in schema {
                /// `dense_array(i64)`: `array<i64: ..>`
                DenseArray(Type),
                /// `Rounding`: a declared enum or set of flags.
                Enum(&'static EnumSchema),
                /// `Encoding`: a declared attribute.
                Def(&'static DefSchema),
            } in model {
                /// By the spelling of the element type.
                DenseArray(String) = "dense_array",
                /// A declared enum, attribute or type, or in a derive any Rust type that is an `AttrValue`.
                Declared(Ref),
                /// A declared set of flags.
                Flags(Ref) = "flags",
                /// A Rust constant that holds a constraint.
                Constant(Code) = "is",
            }
        }

        $declare! {
            /// How the type of a field depends on that of another.
            ///
            /// A type attribute stands for the type that it holds, and any other attribute for its own type.
            /// If both fields are variadic they have the same length and are related pair by pair. Otherwise
            /// each value of one is related to each of the other, so an absent one asks nothing.
            struct Relation {
                /// What is asked.
                kind: RelationKind,
                /// The other field: an operand, a result or an attribute.
                source: FieldRef,
            }
        }

        $declare! {
            /// What a `Relation` asks. The first six decide the type, and so allow inference.
            #[non_exhaustive]
            enum RelationKind {
                /// `same(x)`, `type_of(attr)`
                Same = "same" | "type_of",
                /// `element_of(x)`: the element of a shaped type, the part of a complex one, or else itself.
                ElementOf = "element_of",
                /// `shaped_like(x, i1)`: `x` with this element, or just the element if `x` is not shaped.
                ShapedLike(element: Inner<TypeConstraint>) = "shaped_like",
                /// `parameter_of(x)`: the first parameter of a declared type, which is a type.
                ParameterOf = "parameter_of",
                /// `wrapping(x, Ptr)`: this declared type, with `x` as its first parameter and the defaults of the others.
                Wrapping(wrapper: Inner<TypeConstraint>) = "wrapping",
                /// `derived(x, function)`. The function gives `None` for a type that it has no answer to.
                Derived(function: TypeFunction) = "derived",
                /// `same_shape(x)`: equal shapes, or neither is shaped.
                SameShape = "same_shape",
                /// `same_element(x)`: equal element types; what is not shaped is its own element.
                SameElement = "same_element",
                /// `same_rank(x)`
                SameRank = "same_rank",
                /// `same_count(x)`: equal numbers of elements.
                SameCount = "same_count",
                /// `same_len(xs)`: equal numbers of values, or of an attribute's items.
                SameLen = "same_len",
            }
        }
    };
}
