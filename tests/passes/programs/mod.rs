//! Random programs that end, do nothing undefined, and print what they compute.
//!
//! Values are picked among few, and many are constants, so that patterns often find what they look for.

pub mod graphs;
mod loops;
mod shapes;
pub mod tensors;

use fastrand::Rng;
use ods_core::prelude::*;
use ods_core::{AffineConstraint, IntegerSet, builtin};
use ods_dialects::arith::{self, CmpIPredicate};
use ods_dialects::func::{self, FuncOp};
use ods_dialects::{affine, cf, linalg, math, memref, scf, tensor, vector};

const LENGTH: i64 = 4;
const SCALARS: [Type; 5] = [Type::I1, Type::I8, Type::I32, Type::I32, Type::F32];

/// The text of the program with this seed.
pub fn program(seed: u64) -> String {
    generate(seed, false)
}

/// A program without what MLIR's own lowerings refuse or get wrong.
pub fn portable_program(seed: u64) -> String {
    generate(seed, true)
}

fn generate(seed: u64, is_portable: bool) -> String {
    let (mut ir, mut rng, mut functions) = (Ir::new(), Rng::with_seed(seed), Vec::new());
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        for name in ["first", "second", "main"] {
            let inputs = [Type::memref([LENGTH], Type::I32), Type::INDEX, Type::I32, Type::I1, Type::F32];
            let is_main = name == "main";
            let function = FuncOp::builder(name, Type::function(if is_main { &[] } else { &inputs[..] }, [])).build(b);
            let results = b.build_block(function.body(b), function.argument_types(b), |b, arguments| {
                let mut scope = Scope::of_function(b, arguments, rng.fork(), &functions);
                scope.is_portable = is_portable;
                scope.fill(b, true);
                let results = if is_main { scope.print_all(b) } else { scope.pick_all(b, &[Type::I32, Type::F32]) };
                func::return_(b, &results);
                b.types_of(&results)
            });
            function.set_function_type(b, Type::function(function.argument_types(b), results));
            function.set_sym_visibility(b, (!is_main).then(|| "private".to_owned()));
            functions.push(function);
        }
    });
    ir.display(module).to_string()
}

/// What the next op may use.
#[derive(Clone)]
struct Scope {
    rng: Rng,
    values: Vec<Value>,
    /// The values that affine ops may have as dimensions. They are small.
    dims: Vec<Value>,
    buffer: Value,
    functions: Vec<FuncOp>,
    depth: u32,
    /// The bodies of affine ops cannot be cut into blocks, so they get nothing that is or becomes `scf`.
    is_affine: bool,
    is_portable: bool,
}

impl Scope {
    fn of_function(b: &mut Builder<'_>, arguments: &[Value], rng: Rng, functions: &[FuncOp]) -> Self {
        let buffer = arguments.first().copied().unwrap_or_else(|| {
            let (buffer, zero) = (memref::alloc(b, [LENGTH], Type::I32), arith::constant(b, 3));
            linalg::fill(b, zero, buffer);
            buffer
        });
        let (values, dims) =
            (arguments.iter().skip(1).copied().collect(), arguments.get(1).into_iter().copied().collect());
        Self {
            rng,
            values,
            dims,
            buffer,
            functions: functions.to_vec(),
            depth: 0,
            is_affine: false,
            is_portable: false,
        }
    }

    fn inner(&mut self, arguments: &[Value]) -> Self {
        let mut inner = Self { rng: self.rng.fork(), depth: self.depth + 1, ..self.clone() };
        inner.values.extend(arguments);
        inner
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.choice(choices).unwrap().clone()
    }

    fn pick(&mut self, b: &mut Builder<'_>, ty: Type) -> Value {
        let recent: Vec<Value> = self.values.iter().rev().copied().filter(|&it| b.type_of(it) == ty).take(4).collect();
        match self.rng.choice(recent).filter(|_| self.rng.u8(..5) > 0) {
            Some(value) => value,
            None if ty.is_index() => arith::constant_index(b, self.rng.i64(0..LENGTH)),
            None if ty.is_float() => {
                arith::constant_float(b, ty, self.one_of(&[0.0, -0.0, 1.0, -2.5, 0.49999997, 7.5]))
            }
            None => arith::constant_int(b, ty, self.one_of(&[0, 1, -1, 2, 5, 127, -128])),
        }
    }

    fn pick_all(&mut self, b: &mut Builder<'_>, types: &[Type]) -> Values {
        types.iter().map(|&ty| self.pick(b, ty)).collect()
    }

    fn types(&mut self) -> Types {
        (0..self.rng.u8(..4)).map(|_| self.one_of(&SCALARS)).collect()
    }

    /// An index below `LENGTH`.
    fn position(&mut self, b: &mut Builder<'_>) -> Value {
        if self.rng.bool() {
            return arith::constant_index(b, self.rng.i64(0..LENGTH));
        }
        let (index, length) = (self.pick(b, Type::INDEX), arith::constant_index(b, LENGTH));
        arith::remui(b, index, length)
    }

    fn print_all(&mut self, b: &mut Builder<'_>) -> Values {
        for position in 0..LENGTH {
            self.values.push(affine::load(b, self.buffer, [position]));
        }
        self.values.iter().rev().take(12).for_each(|&value| _ = vector::print(b, value));
        Values::new()
    }

    /// Builds a body, and picks values of these types from it.
    fn body(&mut self, b: &mut Builder<'_>, arguments: &[Value], types: &[Type]) -> Values {
        let mut inner = self.inner(arguments);
        inner.fill(b, false);
        inner.pick_all(b, types)
    }

    fn fill(&mut self, b: &mut Builder<'_>, may_branch: bool) {
        for _ in 0..if self.depth == 0 { 10 } else { self.rng.u8(..4) } {
            let results = match self.rng.u8(..if self.depth < 3 { 16 } else { 6 }) {
                0..=2 => self.arithmetic(b).into(),
                3 | 4 => self.memory(b),
                5 => self.affine_index(b).into(),
                6 | 7 => self.affine_control(b),
                _ if self.is_affine => continue,
                8 if may_branch => self.branches(b),
                12 | 13 => self.edge_loop(b),
                11 if !self.is_portable && self.rng.bool() => self.aliases(b),
                14 | 15 if !self.is_portable => self.shaped(b).into(),
                _ => self.control(b),
            };
            self.values.extend(results);
        }
    }

    fn arithmetic(&mut self, b: &mut Builder<'_>) -> Value {
        type Binary = fn(&mut Builder<'_>, Value, Value) -> Value;
        let (ty, condition) = (self.one_of(&SCALARS), self.pick(b, Type::I1));
        let (x, y) = (self.pick(b, ty), self.pick(b, ty));
        let floats: [Binary; 4] = [
            |b, x, y| arith::addf(b, x, y),
            |b, x, y| arith::subf(b, x, y),
            |b, x, _| math::round(b, x),
            |b, x, _| math::ceil(b, x),
        ];
        let integers: [Binary; 7] = [
            |b, x, y| arith::addi(b, x, y),
            |b, x, y| arith::subi(b, x, y),
            |b, x, y| arith::muli(b, x, y),
            |b, x, y| arith::andi(b, x, y),
            |b, x, y| arith::ori(b, x, y),
            |b, x, y| arith::xori(b, x, y),
            |b, x, y| arith::maxsi(b, x, y),
        ];
        match self.rng.u8(..8) {
            0 => arith::select(b, condition, x, y),
            _ if ty.is_float() => self.one_of(&floats)(b, x, y),
            1 | 2 => arith::cmpi(b, self.one_of(CmpIPredicate::CASES), x, y),
            3 if ty == Type::I8 => arith::extsi(b, Type::I32, x),
            3 if ty == Type::I32 => arith::index_cast(b, Type::INDEX, x),
            4 if !self.is_affine => math::ctlz(b, x),
            _ => self.one_of(&integers)(b, x, y),
        }
    }

    fn memory(&mut self, b: &mut Builder<'_>) -> Values {
        let (buffer, value, at) = (self.buffer, self.pick(b, Type::I32), self.position(b));
        let (map, dims) = self.affine_map(b, 1);
        let wrapped = (map.with_results([&map.results()[0] % LENGTH]), dims);
        match self.rng.u8(..8) {
            0 => return memref::load(b, buffer, [at]).into(),
            1 => return affine::load(b, buffer, wrapped).into(),
            2 => {
                let (zeros, other) = (arith::constant_int(b, Type::tensor([LENGTH], Type::I32), 0), self.position(b));
                let changed = tensor::insert(b, value, zeros, [at]);
                return tensor::extract(b, changed, [other]).into();
            }
            3 => _ = memref::store(b, value, buffer, [at]),
            4 => _ = affine::store(b, value, buffer, wrapped),
            5 if !self.is_affine => drop(linalg::add(b, [buffer, buffer], buffer)),
            _ => _ = vector::print(b, value),
        }
        Values::new()
    }

    fn affine_map(&mut self, b: &mut Builder<'_>, results: usize) -> (AffineMap, Values) {
        let constant = arith::constant_index(b, self.rng.i64(-2..4));
        let dims =
            (0..2).map(|_| self.rng.choice(self.dims.iter().rev().take(3).chain([&constant]).collect::<Vec<_>>()));
        let dims: Values = dims.flatten().copied().collect();
        let result = |_| {
            let sum = AffineExpr::dim(0) * self.rng.i64(-1..3)
                + AffineExpr::dim(1) * self.rng.i64(-1..2)
                + self.rng.i64(-1..3);
            self.one_of(&[sum.floor_div(2), sum.ceil_div(3), &sum % 3, sum.clone(), sum])
        };
        (AffineMap::new(2, 0, (0..results).map(result).collect::<Vec<_>>()), dims)
    }

    fn affine_index(&mut self, b: &mut Builder<'_>) -> Value {
        let kind = self.rng.u8(..5);
        let (map, dims) = self.affine_map(b, if kind < 2 { 3 } else { 1 });
        let index = match kind {
            0 => return affine::min(b, map, dims),
            1 => return affine::max(b, map, dims),
            2 => {
                let digits = affine::delinearize_index(b, dims[0], [9, 2]);
                affine::linearize_index(b, digits, [self.rng.i64(2..4)])
            }
            _ => affine::apply(b, map, dims),
        };
        self.dims.push(index);
        index
    }

    fn affine_control(&mut self, b: &mut Builder<'_>) -> Values {
        let (types, (map, dims), mut scope) = (self.types(), self.affine_map(b, 2), self.inner(&[]));
        (scope.is_affine, scope.depth) = (true, self.depth);
        if self.rng.bool() {
            let constraints = map
                .results()
                .iter()
                .map(|side| AffineConstraint { expr: side.clone(), is_equality: self.rng.u8(..4) == 0 });
            let (set, mut other) = (IntegerSet::new(2, 0, constraints), Self { rng: self.rng.fork(), ..scope.clone() });
            return affine::if_else(b, set, dims, |b| scope.body(b, &[], &types), |b| other.body(b, &[], &types));
        }
        let (upper, inits) = (map.with_results([&map.results()[0] + 2, 3.into()]), self.pick_all(b, &types));
        affine::for_loop(b, self.rng.i64(-1..2), (upper, dims), self.rng.i64(1..3), inits, |b, i, carried| {
            scope.dims.push(i);
            scope.body(b, &[&[i], carried].concat(), &types)
        })
    }

    fn control(&mut self, b: &mut Builder<'_>) -> Values {
        let (types, condition, index) = (self.types(), self.pick(b, Type::I1), self.position(b));
        let (inits, mut other) = (self.pick_all(b, &types), Self { rng: self.rng.fork(), ..self.clone() });
        let (lower, step) = (self.rng.i64(0..2), self.rng.i64(1..3));
        match self.rng.u8(..10) {
            0 | 1 => scf::if_else(b, condition, |b| self.body(b, &[], &types), |b| other.body(b, &[], &types)),
            2 => {
                let op = scf::if_then(b, condition, |b| drop(self.body(b, &[], &[])));
                op.results(b)
            }
            3 | 4 => scf::for_loop(b, lower, index, step, inits, |b, i, it| self.body(b, &[&[i], it].concat(), &types)),
            5 => self.while_loop(b, index, &inits),
            6 => scf::index_switch(b, index, [0, 2], |b, _| self.body(b, &[], &types)),
            7 => {
                let (total, two) = (self.pick(b, Type::I32), arith::constant_index(b, 2));
                let body = |b: &mut Builder<'_>, at: &[Value]| self.body(b, at, &[Type::I32]);
                scf::parallel_reduce(b, [0, lower], [index, two], [step, 1], [total], body, |b, _, x, y| {
                    arith::addi(b, x, y)
                })
            }
            8 if !self.functions.is_empty() => {
                let arguments =
                    [&[self.buffer, index], &self.pick_all(b, &[Type::I32, Type::I1, Type::F32])[..]].concat();
                self.one_of(&self.functions.clone()).call(b, arguments)
            }
            _ => scf::execute_region(b, |b| {
                let mut inner = self.inner(&[]);
                let results = inner.branches(b);
                inner.values.extend(results);
                inner.pick_all(b, &types)
            }),
        }
    }

    /// The first carried value counts down.
    fn while_loop(&mut self, b: &mut Builder<'_>, count: Value, inits: &[Value]) -> Values {
        let (types, handed_on, mut after) =
            (b.types_of(inits), self.types(), Self { rng: self.rng.fork(), ..self.clone() });
        let (zero, one) = (arith::constant_index(b, 0), arith::constant_index(b, 1));
        scf::while_loop(
            b,
            [&[count], inits].concat(),
            |b, it| {
                let goes_on = arith::cmpi(b, CmpIPredicate::Sgt, it[0], zero);
                (goes_on, [&it[..1], &self.body(b, &[it, &[goes_on]].concat(), &handed_on)].concat())
            },
            |b, it| [&[arith::subi(b, it[0], one)], &after.body(b, it, &types)[..]].concat(),
        )
    }

    /// A diamond of blocks, after which `b` points into the last.
    fn branches(&mut self, b: &mut Builder<'_>) -> Values {
        let (region, types) = (b.parent_region(b.current_block().unwrap()).unwrap(), self.types());
        let [left, right, end] = [(); 3].map(|()| b.add_block(region, &types));
        let (to_left, to_right) = (self.pick_all(b, &types), self.pick_all(b, &types));
        if self.rng.bool() {
            let condition = self.pick(b, Type::I1);
            cf::cond_br(b, condition, to_left, to_right, left, self.one_of(&[right, end]));
        } else {
            let flag = self.pick(b, Type::I8);
            cf::switch(b, flag, (left, &to_left), &[(1, right, &to_right), (-1, end, &to_left), (2, left, &to_left)]);
        }
        for block in [left, right] {
            b.set_point(InsertionPoint::End(block));
            let values = self.body(b, &b.arguments(block), &types);
            cf::br(b, values, end);
        }
        b.set_point(InsertionPoint::End(end));
        b.arguments(end)
    }
}
