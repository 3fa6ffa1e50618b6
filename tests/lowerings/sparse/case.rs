//! A random kernel with its operands, and the dense loops that say what it must give.

use fastrand::Rng;

use super::expression::{Expression, Values};
use super::tensor::{Elements, Point, Tensor, joined, points};

const LARGEST_SIZE: usize = 4;

struct Operand {
    tensor: Tensor,
    /// The loop of each dimension. `None` is the constant 1.
    subscripts: Vec<Option<usize>>,
}

impl Operand {
    fn new(rng: &mut Rng, sizes: &[usize], subscripts: Vec<Option<usize>>, is_sparse: bool) -> Self {
        let shape = subscripts.iter().map(|loop_| loop_.map_or(3, |loop_| sizes[loop_])).collect();
        Self { tensor: Tensor::random(rng, shape, is_sparse), subscripts }
    }

    fn at(&self, indices: &[usize]) -> Point {
        self.subscripts.iter().map(|loop_| loop_.map_or(1, |loop_| indices[loop_])).collect()
    }
}

/// Most of the loops, in any order.
fn some_loops(rng: &mut Rng, loops: usize) -> Vec<Option<usize>> {
    let mut chosen: Vec<_> = (0..loops).filter(|_| rng.u8(..4) > 0).map(Some).collect();
    rng.shuffle(&mut chosen);
    chosen
}

pub struct Case {
    sizes: Vec<usize>,
    inputs: Vec<Operand>,
    output: Operand,
    body: Expression,
    reads_output: bool,
}

impl Case {
    pub fn random(rng: &mut Rng, least_size: usize) -> Self {
        let size = |rng: &mut Rng| if rng.u8(..16) == 0 { least_size } else { rng.usize(2..=LARGEST_SIZE) };
        let sizes: Vec<_> = (0..rng.usize(1..=3)).map(|_| size(rng)).collect();
        let (loops, count) = (sizes.len(), rng.usize(1..=5));
        let mut subscripts: Vec<_> = (0..=count).map(|_| some_loops(rng, loops)).collect();
        for loop_ in (0..loops).map(Some) {
            if !subscripts.iter().flatten().any(|used| *used == loop_) {
                subscripts[rng.usize(..count)].push(loop_);
            }
        }
        // A row or a diagonal.
        if rng.u8(..8) == 0 {
            let (place, subscript) = (rng.usize(..=subscripts[0].len()), rng.bool().then(|| rng.usize(..loops)));
            subscripts[0].insert(place, subscript);
        }
        let operand = |subscripts| {
            let is_sparse = rng.u8(..4) > 0;
            Operand::new(rng, &sizes, subscripts, is_sparse)
        };
        let mut inputs: Vec<_> = subscripts.into_iter().map(operand).collect();
        let mut output = inputs.pop().unwrap();
        if rng.bool() {
            output.tensor.listed.clear();
        }

        let depth = rng.usize(..=3);
        let term = Expression::random(rng, depth, count, loops);
        let update = rng.u8(if output.subscripts.len() < loops { 0..6 } else { 0..16 });
        let with_output = |op, term| Expression::Arithmetic(op, [Expression::Output, term].into());
        let body = match update {
            0..3 => with_output("addf", term),
            3 => with_output("subf", term),
            4 => with_output("maximumf", term),
            5 => Expression::Reduce(term.into()),
            6 => with_output("mulf", term),
            _ => term,
        };
        Self { sizes, inputs, output, body, reads_output: update <= 6 }
    }

    /// A function that runs the kernel, and prints its result and then the output that it was given.
    pub fn function(&self, name: &str) -> String {
        let (operands, loops) = (|| self.inputs.iter().chain([&self.output]), 0..self.sizes.len());
        let constant = |n| format!("%c{n} = arith.constant {n} : index\n%f{n} = arith.constant {n}.0 : f64\n");
        let constants: String = (0..=LARGEST_SIZE).map(constant).collect();
        let tensors: String = operands().enumerate().map(|(n, it)| it.tensor.definition(&format!("%t{n}"))).collect();

        let subscript = |loop_: &Option<usize>| loop_.map_or("1".into(), |loop_| format!("d{loop_}"));
        let dimensions = joined(loops.clone().map(|loop_| subscript(&Some(loop_))));
        let map =
            |it: &Operand| format!("affine_map<({dimensions}) -> ({})>", joined(it.subscripts.iter().map(subscript)));
        let kind = |loop_| if self.output.subscripts.contains(&Some(loop_)) { "\"parallel\"" } else { "\"reduction\"" };
        let (maps, kinds) = (joined(operands().map(map)), joined(loops.clone().map(kind)));

        let (count, output) = (self.inputs.len(), &self.output.tensor);
        let (inputs, arguments) =
            (joined((0..count).map(|n| format!("%t{n}"))), (0..count).map(|n| format!("%in{n}: f64")));
        let (types, ty, arguments) =
            (joined(self.inputs.iter().map(|it| it.tensor.ty())), output.ty(), joined(arguments));
        let index = |n| {
            format!(
                "%l{n} = linalg.index {n} : index
                 %w{n} = arith.index_cast %l{n} : index to i64
                 %index{n} = arith.sitofp %w{n} : i64 to f64\n"
            )
        };
        let mut ops: Vec<_> = loops.map(index).collect();
        let yielded = self.body.write(&mut ops);
        let (ops, prints) = (ops.concat(), output.printing("%result"));
        let prints = if output.is_new() { prints } else { prints + &output.printing(&format!("%t{count}")) };
        format!(
            "func.func @{name}() {{\n{constants}{tensors}
             %result = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
                 ins({inputs} : {types}) outs(%t{count} : {ty}) {{
             ^bb0({arguments}, %out: f64):\n{ops} linalg.yield {yielded} : f64
             }} -> {ty}\n{prints} return\n}}\n"
        )
    }

    /// What the function must print.
    pub fn printed(&self) -> String {
        let output = &self.output.tensor;
        let inputs: Vec<_> = self.inputs.iter().map(|input| input.tensor.stored(&input.tensor.listed)).collect();
        let starts_empty = output.is_new() || !self.reads_output;
        let mut result = if starts_empty { Elements::new() } else { output.stored(&output.listed) };
        if matches!(self.body, Expression::Reduce(_)) && self.output.subscripts.len() < self.sizes.len() {
            result =
                points(&output.shape).into_iter().filter(|_| !output.is_sparse()).map(|point| (point, 2)).collect();
        }
        for indices in &points(&self.sizes) {
            let element = |(input, stored): (&Operand, &Elements)| stored.get(&input.at(indices)).copied();
            let (inputs, target) =
                (self.inputs.iter().zip(&inputs).map(element).collect::<Vec<_>>(), self.output.at(indices));
            let old = result.remove(&target);
            result.extend(self.body.value(&Values { indices, inputs: &inputs, output: old }).map(|new| (target, new)));
        }
        let reads_sparse = !starts_empty || self.body.reads(&|input| self.inputs[input].tensor.is_sparse());
        if !reads_sparse && self.output.subscripts.len() == self.sizes.len() {
            result.retain(|_, value| *value != 0);
        }
        output.printed(&result) + &if output.is_new() { String::new() } else { output.printed(&output.listed) }
    }
}
