//! The tokens of the language.

use crate::store::Sym;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token {
    End,
    Name(Sym),
    Keyword(Keyword),
    Int(i64),
    /// `0b0101`, with its digits: they give the width too.
    Binary(Sym),
    String(Sym),
    Code(Sym),
    /// `$name`
    DagName(Sym),
    /// `!name`
    Operator(Sym),
    Punct(u8),
    Ellipsis,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keyword {
    Assert,
    Bit,
    Bits,
    Class,
    Code,
    Dag,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    False,
    Field,
    Foreach,
    If,
    In,
    Int,
    Let,
    List,
    Multiclass,
    String,
    Then,
    True,
}

impl Keyword {
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "assert" => Self::Assert,
            "bit" => Self::Bit,
            "bits" => Self::Bits,
            "class" => Self::Class,
            "code" => Self::Code,
            "dag" => Self::Dag,
            "def" => Self::Def,
            "defm" => Self::Defm,
            "defset" => Self::Defset,
            "deftype" => Self::Deftype,
            "defvar" => Self::Defvar,
            "dump" => Self::Dump,
            "else" => Self::Else,
            "false" => Self::False,
            "field" => Self::Field,
            "foreach" => Self::Foreach,
            "if" => Self::If,
            "in" => Self::In,
            "int" => Self::Int,
            "let" => Self::Let,
            "list" => Self::List,
            "multiclass" => Self::Multiclass,
            "string" => Self::String,
            "then" => Self::Then,
            "true" => Self::True,
            _ => return None,
        })
    }
}
