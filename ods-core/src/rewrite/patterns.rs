//! Sets of patterns, indexed by the op that they start from.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::schema::OpSchema;
use crate::{Builder, List, Op, OpHandle, Rewrite};

/// What a pattern takes: a typed handle, the handle of a family, or a plain [`Op`](struct@Op) to be tried on all ops.
pub trait PatternRoot: Copy + 'static {
    #[doc(hidden)]
    const __SCHEMAS: Option<&'static [&'static OpSchema]>;

    #[doc(hidden)]
    fn __from_op(op: Op) -> Self;
}

impl<H: OpHandle> PatternRoot for H {
    const __SCHEMAS: Option<&'static [&'static OpSchema]> = Some(H::SCHEMAS);

    fn __from_op(op: Op) -> Self {
        H::__wrap(op)
    }
}

impl PatternRoot for Op {
    const __SCHEMAS: Option<&'static [&'static OpSchema]> = None;

    fn __from_op(op: Op) -> Self {
        op
    }
}

pub(super) type Apply = dyn Fn(Op, &mut Builder<'_>) -> Rewrite + Send + Sync;

#[derive(Clone)]
struct Pattern {
    name: &'static str,
    benefit: i32,
    apply: Arc<Apply>,
    /// The ops that it starts from, or `None` for any op.
    roots: Option<List<&'static OpSchema>>,
}

/// A set of patterns.
///
/// Those of a greater [benefit](Self::benefit) are tried first. Among equals, those for the op come in the order in
/// which they were added, and then those for any op.
#[derive(Clone, Default)]
pub struct Patterns {
    all: Vec<Pattern>,
    /// Where in `all` those begin that were added last.
    latest: usize,
    /// Places in `all`, in the order in which they are tried. The lists for ops hold those for any op too.
    by_op: FxHashMap<&'static OpSchema, Vec<usize>>,
    for_any_op: Vec<usize>,
}

impl Patterns {
    /// A set with no pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern. Messages call it by the name of its function.
    pub fn add<H: PatternRoot, F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(H, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    {
        self.add_named(function_name::<F>(), pattern)
    }

    /// This set and one more pattern, as [`add`](Self::add) adds it.
    #[must_use]
    pub fn with<H: PatternRoot>(
        mut self,
        pattern: impl Fn(H, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    ) -> Self {
        self.add(pattern);
        self
    }

    /// Adds a pattern under a name of your choice.
    pub fn add_named<H: PatternRoot>(
        &mut self,
        name: &'static str,
        pattern: impl Fn(H, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    ) -> &mut Self {
        let apply = Arc::new(move |op, b: &mut Builder<'_>| pattern(H::__from_op(op), b));
        self.insert([Pattern { name, benefit: 1, apply, roots: H::__SCHEMAS.map(List::from) }])
    }

    pub(crate) fn add_for_schema(
        &mut self,
        schema: &'static OpSchema,
        name: &'static str,
        pattern: impl Fn(Op, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    ) -> &mut Self {
        self.insert([Pattern { name, benefit: 1, apply: Arc::new(pattern), roots: Some([schema].into()) }])
    }

    /// Adds all the patterns of another set.
    pub fn add_all(&mut self, other: &Patterns) -> &mut Self {
        self.insert(other.all.iter().cloned())
    }

    /// Sets the benefit of what was added last, which is otherwise 1: `patterns.add(fuse).benefit(2)`.
    pub fn benefit(&mut self, benefit: i32) -> &mut Self {
        for pattern in &mut self.all[self.latest..] {
            pattern.benefit = benefit;
        }
        self.sort_latest()
    }

    /// Sets the name by which messages call what was added last: `patterns.add(|op: AddOp, b| ..).named("fuse")`.
    pub fn named(&mut self, name: &'static str) -> &mut Self {
        for pattern in &mut self.all[self.latest..] {
            pattern.name = name;
        }
        self
    }

    fn insert(&mut self, patterns: impl IntoIterator<Item = Pattern>) -> &mut Self {
        self.latest = self.all.len();
        self.all.extend(patterns);
        for (place, pattern) in self.all.iter().enumerate().skip(self.latest) {
            let Some(roots) = &pattern.roots else {
                self.by_op.values_mut().chain([&mut self.for_any_op]).for_each(|list| list.push(place));
                continue;
            };
            for &root in roots {
                self.by_op.entry(root).or_insert_with(|| self.for_any_op.clone()).push(place);
            }
        }
        self.sort_latest()
    }

    /// Sorts the lists that hold one of the latest patterns.
    fn sort_latest(&mut self) -> &mut Self {
        let (all, latest) = (&self.all, &self.all[self.latest..]);
        let sort =
            |list: &mut Vec<usize>| list.sort_by_key(|&at| (Reverse(all[at].benefit), all[at].roots.is_none(), at));
        if latest.iter().any(|pattern| pattern.roots.is_none()) {
            self.by_op.values_mut().chain([&mut self.for_any_op]).for_each(sort);
        } else {
            for root in latest.iter().flat_map(|pattern| pattern.roots.iter().flatten()) {
                self.by_op.get_mut(root).into_iter().for_each(sort);
            }
        }
        self
    }

    pub(super) fn for_op(&self, schema: &'static OpSchema) -> impl Iterator<Item = (&'static str, &Apply)> {
        let places = self.by_op.get(schema).unwrap_or(&self.for_any_op);
        places.iter().map(|&place| (self.all[place].name, &*self.all[place].apply))
    }
}

/// The last part of a function's path. A closure is called after the function that holds it.
pub(super) fn function_name<F>() -> &'static str {
    let path = std::any::type_name::<F>();
    let path = path.split('<').next().unwrap_or(path);
    path.rsplit("::").find(|part| !part.is_empty() && !part.starts_with('{')).unwrap_or(path)
}
