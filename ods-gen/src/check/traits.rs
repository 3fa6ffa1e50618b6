//! The traits that an op lists: what follows from them, and what they need.

use ods_vocabulary::Shorthands;

use super::settings::Settings;
use crate::checked::{Arity, Op, Sizing, Traits, ValueField};
use crate::errors::Errors;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Trait(Traits),
    Shorthand(Shorthands),
}

/// Each word of `traits`, with its place.
pub(super) struct Stated(Vec<(Word, Span)>);

impl Stated {
    pub fn read(settings: &Settings<'_>, errors: &mut Errors) -> Self {
        let known: Vec<String> = Traits::ALL.words().chain(Shorthands::ALL.words()).collect();
        let meaning =
            |word: &str| Traits::named(word).map(Word::Trait).or(Shorthands::named(word).map(Word::Shorthand));
        Self(settings.words("traits", "trait", &known, meaning, errors))
    }

    fn traits(&self) -> impl Iterator<Item = (Traits, Span)> {
        self.0.iter().filter_map(|&(word, span)| if let Word::Trait(it) = word { Some((it, span)) } else { None })
    }

    pub fn place_of(&self, shorthand: Shorthands) -> Option<Span> {
        self.0.iter().find(|(word, _)| *word == Word::Shorthand(shorthand)).map(|&(_, span)| span)
    }

    /// The traits of the schema.
    pub fn with_implied(&self, has_implicit_terminator: bool) -> Traits {
        let stated: Traits = self.traits().map(|(it, _)| it).collect();
        let implications = [
            (self.place_of(Shorthands::PURE).is_some(), Traits::NO_MEMORY_EFFECT | Traits::SPECULATABLE),
            (has_implicit_terminator, Traits::SINGLE_BLOCK),
            (stated.contains(Traits::RETURN_LIKE), Traits::TERMINATOR),
        ];
        stated | implications.into_iter().filter(|&(holds, _)| holds).map(|(_, implied)| implied).collect()
    }

    pub fn operand_sizing(&self, op: &Op, errors: &mut Errors) -> Sizing {
        self.sizing(&op.operands, Shorthands::EQUAL_OPERANDS, Shorthands::OPERAND_SEGMENTS, errors)
    }

    pub fn result_sizing(&self, op: &Op, errors: &mut Errors) -> Sizing {
        self.sizing(&op.results, Shorthands::EQUAL_RESULTS, Shorthands::RESULT_SEGMENTS, errors)
    }

    /// Several groups have segment sizes unless they are said to be equal.
    fn sizing(&self, fields: &[ValueField], equal: Shorthands, segments: Shorthands, errors: &mut Errors) -> Sizing {
        let groups: Vec<Arity> = fields.iter().map(|it| it.arity).filter(|&it| it != Arity::Single).collect();
        let are_alike = groups.iter().all(|it| std::mem::discriminant(it) == std::mem::discriminant(&groups[0]));
        let [equal_word, segments_word] = [equal, segments].map(|it| it.words().collect::<String>());
        match (self.place_of(equal), self.place_of(segments)) {
            (Some(span), Some(_)) => errors.at(
                span,
                format!("`{equal_word}` and `{segments_word}` are two ways to tell the groups apart; keep one"),
            ),
            (Some(span), None) if !are_alike => errors.at(
                span,
                format!("these groups are ambiguous: with `{equal_word}` they must be all variadic or all optional"),
            ),
            (None, Some(_)) => return Sizing::Segments,
            (None, None) if groups.len() > 1 => return Sizing::Segments,
            _ => {}
        }
        if groups.is_empty() { Sizing::Fixed } else { Sizing::Shared }
    }

    /// Traits that could never hold of an op with these fields.
    pub fn check_can_hold(&self, op: &Op, errors: &mut Errors) {
        for (stated, span) in self.traits() {
            let needs = match stated {
                Traits::SYMBOL if !op.attrs.iter().any(|attr| attr.name == "sym_name") => "an attribute `sym_name`",
                Traits::SYMBOL_TABLE if op.regions.len() != 1 => "exactly one region",
                Traits::CONSTANT_LIKE if op.results.len() != 1 || !op.operands.is_empty() => {
                    "one result and no operands"
                }
                Traits::NO_TERMINATOR if op.implicit_terminator.is_some() => "no `implicit_terminator`",
                Traits::LOOSE_INFERENCE if op.hooks.infer.is_none() => "an `infer` function",
                _ => continue,
            };
            errors.at(span, format!("an op that is `{}` needs {needs}", stated.words().collect::<String>()));
        }
    }
}
