//! Constraints in plain words, to follow "should be".
//!
//! A constraint is either a noun ("a tensor of floats") or a qualifier ("of rank 2"). A conjunction
//! takes its first noun, and turns the other parts into qualifiers.

use crate::schema::Bounds;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Singular,
    Plural,
}

use Number::{Plural, Singular};

impl Number {
    pub fn of(self, noun: &str) -> String {
        match (self, noun.strip_suffix('y').filter(|stem| !stem.ends_with('a'))) {
            (Plural, Some(stem)) => format!("{stem}ies"),
            (Plural, None) => format!("{noun}s"),
            (Singular, _) if noun.starts_with(['a', 'e', 'i', 'o']) || noun.starts_with("uns") => {
                format!("an {noun}")
            }
            (Singular, _) => format!("a {noun}"),
        }
    }

    pub fn that_is(self) -> &'static str {
        if self == Singular { "that is" } else { "that are" }
    }
}

pub(super) enum Phrase {
    Noun(String),
    Qualifier(String),
}

use Phrase::{Noun, Qualifier};

/// What the two kinds of constraint share.
pub(super) trait Describe: Sized {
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
pub(super) fn one_of(choices: impl Iterator<Item = String>) -> String {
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

pub(super) fn named(sigil: char, name: &str) -> Phrase {
    match name.contains('.') {
        true => Noun(format!("{sigil}{name}")),
        false => Qualifier(format!("of the `{name}` dialect")),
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
