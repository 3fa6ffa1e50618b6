//! Random programs that pass a few tensors through every kind of control flow, and update them and their slices.
//!
//! Old tensors are often read again, so that a write in the wrong place shows.

use fastrand::Rng;

const WHOLE: &str = "tensor<4xi32>";
const HALF: &str = "tensor<2xi32>";
const SIGNATURE: &str = "(index, tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)";
const CONSTANTS: &str = "%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index  %e = tensor.empty() : tensor<4xi32>\n";

/// The text of the program with this seed.
pub fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), text: String::new(), names: 0, callees: 0 };
    for function in 0..3 {
        let visibility = writer.one_of(&["private", "private", ""]);
        let results = format!("({WHOLE}, {WHOLE})");
        writer
            .line(format!("func.func {visibility} @f{function}(%n: index, %a: {WHOLE}, %b: {WHOLE}) -> {results} {{"));
        let mut scope = writer.scope(&["%a", "%b"], "%n");
        if writer.rng.u8(..4) == 0 {
            writer.recurse(function, &mut scope);
        }
        writer.body(&mut scope, "return");
        writer.callees += 1;
    }
    writer.line("func.func @main() {".into());
    let mut scope = writer.scope(&[], "%c2");
    (0..12).for_each(|_| writer.step(&mut scope));
    (0..3).for_each(|_| writer.print(&scope));
    writer.text + "return }"
}

#[derive(Clone)]
struct Scope {
    wholes: Vec<String>,
    halves: Vec<String>,
    /// Each is 0, 1 or 2.
    indices: Vec<String>,
    depth: u32,
}

impl Scope {
    fn inner(&self, wholes: &[&String]) -> Self {
        let mut inner = Self { depth: self.depth + 1, ..self.clone() };
        inner.wholes.extend(wholes.iter().copied().cloned());
        inner
    }
}

struct Writer {
    rng: Rng,
    text: String,
    names: u32,
    callees: u32,
}

impl Writer {
    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.choice(choices).unwrap().clone()
    }

    fn names<const N: usize>(&mut self) -> [String; N] {
        [(); N].map(|()| {
            self.names += 1;
            format!("%v{}", self.names)
        })
    }

    fn value(&mut self, op: String) -> String {
        let [name] = self.names();
        self.line(format!("{name} = {op}"));
        name
    }

    fn scope(&mut self, arguments: &[&str], index: &str) -> Scope {
        self.line(CONSTANTS.into());
        let mut wholes = vec![self.value(format!("arith.constant dense<[1, 2, 3, 4]> : {WHOLE}"))];
        wholes.extend(arguments.iter().map(|&it| it.into()));
        Scope { wholes, halves: Vec::new(), indices: ["%c0", "%c1", "%c2", index].map(Into::into).into(), depth: 0 }
    }

    fn whole(&mut self, scope: &Scope) -> String {
        let reach = self.one_of(&[1, 2, 2, 4, usize::MAX]).min(scope.wholes.len());
        self.one_of(&scope.wholes[scope.wholes.len() - reach..])
    }

    fn pair(&mut self, scope: &Scope) -> String {
        format!("{}, {}", self.whole(scope), self.whole(scope))
    }

    fn number(&mut self) -> String {
        self.value(format!("arith.constant {} : i32", self.names))
    }

    fn condition(&mut self, scope: &Scope) -> String {
        let (x, y) = (self.one_of(&scope.indices), self.one_of(&scope.indices));
        self.value(format!("arith.cmpi sle, {x}, {y} : index"))
    }

    fn print(&mut self, scope: &Scope) {
        let whole = self.whole(scope);
        for at in 0..4 {
            let element = self.value(format!("tensor.extract {whole}[%c{at}] : {WHOLE}"));
            self.line(format!("vector.print {element} : i32"));
        }
    }

    fn steps(&mut self, scope: &mut Scope) {
        (0..self.rng.u8(..5)).for_each(|_| self.step(scope));
    }

    /// Some steps, a terminator that hands on two tensors, and the closing brace.
    fn body(&mut self, scope: &mut Scope, end: &str) {
        self.steps(scope);
        let pair = self.pair(scope);
        self.line(format!("{end} {pair} : {WHOLE}, {WHOLE} }}"));
    }

    fn step(&mut self, scope: &mut Scope) {
        let (t, u, at) = (self.whole(scope), self.whole(scope), self.one_of(&scope.indices));
        let slice = format!("[{at}] [2] [1]");
        let op = match self.rng.u8(..if scope.depth < 3 { 19 } else { 12 }) {
            0 | 1 => format!("tensor.insert {} into {t}[{at}] : {WHOLE}", self.number()),
            2 => format!(
                "linalg.fill ins({} : i32) outs({} : {WHOLE}) -> {WHOLE}",
                self.number(),
                self.one_of(&[&t, "%e"])
            ),
            3 => format!("arith.addi {t}, {u} : {WHOLE}"),
            4 => {
                let (map, out) = (self.one_of(&["i", "3 - i"]), self.one_of(&[&u, "%e"]));
                let [x, old, new] = self.names();
                let other = if out == "%e" || self.rng.bool() { &x } else { &old };
                format!(
                    "linalg.generic {{indexing_maps = [affine_map<(i) -> ({map})>, affine_map<(i) -> (i)>],
                    iterator_types = [\"parallel\"]}} ins({t} : {WHOLE}) outs({out} : {WHOLE}) {{ ^body({x}: i32, {old}: i32):
                    {new} = arith.addi {x}, {other} : i32  linalg.yield {new} : i32 }} -> {WHOLE}"
                )
            }
            5 => return scope.halves.push(self.value(format!("tensor.extract_slice {t}{slice} : {WHOLE} to {HALF}"))),
            6 if !scope.halves.is_empty() => {
                format!("tensor.insert_slice {} into {t}{slice} : {HALF} into {WHOLE}", self.one_of(&scope.halves))
            }
            6 | 7 => {
                let half = self.changed_half(scope, &t, &slice);
                format!("tensor.insert_slice {half} into {}{slice} : {HALF} into {WHOLE}", self.one_of(&[&t, &t, &u]))
            }
            8 => format!("arith.select {}, {t}, {u} : {WHOLE}", self.condition(scope)),
            9 => {
                let square = "tensor<2x2xi32>";
                let rows =
                    self.value(format!("tensor.expand_shape {t} [[0, 1]] output_shape [2, 2] : {WHOLE} into {square}"));
                let number = self.number();
                let rows = self.value(format!("tensor.insert {number} into {rows}[%c1, %c0] : {square}"));
                format!("tensor.collapse_shape {rows} [[0, 1]] : {square} into {WHOLE}")
            }
            10 | 11 => return self.print(scope),
            12 => return self.forall(scope, &t),
            _ => return self.control(scope),
        };
        scope.wholes.push(self.value(op));
    }

    /// A slice of `whole` with an element replaced, maybe in a loop. Other steps may come between.
    fn changed_half(&mut self, scope: &mut Scope, whole: &str, slice: &str) -> String {
        let half = self.value(format!("tensor.extract_slice {whole}{slice} : {WHOLE} to {HALF}"));
        scope.halves.push(half.clone());
        let (number, [i, carried, next]) = (self.number(), self.names());
        let changed = self.value(match self.names % 2 {
            0 => format!("tensor.insert {number} into {half}[%c1] : {HALF}"),
            _ => format!(
                "scf.for {i} = %c0 to %c1 step %c1 iter_args({carried} = {half}) -> {HALF} {{
                {next} = tensor.insert {number} into {carried}[{i}] : {HALF}  scf.yield {next} : {HALF} }}"
            ),
        });
        if self.rng.u8(..3) == 0 {
            self.step(scope);
        }
        changed
    }

    fn forall(&mut self, scope: &mut Scope, start: &str) {
        let [result, i, shared] = self.names();
        self.line(format!(
            "{result} = scf.forall ({i}) = (0) to (4) step (2) shared_outs({shared} = {start}) -> {WHOLE} {{"
        ));
        let (mut inner, slice) = (scope.inner(&[&shared]), format!("[{i}] [2] [1]"));
        self.steps(&mut inner);
        let other = self.whole(&inner);
        let source = self.one_of(&[&shared, &other]);
        let half = self.changed_half(&mut inner, source, &slice);
        self.line(format!(
            "scf.forall.in_parallel {{ tensor.parallel_insert_slice {half} into {shared}{slice} : {HALF} into {WHOLE} }} }}"
        ));
        scope.wholes.push(result);
    }

    /// An op that gives two tensors.
    fn control(&mut self, scope: &mut Scope) {
        let ([first, second, i, x, y], count) = (self.names(), self.one_of(&scope.indices));
        let (t, u, types) = (self.whole(scope), self.whole(scope), format!("{WHOLE}, {WHOLE}"));
        let (results, condition) = (format!("{first}, {second}"), self.condition(scope));
        match self.rng.u8(..8) {
            0 | 1 => {
                self.line(format!("{results} = scf.if {condition} -> ({types}) {{"));
                self.body(&mut scope.inner(&[]), "scf.yield");
                self.line("else {".into());
                self.body(&mut scope.inner(&[]), "scf.yield");
            }
            2 | 3 => {
                self.line(format!(
                    "{results} = scf.for {i} = %c0 to %c3 step %c1 iter_args({x} = {t}, {y} = {u}) -> ({types}) {{"
                ));
                let mut inner = scope.inner(&[&x, &y]);
                inner.indices.push(i);
                self.body(&mut inner, "scf.yield");
            }
            4 => {
                let ([j, p, q, last], all) = (self.names(), format!("index, {types}"));
                self.line(format!(
                    "{last}, {results} = scf.while ({i} = %c0, {x} = {t}, {y} = {u}) : ({all}) -> ({all}) {{"
                ));
                let goes_on = self.value(format!("arith.cmpi slt, {i}, {count} : index"));
                let (mut before, mut after) = (scope.inner(&[&x, &y]), scope.inner(&[&p, &q]));
                self.steps(&mut before);
                let pair = self.pair(&before);
                self.line(format!("scf.condition({goes_on}) {i}, {pair} : {all} }} do {{ ^body({j}: index, {p}: {WHOLE}, {q}: {WHOLE}):"));
                self.steps(&mut after);
                let (next, pair) = (self.value(format!("arith.addi {j}, %c1 : index")), self.pair(&after));
                self.line(format!("scf.yield {next}, {pair} : {all} }}"));
            }
            5 | 6 if self.callees > 0 => {
                let callee = format!("@f{}", self.rng.u32(..self.callees));
                let call = match self.rng.u8(..8) {
                    0 => format!("call_indirect {}", self.value(format!("func.constant {callee} : {SIGNATURE}"))),
                    _ => format!("call {callee}"),
                };
                self.line(format!("{results} = func.{call}({count}, {t}, {u}) : {SIGNATURE}"));
            }
            _ => {
                self.line(format!("{results} = scf.execute_region -> ({types}) {{"));
                self.graph(scope);
            }
        }
        scope.wholes.extend([first, second]);
    }

    /// Blocks that branch to each other in any way. Each takes fuel and two tensors, and may use those of the first.
    fn graph(&mut self, scope: &Scope) {
        let (count, types, mut first) = (self.rng.usize(1..4), format!("index, {WHOLE}, {WHOLE}"), scope.inner(&[]));
        let pair = self.pair(scope);
        self.line(format!("cf.br ^b0(%c3, {pair} : {types})"));
        for block in 0..count {
            let [fuel, x, y] = self.names();
            self.line(format!("^b{block}({fuel}: index, {x}: {WHOLE}, {y}: {WHOLE}):"));
            let mut inner = Scope { depth: scope.depth + 2, ..first.inner(&[&x, &y]) };
            self.steps(&mut inner);
            let left = self.value(format!("arith.subi {fuel}, %c1 : index"));
            let goes_on = self.value(format!("arith.cmpi sge, {left}, %c0 : index"));
            let [one, other] =
                [(); 2].map(|()| format!("^b{}({left}, {} : {types})", self.rng.usize(..count), self.pair(&inner)));
            let (pair, condition) = (self.pair(&inner), self.condition(&inner));
            self.line(format!("cf.cond_br {goes_on}, ^on{block}, ^end({pair} : {WHOLE}, {WHOLE})"));
            self.line(format!("^on{block}: cf.cond_br {condition}, {one}, {other}"));
            if block == 0 {
                first = inner;
            }
        }
        let [x, y] = self.names();
        self.line(format!("^end({x}: {WHOLE}, {y}: {WHOLE}):"));
        self.body(&mut first.inner(&[&x, &y]), "scf.yield");
    }

    fn recurse(&mut self, function: u32, scope: &mut Scope) {
        let ([first, second, x, y], pair) = (self.names(), self.pair(scope));
        self.line("%deeper = arith.cmpi sgt, %n, %c0 : index  %less = arith.subi %n, %c1 : index".into());
        self.line(format!("{first}, {second} = scf.if %deeper -> ({WHOLE}, {WHOLE}) {{"));
        self.line(format!("{x}, {y} = func.call @f{function}(%less, {pair}) : {SIGNATURE}"));
        self.body(&mut scope.inner(&[&x, &y]), "scf.yield");
        self.line("else {".into());
        self.body(&mut scope.inner(&[]), "scf.yield");
        scope.wholes.extend([first, second]);
    }
}
