//! Resolves the values of a function into slots, and its ops into steps.

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{BlockMap, SymbolRefAttr, ValueMap};
use ods_dialects::compute::word;
use ods_dialects::support::graphs::running_order;
use ods_dialects::support::mixed::{Mixed, MixedList};

use super::body::{Action, BlockCode, End, Plan};
use super::liveness::Liveness;
use super::program::Code;
use super::{Body, Program, Slot, Step};
use crate::{Datum, Function};

/// The interface of an op that can be run. List it in the op's `interfaces`, or attach it.
///
/// ```
/// use ods_core::prelude::*;
/// use ods_interp::{Compiler, Interpret, Interpreter, Step};
///
/// #[derive(Dialect)]
/// #[dialect(ops(Double))]
/// pub struct Toy;
///
/// #[derive(Op)]
/// #[op(dialect = Toy, interfaces(Interpret))]
/// pub struct Double {
///     #[operand(i64)] pub input: Value,
///     #[result(i64)]  pub output: Value,
/// }
///
/// impl Interpret for DoubleOp {
///     fn step(&self, c: &mut Compiler<'_>) -> Result<Step, Diagnostic> {
///         let (input, output) = (c.slot(self.input(c)), c.slot(self.output(c)));
///         Ok(Step::new(move |frame| frame.set_checked(output, frame.index(input).wrapping_mul(2))))
///     }
/// }
///
/// fn main() -> Result<(), ods_core::Diagnostics> {
///     let mut ir = Ir::new();
///     let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
///         ods_dialects::func::func(b, "f", [Type::I64], |b, x| double(b, x[0]));
///     });
///     assert_eq!(Interpreter::new(&ir, module)?.call("f", [21_i64.into()])?[0].as_i64(), Some(42));
///     Ok(())
/// }
/// ```
pub trait Interpret {
    /// What running the op does. This is asked once, so look at attributes and types here. An error is reported if
    /// the program comes to the op.
    fn step(&self, compiler: &mut Compiler<'_>) -> Result<Step, Diagnostic>;
}

/// Gives an op the slots and bodies that its [`Step`] needs. It derefs to the [`Ir`].
pub struct Compiler<'a> {
    ir: &'a Ir,
    program: &'a mut Program,
    /// The op whose step is being made.
    op: Op,
    liveness: Liveness,
    slots: ValueMap<Slot>,
    words: Vec<u64>,
    objects: usize,
    /// Whether the region that is being compiled holds calls or regions.
    nests: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(ir: &'a Ir, program: &'a mut Program, op: Op) -> Self {
        // Kernels with fewer than three inputs read the first word in place of the others.
        let words = vec![0];
        Self { ir, program, op, liveness: Liveness::default(), slots: ValueMap::new(), words, objects: 0, nests: false }
    }

    pub(super) fn finish(mut self, region: Region) -> Code {
        Code::Defined { body: self.body(region), words: self.words, objects: self.objects }
    }

    /// The IR, for as long as the compiler lives.
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The slot of a value: an operand or a result of the op, or any other of its function.
    pub fn slot(&mut self, value: impl Into<Value>) -> Slot {
        let value = value.into();
        let slot = self.slots.get(value).copied().unwrap_or_else(|| self.new_slot(self.ir.type_of(value)));
        self.slots.insert(value, slot);
        Slot { is_last_use: !slot.is_word() && self.liveness.is_last_use(self.ir, value, self.op), ..slot }
    }

    /// The [`slot`](Self::slot) of each value.
    pub fn slots(&mut self, values: impl Into<Values>) -> Vec<Slot> {
        values.into().into_iter().map(|value| self.slot(value)).collect()
    }

    /// A slot of type `index` for each entry, static or not.
    pub fn mixed(&mut self, list: &MixedList) -> Vec<Slot> {
        let slot = |entry: &Mixed| match *entry {
            Mixed::Dynamic(value) => self.slot(value),
            Mixed::Static(number) => {
                let slot = self.new_slot(Type::INDEX);
                self.preset(slot, number as u64);
                slot
            }
        };
        list.iter().map(slot).collect()
    }

    /// Compiles one of the op's regions. A terminator that has no successors and no step of its own leaves it.
    pub fn body(&mut self, region: Region) -> Body {
        let (ir, holder) = (self.ir, self.op);
        let mut places = BlockMap::new();
        for (place, block) in ir.blocks(region).enumerate() {
            places.insert(block, place);
        }
        self.nests = false;
        let blocks = ods_core::grow(|| ir.blocks(region).map(|block| self.block(block, &places)).collect());
        self.op = holder;
        Body { blocks, nests: std::mem::replace(&mut self.nests, true) }
    }

    /// Compiles one op in one of the op's regions, as a body that takes and yields nothing.
    pub(crate) fn single(&mut self, op: Op) -> Body {
        let holder = self.op;
        let code = self.ops(Vec::new(), std::iter::once(op), &BlockMap::new());
        (self.op, self.nests) = (holder, true);
        Body { blocks: vec![code], nests: self.ir.region_count(op) > 0 }
    }

    /// The function that a symbol names, as seen from the op. It is any op whose first region is its body.
    pub fn function(&mut self, symbol: &SymbolRefAttr) -> Result<Function, Diagnostic> {
        let op = self.lookup(symbol)?;
        self.may_call();
        Ok(self.program.function(op))
    }

    /// Says that the step calls a function that it receives as a value.
    pub fn may_call(&mut self) {
        self.nests = true;
    }

    /// The one value that a symbol has for the whole interpreter. `make` is called with its op, the first time.
    pub fn global(
        &mut self,
        symbol: &SymbolRefAttr,
        make: impl FnOnce(Op) -> Result<Datum, Diagnostic>,
    ) -> Result<Datum, Diagnostic> {
        let op = self.lookup(symbol)?;
        self.value_of_global(op, make)
    }

    /// As [`global`](Self::global), for the global that the op refers to as a `global_ref`.
    pub(crate) fn referenced_global(
        &mut self,
        make: impl FnOnce(Op) -> Result<Datum, Diagnostic>,
    ) -> Result<Datum, Diagnostic> {
        let op = self.program.symbols.global(self.ir, self.op).ok_or("there is no such global")?;
        self.value_of_global(op, make)
    }

    fn value_of_global(
        &mut self,
        op: Op,
        make: impl FnOnce(Op) -> Result<Datum, Diagnostic>,
    ) -> Result<Datum, Diagnostic> {
        if !self.program.globals.contains(op) {
            self.program.globals.insert(op, make(op)?);
        }
        Ok(self.program.globals[op].clone())
    }

    fn lookup(&mut self, symbol: &SymbolRefAttr) -> Result<Op, Diagnostic> {
        let op = self.program.symbols.lookup(self.ir, self.op, symbol);
        op.ok_or_else(|| format!("there is no symbol `@{}`", symbol.leaf()).into())
    }

    /// Puts a word in a slot before the function starts.
    pub(crate) fn preset(&mut self, slot: Slot, word: u64) {
        self.words[slot.index as usize] = word;
    }

    fn new_slot(&mut self, ty: Type) -> Slot {
        let width = word::width(ty).filter(|_| word::fits(ty)).unwrap_or(0) as u8;
        let index = if width == 0 { self.objects } else { self.words.len() } as u32;
        if width == 0 {
            self.objects += 1
        } else {
            self.words.push(0)
        }
        Slot { ty, index, width, is_last_use: false }
    }

    fn block(&mut self, block: Block, places: &BlockMap<usize>) -> BlockCode {
        let (ir, arguments) = (self.ir, self.slots(self.ir.arguments(block)));
        let Some(graph) = ir.parent_region(block).filter(|&region| ir.is_graph_region(region)) else {
            return self.ops(arguments, ir.ops(block), places);
        };
        match running_order(ir, block) {
            Some(ops) => self.ops(arguments, ops.into_iter(), places),
            None => {
                let stop = Action::Run(Box::new(|_| bail!("the graph has an op that needs its own result")));
                let locations = ir.parent_op(graph).map(|holder| ir.location(holder)).into_iter().collect();
                BlockCode { arguments, actions: vec![stop], locations, end: End::Exit(Vec::new()) }
            }
        }
    }

    fn ops(&mut self, arguments: Vec<Slot>, ops: impl Iterator<Item = Op>, places: &BlockMap<usize>) -> BlockCode {
        let ir = self.ir;
        let mut code = BlockCode { arguments, actions: Vec::new(), locations: Vec::new(), end: End::Exit(Vec::new()) };
        for op in ops {
            self.op = op;
            let is_exit = ir.schema(op).has(Traits::TERMINATOR) && ir.successor_count(op) == 0;
            let step = (self.program.semantics)(op, self).unwrap_or_else(|| match is_exit {
                true => Ok(Step::none()),
                false => bail!("'{}' cannot be run: it has no semantics", ir.op_name(op)),
            });
            let operands = self.slots(ir.operands(op));
            match step.unwrap_or_else(|error| Step::new(move |_| Err(error.clone()))).0 {
                Plan::Branch { arguments, choose } => {
                    let edges = ir.successors(op).into_iter().zip(arguments);
                    let edges = edges.map(|(target, values)| (places[target], self.edge(target, &values))).collect();
                    code.end = End::Branch { choose, edges, location: ir.location(op) };
                }
                Plan::Actions(actions) => {
                    code.actions.extend(actions);
                    if is_exit {
                        code.end = End::Exit(operands);
                    } else {
                        let dead = operands.iter().filter(|slot| slot.is_last_use);
                        code.actions.extend(dead.map(|slot| Action::Release(slot.index)));
                    }
                    code.locations.resize(code.actions.len(), ir.location(op));
                }
            }
        }
        code
    }

    /// A value that another successor still needs can be moved along an edge that does not.
    fn edge(&mut self, target: Block, values: &[Value]) -> Vec<Slot> {
        let slot = |(at, &value): (usize, &Value)| {
            let slot = self.slot(value);
            let is_last = !slot.is_word() && !values[at + 1..].contains(&value);
            Slot { is_last_use: is_last && self.liveness.is_dead_at(self.ir, value, target), ..slot }
        };
        values.iter().enumerate().map(slot).collect()
    }
}

impl std::ops::Deref for Compiler<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl std::fmt::Debug for Compiler<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler").field("op", &self.op).finish_non_exhaustive()
    }
}
