//! Pieces that stand for a whole region, or that name its arguments in an unusual way.

use crate::schema::{FieldRef, OpSchema, Sizing, Traits};
use crate::syntax::{Argument, OpParser, OpPrinter, Parsed};
use crate::text::format::op::{ReadOp, WriteOp};
use crate::{Attr, Op, OpState};

/// Whether an op can be all that the body of a reduction does.
fn can_reduce(combiner: &OpSchema, owner: &OpSchema) -> bool {
    combiner.has(Traits::COMMUTATIVE)
        && combiner.dialect_name() == owner.dialect_name()
        && (combiner.operand_sizing, combiner.result_sizing) == (Sizing::Fixed, Sizing::Fixed)
        && (combiner.operands.len(), combiner.results.len(), combiner.regions.len()) == (2, 1, 0)
}

pub(super) fn parse_reduction(p: &mut OpParser<'_>, read: &mut ReadOp, region: usize, operands: usize) -> Parsed<()> {
    let (start, combiner) = (p.position(), p.op_name()?);
    if !can_reduce(combiner, p.schema()) {
        let dialect = p.schema().dialect_name();
        return Err(p.error_at(start, format_args!("expected a commutative op of '{dialect}' that has two operands")));
    }
    read.reduction = Some((region, operands, combiner));
    Ok(())
}

/// Builds the body that was named, once the types of the operands are known.
pub(in crate::text::format::op) fn build_reduction(p: &mut OpParser<'_>, read: &ReadOp) -> Parsed<()> {
    let Some((region, operands, combiner)) = read.reduction else { return Ok(()) };
    let (&[ty], Some(terminator)) =
        (&read.field_types(FieldRef::Operand(operands))[..], p.schema().implicit_terminator)
    else {
        return Err(p.op_error("must reduce just one value to have an op's name for its body"));
    };
    p.seek_region(region);
    p.build_region([ty, ty], |b, arguments| {
        let (mut combine, mut end) = (OpState::new(combiner), OpState::new(terminator));
        combine.set_all_operands(arguments).set_all_result_types([ty]);
        let combined = combine.build(b);
        end.set_all_operands(b.results(combined));
        end.build(b);
        Ok(())
    })
    .map(drop)
}

pub(super) fn typed_argument(p: &mut OpParser<'_>) -> Parsed<Argument> {
    let argument = p.argument()?;
    if argument.ty.is_none() {
        Err(p.error_at(argument.position(), "this argument needs a type"))
    } else {
        Ok(argument)
    }
}

/// `(%a0: t, %b0: t) (%a1: t, %b1: t)`, for the arguments `%a0, %a1, %b0, %b1`.
pub(super) fn parse_argument_pairs(p: &mut OpParser<'_>, read: &mut ReadOp, region: usize) -> Parsed<()> {
    let mut seconds = Vec::new();
    while p.eat("(") {
        read.arguments.push((region, typed_argument(p)?));
        p.expect(",")?;
        seconds.push((region, typed_argument(p)?));
        p.expect(")")?;
    }
    read.arguments.extend(seconds);
    Ok(())
}

/// Sets an attribute to the names of a region's arguments, unless the dictionary has it.
pub(super) fn keep_argument_names(p: &OpParser<'_>, read: &mut ReadOp, attr: usize, region: usize) {
    let arguments = read.arguments.iter().filter(|(of, _)| *of == region);
    let names: Option<Vec<&str>> = arguments.map(|(_, argument)| p.name_of(argument)).collect();
    if let Some(names) = names.filter(|_| p.dict_attr(p.schema().attrs[attr].name).is_none()) {
        read.state.set_attr(attr, Some(Attr::array(names)));
    }
}

impl WriteOp<'_> {
    /// The one op that a region applies to its two arguments, if the parser would build the same region from its name.
    pub(super) fn combiner(&self, region: usize, operands: usize) -> Option<Op> {
        let (ir, region) = (self.ir, self.ir.region(self.op, region));
        let block = ir.entry_block(region).filter(|_| ir.has_one_block(region))?;
        let (combiner, end) = (ir.first_op(block)?, ir.last_op(block)?);
        let &[ty] = &self.field_types(FieldRef::Operand(operands))[..] else { return None };
        let is_just_that = ir.next_op(combiner) == Some(end)
            && can_reduce(ir.schema(combiner), self.schema)
            && self.schema.implicit_terminator == Some(ir.schema(end))
            && ir.is_bare(combiner)
            && ir.is_bare(end)
            && ir.operands(combiner) == ir.arguments(block)
            && ir.operands(end) == ir.results(combiner)
            && ir.argument_types(block).into_iter().chain(ir.result_types(combiner)).all(|found| found == ty);
        is_just_that.then_some(combiner)
    }

    pub(super) fn argument_pairs(&self, p: &mut OpPrinter<'_>, region: usize) {
        let arguments = self.entry_arguments(region);
        let (firsts, seconds) = arguments.split_at(arguments.len() / 2);
        for (&first, &second) in firsts.iter().zip(seconds) {
            p.text("(");
            p.comma_separated([first, second], OpPrinter::argument);
            p.text(") ");
        }
    }
}
