//! Terms of the definition language, while they are put together.
//!
//! ODS states a constraint as many small conditions. They are merged here as they arrive, so that
//! the result reads as one that a person would write, in messages too.

use crate::errors::Errors;
use crate::names;
use crate::source::{Span, Text};
use crate::term::{Path, Term, TermKind};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Rule {
    /// A word of the language, with any arguments.
    Call(String, Vec<Rule>),
    /// A declared item: its dialect, if that is another one, and its name in Rust.
    Item(Option<String>, String),
    Set(&'static str, Box<Rule>),
    Str(String),
    Int(i128),
    Float(f64),
    Range(i64, i64),
    List(Vec<Rule>),
    And(Vec<Rule>),
    Or(Vec<Rule>),
    Not(Box<Rule>),
    /// One condition of an overlay, which keeps its place there.
    Given(Given),
}

#[derive(Clone, Debug)]
pub(super) struct Given(std::rc::Rc<Term>);

impl PartialEq for Given {
    fn eq(&self, other: &Self) -> bool {
        std::rc::Rc::ptr_eq(&self.0, &other.0)
    }
}

use Rule::{And, Call, Not, Or};

/// The words whose argument is about the one thing inside.
const WRAPPERS: &[&str] =
    &["tensor", "vector", "memref", "shaped", "complex", "integer", "float", "dense", "elements", "type", "typed"];
/// The words whose argument is about each item.
const LISTS: &[&str] = &["tuple", "array", "each"];
const MEASURES: &[&str] = &["rank", "count", "width", "range", "len"];

impl Rule {
    pub const ANY: Self = And(Vec::new());

    pub fn word(name: impl Into<String>) -> Self {
        Call(name.into(), Vec::new())
    }

    pub fn call(name: &str, argument: Self) -> Self {
        Call(name.to_owned(), vec![argument])
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Str(text.into())
    }

    pub fn set(key: &'static str, value: Self) -> Self {
        Self::Set(key, Box::new(value))
    }

    /// A rule from one of the importer's own tables.
    pub fn of(code: &str) -> Self {
        fn convert(term: &Term) -> Rule {
            match &term.kind {
                TermKind::And(parts) => Rule::all(parts.iter().map(convert)),
                TermKind::Or(choices) => Rule::any(choices.iter().map(convert)),
                TermKind::Not(refused) => convert(refused).negated(),
                &TermKind::Range(Some(min), None) => Rule::Range(min as i64, i64::MAX),
                _ => match term.call().expect("the tables hold only words") {
                    (name, _) if name.value == "any" => Rule::ANY,
                    (name, arguments) => Call(name.value, arguments.iter().map(convert).collect()),
                },
            }
        }
        let text = Text::new(code, Span::File { file: 0, start: 0, end: 0 });
        convert(&Term::from_text(&text, &mut Errors::default())[0])
    }

    /// A constraint that an overlay gives.
    pub fn given(term: &Term) -> Self {
        match &term.kind {
            TermKind::And(parts) => Self::all(parts.iter().map(Self::given)),
            TermKind::Or(choices) => Self::any(choices.iter().map(Self::given)),
            _ if term.name().is_some_and(|name| &*name == "any") => Self::ANY,
            _ => Self::Given(Given(term.clone().into())),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Not(inner) => *inner,
            other => Not(Box::new(other)),
        }
    }

    pub fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        let flat = rules.into_iter().flat_map(|rule| if let And(parts) = rule { parts } else { vec![rule] });
        joined(flat, both, And)
    }

    pub fn any(rules: impl IntoIterator<Item = Self>) -> Self {
        let flat: Vec<Self> =
            rules.into_iter().flat_map(|rule| if let Or(choices) = rule { choices } else { vec![rule] }).collect();
        if flat.contains(&Self::ANY) { Self::ANY } else { joined(flat.into_iter(), either, Or) }
    }

    /// The word and the argument of `word(argument)`.
    pub fn unary(&self) -> Option<(&str, &Self)> {
        match self {
            Call(name, arguments) if arguments.len() == 1 => Some((name, &arguments[0])),
            _ => None,
        }
    }

    /// The part that says what kind of thing it asks for.
    pub fn head(&self) -> &Self {
        match self {
            And(parts) => parts.first().unwrap_or(self),
            _ => self,
        }
    }

    pub fn head_word(&self) -> &str {
        if let Call(name, _) = self.head() { name } else { "" }
    }

    /// Whether all that meets it also meets a part that `is_wanted` accepts.
    pub fn implies(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        match self {
            And(parts) => parts.iter().any(|part| part.implies(is_wanted)),
            Or(choices) => choices.iter().all(|choice| choice.implies(is_wanted)),
            _ => is_wanted(self),
        }
    }

    pub fn is_shaped(&self) -> bool {
        self.implies(&|part| matches!(part.head_word(), "tensor" | "vector" | "memref" | "shaped"))
    }

    /// Whether it names a dialect's type, or a condition that may ask for one.
    pub fn is_of_a_dialect(&self) -> bool {
        let is_foreign = |rule: &Self| {
            matches!(rule, Self::Item(..) | Self::Given(_))
                || matches!(rule.head_word(), "named" | "fixed" | "unchecked" | "check")
        };
        match self {
            And(parts) => !self.is_shaped() && parts.iter().any(Self::is_of_a_dialect),
            Or(choices) => choices.iter().any(Self::is_of_a_dialect),
            _ => is_foreign(self),
        }
    }

    /// Whether some part of it is not checked.
    pub fn has_gap(&self) -> bool {
        match self {
            Call(name, parts) => name == "unchecked" || parts.iter().any(Self::has_gap),
            And(parts) | Or(parts) => parts.iter().any(Self::has_gap),
            Not(refused) => refused.has_gap(),
            _ => false,
        }
    }

    /// The descriptions of those parts.
    pub fn gaps(&self) -> Vec<&str> {
        match self {
            Call(name, parts)
                if name == "unchecked"
                    && let [Self::Str(what)] = &parts[..] =>
            {
                vec![what]
            }
            Call(_, parts) | And(parts) | Or(parts) => parts.iter().flat_map(Self::gaps).collect(),
            Not(refused) => refused.gaps(),
            _ => Vec::new(),
        }
    }

    pub fn term(&self, span: Span) -> Term {
        let terms = |rules: &[Self]| rules.iter().map(|rule| rule.term(span)).collect();
        let text = |text: &str| Text::new(text, span);
        let kind = match self {
            Call(name, arguments) if arguments.is_empty() => path([&**name]),
            Call(name, arguments) => TermKind::Call(text(name), terms(arguments)),
            Self::Item(dialect, name) => path(dialect.as_deref().into_iter().chain([&**name])),
            Self::Set(key, value) => TermKind::Assign(text(key), Box::new(value.term(span))),
            Self::Str(value) => TermKind::Str(text(value)),
            &Self::Int(value) => TermKind::Int(value),
            &Self::Float(value) => TermKind::Float(value),
            &Self::Range(min, max) => TermKind::Range(Some(min.into()), Some(max.into())),
            Self::List(items) => TermKind::List(terms(items)),
            And(parts) if parts.is_empty() => path(["any"]),
            And(parts) => TermKind::And(terms(parts)),
            Or(choices) => TermKind::Or(terms(choices)),
            Not(refused) => TermKind::Not(Box::new(refused.term(span))),
            Self::Given(given) => return Term::clone(&given.0),
        };
        Term::new(kind, span)
    }
}

/// A path whose last segment is a word or a name in Rust, and whose first may be a dialect.
fn path<'a>(segments: impl IntoIterator<Item = &'a str>) -> TermKind {
    let mut segments: Vec<&str> = segments.into_iter().collect();
    let last = segments.pop().and_then(names::any_ident);
    let segments = segments.into_iter().map(names::module_ident).chain(last).collect();
    TermKind::Path(Path { absolute: false, segments, of_self: false })
}

/// Joins rules, each merged with the first before it that `merge` can.
fn joined(
    rules: impl Iterator<Item = Rule>,
    merge: fn(&Rule, &Rule) -> Option<Rule>,
    join: fn(Vec<Rule>) -> Rule,
) -> Rule {
    // Merging is quadratic, and only serves the reader.
    const MOST_COMPARED: usize = 64;
    let mut kept: Vec<Rule> = Vec::new();
    for rule in rules {
        let merged = |earlier: &Rule| match *earlier == rule {
            true => Some(rule.clone()),
            false => merge(earlier, &rule).or_else(|| merge(&rule, earlier)),
        };
        match kept.iter().take(MOST_COMPARED).enumerate().find_map(|(at, earlier)| Some((at, merged(earlier)?))) {
            Some((at, merged)) => kept[at] = merged,
            None => kept.push(rule),
        }
    }
    if kept.len() == 1 { kept.remove(0) } else { join(kept) }
}

/// `a & b` as one part.
fn both(a: &Rule, b: &Rule) -> Option<Rule> {
    match (a, b) {
        (Call(word, arguments), Rule::Item(..)) if word == "fixed" && arguments.first() == Some(b) => Some(a.clone()),
        (Call(rank, _), Call(ranked, _)) if rank == "rank" && ranked == "ranked" => Some(a.clone()),
        _ => match (a.unary()?, b.unary()?) {
            ((word, &Rule::Range(min, max)), (other, &Rule::Range(low, high))) if word == other => {
                let (min, max) = (min.max(low), max.min(high));
                (min <= max && MEASURES.contains(&word)).then(|| Rule::call(word, Rule::Range(min, max)))
            }
            ((word, x), (other, y)) => {
                let is_narrower = match (word, other) {
                    ("tensor" | "vector" | "memref", "shaped") | ("array", "each") | ("dense", "elements") => true,
                    _ => word == other && (WRAPPERS.contains(&word) || LISTS.contains(&word)),
                };
                is_narrower.then(|| Rule::call(word, Rule::all([x.clone(), y.clone()])))
            }
        },
    }
}

/// `a | b` as one choice.
fn either(a: &Rule, b: &Rule) -> Option<Rule> {
    if let And(parts) = b
        && let [Or(kinds), elements] = &parts[..]
        && elements.unary() == Some(("shaped", a))
        && kinds[..] == [Rule::call("tensor", Rule::ANY), Rule::call("vector", Rule::ANY)]
    {
        return Some(Rule::call("like", a.clone()));
    }
    let ((word, x), (other, y)) = (a.unary()?, b.unary()?);
    let merges = word == other && (WRAPPERS.contains(&word) || MEASURES.contains(&word) || word == "like");
    merges.then(|| Rule::call(word, Rule::any([x.clone(), y.clone()])))
}
