//! Builders of the loops over stored entries.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built};

use super::cases::fill;
use super::iteration::{Roles, argument_types, members, set_of, spread};
use super::types::space_of;
use super::{CoIterateOp, ForeachOp, IterateOp};

/// The types that the body of a `foreach` takes.
pub(super) fn foreach_arguments(tensor: Type, carried: &[Type]) -> Types {
    let coordinates = std::iter::repeat_n(Type::INDEX, tensor.rank().unwrap_or(0));
    coordinates.chain([tensor.element_or_self()]).chain(carried.iter().copied()).collect()
}

/// Builds a loop over the stored entries of a tensor, and gives the last carried values.
///
/// `body` gets an entry's coordinates, its value and the carried values, and gives the next of those.
#[track_caller]
pub fn foreach<R: BodyResult>(
    b: &mut Builder<'_>,
    tensor: impl Into<Value>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], Value, &[Value]) -> R,
) -> Built<R, Values> {
    let (tensor, inits): (Value, Values) = (tensor.into(), inits.into());
    let types = foreach_arguments(b.type_of(tensor), &b.types_of(&inits));
    let rank = types.len() - inits.len() - 1;
    let bodies = Bodies::new(b);
    let op = ForeachOp::builder(tensor, inits).build(b);
    fill(b, &bodies, op.region(b), types, |b, args| body(b, &args[..rank], args[rank], &args[rank + 1..]));
    bodies.finish(b, op, |b| op.results(b))
}

/// The set of all levels of a space.
fn all_levels(space: Value, ir: &Ir) -> u64 {
    set_of(std::iter::repeat_n(true, space_of(space, ir).map_or(0, |space| space.rank())))
}

/// Builds a loop over an iteration space, and gives the last carried values.
///
/// `body` gets the iterator, its coordinate in each level and the carried values, and gives the next of those.
#[track_caller]
pub fn iterate<R: BodyResult>(
    b: &mut Builder<'_>,
    space: impl Into<Value>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value], &[Value]) -> R,
) -> Built<R, Values> {
    let (space, inits): (Value, Values) = (space.into(), inits.into());
    let used = all_levels(space, b);
    let bodies = Bodies::new(b);
    let op = IterateOp::builder(space, &inits, used).build(b);
    fill(b, &bodies, op.region(b), argument_types(&b.types_of(&inits), used, [space], b), |b, arguments| {
        let Roles { carried, coordinates, iterators } = Roles::new(arguments, inits.len(), used);
        body(b, iterators[0], coordinates, carried)
    });
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a loop over several iteration spaces at once, and gives the last carried values.
///
/// A case says of each space whether it has an entry. `body` is called for each case, as in
/// [`iterate`], with an iterator for each space that has one.
#[track_caller]
pub fn coiterate<R: BodyResult>(
    b: &mut Builder<'_>,
    spaces: impl Into<Values>,
    inits: impl Into<Values>,
    cases: impl IntoIterator<Item = impl IntoIterator<Item = bool>>,
    mut body: impl FnMut(&mut Builder<'_>, &[Option<Value>], &[Value], &[Value]) -> R,
) -> Built<R, Values> {
    let (spaces, inits): (Values, Values) = (spaces.into(), inits.into());
    let cases: Vec<u64> = cases.into_iter().map(set_of).collect();
    let used = spaces.first().map_or(0, |&first| all_levels(first, b));
    let bodies = Bodies::new(b);
    let op = CoIterateOp::builder(&spaces, &inits, used, cases.clone()).build(b);
    for case in cases {
        let present = members(case).filter_map(|space| spaces.get(space).copied());
        let (types, region) = (argument_types(&b.types_of(&inits), used, present, b), b.add_region(op));
        fill(b, &bodies, region, types, |b, arguments| {
            let Roles { carried, coordinates, iterators } = Roles::new(arguments, inits.len(), used);
            body(b, &spread(iterators, case, spaces.len()), coordinates, carried)
        });
    }
    bodies.finish(b, op, |b| op.results(b))
}
