//! The tensors of a kernel, and the formats that they may have.

use ods_core::prelude::*;

use super::{OUTPUT, is_number};
use crate::sparse_tensor::{Encoding, LevelFormat, LevelType};
use crate::{bufferization, tensor};

/// A tensor that a kernel reads or writes.
#[derive(Debug)]
pub struct Operand {
    /// The tensor.
    pub tensor: Value,
    /// The argument of the body that is its element.
    pub element: Value,
    /// The index in each dimension, from those of the loops.
    pub subscripts: Vec<AffineExpr>,
    /// How it is stored, if it is sparse.
    pub encoding: Option<Encoding>,
}

/// One level of a sparse operand.
#[derive(Clone, Debug)]
pub struct Level {
    /// The dimension that it stores.
    pub dimension: usize,
    /// The index in that.
    pub subscript: AffineExpr,
    /// Whether it is compressed, and not dense.
    pub is_compressed: bool,
}

impl Level {
    /// The loop that is its subscript, if one is.
    pub fn loop_(&self) -> Option<usize> {
        self.subscript.as_dim()
    }

    /// The loops that its subscript depends on.
    pub fn loops(&self) -> impl Iterator<Item = usize> {
        loops_in(&self.subscript)
    }
}

pub(super) fn loops_in(subscript: &AffineExpr) -> impl Iterator<Item = usize> {
    subscript.walk().filter_map(AffineExpr::as_dim)
}

impl Operand {
    pub(super) fn new(
        ir: &Ir,
        place: usize,
        tensor: Value,
        element: Value,
        map: &AffineMap,
    ) -> Result<Self, Diagnostic> {
        let encoding = Encoding::of(ir.type_of(tensor));
        if let Some(encoding) = &encoding {
            check_format(encoding, ir.type_of(element)).map_err(|why| why.prefixed(&format!("operand #{place} ")))?;
        }
        Ok(Self { tensor, element, subscripts: map.results().to_vec(), encoding })
    }

    /// The loops can fill it: they choose each element by plain indices, and its format takes any entries.
    pub(super) fn check_as_output(&self, ir: &Ir) -> Check {
        let (mut loops, element) = (self.plain_loops().collect::<Vec<_>>(), ir.type_of(self.element));
        // A subscript that is an expression, or a loop that is used twice, leaves fewer loops than subscripts.
        loops.sort_unstable();
        loops.dedup();
        ensure!(loops.len() == self.subscripts.len(), "each dimension of its output should have a loop of its own");
        ensure!(
            is_number(element),
            "its output has elements of {element}, and not signless integers, floats or complex"
        );
        let is_structured = |level: &LevelType| matches!(level.format, LevelFormat::Structured { .. });
        ensure!(
            !self.encoding.iter().flat_map(|encoding| &encoding.lvl_types).any(is_structured),
            "its output has a structured level, which cannot hold just any entries"
        );
        Ok(())
    }

    /// Whether it has an encoding.
    pub fn is_sparse(&self) -> bool {
        self.encoding.is_some()
    }

    /// Whether its format leaves no element out.
    pub fn stores_all(&self) -> bool {
        self.encoding.iter().flat_map(|encoding| &encoding.lvl_types).all(|&level| level == LevelType::DENSE)
    }

    /// Whether it is sparse, and nothing was inserted since it was allocated.
    pub fn is_new(&self, ir: &Ir) -> bool {
        let is_allocated = ir.defined_by::<tensor::EmptyOp>(self.tensor).is_some()
            || ir.defined_by::<bufferization::AllocTensorOp>(self.tensor).is_some_and(|op| op.copy(ir).is_none());
        is_allocated && self.is_sparse()
    }

    /// The loops that are subscripts of it by themselves.
    pub fn plain_loops(&self) -> impl Iterator<Item = usize> {
        self.subscripts.iter().filter_map(AffineExpr::as_dim)
    }

    /// The loops that its subscripts depend on.
    pub fn loops(&self) -> impl Iterator<Item = usize> {
        self.subscripts.iter().flat_map(loops_in)
    }

    /// Its levels under an encoding, if that has a dense or a compressed one for each dimension.
    pub fn levels(&self, encoding: &Encoding) -> Option<Vec<Level>> {
        // A map that is no permutation, as for blocks, has levels that stand for no single dimension.
        let dimensions = Some(encoding.map()).filter(AffineMap::is_permutation)?.dim_positions()?;
        let level = |(dimension, &ty): (usize, &LevelType)| {
            let (subscript, is_compressed) = (self.subscripts[dimension].clone(), ty == LevelType::COMPRESSED);
            (is_compressed || ty == LevelType::DENSE).then_some(Level { dimension, subscript, is_compressed })
        };
        dimensions.into_iter().zip(&encoding.lvl_types).map(level).collect()
    }
}

/// A format that passes is either walked as it is, or converted to one that can be.
fn check_format(encoding: &Encoding, element: Type) -> Check {
    ensure!(is_number(element), "has elements of {element}, and not signless integers, floats or complex");
    ensure!(!encoding.is_slice(), "is a slice of a sparse tensor");
    ensure!(encoding.lvl_types.iter().all(|level| level.format != LevelFormat::Batch), "has a batch level");
    ensure!(encoding.lvl_to_dim().is_some(), "has the map {}, which cannot be inverted", encoding.map());
    ensure!(
        encoding.lvl_types.last().is_some_and(|last| last.is_unique),
        "may store an entry twice, as its last level is `nonunique`"
    );
    Ok(())
}

/// An index such as `i + j` is looked up at each point. Only a dense output is worth that many points.
pub(super) fn check_subscripts(operands: &[Operand]) -> Check {
    let mut subscripts = operands.iter().filter(|operand| operand.is_sparse()).flat_map(|operand| &operand.subscripts);
    match subscripts.find(|subscript| subscript.as_dim().is_none() && subscript.as_constant().is_none()) {
        Some(subscript) if operands[OUTPUT].is_sparse() => {
            bail!("a sparse input is indexed by `{subscript}`, so each element of the sparse output would be visited")
        }
        _ => Ok(()),
    }
}
