//! The block arguments and the syntax of `iterate` and `coiterate`.
//!
//! A body takes the carried values, then the coordinates that are in use, then an iterator for each
//! space that has an entry. Sets of levels and of spaces are stored as the bits of one integer.

use ods_core::prelude::*;
use ods_core::syntax::{Argument, OpParser, OpPrinter, Operands, Parsed};

use super::types::space_of;
use super::{CoIterateOp, CoIterateOpBuilder, IterateOp, IterateOpBuilder};
use crate::control::{entry_arguments, print_body, print_optional_arrow_types};

/// The most members that a set can have.
pub(super) const SET_BITS: usize = u64::BITS as usize;

pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    (0..SET_BITS).filter(move |member| set >> member & 1 == 1)
}

/// The set of the places at which `flags` hold.
pub(super) fn set_of(flags: impl IntoIterator<Item = bool>) -> u64 {
    (0..SET_BITS).zip(flags).fold(0, |set, (member, is_in)| set | u64::from(is_in) << member)
}

/// `count` slots, of which the members of `set` have the `values` in turn.
pub(super) fn spread(values: &[Value], set: u64, count: usize) -> Vec<Option<Value>> {
    let mut slots = vec![None; count];
    for (member, &value) in members(set).zip(values) {
        if let Some(slot) = slots.get_mut(member) {
            *slot = Some(value);
        }
    }
    slots
}

/// The types that a body takes, when these spaces have an entry.
pub(super) fn argument_types(carried: &[Type], used: u64, spaces: impl IntoIterator<Item = Value>, ir: &Ir) -> Types {
    let coordinates = members(used).map(|_| Type::INDEX);
    // What is not a space is left for the verifier to report.
    let iterator = |space| space_of(space, ir).map_or(Type::NONE, |space| space.iterator().into());
    carried.iter().copied().chain(coordinates).chain(spaces.into_iter().map(iterator)).collect()
}

/// The arguments of a body, by their roles.
pub(super) struct Roles<'a> {
    pub carried: &'a [Value],
    pub coordinates: &'a [Value],
    pub iterators: &'a [Value],
}

impl<'a> Roles<'a> {
    pub fn new(arguments: &'a [Value], carried: usize, used: u64) -> Self {
        let (carried, rest) = arguments.split_at(carried);
        let (coordinates, iterators) = rest.split_at(members(used).count());
        Self { carried, coordinates, iterators }
    }
}

/// Reads `%a, _, %b`. Gives the names, and the set of their places.
fn parse_slots(p: &mut OpParser<'_>, limit: usize) -> Parsed<(Vec<Argument>, u64)> {
    let start = p.position();
    let slots = p.comma_separated(|p| if p.eat("_") { Ok(None) } else { p.untyped_argument().map(Some) })?;
    if slots.len() > limit.min(SET_BITS) {
        return Err(p.error_at(start, format_args!("expected at most {} names", limit.min(SET_BITS))));
    }
    let set = set_of(slots.iter().map(Option::is_some));
    Ok((slots.into_iter().flatten().collect(), set))
}

fn print_slots(p: &mut OpPrinter<'_>, values: &[Value], set: u64, count: usize) {
    p.comma_separated(spread(values, set, count), |p, slot| match slot {
        Some(value) => p.value(value),
        None => p.text("_"),
    });
}

/// What both loops have between their spaces and their bodies.
struct Header {
    spaces: Values,
    inits: Values,
    used: u64,
    /// The carried values and the coordinates, which all bodies share.
    names: Vec<Argument>,
}

impl Header {
    /// Reads `at(%i, _) iter_args(%a = %x) : spaces -> results`, with `types` for those of the spaces.
    fn parse<'s>(
        p: &mut OpParser<'s>,
        spaces: &Operands,
        types: impl FnOnce(&mut OpParser<'s>) -> Parsed<Types>,
    ) -> Parsed<Self> {
        let (mut coordinates, mut used) = (Vec::new(), 0);
        if p.eat("at") {
            p.expect("(")?;
            if !p.at(")") {
                (coordinates, used) = parse_slots(p, SET_BITS)?;
            }
            p.expect(")")?;
        }
        let carries = p.eat("iter_args");
        let (mut names, inits) = if carries { p.assignments()? } else { Default::default() };
        p.expect(":")?;
        let types = types(p)?;
        let spaces = p.resolve_all(spaces, &types)?;
        spaces.iter().try_for_each(|&space| space_of(space, p.ir()).map(drop))?;
        let results = if carries { p.arrow_types()? } else { Types::new() };
        let inits = p.resolve_assignments(&mut names, &inits, &results)?;
        names.extend(coordinates);
        Ok(Self { spaces, inits, used, names })
    }

    /// Reads a body that has these iterators, for the spaces in the set `present`.
    fn parse_body(&self, p: &mut OpParser<'_>, iterators: Vec<Argument>, present: u64) -> Parsed<Region> {
        let spaces = members(present).map(|space| self.spaces[space]);
        let types = argument_types(&p.ir().types_of(&self.inits), self.used, spaces, p.ir());
        let names = self.names.iter().cloned().chain(iterators);
        p.region_with_terminator(&names.zip(types).map(|(name, ty)| name.typed(ty)).collect::<Vec<_>>())
    }
}

/// Writes ` at(%i, _) iter_args(%a = %x)`.
fn print_names(p: &mut OpPrinter<'_>, roles: &Roles<'_>, used: u64, space: Value, inits: &[Value]) {
    if used != 0 {
        p.text(" at(");
        print_slots(p, roles.coordinates, used, space_of(space, p.ir()).map_or(0, |space| space.rank()));
        p.text(")");
    }
    if !inits.is_empty() {
        p.text(" iter_args");
        p.assignments(roles.carried, inits);
    }
}

pub(super) fn parse_iterate(p: &mut OpParser<'_>) -> Parsed<IterateOpBuilder<'static>> {
    let iterator = p.untyped_argument()?;
    p.expect("in")?;
    let space = [p.operand()?].into();
    let header = Header::parse(p, &space, |p| p.ty().map(Types::from))?;
    header.parse_body(p, vec![iterator], set_of([true]))?;
    p.attr_dict()?;
    Ok(IterateOp::builder(header.spaces[0], header.inits, header.used))
}

pub(super) fn print_iterate(op: IterateOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let (space, inits, used) = (op.iter_space(ir), op.init_args(ir), op.crd_used_lvls(ir));
    let arguments = entry_arguments(ir, op.region(ir));
    let roles = Roles::new(&arguments, inits.len(), used);
    p.text(" ");
    p.values(roles.iterators);
    p.text(" in ");
    p.value(space);
    print_names(p, &roles, used, space, &inits);
    p.text(" : ");
    p.type_of(space);
    p.text(" ");
    print_optional_arrow_types(p, &ir.types_of(&inits));
    print_body(p, op.region(ir));
    p.attr_dict(op, &[IterateOp::CRD_USED_LVLS]);
}

pub(super) fn parse_coiterate(p: &mut OpParser<'_>) -> Parsed<CoIterateOpBuilder<'static>> {
    let spaces = p.operands_in("(", ")")?;
    let header = Header::parse(p, &spaces, |p| p.paren_types())?;
    let mut cases = Vec::new();
    while p.eat("case") {
        let (iterators, present) = parse_slots(p, spaces.len())?;
        header.parse_body(p, iterators, present)?;
        cases.push(present);
    }
    p.attr_dict()?;
    Ok(CoIterateOp::builder(header.spaces, header.inits, header.used, cases))
}

pub(super) fn print_coiterate(op: CoIterateOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let (spaces, inits, used) = (op.iter_spaces(ir), op.init_args(ir), op.crd_used_lvls(ir));
    let bodies = op.case_regions(ir);
    p.text(" ");
    p.values_in("(", ")", &spaces);
    // Sibling regions number their arguments alike, so the names in the first serve for all.
    if let Some(&first) = bodies.first() {
        print_names(p, &Roles::new(&entry_arguments(ir, first), inits.len(), used), used, spaces[0], &inits);
    }
    p.text(" : ");
    p.paren_types(ir.types_of(&spaces));
    print_optional_arrow_types(p, &ir.types_of(&inits));
    for (present, body) in op.cases(ir).into_iter().zip(bodies) {
        p.newline();
        p.text("case ");
        print_slots(p, Roles::new(&entry_arguments(ir, body), inits.len(), used).iterators, present, spaces.len());
        print_body(p, body);
    }
    p.attr_dict(op, &[CoIterateOp::CRD_USED_LVLS, CoIterateOp::CASES]);
}
