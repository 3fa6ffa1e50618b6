//! Finds the formats whose text could be read in two ways.
//!
//! The parser looks ahead, so two parts may start alike. What is refused is a part that may be
//! left out and whose whole text, as far as the parser looks, could be that of what follows.

use super::Report;
use super::syntax::Place;
use crate::checked::AttrConstraint;

/// How many spellings of a part are compared. Each optional piece of it doubles their number.
const MOST_SPELLINGS: usize = 64;

/// The kind of text that an element prints.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Literal(String),
    Operand,
    OperandList,
    Type,
    /// Types whose number the parser knows from the operands that it has read.
    CountedTypes,
    Attr(AttrClass),
    Region,
    Successor,
    AttrDict,
    /// What only a custom directive's function knows, or what is like nothing else.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum AttrClass {
    Any,
    /// The builtin kind of this name, or the declared item of this path.
    Kind(String),
}

impl Token {
    pub fn of_attr(constraint: &AttrConstraint) -> Self {
        use AttrConstraint as A;
        let kind = match constraint.storage() {
            A::Any => return Self::Attr(AttrClass::Any),
            A::Type(_) => return Self::Type,
            A::Declared(item) | A::Flags(item) => return Self::Attr(AttrClass::Kind(item.path.to_string())),
            A::Unit => "unit",
            A::Bool => "bool",
            A::Integer(_) => "integer",
            A::Float(_) => "float",
            A::String => "string",
            A::SymbolName | A::FlatSymbolRef | A::SymbolRef => "symbol",
            A::Array(_) | A::DenseArray(_) => "array",
            A::Elements(_) | A::Dense(_) => "elements",
            A::AffineMap => "affine map",
            A::IntegerSet => "integer set",
            _ => return Self::Unknown,
        };
        Self::Attr(AttrClass::Kind(kind.to_owned()))
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unknown | Self::CountedTypes, _) => false,
            (Self::Attr(AttrClass::Any), Self::Attr(_) | Self::Type)
            | (Self::Attr(_) | Self::Type, Self::Attr(AttrClass::Any)) => true,
            _ => self == other,
        }
    }
}

/// An element, reduced to what the parser can see of it.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub kind: ShapeKind,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum ShapeKind {
    One(Token),
    Optional(Token),
    List(Token),
    /// `is_decided`: whether what was read before says if it is there.
    Group {
        then: Vec<Shape>,
        otherwise: Vec<Shape>,
        is_decided: bool,
    },
}

impl Shape {
    fn may_be_empty(&self) -> bool {
        match &self.kind {
            ShapeKind::One(_) => false,
            ShapeKind::Optional(_) | ShapeKind::List(_) => true,
            ShapeKind::Group { otherwise, .. } => otherwise.iter().all(Self::may_be_empty),
        }
    }

    /// The ways that it prints when it is there, with one item for a list.
    fn spellings(&self) -> Vec<Vec<&Token>> {
        match &self.kind {
            ShapeKind::One(token) | ShapeKind::Optional(token) | ShapeKind::List(token) => vec![vec![token]],
            ShapeKind::Group { then, .. } => spellings(then),
        }
    }
}

fn spellings(shapes: &[Shape]) -> Vec<Vec<&Token>> {
    let mut all = vec![Vec::new()];
    for shape in shapes {
        let mut endings = shape.spellings();
        match &shape.kind {
            ShapeKind::Group { otherwise, .. } => endings.extend(spellings(otherwise)),
            _ => endings.extend(shape.may_be_empty().then(Vec::new)),
        }
        let joined = all.iter().flat_map(|start| endings.iter().map(move |ending| [&start[..], ending].concat()));
        all = joined.take(MOST_SPELLINGS).collect();
    }
    all
}

/// The shapes that may be the first of `shapes` to print anything, inside groups too.
pub(super) fn openers<'s>(shapes: &[&'s Shape]) -> Vec<&'s Shape> {
    let mut found = Vec::new();
    for &shape in shapes {
        match &shape.kind {
            ShapeKind::Group { then, otherwise, .. } => {
                found.extend(then.first().into_iter().flat_map(|first| openers(&[first])));
                found.extend(openers(&otherwise.iter().collect::<Vec<_>>()));
            }
            _ => found.push(shape),
        }
        if !shape.may_be_empty() {
            break;
        }
    }
    found
}

/// How far the parser looks ahead.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// In an op, up to a region.
    ToRegion,
    /// In a type or an attribute, up to the start of a parameter.
    ToValue,
}

impl Reach {
    /// Whether `first` is the whole of `second` or, if the parser stops looking in it, its start.
    fn confuses(self, first: &[&Token], second: &[&Token], is_second_whole: bool) -> bool {
        let stops = |token: &&Token| match self {
            Reach::ToRegion => **token == Token::Region,
            Reach::ToValue => !matches!(token, Token::Literal(_)),
        };
        let stop = first.iter().position(stops);
        let seen = &first[..stop.map_or(first.len(), |at| at + 1)];
        !seen.is_empty()
            && seen.len() <= second.len()
            && seen.iter().zip(second).all(|(a, b)| a.is_like(b))
            && (stop.is_some() || self == Reach::ToValue || is_second_whole && seen.len() == second.len())
    }

    fn confuses_any(self, firsts: &[Vec<&Token>], seconds: &[Vec<&Token>], is_second_whole: bool) -> bool {
        firsts.iter().any(|first| seconds.iter().any(|second| self.confuses(first, second, is_second_whole)))
    }
}

/// Checks a sequence. `after` is what follows it.
pub(super) fn check(report: &mut Report<'_>, reach: Reach, shapes: &[Shape], after: &[&Shape]) {
    for (index, shape) in shapes.iter().enumerate() {
        let later: Vec<&Shape> = shapes[index + 1..].iter().chain(after.iter().copied()).collect();
        match &shape.kind {
            ShapeKind::Group { then, otherwise, is_decided } => {
                check(report, reach, then, &later);
                check(report, reach, otherwise, &later);
                if reach.confuses_any(&spellings(then), &spellings(otherwise), true) {
                    report.error(&otherwise[0].place, "the parser cannot tell this branch from the one before it");
                } else if shape.may_be_empty() && !is_decided {
                    check_skippable(report, reach, shape, &shapes[index + 1..]);
                }
            }
            ShapeKind::List(item) => {
                check_list_end(report, shape, item, &later);
                check_skippable(report, reach, shape, &shapes[index + 1..]);
            }
            ShapeKind::Optional(Token::AttrDict) => check_dictionary(report, &later),
            ShapeKind::Optional(_) => check_skippable(report, reach, shape, &shapes[index + 1..]),
            ShapeKind::One(_) => {}
        }
        if let ShapeKind::One(Token::Attr(AttrClass::Any)) | ShapeKind::Optional(Token::Attr(AttrClass::Any)) =
            shape.kind
        {
            check_type_suffix(report, shape, &later);
        }
    }
}

fn quoted(report: &Report<'_>, shape: &Shape) -> String {
    report.text[shape.place.clone()].split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `` (`,` $a^)? (`,` $b^)? ``: with only `b`, the text is that of only `a`.
fn check_skippable(report: &mut Report<'_>, reach: Reach, shape: &Shape, later: &[Shape]) {
    let own = shape.spellings();
    for (index, next) in later.iter().enumerate() {
        let is_whole = next.may_be_empty();
        let others = if is_whole { next.spellings() } else { spellings(&later[index..]) };
        if reach.confuses_any(&own, &others, is_whole) {
            let earlier = quoted(report, shape);
            let message = format!(
                "the parser cannot tell this from the optional {earlier} before it; start one of them with a keyword"
            );
            return report.error(&next.place, message);
        }
        if !is_whole {
            break;
        }
    }
}

/// `` $as `,` $bs ``: nothing says where one list ends.
fn check_list_end(report: &mut Report<'_>, list: &Shape, item: &Token, later: &[&Shape]) {
    let is_comma = |shape: &Shape| matches!(&shape.kind, ShapeKind::One(Token::Literal(token)) if token == ",");
    let continues = |shape: &Shape| shape.spellings().iter().any(|it| matches!(it[..], [only] if item.is_like(only)));
    let culprit = match later {
        [comma, next, ..] if is_comma(comma) && matches!(next.kind, ShapeKind::List(_)) && continues(next) => next,
        [next @ Shape { kind: ShapeKind::Group { then, .. }, .. }, ..] if matches!(&then[..], [comma, only] if is_comma(comma) && continues(only)) => {
            next
        }
        _ => return,
    };
    let list = quoted(report, list);
    report.error(
        &culprit.place,
        format!("the parser cannot tell where the list {list} ends and this starts; put one in brackets"),
    );
}

/// `attr-dict $body`: both start with a `{`.
fn check_dictionary(report: &mut Report<'_>, later: &[&Shape]) {
    let opens_with_brace = |shape: &&Shape| match &shape.kind {
        ShapeKind::One(token) | ShapeKind::Optional(token) | ShapeKind::List(token) => {
            *token == Token::Region || matches!(token, Token::Literal(token) if token == "{")
        }
        ShapeKind::Group { .. } => false,
    };
    if let Some(next) = openers(later).into_iter().find(opens_with_brace) {
        report.error(&next.place, "this starts with a `{`, as the `attr-dict` before it does, which is ambiguous; use `attr-dict-with-keyword`");
    }
}

/// `` $value `:` type($x) ``: the attribute would take the type for its own.
fn check_type_suffix(report: &mut Report<'_>, attr: &Shape, later: &[&Shape]) {
    let is_colon = |shape: &&Shape| matches!(&shape.kind, ShapeKind::One(Token::Literal(token)) if token == ":");
    if let Some(colon) = openers(later).into_iter().find(is_colon) {
        let attr = quoted(report, attr);
        report.error(
            &colon.place,
            format!("{attr} can be any attribute, so this `:` could start its type, which is ambiguous"),
        );
    }
}
