//! One random case: a function around one op, and another that calls it and prints the results.

use std::fmt::Write;
use std::ops::RangeInclusive;

use fastrand::Rng;
use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FloatKind};

pub const FLOATS: [Type; 3] = [Type::F32, Type::F16, Type::BF16];
pub const BYTE_FLOATS: [Type; 2] = [Type::float(FloatKind::F8E4M3FN), Type::float(FloatKind::F8E5M2)];
pub const INTEGERS: [Type; 3] = [Type::I8, Type::I16, Type::I32];
pub const NUMBERS: [Type; 6] = [Type::F32, Type::I8, Type::F16, Type::I16, Type::BF16, Type::I32];

/// A value in the text.
#[derive(Clone)]
pub struct Operand {
    pub name: String,
    pub ty: String,
}

/// What the elements of a random tensor are.
#[derive(Clone)]
pub enum Draw {
    /// Any integer of the type, with its extremes more often; or quarters, zeros of both signs, infinities and NaN.
    Any,
    /// Any integer of the type, or quarters.
    Finite,
    /// Whole numbers.
    Within(RangeInclusive<i64>),
}

/// Which sizes the types leave open.
#[derive(Clone, Copy, PartialEq)]
pub enum Dynamic {
    None,
    Batch,
    Some,
}

pub struct Case {
    pub op: &'static str,
    pub rng: Rng,
    pub dynamic: Dynamic,
    /// Whether floats must be the same, and not only close.
    pub is_exact: bool,
    /// Whether it keeps to the types that `mlir-runner` has.
    pub is_portable: bool,
    seed: u64,
    /// The type of each parameter, and the constant that it is given.
    arguments: Vec<(Type, DenseElementsAttr)>,
    body: String,
    results: Vec<Type>,
}

impl Case {
    pub fn new(op: &'static str, seed: u64) -> Self {
        let mut rng = Rng::with_seed(op.bytes().fold(seed, |hash, byte| hash.wrapping_mul(131) ^ u64::from(byte)));
        let dynamic = [Dynamic::None, Dynamic::Batch, Dynamic::Some][rng.usize(..3)];
        Self {
            op,
            rng,
            dynamic,
            is_exact: true,
            is_portable: false,
            seed,
            arguments: Vec::new(),
            body: String::new(),
            results: Vec::new(),
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// The cases of an op go through the choices in turn, so that none is missed.
    pub fn in_turn<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.seed as usize % choices.len()]
    }

    /// As [`in_turn`](Self::in_turn), with more choices unless the case is portable.
    pub fn in_turn_or<T: Copy>(&self, portable: &[T], more: &[T]) -> T {
        self.in_turn(&[portable, if self.is_portable { &[] } else { more }].concat())
    }

    /// One of `elements` in turn. Where `i8` is among them, so is `ui8`, which `mlir-runner` lacks.
    pub fn element(&self, elements: &[Type]) -> Type {
        let unsigned = elements.contains(&Type::I8).then(|| Type::unsigned(8));
        self.in_turn_or(elements, unsigned.as_slice())
    }

    pub fn numbers(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        (0..count).map(|_| self.rng.i64(range.clone())).collect()
    }

    pub fn shape(&mut self, ranks: RangeInclusive<usize>) -> Vec<i64> {
        let rank = self.rng.usize(ranks);
        self.numbers(rank, 1..=4)
    }

    pub fn nan_mode(&mut self) -> String {
        format!("nan_mode = {}", self.pick(&["PROPAGATE", "IGNORE"]))
    }

    /// Keeps all sizes but the first static.
    pub fn only_batch_is_dynamic(&mut self) {
        if self.dynamic == Dynamic::Some {
            self.dynamic = Dynamic::Batch;
        }
    }

    /// A tensor type that has this shape when it is run.
    pub fn ty(&mut self, shape: &[i64], element: Type) -> Type {
        let mut shape = shape.to_vec();
        for (dim, size) in shape.iter_mut().enumerate() {
            if self.dynamic == Dynamic::Batch && dim == 0 || self.dynamic == Dynamic::Some && self.rng.bool() {
                *size = DYNAMIC;
            }
        }
        Type::tensor(shape, element)
    }

    pub fn elements(&mut self, shape: &[i64], element: Type, draw: &Draw) -> DenseElementsAttr {
        let count = shape.iter().product::<i64>();
        let elements: Vec<Attr> = (0..count).map(|_| self.number(element, draw)).collect();
        DenseElementsAttr::from_attrs(Type::tensor(shape, element), elements).unwrap()
    }

    pub fn number(&mut self, ty: Type, draw: &Draw) -> Attr {
        let is_special = matches!(draw, Draw::Any) && self.rng.usize(..4) == 0;
        let max = i64::MAX >> (64 - ty.width().unwrap());
        match (draw, ty.is_float()) {
            (Draw::Within(range), true) => Attr::float(ty, self.rng.i64(range.clone()) as f64),
            (Draw::Within(range), false) => Attr::int(ty, self.rng.i64(range.clone())),
            (_, true) if is_special => {
                Attr::float(ty, self.pick(&[0.0, -0.0, f64::INFINITY, -f64::INFINITY, f64::NAN]))
            }
            (_, true) => Attr::float(ty, f64::from(self.rng.i32(-14..=14)) / 4.0),
            (_, false) if is_special => Attr::int(ty, self.pick(&[0, -1, max, !max])),
            (_, false) => Attr::int(ty, self.rng.i64(!max..=max)),
        }
    }

    /// A parameter of type `ty`.
    pub fn given(&mut self, ty: Type, elements: DenseElementsAttr) -> Operand {
        self.arguments.push((ty, elements));
        Operand { name: format!("%a{}", self.arguments.len() - 1), ty: ty.to_string() }
    }

    /// A random parameter, whose sizes may be dynamic.
    pub fn input(&mut self, shape: &[i64], element: Type, draw: Draw) -> Operand {
        let (ty, elements) = (self.ty(shape, element), self.elements(shape, element, &draw));
        self.given(ty, elements)
    }

    /// A random tensor of static shape: mostly a constant, and now and then a parameter.
    pub fn setting(&mut self, shape: &[i64], element: Type, draw: Draw) -> Operand {
        let elements = self.elements(shape, element, &draw);
        if self.rng.usize(..4) == 0 {
            return self.given(elements.ty(), elements);
        }
        self.define(&constant(&elements), elements.ty().to_string())
    }

    /// Only 8-bit integers have one that is not 0.
    pub fn zero_point(&mut self, element: Type) -> Operand {
        self.setting(&[1], element, if element == Type::I8 { Draw::Any } else { Draw::Within(0..=0) })
    }

    pub fn const_shape(&mut self, sizes: &[i64]) -> Operand {
        let values = DenseElementsAttr::from_i64s(Type::tensor([sizes.len() as i64], Type::INDEX), sizes).unwrap();
        let ty = format!("!tosa.shape<{}>", sizes.len());
        self.define(&format!("tosa.const_shape {{values = {}}} : () -> {ty}", Attr::from(values)), ty)
    }

    fn define(&mut self, op: &str, ty: String) -> Operand {
        let name = format!("%v{}", self.body.lines().count());
        self.line(&format!("{name} = {op}"));
        Operand { name, ty }
    }

    pub fn line(&mut self, text: &str) {
        writeln!(self.body, "  {text}").unwrap();
    }

    /// Ends the case with its op, whose one result has this shape when it is run.
    pub fn finish(&mut self, operands: &[Operand], attrs: &str, shape: &[i64], element: Type) {
        let result = self.ty(shape, element);
        self.finish_with(operands, attrs, &[result]);
    }

    pub fn finish_with(&mut self, operands: &[Operand], attrs: &str, results: &[Type]) {
        let (names, types) = (list(operands.iter().map(|it| &it.name)), list(operands.iter().map(|it| &it.ty)));
        self.finish_as(&format!("tosa.{} {names} {{{attrs}}} : ({types}) -> ({})", self.op, list(results)), results);
    }

    /// Ends the case with the text of an op.
    pub fn finish_as(&mut self, op: &str, results: &[Type]) {
        let names = list((0..results.len()).map(|k| format!("%r{k}")));
        writeln!(self.body, "  {names} = {op}\n  return {names} : {}", list(results)).unwrap();
        self.results = results.to_vec();
    }

    pub fn printed_element(&self) -> Option<Type> {
        self.results[0].element()
    }

    pub fn call(&self) -> String {
        format!("call @print_{}_{}() : () -> ()\n", self.op, self.seed)
    }

    pub fn functions(&self) -> String {
        let name = format!("{}_{}", self.op, self.seed);
        let arguments = || self.arguments.iter().enumerate();
        let (parameters, results) = (list(arguments().map(|(k, (ty, _))| format!("%a{k}: {ty}"))), list(&self.results));
        let mut text = format!("func.func @case_{name}({parameters}) -> ({results}) {{\n{}}}\n", self.body);
        writeln!(text, "func.func @print_{name}() {{").unwrap();
        for (k, (ty, elements)) in arguments() {
            writeln!(text, "  %e{k} = {}", constant(elements)).unwrap();
            writeln!(text, "  %a{k} = tensor.cast %e{k} : {} to {ty}", elements.ty()).unwrap();
        }
        let (values, types) = (list(arguments().map(|(k, _)| format!("%a{k}"))), list(arguments().map(|it| it.1.0)));
        let count = self.results.len();
        writeln!(text, "  %r:{count} = call @case_{name}({values}) : ({types}) -> ({results})").unwrap();
        for (k, &ty) in self.results.iter().enumerate() {
            text += &printing(k, ty);
        }
        text + "  vector.print str \"end\\n\"\n  return\n}\n"
    }
}

fn constant(elements: &DenseElementsAttr) -> String {
    format!("\"tosa.const\"() <{{values = {}}}> : () -> {}", Attr::from(elements.clone()), elements.ty())
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// One line of ops that print each element of result `k`: an integer as it is, and a float as the bits of an `f64`.
fn printing(k: usize, ty: Type) -> String {
    let (rank, element) = (ty.rank().unwrap(), ty.element_or_self());
    let mut text = format!("  %zero{k} = arith.constant 0 : index %one{k} = arith.constant 1 : index ");
    for dim in 0..rank {
        let size = format!("%d{dim}_{k} = arith.constant {dim} : index %n{dim}_{k} = tensor.dim %r#{k}, %d{dim}_{k}");
        write!(text, "{size} : {ty} scf.for %i{dim} = %zero{k} to %n{dim}_{k} step %one{k} {{ ").unwrap();
    }
    write!(text, "%x{k} = tensor.extract %r#{k}[{}] : {ty} ", list((0..rank).map(|dim| format!("%i{dim}")))).unwrap();
    if element.is_float() {
        let bits = format!("%wide{k} = arith.extf %x{k} : {element} to f64 %bits{k} = arith.bitcast %wide{k}");
        write!(text, "{bits} : f64 to i64 vector.print %bits{k} : i64 ").unwrap();
    } else {
        write!(text, "vector.print %x{k} : {element} ").unwrap();
    }
    format!("{text}{}\n", "}".repeat(rank))
}
