//! Constraints in plain words, to follow "should be".
//!
//! A constraint is either a noun ("a tensor of floats") or a qualifier ("of rank 2"). A conjunction
//! takes its first noun, and turns the other parts into qualifiers.

use std::fmt;

use crate::schema::{AttrConstraint, Bounds, EnumSchema, EnumStorage, TypeConstraint};

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Singular,
    Plural,
}

use Number::{Plural, Singular};

impl Number {
    fn of(self, noun: &str) -> String {
        match (self, noun.strip_suffix('y').filter(|stem| !stem.ends_with('a'))) {
            (Plural, Some(stem)) => format!("{stem}ies"),
            (Plural, None) => format!("{noun}s"),
            (Singular, _) if noun.starts_with(['a', 'e', 'i', 'o']) || noun.starts_with("uns") => {
                format!("an {noun}")
            }
            (Singular, _) => format!("a {noun}"),
        }
    }

    fn that_is(self) -> &'static str {
        if self == Singular { "that is" } else { "that are" }
    }
}

enum Phrase {
    Noun(String),
    Qualifier(String),
}

use Phrase::{Noun, Qualifier};

/// What the two kinds of constraint share.
trait Describe: Sized {
    /// The noun for what has only qualifiers.
    const ANYTHING: &str;

    fn phrase(&self, number: Number) -> Phrase;

    /// Whether its words need brackets inside another's.
    fn is_choice(&self) -> bool;

    /// Whether it asks nothing, and so is left out beside other parts.
    fn is_silent(&self) -> bool {
        false
    }

    fn noun(&self, number: Number) -> String {
        match self.phrase(number) {
            Noun(noun) => noun,
            Qualifier(qualifier) => format!("{} {qualifier}", number.of(Self::ANYTHING)),
        }
    }

    fn inner_noun(&self, number: Number) -> String {
        let noun = self.noun(number);
        if self.is_choice() { format!("({noun})") } else { noun }
    }

    fn choice(choices: &[Self], number: Number) -> Phrase {
        Noun(one_of(choices.iter().map(|choice| choice.noun(number))))
    }

    fn conjunction(parts: &[Self], number: Number) -> Phrase {
        let (mut head, mut qualifiers) = (None, Vec::new());
        for part in parts.iter().filter(|part| !part.is_silent()) {
            match part.phrase(number) {
                Qualifier(qualifier) => qualifiers.push(qualifier),
                Noun(_) if head.is_none() => head = Some(part.inner_noun(number)),
                Noun(_) => {
                    qualifiers.push(format!("{} {}", number.that_is(), part.inner_noun(number)));
                }
            }
        }
        let head = head.unwrap_or_else(|| number.of(Self::ANYTHING));
        Noun(if qualifiers.is_empty() { head } else { format!("{head} {}", qualifiers.join(" and ")) })
    }

    fn negation(&self, number: Number) -> Phrase {
        Qualifier(format!("{} not {}", number.that_is(), self.inner_noun(number)))
    }
}

/// `a, b or c`
fn one_of(choices: impl Iterator<Item = String>) -> String {
    match choices.collect::<Vec<_>>().as_slice() {
        [] => "nothing".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

/// `1, 4 to 8 or at least 16`
pub(super) fn numbers(bounds: &[Bounds]) -> String {
    one_of(bounds.iter().map(|bounds| match (bounds.min, bounds.max) {
        (i64::MIN, i64::MAX) => "any number".into(),
        (i64::MIN, max) => format!("at most {max}"),
        (min, i64::MAX) => format!("at least {min}"),
        (min, max) if min == max => min.to_string(),
        (min, max) => format!("{min} to {max}"),
    }))
}

/// `at least 1 block`, `2 or 4 blocks`
pub(super) fn quantity(bounds: &[Bounds], noun: &str) -> String {
    let is_one = matches!(bounds, [Bounds { min: 1, max: 1 | i64::MAX } | Bounds { min: i64::MIN, max: 1 }]);
    format!("{} {noun}{}", numbers(bounds), if is_one { "" } else { "s" })
}

/// `1 operand`, `2 operands`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn named(sigil: char, name: &str) -> Phrase {
    match name.contains('.') {
        true => Noun(format!("{sigil}{name}")),
        false => Qualifier(format!("of the `{name}` dialect")),
    }
}

fn dimension(place: i64) -> String {
    if place == -1 { "last dimension".into() } else { format!("dimension {place}") }
}

impl Describe for TypeConstraint {
    const ANYTHING: &str = "type";

    fn is_silent(&self) -> bool {
        matches!(self, Self::Usually(_))
    }

    fn is_choice(&self) -> bool {
        matches!(self, Self::Or([_, _, ..]) | Self::Like(_))
    }

    fn phrase(&self, number: Number) -> Phrase {
        let container = |noun: &str, element: &Self| match element {
            Self::Any => Noun(number.of(noun)),
            _ => Noun(format!("{} of {}", number.of(noun), element.inner_noun(Plural))),
        };
        match self {
            Self::Any | Self::Like(Self::Any) | Self::Usually(_) => Noun("any type".into()),
            Self::Scalar(ty) => Noun(ty.to_string()),
            Self::Spelled(text) => Noun((*text).into()),
            Self::Integer => Noun(number.of("integer")),
            Self::Signless => Noun(number.of("signless integer")),
            Self::Signed => Noun(number.of("signed integer")),
            Self::Unsigned => Noun(number.of("unsigned integer")),
            Self::Float => Noun(number.of("float")),
            Self::Width(bounds) => Qualifier(format!("of {}", quantity(bounds, "bit"))),
            Self::Complex(part) => container("complex number", part),
            Self::Tensor(element) => container("tensor", element),
            Self::Vector(element) => container("vector", element),
            Self::MemRef(element) => container("memref", element),
            Self::Shaped(element) => container("shaped type", element),
            Self::Like(element) => {
                let containers = if number == Singular { "a vector or tensor" } else { "vectors or tensors" };
                Noun(format!("{}, or {containers} of such", element.noun(number)))
            }
            Self::Tuple(member) => container("tuple", member),
            Self::Function => Noun(number.of("function type")),
            Self::Ranked => Qualifier("of known rank".into()),
            Self::Rank(bounds) => Qualifier(format!("of rank {}", numbers(bounds))),
            Self::StaticShape => Qualifier("with a static shape".into()),
            Self::Count(bounds) => Qualifier(format!("with {}", quantity(bounds, "element"))),
            Self::Dim(dim, bounds) => Qualifier(format!("whose {} has size {}", dimension(*dim), numbers(bounds))),
            Self::ScalableDim(dim) => Qualifier(format!("whose {} is scalable", dimension(*dim))),
            Self::ScalableDims(bounds) => Qualifier(format!("with {}", quantity(bounds, "scalable dimension"))),
            Self::AllScalable => Qualifier("whose dimensions are all scalable".into()),
            Self::Scalable => Qualifier("with a scalable dimension".into()),
            Self::Strided => Qualifier("with a strided layout".into()),
            Self::IdentityLayout => Qualifier("with the identity layout".into()),
            Self::Def(def) | Self::FixedDef(def) => Noun(format!("!{}.{}", def.dialect, def.name)),
            Self::Instance(def, _) => {
                Noun(self.fixed_type().map_or_else(|| format!("!{}.{}", def.dialect, def.name), |ty| ty.to_string()))
            }
            Self::Named(name) => named('!', name),
            Self::Check(predicate) => Noun(predicate.description.into()),
            Self::Or(choices) => Self::choice(choices, number),
            Self::And(parts) => Self::conjunction(parts, number),
            Self::Not(refused) => refused.negation(number),
        }
    }
}

impl Describe for AttrConstraint {
    const ANYTHING: &str = "attribute";

    fn is_choice(&self) -> bool {
        matches!(self, Self::Or([_, _, ..]))
    }

    fn phrase(&self, number: Number) -> Phrase {
        let typed = |noun: String, ty: &TypeConstraint| match ty {
            TypeConstraint::Any => Noun(noun),
            TypeConstraint::Scalar(_) | TypeConstraint::Spelled(_) => Noun(format!("{noun} of type {ty}")),
            _ => Noun(format!("{noun} whose type is {}", ty.inner_noun(Singular))),
        };
        match self {
            Self::Any => Noun("any attribute".into()),
            Self::Unit => Noun(number.of("unit attribute")),
            Self::Bool => Noun(number.of("bool")),
            Self::Integer(TypeConstraint::Integer) => Noun(number.of("integer")),
            Self::Integer(ty) => typed(number.of("integer"), ty),
            Self::Float(TypeConstraint::Float) => Noun(number.of("float")),
            Self::Float(ty) => typed(number.of("float"), ty),
            Self::String | Self::SymbolName => Noun(number.of("string")),
            Self::FlatSymbolRef => Noun(number.of("flat symbol reference")),
            Self::SymbolRef => Noun(number.of("symbol reference")),
            Self::Type(TypeConstraint::Any) => Noun(number.of("type")),
            Self::Type(ty) => Noun(format!("{} {} {}", number.of("type"), number.that_is(), ty.inner_noun(number))),
            Self::Typed(ty) => typed(number.of("typed attribute"), ty),
            Self::Array(Self::Any) => Noun(number.of("array")),
            Self::Array(item) => Noun(format!("{} of {}", number.of("array"), item.inner_noun(Plural))),
            Self::DenseArray(ty) => Noun(format!("{} of {ty}", number.of("dense array"))),
            Self::Elements(ty) => typed("elements".into(), ty),
            Self::Dense(ty) => typed("dense elements".into(), ty),
            Self::Dictionary => Noun(number.of("dictionary")),
            Self::AffineMap => Noun(number.of("affine map")),
            Self::IntegerSet => Noun(number.of("integer set")),
            Self::Location => Noun(number.of("location")),
            Self::Range(bounds) => Qualifier(format!("whose value is {}", numbers(bounds))),
            Self::PowerOfTwo => Qualifier("whose value is a power of two".into()),
            Self::Len(bounds) => Qualifier(format!("with {}", quantity(bounds, "item"))),
            Self::Each(item) => Qualifier(format!("whose items are {}", item.inner_noun(Plural))),
            Self::Item(place, item) => Qualifier(format!("whose item {place} is {}", item.inner_noun(Singular))),
            Self::Sorted { strictly: true } => Qualifier("in increasing order".into()),
            Self::Sorted { strictly: false } => Qualifier("in non-decreasing order".into()),
            Self::OneOf(names) => {
                let names = one_of(names.iter().map(|name| format!("{name:?}")));
                Qualifier(format!("whose value is {names}"))
            }
            Self::Enum(schema) => Noun(enumeration(schema, number)),
            Self::Def(def) => Noun(format!("#{}.{}", def.dialect, def.name)),
            Self::Named(name) => named('#', name),
            Self::Check(predicate) => Noun(predicate.description.into()),
            Self::Or(choices) => Self::choice(choices, number),
            Self::And(parts) => Self::conjunction(parts, number),
            Self::Not(refused) => refused.negation(number),
        }
    }
}

fn enumeration(schema: &EnumSchema, number: Number) -> String {
    let EnumStorage::Integer(ty) = schema.storage else {
        return format!("#{}.{}", schema.dialect, schema.name);
    };
    let cases = one_of(schema.cases.iter().map(|case| format!("{} ({})", case.value as i64, case.keyword)));
    let relation = if schema.separator.is_some() { "whose flags are" } else { "whose value is" };
    format!("{} of type {ty} {relation} {cases}", number.of("integer"))
}

/// In plain words, as in "a tensor of floats of rank 2".
impl fmt::Display for TypeConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.noun(Singular))
    }
}

/// In plain words, as in "an integer of type i32 whose value is at least 1".
impl fmt::Display for AttrConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.noun(Singular))
    }
}

/// An attribute as a message shows it: a constant of a megabyte is cut short.
pub(super) fn abridged(attr: &crate::Attr) -> String {
    const KEPT_AT_EACH_END: usize = 80;
    let text = attr.to_string();
    let head = text.char_indices().nth(KEPT_AT_EACH_END);
    let tail = text.char_indices().nth_back(KEPT_AT_EACH_END);
    match (head, tail) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{} ... {}", &text[..head], &text[tail..])
        }
        _ => text,
    }
}

/// `(i32, f32)`
pub(super) fn type_list(types: &[crate::Type]) -> String {
    let types: Vec<String> = types.iter().map(ToString::to_string).collect();
    format!("({})", types.join(", "))
}
