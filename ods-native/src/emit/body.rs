//! The blocks of a function, and the ops that only move values. A value is the list of its numbers and pointers.

use cranelift_codegen::ir::{self as cl, BlockArg, InstBuilder, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use ods_core::Dominance;
use ods_core::prelude::*;
use ods_llvm::llvm::*;
use rustc_hash::FxHashMap;

use super::abi::{Prototype, register};
use super::image::{Image, Word};
use super::variadic::Rest;
use super::{Symbol, Unit, unsupported};
use crate::layout::leaves;

pub(super) type Registers = Vec<cl::Value>;

/// The registers of an op's result, or `None` if the op is of another kind.
pub(super) type Emitted = Result<Option<Registers>, Diagnostic>;

const UNREACHABLE: cl::TrapCode = cl::TrapCode::unwrap_user(1);

pub(super) struct Body<'a, 'unit> {
    pub ir: &'a Ir,
    pub unit: &'a mut Unit<'unit>,
    pub f: FunctionBuilder<'a>,
    pub prototype: &'a Prototype,
    /// Where the variadic arguments are.
    pub rest: Option<Rest>,
    values: FxHashMap<Value, Registers>,
    blocks: FxHashMap<Block, cl::Block>,
}

pub(super) fn build(
    unit: &mut Unit<'_>,
    function: FuncOp,
    output: &mut cl::Function,
    scratch: &mut FunctionBuilderContext,
) -> Check {
    let (ir, config) = (unit.ir, unit.output.target_config());
    let (f, prototype) = (FunctionBuilder::new(output, scratch), &Prototype::of_function(ir, function));
    let mut body =
        Body { ir, unit, f, prototype, rest: None, values: FxHashMap::default(), blocks: FxHashMap::default() };
    // In this order each value is defined before it is used, and blocks that are never reached are left out.
    let order = Dominance::new().pre_order(ir, function.body(ir));
    body.blocks = order.iter().map(|&block| (block, body.f.create_block())).collect();
    order[1..].iter().try_for_each(|&block| body.add_parameters(block))?;
    for (place, &block) in order.iter().enumerate() {
        body.f.switch_to_block(body.blocks[&block]);
        if place == 0 {
            let arguments = body.enter(body.blocks[&block])?;
            body.values.extend(ir.arguments(block).into_iter().zip(arguments));
        }
        ir.ops(block).try_for_each(|op| body.op(op).map_err(|error| error.or_at(ir.location(op))))?;
    }
    body.f.seal_all_blocks();
    body.f.finalize(config);
    Ok(())
}

impl Body<'_, '_> {
    fn add_parameters(&mut self, block: Block) -> Check {
        for argument in self.ir.arguments(block) {
            let (ty, target) = (self.ir.type_of(argument), self.blocks[&block]);
            self.unit.layout.check(ty)?;
            let registers =
                leaves(ty).into_iter().map(|leaf| self.f.append_block_param(target, register(leaf))).collect();
            self.values.insert(argument, registers);
        }
        Ok(())
    }

    pub fn registers(&self, value: Value) -> &[cl::Value] {
        &self.values[&value]
    }

    /// The one register of a number or a pointer.
    pub fn get(&self, value: Value) -> cl::Value {
        self.values[&value][0]
    }

    /// A value's last use may change its list in place. That keeps a chain of insertions linear.
    fn take(&mut self, value: Value) -> Registers {
        let last = self.ir.has_one_use(value).then(|| self.values.remove(&value));
        last.flatten().unwrap_or_else(|| self.registers(value).to_vec())
    }

    fn op(&mut self, op: Op) -> Check {
        for kind in
            [Self::constant, Self::part, Self::arithmetic, Self::memory, Self::control, Self::call, Self::variadic]
        {
            if let Some(registers) = kind(self, op)? {
                self.values.extend(self.ir.results(op).first().map(|&result| (result, registers)));
                return Ok(());
            }
        }
        Err(unsupported(self.ir, op))
    }

    /// A constant in the register of `ty`, from its bits.
    pub fn number(&mut self, ty: cl::Type, bits: u128) -> cl::Value {
        match ty {
            types::F32 => self.f.ins().f32const(cl::immediates::Ieee32::with_bits(bits as u32)),
            types::F64 => self.f.ins().f64const(cl::immediates::Ieee64::with_bits(bits as u64)),
            types::I128 => {
                let [low, high] = [bits, bits >> 64].map(|half| self.number(types::I64, half));
                self.f.ins().iconcat(low, high)
            }
            _ => self.f.ins().iconst(ty, (bits as u64 & u64::MAX >> (64 - ty.bits())) as i64),
        }
    }

    pub fn address_of(&mut self, name: &str) -> Result<cl::Value, Diagnostic> {
        Ok(match self.unit.symbol(self.unit.find(name)?)? {
            Symbol::Function(id) => {
                let function = self.unit.function_ref(id, self.f.func);
                self.f.ins().func_addr(types::I64, function)
            }
            Symbol::Data(id) => {
                let data = self.unit.data_ref(id, self.f.func);
                self.f.ins().symbol_value(types::I64, data)
            }
        })
    }

    fn constant(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        if !is!(ir, op, ConstantOp | ZeroOp | UndefOp | PoisonOp | AddressOfOp) {
            return Ok(None);
        }
        let (value, mut words) = (ir.result(op, 0), Vec::<(Type, Word)>::new());
        if !ir.has_uses(value) {
            return Ok(Some(Vec::new()));
        }
        if let Some(bits) = crate::known_integer(ir, value) {
            return Ok(Some(vec![self.number(register(ir.type_of(value)), bits)]));
        }
        let mut image = Image::new(ir, &self.unit.layout, ir.type_of(value))?;
        image.write_value(value, 0)?;
        image.read(ir.type_of(value), 0, &mut words)?;
        let load = |(ty, (symbol, bits)): (Type, Word)| match symbol {
            Some(name) => self.address_of(&name),
            None => Ok(self.number(register(ty), bits)),
        };
        words.into_iter().map(load).collect::<Result<_, _>>().map(Some)
    }

    fn part(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        // A lane that the vector lacks gives poison, so any will do.
        let lane = |position, count: usize| {
            crate::known_integer(ir, position).map_or(0, |it| it.min(count as u128 - 1) as usize)
        };
        Ok(Some(if let Some(op) = ir.cast::<ExtractValueOp>(op) {
            let range = self.unit.layout.leaves_at(ir.type_of(op.container(ir)), &op.position(ir));
            self.registers(op.container(ir))[range].to_vec()
        } else if let Some(op) = ir.cast::<InsertValueOp>(op) {
            let range = self.unit.layout.leaves_at(ir.type_of(op), &op.position(ir));
            let mut whole = self.take(op.container(ir));
            whole[range].copy_from_slice(self.registers(op.value(ir)));
            whole
        } else if let Some(op) = ir.cast::<ExtractElementOp>(op) {
            let lanes = self.registers(op.vector(ir));
            vec![lanes[lane(op.position(ir), lanes.len())]]
        } else if let Some(op) = ir.cast::<InsertElementOp>(op) {
            let mut lanes = self.take(op.vector(ir));
            let index = lane(op.position(ir), lanes.len());
            lanes[index] = self.get(op.value(ir));
            lanes
        } else if let Some(op) = ir.cast::<SelectOp>(op) {
            let (condition, yes, no) =
                (self.get(op.condition(ir)), self.take(op.true_value(ir)), self.take(op.false_value(ir)));
            yes.into_iter().zip(no).map(|(yes, no)| self.select(condition, yes, no)).collect()
        } else {
            return Ok(None);
        }))
    }

    pub fn edge(&self, block: Block, arguments: &[Value]) -> (cl::Block, Vec<BlockArg>) {
        (self.blocks[&block], arguments.iter().flat_map(|&it| self.registers(it)).map(|&it| it.into()).collect())
    }

    fn control(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        if let Some(op) = ir.cast::<BrOp>(op) {
            let (block, arguments) = self.edge(op.dest(ir), &op.dest_operands(ir));
            self.f.ins().jump(block, &arguments);
        } else if let Some(op) = ir.cast::<CondBrOp>(op) {
            let (condition, yes) =
                (self.get(op.condition(ir)), self.edge(op.true_dest(ir), &op.true_dest_operands(ir)));
            let no = self.edge(op.false_dest(ir), &op.false_dest_operands(ir));
            self.f.ins().brif(condition, yes.0, &yes.1, no.0, &no.1);
        } else if let Some(op) = ir.cast::<SwitchOp>(op) {
            self.switch(op)?;
        } else if is!(ir, op, UnreachableOp) {
            self.f.ins().trap(UNREACHABLE);
        } else if is!(ir, op, IntrTrapOp | IntrUbsantrapOp) {
            // Ops may follow, which a plain trap would not allow.
            let always = self.number(types::I8, 1);
            self.f.ins().trapnz(always, UNREACHABLE);
        } else if is!(ir, op, IntrDebugtrapOp) {
            self.f.ins().debugtrap();
        } else {
            return Ok(None);
        }
        Ok(Some(Vec::new()))
    }
}
