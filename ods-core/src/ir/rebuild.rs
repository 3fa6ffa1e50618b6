//! Building an op again with other results. An op's results are fixed in number once it is built.

use super::{Builder, InsertionPoint, Op, OpParts};
use crate::Types;
use crate::typed::fields::segments_to_store;

/// # Rebuilding an op
impl Builder<'_> {
    /// Builds a copy of `op` just before it, whose results have these types, and moves the regions' blocks there.
    ///
    /// The copy has the operands, attributes, successors and location of `op`. It is for the caller to replace `op`.
    ///
    /// ```
    /// # use ods_core::{prelude::*, OpState};
    /// let mut ir = Ir::new();
    /// let module = ir.parse(Registry::new().allow_unregistered(true), r#""t.zero"() {n = 1} : () -> i16"#)?;
    /// let (narrow, b) = (ir.descendants(module).next().unwrap(), &mut Builder::new(&mut ir));
    /// b.rebuild(narrow, [Type::I64]);
    /// b.erase(narrow);
    /// assert!(ir.display(module).to_string().contains(r#""t.zero"() {n = 1 : i64} : () -> i64"#));
    /// # Ok::<(), Diagnostics>(())
    /// ```
    #[track_caller]
    pub fn rebuild(&mut self, op: impl Into<Op>, types: impl Into<Types>) -> Op {
        let (op, types) = (op.into(), types.into());
        let segments = self.result_segments(op).map(Box::from);
        self.rebuild_with(op, &types, segments)
    }

    /// As [`rebuild`](Self::rebuild), with a list of types in the place of each result. A list may be empty.
    ///
    /// # Panics
    /// Unless there is one list for each result.
    #[track_caller]
    pub fn rebuild_lists(&mut self, op: impl Into<Op>, lists: &[Types]) -> Op {
        let op = op.into();
        let (schema, count) = (self.schema(op), self.result_count(op));
        assert!(lists.len() == count, "'{}' has {count} results, but there are {} lists", schema.name, lists.len());
        let size = |field| lists[self.result_field_range(op, field)].iter().map(|list| list.len() as u32).sum();
        let segments = segments_to_store(schema.results, schema.result_sizing, (0..schema.results.len()).map(size));
        self.rebuild_with(op, &lists.iter().flatten().copied().collect::<Types>(), segments)
    }

    #[track_caller]
    fn rebuild_with(&mut self, op: Op, result_types: &[crate::Type], result_segments: Option<Box<[u32]>>) -> Op {
        let (schema, operands, successors) = (self.schema(op), self.operands(op), self.successors(op));
        let parts = OpParts {
            operands: &operands,
            result_types,
            successors: &successors,
            inherent: self.view(op).inherent().into(),
            discardable: self.discardable_attrs(op),
            operand_segments: self.operand_segments(op).map(Box::from),
            result_segments,
            properties: self.properties(op),
        };
        let location = self.location(op);
        let copy = self.create(schema, InsertionPoint::Before(op), location, parts);
        for region in self.regions(op) {
            let heir = self.add_region(copy);
            self.move_blocks(region, heir);
        }
        copy
    }
}
