//! The operators on lists.

use super::Resolver;
use super::operators::{Folded, known};
use crate::error::{Fallible, fail};
use crate::limits::check_size;
use crate::store::{Kind, Op, Rec, Store, Sym, Type, Val, Vals};

impl Store {
    /// A copy of the items of a list, to walk while making other values.
    fn copy_list(&mut self, list: Val) -> Fallible<Option<Vals>> {
        self.budget.work(self.items(list).len() / 4)?;
        Ok(self.as_list(list).map(Vals::from))
    }

    fn list_like(&mut self, model: Val, items: &[Val]) -> Folded {
        self.make(Kind::List, self.type_of(model), items).map(Some)
    }

    pub(super) fn fold_head_or_tail(&mut self, op: Op, list: Val) -> Folded {
        match known!(self.as_list(list)) {
            [] => fail!("`!{}` of an empty list", op.name()),
            [head, ..] if op == Op::Head => Ok(Some(*head)),
            [_, tail @ ..] => self.list_like(list, &Vals::from(tail)),
        }
    }

    pub(super) fn fold_list_concat(&mut self, a: Val, b: Val) -> Folded {
        let (first, second) = (known!(self.as_list(a)), known!(self.as_list(b)));
        self.list_like(a, &[first, second].concat())
    }

    pub(super) fn fold_list_splat(&mut self, item: Val, count: Val) -> Folded {
        let count = known!(self.as_int(count));
        let Ok(count) = usize::try_from(count) else {
            fail!("the count of a `!listsplat` cannot be negative, found {count}");
        };
        check_size(count)?;
        self.list(self.type_of(item), &vec![item; count]).map(Some)
    }

    pub(super) fn fold_list_remove(&mut self, list: Val, unwanted: Val) -> Folded {
        let (mut items, unwanted) = (known!(self.copy_list(list)?), known!(self.copy_list(unwanted)?));
        self.budget.work(items.len().saturating_mul(unwanted.len()) / 4)?;
        items.retain(|item| !unwanted.iter().any(|&other| self.compare(Op::Eq, *item, other) == Some(true)));
        self.list_like(list, &items)
    }

    pub(super) fn fold_list_flatten(&mut self, list: Val, ty: Type) -> Folded {
        let items = known!(self.copy_list(list)?);
        if self.type_of(list).lists < 2 {
            return Ok(Some(list));
        }
        let mut flat = Vec::new();
        for inner in items {
            flat.extend(known!(self.copy_list(inner)?));
        }
        self.make(Kind::List, ty, &flat).map(Some)
    }

    pub(super) fn fold_range(&mut self, start: Val, end: Val, step: Val) -> Folded {
        let (start, end, step) = (known!(self.as_int(start)), known!(self.as_int(end)), known!(self.as_int(step)));
        if step == 0 {
            fail!("the step of a `!range` cannot be 0");
        }
        let is_empty = (start < end) != (step > 0);
        let count = if is_empty { 0 } else { start.abs_diff(end).div_ceil(step.unsigned_abs()) };
        self.progression(start, step, count).map(Some)
    }

    pub(super) fn fold_inclusive_range(&mut self, first: Val, last: Val) -> Folded {
        let (first, last) = (known!(self.as_int(first)), known!(self.as_int(last)));
        self.progression(first, if first <= last { 1 } else { -1 }, first.abs_diff(last).saturating_add(1)).map(Some)
    }

    fn progression(&mut self, start: i64, step: i64, count: u64) -> Fallible<Val> {
        check_size(count.try_into().unwrap_or(usize::MAX))?;
        let numbers = (0..count as i64).map(|index| self.int(start.wrapping_add(step.wrapping_mul(index))));
        let numbers = numbers.collect::<Fallible<Vals>>()?;
        self.list(Type::INT, &numbers)
    }

    /// An index outside the list is no error yet, since a `!cond` may still discard the result.
    pub(super) fn fold_element(&self, list: Val, index: Val) -> Folded {
        let (items, index) = (known!(self.as_list(list)), known!(self.as_int(index)));
        Ok(usize::try_from(index).ok().and_then(|index| items.get(index).copied()))
    }

    pub(super) fn fold_slice(&mut self, list: Val, indices: Val) -> Folded {
        known!(self.as_list(list));
        let mut picked = known!(self.copy_list(indices)?);
        for slot in &mut picked {
            *slot = known!(self.fold_element(list, *slot)?);
        }
        self.list_like(list, &picked)
    }

    /// The value of `body` when `name` is `item`.
    pub(super) fn with_item(&mut self, name: Sym, item: Val, body: Val, record: Option<Rec>) -> Fallible<Val> {
        self.budget.work(1)?;
        self.resolve(body, &mut Resolver::new(record, [(name, item)]))
    }

    pub(super) fn fold_foreach(
        &mut self,
        name: Sym,
        sequence: Val,
        body: Val,
        ty: Type,
        record: Option<Rec>,
    ) -> Folded {
        if matches!(self.kind(sequence), Kind::Dag { .. }) {
            return self.map_dag(name, sequence, body, record).map(Some);
        }
        let mut items = known!(self.copy_list(sequence)?);
        for item in &mut items {
            *item = self.with_item(name, *item, body, record)?;
        }
        self.make(Kind::List, ty, &items).map(Some)
    }

    pub(super) fn fold_filter(
        &mut self,
        name: Sym,
        list: Val,
        condition: Val,
        ty: Type,
        record: Option<Rec>,
    ) -> Folded {
        let mut kept = Vals::new();
        for item in known!(self.copy_list(list)?) {
            let keep = self.with_item(name, item, condition, record)?;
            if known!(self.as_int(keep)) != 0 {
                kept.push(item);
            }
        }
        self.make(Kind::List, ty, &kept).map(Some)
    }

    pub(super) fn fold_foldl(
        &mut self,
        names: [Sym; 2],
        start: Val,
        list: Val,
        body: Val,
        record: Option<Rec>,
    ) -> Folded {
        let mut accumulator = start;
        for item in known!(self.copy_list(list)?) {
            self.budget.work(1)?;
            accumulator = self.resolve(body, &mut Resolver::new(record, names.into_iter().zip([accumulator, item])))?;
        }
        Ok(Some(accumulator))
    }
}
