//! Which value a name stands for.
//!
//! Definitions lie on one stack, which a region cuts back when it ends, and one table leads from a
//! name to its innermost definition. So a look-up costs the same at any depth.
//!
//! A use that comes before its definition gets a placeholder. Placeholders are only replaced at the
//! end of the file, because the parser of an enclosing op may still hold one.

use rustc_hash::FxHashMap;

use super::{OpParser, Operand, counted};
use crate::text::Parsed;
use crate::{Diagnostic, Type, Value};

/// A place on the stack of definitions, counted from one. Zero is no definition.
type Link = usize;

/// About as many names as the cache holds.
const MANY_NAMES: usize = 1 << 13;

struct Definition {
    name: Operand,
    /// Where its values end in `ValueScopes::values`. They start where the previous one's end.
    end: usize,
    shadowed: Link,
}

/// The early uses of one name: by result number, the first use and its placeholder.
type EarlyUses = std::collections::BTreeMap<u32, (Operand, Value)>;

pub(super) struct ValueScopes<'s> {
    source: &'s str,
    definitions: Vec<Definition>,
    values: Vec<Value>,
    /// Most names are small numbers, which need no hashing.
    by_number: Vec<Link>,
    by_name: FxHashMap<&'s str, Link>,
    /// The definitions up to this one are hidden by a region that may reuse their names.
    hidden: Link,
    early: FxHashMap<&'s str, EarlyUses>,
    /// Early uses that a definition can no longer reach.
    stranded: Vec<Operand>,
    replacements: Vec<(Value, Value)>,
}

/// What the end of a region restores.
pub(super) struct Scope<'s> {
    definitions: usize,
    hidden: Link,
    early: Option<FxHashMap<&'s str, EarlyUses>>,
}

impl<'s> ValueScopes<'s> {
    pub fn new(source: &'s str) -> Self {
        Self {
            source,
            definitions: Vec::new(),
            values: Vec::new(),
            by_number: Vec::new(),
            by_name: FxHashMap::default(),
            hidden: 0,
            early: FxHashMap::default(),
            stranded: Vec::new(),
            replacements: Vec::new(),
        }
    }

    pub fn enter(&mut self, shadows: bool) -> Scope<'s> {
        let scope = Scope {
            definitions: self.definitions.len(),
            hidden: self.hidden,
            early: shadows.then(|| std::mem::take(&mut self.early)),
        };
        if shadows {
            self.hidden = self.definitions.len();
        }
        scope
    }

    pub fn leave(&mut self, scope: Scope<'s>) {
        // After a long body, entering the few names that stay costs less than a cache miss for each that goes.
        let starts_afresh = self.by_name.len() > 2 * scope.definitions + MANY_NAMES;
        while self.definitions.len() > scope.definitions
            && let Some(definition) = self.definitions.pop()
        {
            let name = definition.name.name(self.source);
            if definition.shadowed != 0 || self.number(name).is_some() {
                *self.link_mut(definition.name) = definition.shadowed;
            } else if !starts_afresh {
                // Were the names of finished functions kept, the table would outgrow the cache.
                self.by_name.remove(name);
            }
        }
        if starts_afresh {
            self.by_name = FxHashMap::default();
            (0..scope.definitions).for_each(|index| *self.link_mut(self.definitions[index].name) = index + 1);
        }
        self.values.truncate(self.end_of(scope.definitions));
        self.hidden = scope.hidden;
        if let Some(outer) = scope.early {
            self.strand_early_uses();
            self.early = outer;
        }
    }

    fn strand_early_uses(&mut self) {
        self.stranded.extend(self.early.drain().flat_map(|(_, uses)| uses.into_values()).map(|(name, _)| name));
    }

    /// The number that a name is, if a table up to that number is small beside the text.
    #[inline]
    fn number(&self, name: &str) -> Option<usize> {
        let digits = &name.as_bytes()[1..];
        let is_number = matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.len() < 10;
        let number = is_number.then(|| digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')))?;
        (number < self.source.len() / 8).then_some(number)
    }

    #[inline]
    fn link_mut(&mut self, name: Operand) -> &mut Link {
        let name = name.name(self.source);
        let Some(number) = self.number(name) else {
            return self.by_name.entry(name).or_default();
        };
        if number >= self.by_number.len() {
            self.by_number.resize(number + 1, 0);
        }
        &mut self.by_number[number]
    }

    #[inline]
    fn end_of(&self, link: Link) -> usize {
        link.checked_sub(1).map_or(0, |index| self.definitions[index].end)
    }

    /// The visible definition of a name: where it is, and its values.
    #[inline]
    fn find(&self, name: Operand) -> Option<(Operand, &[Value])> {
        let name = name.name(self.source);
        let link = *match self.number(name) {
            Some(number) => self.by_number.get(number),
            None => self.by_name.get(name),
        }?;
        if link <= self.hidden {
            return None;
        }
        let definition = &self.definitions[link - 1];
        Some((definition.name, &self.values[self.end_of(link - 1)..definition.end]))
    }
}

impl OpParser<'_> {
    /// The value that a name stands for, which must have this type.
    ///
    /// If it is defined later in the text, this is a stand-in that only has the type.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Parsed<Value> {
        let Some((definition, values)) = self.values.find(operand) else {
            return self.resolve_early(operand, ty);
        };
        match values.get(operand.index as usize) {
            Some(&value) if self.ir.type_of(value) == ty => Ok(value),
            Some(&value) => Err(self.type_clash(operand, ty, definition, self.ir.type_of(value), "defined")),
            None => Err(self.no_such_result(operand, definition, values.len())),
        }
    }

    /// The value that a name stands for, if it is defined already and has this type.
    #[inline]
    pub(crate) fn defined_value(&self, operand: Operand, ty: Type) -> Option<Value> {
        let value = self.values.find(operand)?.1.get(operand.index as usize)?;
        (self.ir.type_of(*value) == ty).then_some(*value)
    }

    fn resolve_early(&mut self, operand: Operand, ty: Type) -> Parsed<Value> {
        let uses = self.values.early.entry(operand.name(self.source)).or_default();
        let (first, placeholder) =
            *uses.entry(operand.index).or_insert_with(|| (operand, self.ir.placeholder(self.current.parent, ty)));
        match self.ir.type_of(placeholder) {
            earlier if earlier == ty => Ok(placeholder),
            earlier => Err(self.type_clash(operand, ty, first, earlier, "first used")),
        }
    }

    /// Makes `name` stand for `values` until the end of the region.
    #[inline]
    pub(super) fn define(&mut self, name: Operand, values: &[Value]) -> Parsed<()> {
        let scopes = &mut self.values;
        let link = scopes.definitions.len() + 1;
        let shadowed = std::mem::replace(scopes.link_mut(name), link);
        values.iter().for_each(|&value| scopes.values.push(value));
        scopes.definitions.push(Definition { name, end: scopes.values.len(), shadowed });
        if shadowed > scopes.hidden {
            let earlier = scopes.definitions[shadowed - 1].name;
            let message = format!("redefinition of value '{}'", name.name(self.source));
            let error = self.error_at(name.position(), message);
            return Err(error.note(self.location_of(earlier.position()), "previously defined here"));
        }
        if scopes.early.is_empty() { Ok(()) } else { self.settle_early_uses(name, values) }
    }

    fn settle_early_uses(&mut self, name: Operand, values: &[Value]) -> Parsed<()> {
        let uses = self.values.early.remove(name.name(self.source)).unwrap_or_default();
        for (operand, placeholder) in uses.into_values() {
            let Some(&value) = values.get(operand.index as usize) else {
                return Err(self.no_such_result(operand, name, values.len()));
            };
            let (used, defined) = (self.ir.type_of(placeholder), self.ir.type_of(value));
            if used != defined {
                return Err(self.type_clash(operand, used, name, defined, "defined"));
            }
            self.values.replacements.push((placeholder, value));
        }
        Ok(())
    }

    pub(super) fn replace_placeholders(&mut self) -> Parsed<()> {
        self.values.strand_early_uses();
        if let Some(first) = self.values.stranded.iter().min_by_key(|operand| operand.position()) {
            let message = format!("use of undefined value '{}'", first.name(self.source));
            return Err(self.error_at(first.position(), message));
        }
        for (placeholder, value) in self.values.replacements.drain(..) {
            self.ir.replace_all_uses(placeholder, value);
            self.ir.drop_placeholder(placeholder);
        }
        Ok(())
    }

    #[cold]
    fn type_clash(&self, operand: Operand, used: Type, other: Operand, actual: Type, how: &str) -> Diagnostic {
        let name = operand.name(self.source);
        self.error_at(operand.position(), format_args!("'{name}' is used as '{used}', but has type '{actual}'"))
            .note(self.location_of(other.position()), format!("{how} here"))
    }

    #[cold]
    fn no_such_result(&self, operand: Operand, definition: Operand, count: usize) -> Diagnostic {
        let (name, index, count) = (operand.name(self.source), operand.index, counted(count, "value"));
        self.error_at(operand.position(), format_args!("there is no '{name}#{index}': '{name}' stands for {count}"))
            .note(self.location_of(definition.position()), "defined here")
    }
}
