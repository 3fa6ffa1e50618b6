//! Reads the constraints and relations of `ods-vocabulary`: a word, with its payload as its arguments.

use quote::quote_spanned;

use super::Checker;
use super::settings::word;
use crate::checked::{AttrConstraint, Bounds, Predicate, RelationKind, TypeConstraint};
use crate::source::Text;
use crate::term::{Term, TermKind};

/// `name(arguments)`
pub(super) struct Call<'t> {
    pub name: &'t Text,
    pub arguments: &'t [Term],
    pub subject: Subject,
}

/// What a word is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Type,
    Attr,
    /// The first argument is the other field, and the payload follows it.
    Relation,
}

impl<'t> Call<'t> {
    /// The arguments that are the payload, if there are `N`.
    fn payload<const N: usize>(&self, checker: &mut Checker<'_>) -> Option<&'t [Term; N]> {
        let skipped = usize::from(self.subject == Subject::Relation);
        let found = self.arguments.get(skipped..).and_then(|payload| payload.try_into().ok());
        if found.is_none() {
            checker.wrong_count(self.name, skipped + N);
        }
        found
    }
}

macro_rules! read {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema $resolved:tt in model $unresolved:tt)?
    ) => {
        impl $name {
            /// `None` if the call has none of the regular words, and `Some(None)` after a mistake.
            pub(super) fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Option<Self>> {
                $(read!(@word checker, call, $variant [$($($field),*)?] $($($word)|+)?);)*
                None
            }
        }
    };
    ($(#[$meta:meta])* struct $name:ident $fields:tt) => {};
    (@word $checker:ident, $call:ident, $variant:ident $fields:tt) => {};
    (@word $checker:ident, $call:ident, $variant:ident [] $($word:literal)|+) => {
        if matches!(&**$call.name, $($word)|+) {
            return Some($call.payload::<0>($checker).map(|_| Self::$variant));
        }
    };
    (@word $checker:ident, $call:ident, $variant:ident [$($field:ident),+] $($word:literal)|+) => {
        if matches!(&**$call.name, $($word)|+) {
            return Some(Payload::read($checker, $call).map(|($($field,)+)| Self::$variant($($field),+)));
        }
    };
}

ods_vocabulary::constraints!(read);

/// All that a variant holds.
trait Payload: Sized {
    fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Self>;
}

/// One argument of a word.
trait Argument: Sized {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self>;

    /// What it is when it is the only one, and is left out.
    fn left_out() -> Option<Self> {
        None
    }
}

impl<A: Argument> Payload for (A,) {
    fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Self> {
        if let (Some(usual), []) = (A::left_out(), call.arguments) {
            return Some((usual,));
        }
        let [only] = call.payload(checker)?;
        Some((A::read(checker, only)?,))
    }
}

impl<A: Argument, B: Argument> Payload for (A, B) {
    fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Self> {
        let [first, second] = call.payload(checker)?;
        Some((A::read(checker, first)?, B::read(checker, second)?))
    }
}

/// Names, bare or in quotes.
impl Payload for (Vec<String>,) {
    fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Self> {
        if call.arguments.is_empty() {
            call.payload::<1>(checker)?;
        }
        let names = call.arguments.iter().filter_map(|term| word(term).or_else(|| checker.string(term)));
        Some((names.map(|name| name.value).collect(),))
    }
}

/// `check(function)`, `check(function, "description")`, `implements(Trait)`, `unchecked("description")`, or
/// `derived(x, ..)` with a function or `unchecked("..")`.
impl Payload for (Predicate,) {
    fn read(checker: &mut Checker<'_>, call: &Call<'_>) -> Option<Self> {
        if call.name.value == "unchecked" {
            let [description] = call.payload(checker)?;
            let description = checker.string(description)?.value;
            if !checker.gaps.contains(&description) {
                checker.gaps.push(description.clone());
            }
            return Some((Predicate { description, test: None },));
        }
        let (function, stated) = match call.arguments {
            [function, stated] if call.subject != Subject::Relation => (function, Some(checker.string(stated)?.value)),
            _ => (&call.payload::<1>(checker)?[0], None),
        };
        if let Some((name, arguments)) = function.call().filter(|(name, _)| name.value == "unchecked") {
            return Self::read(checker, &Call { name: &name, arguments, subject: Subject::Type });
        }
        let path = checker.path(function)?;
        let (name, test, core, span) = (path.last(), checker.tokens(&path), &checker.core, function.span.tokens());
        let (description, test) = match (call.subject, call.name.value == "implements") {
            (Subject::Relation, _) => (format!("what `{name}` gives"), test),
            (Subject::Type, false) => (format!("a type that `{name}` accepts"), test),
            (Subject::Attr, false) => (format!("an attribute that `{name}` accepts"), test),
            (Subject::Type, true) => (
                format!("a type that implements `{name}`"),
                quote_spanned!(span=> #core::__private::type_implements::<dyn #test>),
            ),
            (Subject::Attr, true) => (
                format!("an attribute that implements `{name}`"),
                quote_spanned!(span=> #core::__private::attr_implements::<dyn #test>),
            ),
        };
        Some((Predicate { description: stated.unwrap_or(description), test: Some(test) },))
    }
}

impl Argument for Box<TypeConstraint> {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        Some(Box::new(checker.type_constraint(term)))
    }

    fn left_out() -> Option<Self> {
        Some(Box::new(TypeConstraint::Any))
    }
}

impl Argument for Box<AttrConstraint> {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        Some(Box::new(checker.attr_constraint(term)))
    }

    fn left_out() -> Option<Self> {
        Some(Box::new(AttrConstraint::Any))
    }
}

impl Argument for Vec<Bounds> {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        Some(checker.bounds(term))
    }
}

impl Argument for String {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        Some(checker.string(term)?.value)
    }
}

impl Argument for i64 {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        place(checker, term)
    }
}

impl Argument for usize {
    fn read(checker: &mut Checker<'_>, term: &Term) -> Option<Self> {
        place(checker, term)
    }
}

/// The place of a dimension or an item.
fn place<N: TryFrom<i128>>(checker: &mut Checker<'_>, term: &Term) -> Option<N> {
    let place = if let TermKind::Int(place) = term.kind { place.try_into().ok() } else { None };
    if place.is_none() {
        checker.errors.at(term.span, "expected a place, counted from 0");
    }
    place
}
