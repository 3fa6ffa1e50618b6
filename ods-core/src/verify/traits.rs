//! The traits that relate the types of all operands and results. Each has MLIR's rule.

use std::mem::discriminant;

use super::fields::Subject;
use crate::schema::Traits;
use crate::{Check, DYNAMIC, Type, bail, ensure};

/// The traits that need an operand, and those that need a result too.
const ON_OPERANDS: Traits =
    ON_RESULTS.with(Traits::SAME_OPERAND_SHAPE).with(Traits::SAME_OPERAND_ELEMENT_TYPE).with(Traits::SAME_RANK);
const ON_RESULTS: Traits = Traits::SAME_TYPE.with(Traits::SAME_SHAPE).with(Traits::SAME_ELEMENT_TYPE);
const ALL: Traits = ON_OPERANDS.with(Traits::SAME_OPERAND_TYPE).with(Traits::ELEMENTWISE).with(Traits::BROADCASTABLE);

/// The place of a value among the operands and then the results, and its type.
type Entry = (usize, Type);

/// The first entry for which `agree` fails against the very first, and that one.
fn odd_one_out(mut entries: impl Iterator<Item = Entry>, agree: impl Fn(Type, Type) -> bool) -> Option<(Entry, Entry)> {
    let first = entries.next()?;
    entries.find(|entry| !agree(entry.1, first.1)).map(|odd| (odd, first))
}

/// Two entries that cannot have one shape at run time. Compatibility is not transitive: `?` goes
/// with both 2 and 3.
fn shape_conflict(entries: impl Iterator<Item = Entry> + Clone) -> Option<(Entry, Entry)> {
    let same_sort = |a: Type, b: Type| a.is_shaped() == b.is_shaped() && a.is_scalable() == b.is_scalable();
    let ranked = entries.clone().filter(|entry| entry.1.is_ranked());
    let size = |ty: Type, dim: usize| ty.shape().map_or(DYNAMIC, |shape| shape[dim]);
    // First the sort, then the rank, and then the known sizes of each dimension.
    odd_one_out(entries, same_sort).or_else(|| odd_one_out(ranked.clone(), |a, b| a.rank() == b.rank())).or_else(|| {
        (0..ranked.clone().next()?.1.rank()?).find_map(|dim| {
            let known = ranked.clone().filter(|entry| size(entry.1, dim) != DYNAMIC);
            odd_one_out(known, |a, b| size(a, dim) == size(b, dim))
        })
    })
}

fn same_element(a: Type, b: Type) -> bool {
    a.element_or_self() == b.element_or_self()
}

fn is_mappable(ty: Type) -> bool {
    ty.is_vector() || ty.is_tensor()
}

fn show_shape(shape: &[i64]) -> String {
    let size = |&size: &i64| if size == DYNAMIC { "?".into() } else { size.to_string() };
    format!("[{}]", shape.iter().map(size).collect::<Vec<_>>().join("x"))
}

impl Subject<'_> {
    fn operand_entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.operands.types.iter().copied().enumerate()
    }

    fn result_entries(&self) -> impl Iterator<Item = Entry> + Clone {
        (self.operands.types.len()..).zip(self.results.types.iter().copied())
    }

    fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.operand_entries().chain(self.result_entries())
    }

    fn entry_label(&self, (place, _): Entry) -> String {
        match place.checked_sub(self.operands.types.len()) {
            Some(result) => self.results.value_label(result),
            None => self.operands.value_label(place),
        }
    }

    fn refuse(&self, property: &str, conflict: Option<(Entry, Entry)>) -> Check {
        let Some((odd, model)) = conflict else { return Ok(()) };
        let (odd_label, model_label) = (self.entry_label(odd), self.entry_label(model));
        bail!("{odd_label} should have the {property} of {model_label} ({}), but is {}", model.1, odd.1)
    }

    #[inline]
    pub fn check_type_traits(&self) -> Check {
        let traits = self.schema.traits;
        if !traits.intersects(ALL) {
            return Ok(());
        }
        let (operands, results) = (&self.operands.types, &self.results.types);
        // Most ops have one type throughout, and that meets every rule here.
        if let ([first, rest @ ..], [_, ..]) = (&operands[..], &results[..])
            && rest.iter().all(|ty| ty == first)
            && results.iter().all(|ty| ty == first)
        {
            return Ok(());
        }
        self.check_mixed_types(traits)
    }

    fn check_mixed_types(&self, traits: Traits) -> Check {
        let has = |wanted| traits.intersects(wanted);
        ensure!(!has(ON_OPERANDS) || !self.operands.types.is_empty(), "should have at least 1 operand, but has 0");
        ensure!(!has(ON_RESULTS) || !self.results.types.is_empty(), "should have at least 1 result, but has 0");
        if has(Traits::SAME_OPERAND_TYPE) {
            self.refuse("type", odd_one_out(self.operand_entries(), |a, b| a == b))?;
        }
        if has(Traits::SAME_OPERAND_ELEMENT_TYPE) {
            self.refuse("element type", odd_one_out(self.operand_entries(), same_element))?;
        }
        if has(Traits::SAME_OPERAND_SHAPE) {
            self.refuse("shape", shape_conflict(self.operand_entries()))?;
        }
        if has(Traits::SAME_TYPE) {
            self.check_same_type()?;
        }
        if has(Traits::SAME_ELEMENT_TYPE) {
            self.refuse("element type", odd_one_out(self.entries(), same_element))?;
        }
        if has(Traits::SAME_SHAPE) {
            self.refuse("shape", shape_conflict(self.entries()))?;
        }
        if has(Traits::SAME_RANK) {
            let ranked = self.entries().filter(|entry| entry.1.is_ranked());
            self.refuse("rank", odd_one_out(ranked, |a, b| a.rank() == b.rank()))?;
        }
        if has(Traits::ELEMENTWISE) {
            self.check_elementwise()?;
        }
        if has(Traits::BROADCASTABLE) {
            self.check_broadcast()?;
        }
        Ok(())
    }

    /// All are compared with the first result, whose encoding matters only if it has one.
    fn check_same_type(&self) -> Check {
        let agree = |ty: Type, model: Type| {
            same_element(ty, model)
                && ty.compatible_shapes(model)
                && model.encoding().is_none_or(|encoding| ty.encoding() == Some(encoding))
        };
        self.refuse("type", odd_one_out(self.result_entries().chain(self.operand_entries()), agree))?;
        self.check_same_type_inference()
    }

    /// Scalar operands may stand beside the others, as the condition of a `select` does.
    fn check_elementwise(&self) -> Check {
        let mappable = self.entries().filter(|entry| is_mappable(entry.1));
        // With scalars only, there is no shape to agree on.
        let Some(first) = mappable.clone().next() else { return Ok(()) };
        ensure!(
            first.0 < self.operands.types.len(),
            "{} should be a scalar, as no operand is a vector or a tensor, but is {}",
            self.entry_label(first),
            first.1
        );
        ensure!(
            !self.results.types.is_empty(),
            "should have a result, as {} is {}, but has none",
            self.entry_label(first),
            first.1
        );
        // Once an operand has a shape, every result must have it.
        let scalar_result = self.result_entries().find(|entry| !is_mappable(entry.1));
        self.refuse("shape", scalar_result.map(|scalar| (scalar, first)))?;
        let same_kind =
            |a: Type, b: Type| discriminant(a.kind()) == discriminant(b.kind()) && a.is_ranked() == b.is_ranked();
        self.refuse("kind and shape", odd_one_out(mappable.clone(), same_kind))?;
        self.refuse("shape", shape_conflict(mappable))
    }

    /// Only ranked tensors are compared. A result may have more leading dimensions.
    fn check_broadcast(&self) -> Check {
        let mappable = self.entries().filter(|entry| is_mappable(entry.1));
        self.refuse("kind", odd_one_out(mappable, |a, b| a.is_tensor() == b.is_tensor()))?;

        let tensor_shape = |entry: Entry| Some((entry, entry.1.shape().filter(|_| entry.1.is_tensor())?));
        // Join the shapes of the operands, one at a time.
        let mut broadcast = Vec::new();
        for (operand, shape) in self.operand_entries().filter_map(tensor_shape) {
            let Some(joint) = Type::broadcast_shapes(&broadcast, shape) else {
                bail!(
                    "{} should broadcast with {}, the shape of the operands before it, but is {}",
                    self.entry_label(operand),
                    show_shape(&broadcast),
                    operand.1
                );
            };
            broadcast = joint;
        }
        // Each result must then end in that shape, as far as the sizes are known.
        let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
        for (result, shape) in self.result_entries().filter_map(tensor_shape) {
            ensure!(
                shape.len() >= broadcast.len() && shape.iter().rev().zip(broadcast.iter().rev()).all(agree),
                "{} should have the shape {} that the operands broadcast to, but is {}",
                self.entry_label(result),
                show_shape(&broadcast),
                result.1
            );
        }
        Ok(())
    }
}
