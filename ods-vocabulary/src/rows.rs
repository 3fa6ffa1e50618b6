//! The parts of a format that stand for several lists side by side, and those that stand for no text.

/// Hands the declarations of `each` and `infer` to `$declare!`.
#[macro_export]
macro_rules! rows {
    ($declare:ident) => {
        $declare! {
            /// A list that `each` goes through.
            enum Column {
                /// `$operands`
                Operands(field: usize),
                /// `type($field)`
                Types(field: FieldRef),
                /// `$attribute`, which is an array or a dense array.
                Attr(field: usize),
                /// `$attribute.parameter`, which is one of those.
                Param(attr: usize, name: Text),
            }
        }

        $declare! {
            /// One step in a row of `each`. It shows the next item of each column that it names.
            #[non_exhaustive]
            enum Cell {
                /// A keyword or punctuation.
                Literal(token: Text),
                /// A space, when printing.
                Space,
                /// The item, as short as its constraint allows.
                Item(column: Column) = "type",
                /// `keyword($attribute)`: a string or a case, with no quotes if it is one word.
                Keyword(column: Column) = "keyword",
                /// `value-name($attribute)`: a string, as `%name`.
                ValueName(column: Column) = "value-name",
                /// `each($attribute)` or `one($attribute)`: an item that is an array itself, without its brackets.
                Items(column: Column, is_one: bool) = "each" | "one",
                /// `infer($attribute, "text")`: no text. The item is the builtin attribute of this spelling.
                Fixed(column: Column, spelling: Text) = "infer",
                /// `argument($region, types)`: the region's next argument, which has the row's item of `types` as its type.
                /// With a third column of strings, it is named after the row's item of that.
                Argument(region: usize, types: Column, names: Option<Column>) = "argument",
                /// `dims($operands, $field, "name", ..)`: `{%m, %n}`, a value for each dynamic size of the row's type. A
                /// dialect's type that is named has one.
                Dims(operands: usize, types: Column, sized: List<Text>) = "dims",
                /// `tied($attribute, $operands, $results)`: a result's type, or the operand that the result is tied to.
                Tied(attr: usize, operands: usize, results: usize) = "tied",
                /// `unless($operands, "name", ..)`: no text. The row's operand has none of these types of dialects.
                Unless(operands: usize, names: List<Text>) = "unless",
                /// `either(a | b)`
                Either(alternatives: List<List<Cell>>) = "either",
            }
        }

        $declare! {
            /// What `infer` gives a field. An attribute stands for its type where a type is wanted.
            #[non_exhaustive]
            enum Derivation {
                /// `same($x)`
                Same(source: FieldRef) = "same",
                /// `real($x)`: the type, with the part of a complex element in place of that element.
                Real(source: FieldRef) = "real",
                /// `members($x)`: the members of a tuple.
                Members(source: FieldRef) = "members",
                /// `joined($x)`: the signless integer that is as wide as these integers together.
                Joined(source: FieldRef) = "joined",
                /// `"text"`: the type, or the builtin attribute, of this spelling.
                Spelled(spelling: Text),
            }
        }
    };
}
