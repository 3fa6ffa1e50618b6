//! Rewrite rules as data, which the `Pattern` records of TableGen become.
//!
//! A rule is a list of steps. Each step but a check adds to a list of slots, and later steps name those by number.
//! Slot 0 is the op at which the rule is tried. Ops, constraints, constants and functions are numbered too, by the
//! tables of the rule, so that the importer writes the steps and only the tables go through the checker.

/// Hands the declarations of rules to `$declare!`.
#[macro_export]
macro_rules! rules {
    ($declare:ident) => {
        $declare! {
            /// A `Pat` or `Pattern` of TableGen. `Patterns::add_rules` makes it a pattern.
            struct RewriteRule {
                /// The name of its record, or for a nameless one its file and line.
                name: Text,
                /// The number of ops that it matches, and its `addBenefit`.
                benefit: i64,
                /// The ops that it matches or builds. It is tried at the first.
                ops: List<RuleOp>,
                /// Matching, and then building.
                steps: List<RuleStep>,
                /// What replaces the results of the first op.
                replacement: List<RuleExpr>,
                /// The steps that run once the rule is sure to apply.
                afterwards: List<RuleStep>,
                /// The types that it names, and its constraints on types.
                types: List<TypeConstraint>,
                /// Its constraints on attributes.
                attrs: List<AttrConstraint>,
                /// The attributes that it names.
                constants: List<RuleConstant>,
                /// The Rust that was supplied for its C++.
                functions: List<RuleFunction>,
            }
        }

        $declare! {
            /// An op, as the `.td` files of a rule declare it.
            struct RuleOp {
                /// Its full name.
                name: Text,
                /// The number of its operand fields.
                operands: usize,
                /// The number of its result fields.
                results: usize,
                /// The names of its attributes.
                attrs: List<Text>,
            }
        }

        $declare! {
            /// An attribute that a rule spells out.
            struct RuleConstant {
                /// How it is stored.
                constraint: AttrConstraint,
                /// Its value.
                value: Literal,
            }
        }

        $declare! {
            /// One step of a rule. The rule declines at the first that fails.
            enum RuleStep {
                /// Adds a slot.
                Bind(value: RuleExpr),
                /// Adds the op that defines a value, which must be this op.
                Producer(value: RuleExpr, op: usize),
                /// Adds the attribute of a constant.
                ConstantOf(value: RuleExpr),
                /// Goes on if the condition is known to hold.
                Check(condition: RuleCondition),
                /// Adds what a function returns, in so many slots.
                Call(call: RuleCall, count: usize),
                /// Adds a new op.
                Build(op: NewOp),
            }
        }

        $declare! {
            /// Values, types, an attribute or a number.
            enum RuleExpr {
                /// What a slot holds.
                Slot(slot: usize),
                /// An operand field of the op in a slot.
                Operands(slot: usize, field: usize),
                /// A result field of the op in a slot.
                Results(slot: usize, field: usize),
                /// An attribute of the op in a slot.
                Attr(slot: usize, name: Text),
                /// One of several values. `-1` is the last.
                Item(values: Inner<RuleExpr>, place: i64),
                /// All values but the first.
                Rest(values: Inner<RuleExpr>),
                /// Values, end to end.
                Joined(parts: List<RuleExpr>),
                /// The types of values, or the type of an attribute.
                TypesOf(typed: Inner<RuleExpr>),
                /// The element of a type. With the flag, a type that has none stands for itself.
                ElementOf(ty: Inner<RuleExpr>, or_self: bool),
                /// The rank of a type.
                Rank(ty: Inner<RuleExpr>),
                /// The number of elements of a type, or of an attribute that has a shape.
                ElementCount(shaped: Inner<RuleExpr>),
                /// The number of values, or of the items of an attribute.
                Count(list: Inner<RuleExpr>),
                /// The number of uses of values.
                Uses(values: Inner<RuleExpr>),
                /// A number.
                Number(value: i64),
                /// One of the rule's constants.
                Constant(constant: usize),
                /// One of the rule's types.
                Type(ty: usize),
                /// No attribute.
                Absent,
            }
        }

        $declare! {
            /// What a rule asks. It holds, fails, or cannot be decided.
            enum RuleCondition {
                /// `&&`
                All(parts: List<RuleCondition>),
                /// `||`
                Any(choices: List<RuleCondition>),
                /// `!`
                Not(refused: Inner<RuleCondition>),
                /// `==`
                Equal(left: RuleExpr, right: RuleExpr),
                /// An optional attribute or operand is there.
                Present(subject: RuleExpr),
                /// Each type meets one of the rule's constraints.
                HasType(types: RuleExpr, constraint: usize),
                /// An attribute meets one of the rule's constraints.
                Meets(attr: RuleExpr, constraint: usize),
                /// An attribute or a constant is this integer, or a splat of it.
                IsInteger(subject: RuleExpr, value: i64),
                /// The same for a float. The sign of a zero does not count.
                IsFloat(subject: RuleExpr, value: f64),
                /// An attribute is a splat.
                IsSplat(attr: RuleExpr),
                /// An op of one of these names defines a value.
                DefinedBy(value: RuleExpr, names: List<Text>),
                /// A function returns true.
                Call(call: RuleCall),
            }
        }

        $declare! {
            /// A call of one of the rule's functions.
            struct RuleCall {
                /// The function.
                function: usize,
                /// Its arguments.
                arguments: List<RuleExpr>,
                /// The op whose attribute it gives, if it gives one. That says how a plain value is stored.
                op: Option<usize>,
                /// The name of that attribute.
                attr: Text,
            }
        }

        $declare! {
            /// An op that a rule builds.
            struct NewOp {
                /// Which op.
                op: usize,
                /// One for each operand field.
                operands: List<RuleExpr>,
                /// One for each attribute that the rule knows the op to have.
                attrs: List<RuleExpr>,
                /// The types of its results. With none, they are inferred.
                types: List<RuleExpr>,
                /// The values and ops whose locations it gets, and a string. With none, it gets those of all matched ops.
                location: List<RuleExpr>,
            }
        }
    };
}
