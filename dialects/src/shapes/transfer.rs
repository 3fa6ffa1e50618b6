//! Takes apart the one list of operands that the `dma_start` of `affine` or `memref` has.

use ods_core::prelude::*;

/// The operands that are not yet accounted for. Each method takes the next, and `what` names it in an error.
pub(crate) struct Rest<'a> {
    ir: &'a Ir,
    operands: std::iter::Peekable<ods_core::iter::ListItems<Value>>,
}

impl<'a> Rest<'a> {
    pub fn of(ir: &'a Ir, operands: Values) -> Self {
        Self { ir, operands: operands.into_iter().peekable() }
    }

    fn next(&mut self, what: &str, wanted: &str, fits: fn(Type) -> bool) -> Result<Value, Diagnostic> {
        let Some(value) = self.operands.next() else { bail!("lacks an operand for its {what}") };
        let ty = self.ir.type_of(value);
        ensure!(fits(ty), "should have {wanted} as its {what}, but has {ty}");
        Ok(value)
    }

    pub fn index(&mut self, what: &str) -> Result<Value, Diagnostic> {
        self.next(what, "an index", Type::is_index)
    }

    /// A buffer, and as many indices as `count` gives for its rank.
    pub fn element(&mut self, what: &str, count: impl Fn(usize) -> usize) -> Result<(Value, Values), Diagnostic> {
        let memref = self.next(what, "a ranked memref", |ty| ty.is_memref() && ty.is_ranked())?;
        let indices = 0..count(super::shape_of(self.ir, memref).len());
        Ok((memref, indices.map(|_| self.index(&format!("{what}'s indices"))).collect::<Result<_, _>>()?))
    }

    /// The stride and the length of each run, if any operand is left.
    pub fn stride(&mut self) -> Result<Option<(Value, Value)>, Diagnostic> {
        let Some(_) = self.operands.peek() else { return Ok(None) };
        Ok(Some((self.index("stride")?, self.index("number of elements in each stride")?)))
    }

    /// Gives `parts`, unless an operand is left.
    pub fn finish<T>(mut self, parts: T) -> Result<T, Diagnostic> {
        ensure!(self.operands.peek().is_none(), "has too many operands");
        Ok(parts)
    }
}
