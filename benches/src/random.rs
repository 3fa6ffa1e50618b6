//! A module of random functions, the same on every run, for the passes to work on.

use std::io::{Result, Write};

/// How many statements a function has at its top, and how deep its regions nest.
const STATEMENTS: usize = 60;
const DEPTH: usize = 2;

/// Functions of about 300 ops in `arith`, `math`, `scf`, `memref` and `func`, with constants to fold, repeated and
/// dead ops, and stack slots.
pub fn functions(out: &mut dyn Write, count: usize) -> Result<()> {
    let mut writer = Writer { out, state: 1, names: 0, index: 0, values: Default::default(), last: String::new() };
    (0..count).try_for_each(|index| writer.function(index))
}

#[derive(Clone, Copy)]
enum Kind {
    Integer,
    Float,
}

use Kind::{Float, Integer};

impl Kind {
    fn ty(self) -> &'static str {
        ["i32", "f32"][self as usize]
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    state: u64,
    names: usize,
    /// Of the function that is being written.
    index: usize,
    /// Those in scope, by kind.
    values: [Vec<String>; 2],
    /// The text of the last integer op in scope, to repeat.
    last: String,
}

impl Writer<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The latest value, so that most ops are live.
    fn latest(&self, kind: Kind) -> String {
        self.values[kind as usize].last().expect("the arguments are in scope").clone()
    }

    fn any(&mut self, kind: Kind) -> String {
        let place = self.below(self.values[kind as usize].len());
        self.values[kind as usize][place].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn op(&mut self, text: &str) -> Result<String> {
        let name = self.name();
        writeln!(self.out, "{name} = {text}").map(|()| name)
    }

    fn define(&mut self, kind: Kind, text: &str) -> Result<()> {
        let name = self.op(text)?;
        self.values[kind as usize].push(name);
        Ok(())
    }

    fn function(&mut self, index: usize) -> Result<()> {
        (self.index, self.names, self.last) = (index, 0, String::new());
        self.values = [vec!["%x".into(), "%y".into()], vec!["%z".into()]];
        writeln!(self.out, "func.func @f{index}(%x: i32, %y: i32, %z: f32, %n: index) -> (i32, f32) {{")?;
        writeln!(self.out, "%slot = memref.alloca() : memref<i32>\nmemref.store %x, %slot[] : memref<i32>")?;
        (0..STATEMENTS).try_for_each(|_| self.statement(0))?;
        writeln!(self.out, "return {}, {} : i32, f32\n}}", self.latest(Integer), self.latest(Float))
    }

    /// Statements, the `scf.yield` of their last value of `kind`, and the closing brace.
    fn body(&mut self, kind: Kind, depth: usize) -> Result<()> {
        let outer = self.values.each_ref().map(Vec::len);
        for _ in 0..4 + self.below(6) {
            self.statement(depth + 1)?;
        }
        writeln!(self.out, "scf.yield {} : {}\n}}", self.latest(kind), kind.ty())?;
        self.values.iter_mut().zip(outer).for_each(|(values, count)| values.truncate(count));
        self.last.clear();
        Ok(())
    }

    fn statement(&mut self, depth: usize) -> Result<()> {
        let (integer, float) = (self.latest(Integer), self.latest(Float));
        let (other_integer, other_float) = (self.any(Integer), self.any(Float));
        match self.below(if depth < DEPTH { 20 } else { 18 }) {
            0..=3 => {
                let op = self.choose(&["addi", "subi", "muli", "xori", "ori", "maxsi"]);
                self.last = format!("arith.{op} {integer}, {other_integer} : i32");
                self.define(Integer, &self.last.clone())
            }
            4..=6 => {
                let op = self.choose(&["addf", "subf", "mulf"]);
                self.define(Float, &format!("arith.{op} {float}, {other_float} : f32"))
            }
            7..=9 => {
                let [first, second] = [self.below(4), self.below(100)].map(|it| format!("arith.constant {it} : i32"));
                let (first, second) = (self.op(&first)?, self.op(&second)?);
                let product = self.op(&format!("arith.muli {first}, {second} : i32"))?;
                self.define(Integer, &format!("arith.addi {integer}, {product} : i32"))
            }
            10 if !self.last.is_empty() => {
                let again = self.op(&self.last.clone())?;
                self.define(Integer, &format!("arith.muli {integer}, {again} : i32"))
            }
            10 | 11 => {
                let op = self.choose(&["absf", "sqrt", "floor"]);
                self.define(Float, &format!("math.{op} {float} : f32"))
            }
            12 => {
                let cast = self.op(&format!("arith.sitofp {integer} : i32 to f32"))?;
                self.define(Float, &format!("arith.addf {float}, {cast} : f32"))
            }
            13 => {
                let is_less = self.op(&format!("arith.cmpf olt, {float}, {other_float} : f32"))?;
                self.define(Integer, &format!("arith.select {is_less}, {integer}, {other_integer} : i32"))
            }
            14 => writeln!(self.out, "memref.store {integer}, %slot[] : memref<i32>"),
            15 if self.index > 0 => {
                let (callee, name) = (self.below(self.index), self.name());
                let ty = "(i32, i32, f32, index) -> (i32, f32)";
                writeln!(self.out, "{name}:2 = func.call @f{callee}({integer}, {other_integer}, {float}, %n) : {ty}")?;
                self.values.iter_mut().zip(0..).for_each(|(values, place)| values.push(format!("{name}#{place}")));
                Ok(())
            }
            15..=17 => {
                let loaded = self.op("memref.load %slot[] : memref<i32>")?;
                self.define(Integer, &format!("arith.addi {integer}, {loaded} : i32"))
            }
            18 => self.conditional(&format!("arith.cmpi slt, {integer}, {other_integer} : i32"), depth),
            _ => self.counted_loop(depth),
        }
    }

    fn conditional(&mut self, comparison: &str, depth: usize) -> Result<()> {
        let (kind, condition) = (self.choose(&[Integer, Float]), self.op(comparison)?);
        let result = self.op(&format!("scf.if {condition} -> ({}) {{", kind.ty()))?;
        self.body(kind, depth)?;
        writeln!(self.out, "else {{")?;
        self.body(kind, depth)?;
        self.values[kind as usize].push(result);
        Ok(())
    }

    fn counted_loop(&mut self, depth: usize) -> Result<()> {
        let (kind, counter, carried) = (self.choose(&[Integer, Float]), self.name(), self.name());
        let (first, step) = (self.op("arith.constant 0 : index")?, self.op("arith.constant 1 : index")?);
        let carries = format!("iter_args({carried} = {}) -> ({})", self.latest(kind), kind.ty());
        let result = self.op(&format!("scf.for {counter} = {first} to %n step {step} {carries} {{"))?;
        self.values[kind as usize].push(carried);
        self.body(kind, depth)?;
        self.values[kind as usize].pop();
        self.values[kind as usize].push(result);
        Ok(())
    }
}
