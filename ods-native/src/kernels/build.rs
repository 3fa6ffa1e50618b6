//! The function of a kernel. Its loops are already in `llvm`, and test at their end.

use ods_core::Mapping;
use ods_core::prelude::*;
use ods_dialects::arith;
use ods_dialects::func::{self, FuncOp};
use ods_dialects::linalg::YieldOp;
use ods_llvm::llvm::{self, ICmpPredicate};

use super::{Kernel, Operand, Step};

/// Where a kernel is in the buffer for one argument of the body.
struct Cursor {
    argument: Value,
    element: Type,
    address: Value,
    steps: Vec<Mixed>,
}

struct Loop {
    head: Block,
    counter: Value,
    count: Value,
}

impl Kernel {
    /// `parameters` are the types of its [arguments](Self::arguments).
    pub(super) fn build(&self, b: &mut Builder<'_>, name: &str, parameters: Types) -> FuncOp {
        let function = FuncOp::builder(name, Type::function(&parameters, Types::new()));
        let function = function.sym_visibility("private").no_inline(true).build(b);
        let region = function.body(b);
        b.build_block(region, parameters, |b, parameters| {
            let mut mapping = Mapping::new();
            let (counts, mut cursors) = self.receive(b, parameters, &mut mapping);
            let (zero, one) = (llvm::constant(b, 0_i64), llvm::constant(b, 1_i64));
            let exit = b.add_block(region, []);
            for &count in &counts {
                let (has_steps, next) = (llvm::icmp(b, ICmpPredicate::Sgt, count, zero), b.add_block(region, []));
                llvm::cond_br(b, has_steps, [], [], next, exit);
                b.set_point(InsertionPoint::End(next));
            }

            let mut loops = Vec::new();
            for (level, &count) in counts.iter().enumerate() {
                let total = cursors.last().filter(|_| self.form.accumulates && level + 1 == counts.len());
                let first: Values = [zero].into_iter().chain(total.map(|it| it.load(b))).collect();
                let head = b.add_block(region, b.types_of(&first));
                llvm::br(b, first, head);
                b.set_point(InsertionPoint::End(head));
                let carried = b.arguments(head);
                total.into_iter().for_each(|total| mapping.map(total.argument, carried[1]));
                cursors.iter_mut().for_each(|cursor| cursor.advance(b, level, carried[0]));
                loops.push(Loop { head, counter: carried[0], count });
            }
            let stored = self.run_body(b, &cursors, &loops, &mut mapping);
            let mut total = stored.first().copied().filter(|_| self.form.accumulates);
            for Loop { head, counter, count } in loops.into_iter().rev() {
                let (next, after) = (llvm::add(b, counter, one), b.add_block(region, []));
                let goes_on = llvm::icmp(b, ICmpPredicate::Ne, next, count);
                let carried: Values = [next].into_iter().chain(total.take()).collect();
                llvm::cond_br(b, goes_on, carried, [], head, after);
                b.set_point(InsertionPoint::End(after));
            }
            llvm::br(b, [], exit);
            b.set_point(InsertionPoint::End(exit));
            func::return_(b, []);
        });
        function
    }

    /// Gives the counts and the cursors, and maps all else that the body uses from outside.
    fn receive(&self, b: &mut Builder<'_>, parameters: &[Value], mapping: &mut Mapping) -> (Values, Vec<Cursor>) {
        let mut parameters = parameters.iter().copied();
        let mut next = || parameters.next().expect("there is a parameter for each argument");
        let counts = (0..self.form.depth).map(|_| arith::index_cast(b, Type::I64, next())).collect();
        let mut cursors = Vec::new();
        for (operand, argument) in self.form.operands.iter().zip(b.arguments(self.body)) {
            match operand {
                Operand::Unused => {}
                Operand::Whole(_) => mapping.map(argument, next()),
                Operand::Buffer(element, known) => {
                    let start = arith::index_cast(b, Type::I64, next());
                    let address = llvm::inttoptr(b, llvm::ptr(), start);
                    let step = |known: &Option<i64>| match *known {
                        Some(step) => Mixed::Static(step),
                        None => arith::index_cast(b, Type::I64, next()).into(),
                    };
                    cursors.push(Cursor {
                        argument,
                        element: *element,
                        address,
                        steps: known.iter().map(step).collect(),
                    });
                }
            }
        }
        self.captured.iter().for_each(|&value| mapping.map(value, next()));
        for &constant in &self.constants {
            b.clone_op(constant, mapping);
        }
        (counts, cursors)
    }

    /// Builds the work at one point, and gives the elements that it stores.
    fn run_body(&self, b: &mut Builder<'_>, cursors: &[Cursor], loops: &[Loop], mapping: &mut Mapping) -> Values {
        for cursor in cursors {
            if b.has_uses(cursor.argument) && !mapping.contains(cursor.argument) {
                mapping.map(cursor.argument, cursor.load(b));
            }
        }
        let mut stored = Values::new();
        for (op, step) in b.ops(self.body).collect::<Vec<_>>().into_iter().zip(&self.form.body) {
            if let Step::Index(level) = *step {
                let index = match level {
                    Some(level) => arith::index_cast(b, Type::INDEX, loops[level].counter),
                    None => arith::constant_index(b, 0),
                };
                mapping.map(b.result(op, 0), index);
            } else if let Some(end) = b.cast::<YieldOp>(op) {
                stored = mapping.values(&end.values(b));
            } else {
                b.clone_op(op, mapping);
            }
        }
        // A total is stored at each step too, since an input may be the same memory.
        for (cursor, &element) in cursors[cursors.len() - stored.len()..].iter().zip(&stored) {
            llvm::store(b, element, cursor.address);
        }
        stored
    }
}

impl Cursor {
    fn load(&self, b: &mut Builder<'_>) -> Value {
        llvm::load(b, self.element, self.address)
    }

    fn advance(&mut self, b: &mut Builder<'_>, level: usize, counter: Value) {
        let step = match self.steps[level] {
            Mixed::Static(0) => return,
            Mixed::Static(step) => llvm::constant(b, step),
            Mixed::Dynamic(step) => step,
        };
        let distance = llvm::mul(b, counter, step);
        self.address = llvm::getelementptr(b, self.element, self.address, [distance]);
    }
}
