//! Puts values in place of variables, and computes whatever that makes computable.

use smallvec::SmallVec;

use super::{Call, Context};
use crate::error::Fallible;
use crate::store::{Kind, Op, Rec, Store, Sym, Val, Vals};

#[derive(Clone, Copy)]
enum Binding {
    /// It may mention other variables of the resolver, as a default argument does.
    Raw(Val),
    InProgress,
    Done(Val),
}

/// A set of substitutions.
pub(crate) struct Resolver {
    context: Context,
    bindings: SmallVec<[(Sym, Binding); 8]>,
    /// A superset of the variables that may be replaced, by [`Sym::variable_bit`].
    variables: u64,
    /// Variables are the fields of the context's record, and `bindings` only remembers them.
    reads_fields: bool,
    /// An anonymous name that is taken, and the one to use instead.
    renaming: Option<(Sym, Sym)>,
    /// The variables of the `!foreach` and its kin around the current expression.
    shadowed: Vec<Sym>,
}

impl Resolver {
    /// Of two bindings with one name, the later counts.
    pub fn new(record: Option<Rec>, bindings: impl IntoIterator<Item = (Sym, Val)>) -> Self {
        let bindings: SmallVec<[_; 8]> =
            bindings.into_iter().map(|(name, value)| (name, Binding::Raw(value))).collect();
        Self {
            context: Context { record, is_final: false },
            variables: bindings.iter().fold(0, |set, (name, _)| set | name.variable_bit()),
            bindings,
            reads_fields: false,
            renaming: None,
            shadowed: Vec::new(),
        }
    }

    /// The last pass over a record, in which its fields see each other.
    pub(super) fn completing(record: Rec, renaming: Option<(Sym, Sym)>) -> Self {
        Self { variables: u64::MAX, reads_fields: true, renaming, ..Self::new(Some(record), []).finally() }
    }

    pub fn finally(mut self) -> Self {
        self.context.is_final = true;
        self
    }
}

impl Store {
    #[inline]
    pub fn resolve(&mut self, value: Val, resolver: &mut Resolver) -> Fallible<Val> {
        let node = self.node(value);
        if node.variables & resolver.variables == 0 && !(node.awaits_completion && resolver.context.is_final) {
            return Ok(value);
        }
        self.resolve_node(value, resolver)
    }

    fn resolve_node(&mut self, value: Val, resolver: &mut Resolver) -> Fallible<Val> {
        self.budget.enter()?;
        let resolved = match self.kind(value) {
            Kind::Variable(name) => self.look_up(name, resolver)?.unwrap_or(value),
            Kind::AnonymousName(name) if resolver.reads_fields || resolver.context.is_final => {
                let renamed = resolver.renaming.filter(|(old, _)| *old == name);
                self.string_of(renamed.map_or(name, |(_, new)| new), false)?
            }
            Kind::Op(op, loc) => {
                let operands = Vals::from(self.items(value));
                let call = Call { op, operands: &operands, ty: self.type_of(value), loc };
                self.resolve_call(call, resolver).map_err(|fault| fault.at(loc))?.unwrap_or(value)
            }
            kind => self.resolve_items(value, kind, resolver)?,
        };
        self.budget.leave();
        Ok(resolved)
    }

    fn resolve_items(&mut self, value: Val, kind: Kind, resolver: &mut Resolver) -> Fallible<Val> {
        let mut items = Vals::from(self.items(value));
        self.budget.work(items.len() / 4)?;
        for item in &mut items {
            let resolved = self.resolve(*item, resolver)?;
            *item = match (kind, self.kind(*item)) {
                // A bit that refers to an unset bit of another field keeps saying which.
                (Kind::Bits, _) if resolved == Val::UNSET && resolver.reads_fields => *item,
                (Kind::Bits, Kind::Op(_, loc)) => self.bit_of(resolved, 0, loc)?,
                (Kind::Bits, _) => self.as_int(resolved).map_or(resolved, |number| Val::bit(number & 1 == 1)),
                _ => resolved,
            };
        }
        if items[..] == *self.items(value) { Ok(value) } else { self.make(kind, self.type_of(value), &items) }
    }

    /// The new value of an operation; `None` if nothing changed.
    fn resolve_call(&mut self, call: Call, resolver: &mut Resolver) -> Fallible<Option<Val>> {
        let context = resolver.context;
        let mut operands = Vals::from(call.operands);
        self.budget.work(operands.len() / 4)?;
        // Arguments belong to the record that they make, which has a last pass of its own.
        resolver.context.is_final &= !matches!(call.op, Op::Instantiate(..));
        for index in 0..operands.len() {
            let outer = resolver.shadowed.len();
            if index + 1 == operands.len() {
                resolver.shadowed.extend(call.op.bound_names().into_iter().flatten());
            }
            let operand = self.resolve(operands[index], resolver)?;
            resolver.shadowed.truncate(outer);
            operands[index] = operand;
            // These leave an operand alone once the first decides, which is what ends a recursion.
            if index == 0 && matches!(call.op, Op::If | Op::And | Op::Or) {
                match (call.op, self.as_int(operand)) {
                    (Op::If, Some(condition)) => {
                        return self.resolve(operands[if condition != 0 { 1 } else { 2 }], resolver).map(Some);
                    }
                    (Op::And, Some(decided @ 0)) | (Op::Or, Some(decided @ -1)) => {
                        return self.int(decided).map(Some);
                    }
                    _ => {}
                }
            }
        }
        resolver.context = context;
        if operands[..] == *call.operands && !(context.is_final && call.op.looks_up_records()) {
            return Ok(None);
        }
        self.apply(Call { operands: &operands, ..call }, context).map(Some)
    }

    fn look_up(&mut self, name: Sym, resolver: &mut Resolver) -> Fallible<Option<Val>> {
        self.budget.work((resolver.shadowed.len() + resolver.bindings.len()) / 32)?;
        if resolver.shadowed.contains(&name) {
            return Ok(None);
        }
        let index = match resolver.bindings.iter().rposition(|binding| binding.0 == name) {
            Some(index) => index,
            None => {
                let Some(record) = resolver.context.record.filter(|_| resolver.reads_fields) else {
                    return Ok(None);
                };
                match self.find_field(record, name)?.map(|index| self[record].fields[index].value) {
                    None | Some(Val::UNSET) => return Ok(None),
                    Some(value) => resolver.bindings.push((name, Binding::Raw(value))),
                }
                resolver.bindings.len() - 1
            }
        };
        match resolver.bindings[index].1 {
            Binding::InProgress => Ok(None),
            Binding::Done(value) => Ok(Some(value)),
            Binding::Raw(value) => {
                resolver.bindings[index].1 = Binding::InProgress;
                // The value was written outside whatever `!foreach` now asks for it.
                let shadowed = std::mem::take(&mut resolver.shadowed);
                let context = resolver.context;
                resolver.context.is_final |= resolver.reads_fields;
                let value = self.resolve(value, resolver)?;
                (resolver.shadowed, resolver.context) = (shadowed, context);
                resolver.bindings[index].1 = Binding::Done(value);
                Ok(Some(value))
            }
        }
    }

    /// Whether `value` has a variable that it does not bind itself, and for which `wanted` holds.
    pub fn has_free_variable(&mut self, value: Val, wanted: &dyn Fn(Sym) -> bool) -> Fallible<bool> {
        if self.node(value).variables == 0 {
            return Ok(false);
        }
        let bound = match self.kind(value) {
            Kind::Variable(name) | Kind::AnonymousName(name) => return Ok(wanted(name)),
            Kind::Op(op, _) => op.bound_names(),
            _ => None,
        };
        let count = self.items(value).len();
        self.budget.work(count)?;
        for index in 0..count {
            let item = self.items(value)[index];
            let found = match bound.filter(|_| index + 1 == count) {
                Some(bound) => self.has_free_variable(item, &|name| !bound.contains(&name) && wanted(name))?,
                None => self.has_free_variable(item, wanted)?,
            };
            if found {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
