//! `cf.switch`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Choosing, DenseElementsAttr, Way};

use super::CfDialect;
use super::arguments::drop_needless_arguments;
use super::simplify::{final_target, replace_by_branch};

/// Goes to the block of the case that equals an integer, or else to a default block.
#[derive(Op, Clone, Debug)]
#[op(dialect = CfDialect, traits(pure, terminator), verify = verify, parse = parse, print = print, short_form = false)]
#[op(interfaces(Choosing))]
#[op(canonicalize = [take_known_case, skip_empty_blocks, drop_default_cases, drop_needless_arguments])]
#[non_exhaustive]
pub struct Switch {
    /// The integer.
    #[operand(integer)]
    pub flag: Value,
    /// The arguments of the default block.
    #[operand(name = "defaultOperands")]
    pub default_operands: Vec<Value>,
    /// The arguments of each case's block.
    #[operand(name = "caseOperands", sizes = "case_operand_segments")]
    pub case_operands: Vec<Vec<Value>>,
    /// The value of each case.
    #[attr(dense(shaped(integer)))]
    pub case_values: Option<DenseElementsAttr>,
    /// The default block.
    #[successor(name = "defaultDestination", args(defaultOperands))]
    pub default_destination: Block,
    /// The block of each case.
    #[successor(name = "caseDestinations", args(caseOperands))]
    pub case_destinations: Vec<Block>,
}

/// Builds a switch. Each target is a block and its arguments, and a case has its value before them.
#[track_caller]
pub fn switch(
    b: &mut Builder<'_>,
    flag: impl Into<Value>,
    default: (Block, &[Value]),
    cases: &[(i64, Block, &[Value])],
) -> SwitchOp {
    let flag = flag.into();
    let ty = Some(b.type_of(flag)).filter(|ty| ty.is_integer()).unwrap_or(Type::I64);
    let cases = cases.iter().map(|&(value, block, arguments)| (Attr::int(ty, value), block, arguments.into()));
    with_cases(flag, (default.0, default.1.into()), cases.collect()).build(b)
}

fn with_cases(flag: Value, default: (Block, Values), cases: Vec<(Attr, Block, Values)>) -> SwitchOpBuilder {
    let ty = cases.first().and_then(|case| case.0.ty()).map(|element| Type::vector([cases.len() as i64], element));
    let values = ty.and_then(|ty| DenseElementsAttr::from_attrs(ty, cases.iter().map(|case| case.0.clone())).ok());
    let blocks: List<Block> = cases.iter().map(|case| case.1).collect();
    SwitchOp::builder(flag, default.1, cases.into_iter().map(|case| case.2), default.0, blocks).case_values(values)
}

fn verify(op: SwitchOp, ir: &Ir) -> Check {
    let (values, blocks, flag) = (op.case_values(ir), op.case_destinations(ir).len(), ir.type_of(op.flag(ir)));
    let count = values.as_ref().map_or(0, DenseElementsAttr::len);
    ensure!(count == blocks, "has {count} case values for {blocks} case destinations");
    let element = values.map_or(flag, |values| values.element_type());
    ensure!(element == flag, "should have case values of the flag's type {flag}, but they are {element}");
    Ok(())
}

fn parse(p: &mut OpParser<'_>) -> Parsed<SwitchOpBuilder> {
    let flag = p.typed_operand()?;
    let ty = p.ir().type_of(flag);
    ensure!(ty.is_integer(), "should switch on an integer, but has {ty}");
    for token in [",", "[", "default", ":"] {
        p.expect(token)?;
    }
    let default = p.successor_with_operands()?;
    let mut cases = Vec::new();
    while p.eat(",") {
        let value = ods_core::IntegerAttr::from_big(ty, p.integer::<i128>()?.into());
        p.expect(":")?;
        let (block, arguments) = p.successor_with_operands()?;
        cases.push((value.into(), block, arguments));
    }
    p.expect("]")?;
    p.attr_dict()?;
    Ok(with_cases(flag, default, cases))
}

fn print(op: SwitchOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    // `mlir-opt` does not read a value such as `%0#1` after `default`.
    if op.default_operands(ir).into_iter().any(|value| p.has_result_number(value)) {
        p.use_generic_form();
    }
    p.text(" ");
    p.typed_values(&[op.flag(ir)]);
    p.text(", [");
    p.newline();
    p.text("  default: ");
    p.successor_with_operands(op.default_destination(ir), &op.default_operands(ir));
    if let Some(values) = op.case_values(ir) {
        for ((value, block), arguments) in values.iter().zip(op.case_destinations(ir)).zip(op.case_operands(ir)) {
            let Attr::Integer(value) = value else { continue };
            p.text(",");
            p.newline();
            write!(p, "  {}: ", value.to_u64().unwrap_or(u64::MAX));
            p.successor_with_operands(block, &arguments);
        }
        p.newline();
    }
    p.text("]");
    p.attr_dict(op, &[SwitchOp::CASE_VALUES]);
}

impl SwitchOp {
    /// The value, the block and the block's arguments of each case.
    pub fn cases(self, ir: &Ir) -> Vec<(Attr, Block, Values)> {
        let values: Vec<Attr> = self.case_values(ir).map(|values| values.iter().collect()).unwrap_or_default();
        let targets = self.case_destinations(ir).into_iter().zip(self.case_operands(ir));
        values.into_iter().zip(targets).map(|(value, (block, arguments))| (value, block, arguments)).collect()
    }

    fn default_target(self, ir: &Ir) -> (Block, Values) {
        (self.default_destination(ir), self.default_operands(ir))
    }
}

impl Choosing for SwitchOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let flag = ir.constant(self.flag(ir)).filter(|flag| matches!(flag, Attr::Integer(_)))?;
        let case = self.case_values(ir).and_then(|values| values.iter().position(|value| value == flag));
        // The default block is the first successor.
        Some(Way::Successor(case.map_or(0, |case| case + 1)))
    }
}

fn take_known_case(op: SwitchOp, b: &mut Builder<'_>) -> Rewrite {
    let (flag, cases) = (b.constant(op.flag(b)), op.cases(b));
    ensure!(flag.is_some() || cases.is_empty(), "its flag is not a constant");
    let case = cases.into_iter().find(|case| Some(&case.0) == flag.as_ref());
    replace_by_branch(b, op, case.map_or(op.default_target(b), |(_, block, arguments)| (block, arguments)))
}

/// All cases change in one step, as setting the operands of one costs as much as setting all.
fn skip_empty_blocks(op: SwitchOp, b: &mut Builder<'_>) -> Rewrite {
    let old_default = op.default_target(b);
    let old_cases = op.case_destinations(b).into_iter().zip(op.case_operands(b));
    let mut has_changed = false;
    let mut skip = |(block, values): (Block, Values)| {
        final_target(b, block, &values).inspect(|_| has_changed = true).unwrap_or((block, values))
    };
    let (default, default_operands) = skip(old_default);
    let (blocks, operands): (List<Block>, Vec<Values>) = old_cases.map(skip).unzip();
    ensure!(has_changed, "each of its blocks does something");
    op.set_default_destination(b, default);
    op.set_default_operands(b, default_operands);
    op.set_case_destinations(b, blocks);
    op.set_case_operands(b, operands);
    Ok(())
}

/// Of two cases with one value the first counts, so the second must not come to the front.
fn drop_default_cases(op: SwitchOp, b: &mut Builder<'_>) -> Rewrite {
    let (default, mut cases, mut seen) = (op.default_target(b), op.cases(b), std::collections::HashSet::new());
    cases.retain(|(value, block, arguments)| {
        seen.insert(value.clone()) && (*block, arguments) != (default.0, &default.1)
    });
    ensure!(cases.len() < op.case_destinations(b).len(), "each case differs from the default");
    with_cases(op.flag(b), default, cases).build(b);
    b.erase(op);
    Ok(())
}
