//! Sets of patterns, indexed by the op that they start from.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::schema::OpSchema;
use crate::{Builder, Op, OpHandle, Rewrite};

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
    apply: Arc<Apply>,
}

/// A set of patterns. Those for one op are tried in the order in which they were added, and then those for any op.
#[derive(Clone, Default)]
pub struct Patterns {
    by_op: FxHashMap<&'static OpSchema, Vec<Pattern>>,
    for_any_op: Vec<Pattern>,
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
        self.insert(H::__SCHEMAS, Pattern { name, apply: Arc::new(move |op, b| pattern(H::__from_op(op), b)) })
    }

    pub(super) fn add_for_schema(
        &mut self,
        schema: &'static OpSchema,
        name: &'static str,
        pattern: impl Fn(Op, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    ) {
        self.by_op.entry(schema).or_default().push(Pattern { name, apply: Arc::new(pattern) });
    }

    /// Adds all the patterns of another set.
    pub fn add_all(&mut self, other: &Patterns) -> &mut Self {
        for (schema, patterns) in &other.by_op {
            self.by_op.entry(schema).or_default().extend_from_slice(patterns);
        }
        self.for_any_op.extend_from_slice(&other.for_any_op);
        self
    }

    fn insert(&mut self, schemas: Option<&'static [&'static OpSchema]>, pattern: Pattern) -> &mut Self {
        match schemas {
            Some(schemas) => schemas.iter().for_each(|it| self.by_op.entry(it).or_default().push(pattern.clone())),
            None => self.for_any_op.push(pattern),
        }
        self
    }

    pub(super) fn for_op(&self, schema: &'static OpSchema) -> impl Iterator<Item = (&'static str, &Apply)> {
        let own = self.by_op.get(schema).into_iter().flatten();
        own.chain(&self.for_any_op).map(|pattern| (pattern.name, &*pattern.apply))
    }
}

/// The last part of a function's path. A closure is called after the function that holds it.
pub(super) fn function_name<F>() -> &'static str {
    let path = std::any::type_name::<F>();
    let path = path.split('<').next().unwrap_or(path);
    path.rsplit("::").find(|part| !part.is_empty() && !part.starts_with('{')).unwrap_or(path)
}
