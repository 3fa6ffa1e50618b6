//! `vector.contract`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::dims::{Dim, dims, sizes, vector_of};
use super::reductions::check_kind;
use super::{ContractionOp, ContractionOpBuilder, IteratorType, Maskable};

/// One loop of a contraction, with the dimension of each factor that it runs over.
#[derive(Clone, Copy)]
struct Loop {
    iterator: IteratorType,
    lhs: Option<Dim>,
    rhs: Option<Dim>,
}

impl Loop {
    fn is_contracted(self) -> bool {
        self.iterator == IteratorType::Reduction && self.lhs.is_some() && self.rhs.is_some()
    }

    fn dim(self) -> Dim {
        self.rhs.or(self.lhs).unwrap_or(Dim::ONE)
    }
}

/// The loop of each dimension of an operand.
fn loops_of(name: &str, ty: Type, map: &AffineMap, loop_count: usize) -> Result<Vec<usize>, Diagnostic> {
    let rank = dims(ty).len();
    ensure!(map.dim_count() == loop_count, "should index `{name}` by its {loop_count} iterators, but the map is {map}");
    ensure!(map.result_count() == rank, "should index `{name}` with {rank} results, for {ty}, but the map is {map}");
    match map.dim_positions().filter(|_| map.is_projected_permutation()) {
        Some(places) => Ok(places),
        None => bail!("should index `{name}` by distinct dimensions and no symbols, but the map is {map}"),
    }
}

/// All loops, and those of the result's dimensions.
fn loops(op: ContractionOp, ir: &Ir) -> Result<(Vec<Loop>, Vec<usize>), Diagnostic> {
    let [lhs_map, rhs_map, acc_map] = &op.indexing_maps(ir)[..] else {
        bail!("should have an indexing map for each operand");
    };
    let (lhs, rhs) = (ir.type_of(op.lhs(ir)), ir.type_of(op.rhs(ir)));
    let mut loops: Vec<Loop> =
        op.iterator_types(ir).into_iter().map(|iterator| Loop { iterator, lhs: None, rhs: None }).collect();
    let count = loops.len();
    for (place, dim) in loops_of("lhs", lhs, lhs_map, count)?.into_iter().zip(dims(lhs)) {
        loops[place].lhs = Some(dim);
    }
    for (place, dim) in loops_of("rhs", rhs, rhs_map, count)?.into_iter().zip(dims(rhs)) {
        loops[place].rhs = Some(dim);
    }
    Ok((loops, loops_of("acc", ir.type_of(op.acc(ir)), acc_map, count)?))
}

pub(super) fn verify(op: ContractionOp, ir: &Ir) -> Check {
    let (element, result) = (ir.type_of(op.lhs(ir)).element_or_self(), ir.type_of(op));
    ensure!(!element.is_integer() || element.is_signless(), "should multiply signless integers, but has {element}");
    let (loops, result_loops) = loops(op, ir)?;
    ensure!(loops.iter().any(|it| it.is_contracted()), "should reduce at least one dimension that both factors have");
    for (place, it) in loops.iter().enumerate() {
        match (it.lhs, it.rhs) {
            (None, None) => bail!("has the iterator d{place}, which indexes neither factor"),
            (Some(lhs), Some(rhs)) if lhs.size != rhs.size => {
                bail!("has the iterator d{place} run to {lhs} in `lhs`, but to {rhs} in `rhs`")
            }
            _ => {}
        }
    }
    if loops.iter().all(|it| it.is_contracted()) {
        ensure!(!result.is_vector(), "should give a scalar, as it reduces all dimensions, but gives {result}");
    } else {
        let wanted: Vec<i64> = result_loops.iter().map(|&place| loops[place].dim().size).collect();
        ensure!(
            result.is_vector() && sizes(result) == wanted,
            "should give a vector of the sizes {wanted:?}, but gives {result}"
        );
    }
    check_kind(op.kind(ir), result)
}

impl Maskable for ContractionOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        let (loops, _) = loops(*self, ir).unwrap_or_default();
        vector_of(&loops.into_iter().map(Loop::dim).collect::<Vec<_>>(), Type::I1)
    }
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<ContractionOpBuilder> {
    p.required_attr_dict()?;
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    p.expect(",")?;
    let acc = p.operand()?;
    p.attr_dict()?;
    p.expect(":")?;
    let lhs_type = p.ty()?;
    p.expect(",")?;
    let rhs_type = p.ty()?;
    p.expect("into")?;
    let result = p.ty()?;
    let (maps, iterators) = (p.take_field::<Vec<AffineMap>>(ContractionOp::INDEXING_MAPS)?, take_iterators(p)?);
    let (lhs, rhs, acc) = (p.resolve(lhs, lhs_type)?, p.resolve(rhs, rhs_type)?, p.resolve(acc, result)?);
    Ok(ContractionOp::builder(lhs, rhs, acc, maps, iterators))
}

/// This syntax spells the iterators as strings.
fn take_iterators(p: &mut OpParser<'_>) -> Parsed<Vec<IteratorType>> {
    let listed = p.take_attr(ContractionOp::ITERATOR_TYPES);
    let Some(items) = listed.as_ref().and_then(Attr::as_array) else {
        bail!("should have an array of `{}`", ContractionOp::ITERATOR_TYPES);
    };
    let iterator = |item: &Attr| match item.as_str().and_then(IteratorType::from_keyword) {
        Some(iterator) => Ok(iterator),
        None => bail!("should have iterators that are \"parallel\" or \"reduction\", but has {item}"),
    };
    items.iter().map(iterator).collect()
}

pub(super) fn print(op: ContractionOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let leading = [
        (ContractionOp::INDEXING_MAPS, Attr::array(op.indexing_maps(ir))),
        (ContractionOp::ITERATOR_TYPES, Attr::array(op.iterator_types(ir).into_iter().map(Enum::keyword))),
        (ContractionOp::KIND, op.kind(ir).into()),
    ];
    p.text(" ");
    p.dictionary(leading.iter().map(|(name, value)| (name, value)));
    p.text(" ");
    p.values(&[op.lhs(ir), op.rhs(ir), op.acc(ir)]);
    p.attr_dict(op, &leading.map(|(name, _)| name));
    p.text(" : ");
    p.types_of(&[op.lhs(ir), op.rhs(ir)]);
    p.text(" into ");
    p.type_of(op);
}
