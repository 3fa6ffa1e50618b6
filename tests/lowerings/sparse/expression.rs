//! Random bodies, and their meaning. `None` is an entry that is not stored.

use fastrand::Rng;

/// What a side of a `binary` gives.
#[derive(Clone, Copy)]
pub enum Side {
    Nothing,
    Identity,
    /// The operand plus the first loop's index.
    Shifted,
}

pub enum Expression {
    Input(usize),
    Output,
    Index(usize),
    Constant(i64),
    Negated(Box<Self>),
    /// By `addf`, `subf`, `mulf` or `maximumf`.
    Arithmetic(&'static str, Box<[Self; 2]>),
    /// If it has an overlap, that is the difference.
    Binary {
        operands: Box<[Self; 2]>,
        has_overlap: bool,
        sides: [Side; 2],
    },
    /// It may give the square where its operand is present, and 7 where that is absent.
    Unary {
        operand: Box<Self>,
        present: bool,
        absent: bool,
    },
    /// Keeps what is above 1.
    Select(Box<Self>),
    /// The least of the output and this, from 2.
    Reduce(Box<Self>),
}

use Expression::*;

/// The values at one point of the loops.
pub struct Values<'a> {
    pub indices: &'a [usize],
    pub inputs: &'a [Option<i64>],
    pub output: Option<i64>,
}

impl Expression {
    pub fn random(rng: &mut Rng, depth: usize, inputs: usize, loops: usize) -> Self {
        let kind = if depth == 0 { rng.u8(..12) } else { rng.u8(11..29) };
        let next = |rng: &mut Rng| Self::random(rng, depth - 1, inputs, loops);
        let side = |rng: &mut Rng| [Side::Nothing, Side::Identity, Side::Shifted][rng.usize(..3)];
        match kind {
            0 => Index(rng.usize(..loops)),
            1 => Constant(rng.i64(2..4)),
            2..12 => Input(rng.usize(..inputs)),
            12 => Negated(next(rng).into()),
            13 | 14 => Select(next(rng).into()),
            15 => Unary { operand: next(rng).into(), present: rng.bool(), absent: rng.bool() },
            16..20 => {
                let operands = [next(rng), next(rng)].into();
                Binary { operands, has_overlap: rng.u8(..4) > 0, sides: [side(rng), side(rng)] }
            }
            _ => {
                let op = ["addf", "addf", "subf", "mulf", "mulf", "maximumf"][rng.usize(..6)];
                Arithmetic(op, [next(rng), next(rng)].into())
            }
        }
    }

    pub fn reads(&self, is_wanted: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Input(input) => is_wanted(*input),
            Output | Index(_) | Constant(_) => false,
            Negated(operand) | Unary { operand, .. } | Select(operand) | Reduce(operand) => operand.reads(is_wanted),
            Arithmetic(_, operands) | Binary { operands, .. } => operands.iter().any(|it| it.reads(is_wanted)),
        }
    }

    pub fn value(&self, at: &Values<'_>) -> Option<i64> {
        match self {
            Input(input) => at.inputs[*input],
            Output => at.output,
            Index(loop_) => Some(at.indices[*loop_] as i64),
            Constant(value) => Some(*value),
            Negated(operand) => operand.value(at).map(|x| -x),
            Arithmetic(op, operands) => {
                let [x, y] = operands.each_ref().map(|operand| operand.value(at));
                let (either, a, b) = (x.or(y), x.unwrap_or(0), y.unwrap_or(0));
                match *op {
                    "mulf" => x.and(y).map(|_| a * b),
                    "addf" => either.map(|_| a + b),
                    "subf" => either.map(|_| a - b),
                    _ => either.map(|_| a.max(b)),
                }
            }
            Binary { operands, has_overlap, sides } => {
                let alone = |side, x| match side {
                    Side::Nothing => None,
                    Side::Identity => Some(x),
                    Side::Shifted => Some(x + at.indices[0] as i64),
                };
                match operands.each_ref().map(|operand| operand.value(at)) {
                    [Some(x), Some(y)] => has_overlap.then_some(x - y),
                    [Some(x), None] => alone(sides[0], x),
                    [None, y] => alone(sides[1], y?),
                }
            }
            Unary { operand, present, absent } => {
                operand.value(at).map_or(absent.then_some(7), |x| present.then_some(x * x))
            }
            Select(operand) => operand.value(at).filter(|&x| x > 1),
            Reduce(operand) => operand.value(at).map(|x| x.min(at.output.unwrap_or(2))).or(at.output),
        }
    }

    /// Appends its ops, and gives the name of its value.
    pub fn write(&self, ops: &mut Vec<String>) -> String {
        let region = |wanted: bool, arguments: &str, ops: &str, ty: &str| match wanted {
            true => format!("{{ ^bb0({arguments}): %r = {ops}\n sparse_tensor.yield %r : {ty} }}"),
            false => "{}".into(),
        };
        let op = match self {
            Input(input) => return format!("%in{input}"),
            Output => return "%out".into(),
            Index(loop_) => return format!("%index{loop_}"),
            Constant(value) => return format!("%f{value}"),
            Negated(operand) => format!("arith.negf {} : f64", operand.write(ops)),
            Arithmetic(op, operands) => {
                format!("arith.{op} {}, {} : f64", operands[0].write(ops), operands[1].write(ops))
            }
            Binary { operands, has_overlap, sides } => {
                let overlap = region(*has_overlap, "%x: f64, %y: f64", "arith.subf %x, %y : f64", "f64");
                let [left, right] = sides.map(|side| match side {
                    Side::Identity => "identity".into(),
                    _ => region(matches!(side, Side::Shifted), "%x: f64", "arith.addf %x, %index0 : f64", "f64"),
                });
                let [x, y] = operands.each_ref().map(|operand| operand.write(ops));
                format!(
                    "sparse_tensor.binary {x}, {y} : f64, f64 to f64 overlap = {overlap} left = {left} right = {right}"
                )
            }
            Unary { operand, present, absent } => {
                let present = region(*present, "%x: f64", "arith.mulf %x, %x : f64", "f64");
                let absent = region(*absent, "", "arith.constant 7.0 : f64", "f64");
                format!("sparse_tensor.unary {} : f64 to f64 present = {present} absent = {absent}", operand.write(ops))
            }
            Select(operand) => {
                let condition = region(true, "%x: f64", "arith.cmpf ogt, %x, %f1 : f64", "i1");
                format!("sparse_tensor.select {} : f64 {condition}", operand.write(ops))
            }
            Reduce(operand) => {
                let least = region(true, "%x: f64, %y: f64", "arith.minimumf %x, %y : f64", "f64");
                format!("sparse_tensor.reduce %out, {}, %f2 : f64 {least}", operand.write(ops))
            }
        };
        ops.push(format!("%e{} = {op}\n", ops.len()));
        format!("%e{}", ops.len() - 1)
    }
}
