//! A dialect for another crate to build on.

use ods::prelude::*;

/// Physical quantities.
#[derive(Dialect, Debug)]
#[dialect(ops(Scope, Done), types(Quantity), attrs(Unit, Checks, Tolerance))]
pub struct UnitsDialect;

/// What a quantity is counted in.
#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = UnitsDialect)]
pub enum Unit {
    /// Of mass.
    Gram,
    /// Of length.
    Metre,
}

/// What a measurement was checked for.
#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = UnitsDialect, flags)]
pub enum Checks {
    /// Nothing.
    None = 0,
    /// A constant error.
    Bias = 1,
    /// An error that grows.
    Drift = 2,
}

/// A number of units.
#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = UnitsDialect, interfaces(Measured))]
pub struct Quantity {
    /// Its unit.
    pub unit: Unit,
}

/// How far off a measurement may be.
#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = UnitsDialect)]
pub struct Tolerance {
    /// In hundredths.
    pub percent: i64,
}

/// Holds measurements.
#[derive(Op, Debug)]
#[op(dialect = UnitsDialect, implicit_terminator = Done, format = "$body attr-dict")]
pub struct Scope {
    /// The measurements.
    #[region]
    pub body: Region,
}

/// Ends a region.
#[derive(Op, Debug)]
#[op(dialect = UnitsDialect, traits(terminator), format = "attr-dict")]
pub struct Done;

/// An interface of types.
pub trait Measured {
    /// The unit of its values.
    fn unit(&self) -> Unit;
}

impl Measured for Quantity {
    fn unit(&self) -> Unit {
        self.unit
    }
}

/// An interface of ops.
pub trait Timed {
    /// How long the op takes.
    fn seconds(&self, ir: &Ir) -> i64;
}

/// How long `op` and the ops in it take, whatever their dialects.
pub fn total_seconds(ir: &Ir, op: Op) -> i64 {
    ir.descendants(op).filter_map(|op| ir.interface::<dyn Timed>(op)).map(|op| op.seconds(ir)).sum()
}
