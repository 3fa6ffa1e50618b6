#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;
use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Use, Wait), types(Token, Ptr, List, Plain, Choice, Marked, Nested, Grid, Handle))]
#[dialect(attrs(Color, Side, Rank, Access, Edges, Layout, Window, Zero, Target))]
pub struct DefDialect;

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = DefDialect)]
pub enum Color {
    Red,
    DarkGreen,
    #[attr(name = "1st")]
    First = 7,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = DefDialect, storage = bare)]
pub enum Side {
    Left,
    Right,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = DefDialect, storage = i8)]
pub enum Rank {
    Low = 1,
    High = 2,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = DefDialect, flags)]
pub enum Access {
    None = 0,
    Read = 1,
    Write = 2,
    Run = 4,
    Edit = 3,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = DefDialect, flags, separator = "|", storage = i32)]
pub enum Edges {
    Top = 1,
    Bottom = 2,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect)]
pub struct Token;

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` $pointee (`,` $space^)? `>`", verify = verify_ptr, interfaces(Size))]
pub struct Ptr {
    pub pointee: Type,
    #[param(range(0..16))]
    pub space: Option<i32>,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` `[` $sizes `]` `(` $members `)` (`label` $label^)? (`count` $count^)? `>`")]
pub struct List {
    pub sizes: Vec<i64>,
    pub members: Vec<Type>,
    pub label: Option<String>,
    #[param(default = 1)]
    pub count: i64,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect)]
pub struct Plain {
    pub first: Option<i64>,
    #[param(default = 2)]
    pub second: i64,
    pub color: Color,
    pub names: Vec<String>,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` (`packed` $packed^):(`loose`)? (`any`):(`bits` $width^)? `>`")]
pub struct Choice {
    #[param(unit)]
    pub packed: bool,
    pub width: Option<i32>,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` (`at` $at^ `,`)? (`wide` $wide^)? $size `>`")]
pub struct Marked {
    pub at: Option<i64>,
    #[param(unit)]
    pub wide: bool,
    pub size: i64,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` $short `,` qualified($long) `,` $layout `>`")]
pub struct Nested {
    pub short: Ptr,
    pub long: Ptr,
    pub layout: Layout,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, format = "`<` custom<Sizes>($sizes) `` $element `>`")]
pub struct Grid {
    #[param(each(range(0..)))]
    pub sizes: Vec<i64>,
    #[param(type(float))]
    pub element: Type,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = DefDialect, parse = parse_handle, print = print_handle, alias_with = handle_alias)]
pub struct Handle {
    pub id: i64,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = DefDialect, format = "`<` struct(params) `>`", verify = verify_layout, interfaces(Size))]
pub struct Layout {
    pub stride: i64,
    #[param(default = 0)]
    pub offset: i64,
    pub side: Option<Side>,
    #[param(default = None)]
    pub access: Flags<Access>,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = DefDialect, format = "`<` $name `,` struct(custom<Sizes>($sizes), $rank) `>`")]
pub struct Window {
    pub name: String,
    #[param(each(range(0..)))]
    pub sizes: Vec<i64>,
    pub rank: Option<Rank>,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = DefDialect)]
pub struct Zero {
    #[param(self_type)]
    pub ty: Type,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = DefDialect, alias = "target")]
pub struct Target {
    pub name: String,
}

#[derive(Op)]
#[op(dialect = DefDialect)]
#[op(format = "oilist(`color` $color | `side` $side | `rank` $rank | `access` $access | `edges` $edges
    | `colors` $colors | `layout` $layout | `ptr` $ptr) attr-dict")]
pub struct Use {
    #[attr]
    color: Option<Color>,
    #[attr]
    side: Option<Side>,
    #[attr]
    rank: Option<Rank>,
    #[attr(default = [Read, Run])]
    access: Flags<Access>,
    #[attr]
    edges: Option<Flags<Edges>>,
    #[attr]
    colors: Option<Vec<Color>>,
    #[attr]
    layout: Option<Layout>,
    #[attr]
    ptr: Option<Ptr>,
}

#[derive(Op)]
#[op(dialect = DefDialect, format = "$pointer `:` type($pointer) (`,` $sized^ `:` type($sized))? attr-dict")]
pub struct Wait {
    #[operand(Ptr)]
    pointer: Value,
    #[operand(implements(Size))]
    sized: Option<Value>,
    #[result(fixed(Token))]
    done: Value,
}
