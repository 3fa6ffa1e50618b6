//! The types of `sparse_tensor`.

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use super::{Encoding, LevelType, SparseTensorDialect};

/// The size of each level and array of a tensor: `!sparse_tensor.storage_specifier<#csr>`.
#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = SparseTensorDialect, name = "storage_specifier", format = "`<` custom<Layout>($encoding) `>`")]
#[non_exhaustive]
pub struct StorageSpecifierType {
    /// The tensor's encoding, less all that does not change which numbers there are.
    pub encoding: Encoding,
}

impl StorageSpecifierType {
    /// The specifier for tensors of this encoding.
    pub fn new(encoding: &Encoding) -> Self {
        let levels = encoding.lvl_types.iter().map(|&level| LevelType { is_unique: true, is_ordered: true, ..level });
        Self {
            encoding: Encoding { dim_to_lvl: None, dim_slices: encoding.dim_slices.clone(), ..Encoding::new(levels) },
        }
    }
}

fn parse_layout(p: &mut Parser<'_>) -> Parsed<Encoding> {
    let encoding = p.stripped_attr(<Encoding as ods_core::AttrDef>::SCHEMA)?.cast();
    Ok(StorageSpecifierType::new(&encoding.ok_or("expected a sparse encoding")?).encoding)
}

fn print_layout(p: &mut Printer, encoding: Encoding) {
    p.attr(&encoding.into());
}

/// The entries in a range of levels: `!sparse_tensor.iter_space<#csr, lvls = 0 to 2>`.
#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = SparseTensorDialect, name = "iter_space", verify = verify_space)]
#[ty(format = "`<` $encoding `,` `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) `>`")]
pub struct IterSpaceType {
    /// The tensor's encoding.
    pub encoding: Encoding,
    /// The first level.
    #[param(name = "loLvl")]
    pub lo_lvl: usize,
    /// The level after the last.
    #[param(name = "hiLvl")]
    pub hi_lvl: usize,
}

impl IterSpaceType {
    /// The number of its levels.
    pub fn rank(&self) -> usize {
        self.hi_lvl.saturating_sub(self.lo_lvl)
    }

    /// The type of an iterator over it.
    pub fn iterator(&self) -> IteratorType {
        IteratorType { encoding: self.encoding.clone(), lo_lvl: self.lo_lvl, hi_lvl: self.hi_lvl }
    }
}

/// One entry of an iteration space: `!sparse_tensor.iterator<#csr, lvls = 0 to 2>`.
#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = SparseTensorDialect, name = "iterator", verify = verify_iterator)]
#[ty(format = "`<` $encoding `,` `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) `>`")]
pub struct IteratorType {
    /// The tensor's encoding.
    pub encoding: Encoding,
    /// The first level.
    #[param(name = "loLvl")]
    pub lo_lvl: usize,
    /// The level after the last.
    #[param(name = "hiLvl")]
    pub hi_lvl: usize,
}

/// The type of a value that is an iteration space.
pub(super) fn space_of(space: Value, ir: &Ir) -> Result<IterSpaceType, Diagnostic> {
    let ty = ir.type_of(space);
    ty.cast().ok_or_else(|| format!("should iterate over an iteration space, but has {ty}").into())
}

fn verify_space(space: &IterSpaceType) -> Check {
    verify_level_range(space.lo_lvl, space.hi_lvl)
}

fn verify_iterator(iterator: &IteratorType) -> Check {
    verify_level_range(iterator.lo_lvl, iterator.hi_lvl)
}

pub(super) fn verify_level_range(low: usize, high: usize) -> Check {
    ensure!(low < high, "should have at least one level, but has those from {low} to {high}");
    Ok(())
}

/// Reads `1 to 3`, or `1` for that level alone.
pub(super) fn parse_level_range(p: &mut Parser<'_>) -> Parsed<(usize, usize)> {
    let low: usize = p.integer()?;
    Ok((low, if p.eat("to") { p.integer()? } else { low.saturating_add(1) }))
}

pub(super) fn print_level_range(p: &mut Printer, low: usize, high: usize) {
    write!(p, "{low}");
    if low.checked_add(1) != Some(high) {
        write!(p, " to {high}");
    }
}
