//! Calls, and both ends of a function. Cranelift knows nothing of variadic functions, so those are made of plain ones.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{self as cl, AbiParam, InstBuilder, types};
use cranelift_module::FuncId;
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use super::abi::*;
use super::body::{Body, Emitted, Registers};
use super::memory::PLAIN;
use super::{Imports, Symbol, failure};
use crate::layout::{leaves, register_width, width};

/// Registers are not saved for a function that returns a second time.
const RETURNS_TWICE: [&str; 6] = ["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext"];

impl Body<'_, '_> {
    /// The registers of each of the function's arguments.
    pub fn enter(&mut self, entry: cl::Block) -> Result<Vec<Registers>, Diagnostic> {
        self.f.append_block_params_for_function_params(entry);
        let (mut incoming, prototype) = (self.f.block_params(entry).to_vec().into_iter(), self.prototype);
        let arguments = prototype.params.iter().map(|it| self.receive(it, &mut incoming)).collect::<Result<_, _>>()?;
        if prototype.collects {
            self.save_rest(incoming.as_slice())?;
        }
        Ok(arguments)
    }

    fn receive(
        &mut self,
        passed: &Passed,
        incoming: &mut impl Iterator<Item = cl::Value>,
    ) -> Result<Registers, Diagnostic> {
        let mut registers = Vec::new();
        for (piece, value) in pieces(passed.ty).into_iter().zip(incoming) {
            if carrier(piece).is_some() {
                let (slot, lane) = (self.stack_slot(16, 16)?, register(piece.element_or_self()));
                self.f.ins().store(PLAIN, value, slot, 0);
                let offsets = (0..leaves(piece).len() as i32).map(|index| index * lane.bytes() as i32);
                registers.extend(offsets.map(|offset| self.f.ins().load(lane, PLAIN, slot, offset)));
            } else {
                // Other code may leave anything above the bits of an odd integer.
                registers.push(self.resize(value, register_width(piece), width(piece), false));
            }
        }
        Ok(registers)
    }

    fn send(&mut self, passed: &Passed, value: Value) -> Result<Registers, Diagnostic> {
        if let Some(copied) = passed.copied() {
            return Ok(vec![self.copy_for_callee(self.get(value), copied, passed.alignment())?]);
        }
        let (mut held, mut outgoing) = (self.registers(value).to_vec().into_iter(), Vec::new());
        for piece in pieces(passed.ty) {
            if let Some(carrier) = carrier(piece) {
                let (slot, size) = (self.stack_slot(16, 16)?, register(piece.element_or_self()).bytes() as i32);
                for (index, lane) in (0..leaves(piece).len() as i32).zip(&mut held) {
                    self.f.ins().store(PLAIN, lane, slot, index * size);
                }
                outgoing.push(self.f.ins().load(carrier, PLAIN, slot, 0));
            } else {
                outgoing.extend(
                    held.next().map(|it| self.resize(it, width(piece), register_width(piece), passed.is_signed())),
                );
            }
        }
        Ok(outgoing)
    }

    /// On x86-64 Cranelift makes the copy, but in whole words, which must not read past the original.
    fn copy_for_callee(&mut self, original: cl::Value, ty: Type, alignment: u64) -> Result<cl::Value, Diagnostic> {
        let extent = self.unit.layout.extent(ty)?;
        if self.unit.platform == Platform::X64 && extent.size.is_multiple_of(8) {
            return Ok(original);
        }
        let copy = self.stack_slot(extent.size.next_multiple_of(8), alignment.max(extent.alignment))?;
        let size = self.number(types::I64, extent.size.into());
        self.f.call_memcpy(self.unit.output.target_config(), copy, original, size);
        Ok(copy)
    }

    pub fn call(&mut self, op: Op) -> Emitted {
        let (ir, prototype) = (self.ir, self.prototype);
        if let Some(call) = ir.cast::<CallOp>(op) {
            ensure!(call.tail_call_kind(ir) != TailCallKind::Musttail, "native code has no `musttail` calls");
            let call = ir.cast(op).expect("it is a call");
            return if self.is_square_root(call) { self.square_root(call) } else { self.call_function(call) }.map(Some);
        } else if let Some(op) = ir.cast::<ReturnOp>(op) {
            let results = prototype.result.as_ref().zip(op.arg(ir)).map(|(passed, value)| self.send(passed, value));
            self.f.ins().return_(&results.transpose()?.unwrap_or_default());
        } else {
            return Ok(None);
        }
        Ok(Some(Vec::new()))
    }

    /// Whether it calls the C library's `sqrt` or `sqrtf`.
    fn is_square_root(&self, call: AnyCallOp) -> bool {
        let (ir, name) = (self.ir, call.callee(self.ir).unwrap_or_default());
        let ty = match &*name {
            "sqrt" => Type::F64,
            "sqrtf" => Type::F32,
            _ => return false,
        };
        let callee = self.unit.table.get(&name).and_then(|op| ir.cast::<FuncOp>(op));
        callee.is_some_and(|it| it.is_declaration(ir) && it.function_type(ir) == FunctionType::new(ty, [ty]))
            && !matches!(self.unit.imports, Imports::Loaded { is_given, .. } if is_given(&name))
    }

    /// A call would spill every float register. The library is needed only to set `errno` for a negative number.
    fn square_root(&mut self, call: AnyCallOp) -> Result<Registers, Diagnostic> {
        let x = self.get(call.arguments(self.ir)[0]);
        let (ty, negative, after) = (self.type_in(x), self.f.create_block(), self.f.create_block());
        let (zero, root) = (self.number(ty, 0), self.f.ins().sqrt(x));
        let is_negative = self.f.ins().fcmp(FloatCC::LessThan, x, zero);
        let result = self.f.append_block_param(after, ty);
        self.f.ins().brif(is_negative, negative, &[], after, &[root.into()]);
        self.f.set_cold_block(negative);
        self.f.switch_to_block(negative);
        let returned = self.call_function(call)?[0];
        self.f.ins().jump(after, &[returned.into()]);
        self.f.switch_to_block(after);
        Ok(vec![result])
    }

    fn call_function(&mut self, call: AnyCallOp) -> Result<Registers, Diagnostic> {
        let (ir, name) = (self.ir, call.callee(self.ir));
        let callee = name.as_ref().map(|name| self.unit.find(name)).transpose()?;
        let callee = callee.map(|op| ir.cast::<FuncOp>(op).ok_or_else(|| super::unsupported(ir, op))).transpose()?;
        let prototype = Prototype::of_call(ir, call, callee);
        let mut signature = prototype.signature(self.unit)?;
        if let Some(name) = name.as_deref().filter(|_| callee.is_some_and(|it| it.is_declaration(ir))) {
            ensure!(!RETURNS_TWICE.contains(&name), "native code cannot call `{name}`, which returns twice");
            let all = prototype.params.iter().map(|it| (it, false)).chain(prototype.result.iter().map(|it| (it, true)));
            for (Passed { ty, .. }, is_result) in all {
                ensure!(
                    is_passed_as_in_c(*ty, is_result, self.unit.platform),
                    "native code cannot exchange {ty} with `{name}`"
                );
            }
        }
        // The stack is aligned to 16 bytes. Our own code never needs more, but other code may.
        if self.unit.platform == Platform::X64 && callee.is_none_or(|it| it.is_declaration(ir)) {
            for (passed, copied) in prototype.params.iter().filter_map(|it| Some((it, it.copied()?))) {
                let alignment = self.unit.layout.extent(copied)?.alignment.max(passed.alignment());
                ensure!(alignment <= 16, "native code cannot align this copy of {copied} to {alignment} bytes");
            }
        }
        let sent = prototype.params.iter().zip(call.arguments(ir)).map(|(passed, value)| self.send(passed, value));
        let sent = sent.collect::<Result<Vec<_>, _>>()?;
        let mut arguments = sent.concat();

        let variadic = callee.map(|it| it.function_type(ir)).or_else(|| call.var_callee_type(ir)?.cast());
        let instruction = match (callee, variadic.filter(|ty| ty.is_variadic)) {
            (Some(callee), None) => {
                let Symbol::Function(id) = self.unit.symbol(callee.into())? else { unreachable!("it is a function") };
                let callee = self.unit.function_ref(id, self.f.func);
                self.f.ins().call(callee, &arguments)
            }
            (_, variadic) => {
                let mut target = match call.pointer(ir) {
                    Some(pointer) => self.get(pointer),
                    None => self.address_of(&name.unwrap_or_default())?,
                };
                match (variadic, self.unit.platform) {
                    (Some(_), Platform::X64) => {
                        target = self.pass_through_stub(target, &mut signature, &mut arguments)?
                    }
                    (Some(ty), Platform::AppleArm64) => {
                        let fixed = sent.iter().take(ty.params.len()).map(Vec::len).sum();
                        self.pass_on_stack(fixed, &mut signature, &mut arguments)?;
                    }
                    _ => {}
                }
                let signature = self.f.import_signature(signature);
                self.f.ins().call_indirect(signature, target, &arguments)
            }
        };
        let mut results = self.f.inst_results(instruction).to_vec().into_iter();
        prototype.result.as_ref().map_or(Ok(Vec::new()), |passed| self.receive(passed, &mut results))
    }

    fn push_word(&mut self, word: cl::Value, signature: &mut cl::Signature, arguments: &mut Registers) {
        signature.params.push(AbiParam::new(types::I64));
        arguments.push(word);
    }

    /// On x86-64, `al` must say how many registers may hold floats. A stub sets it, and jumps to `target`, which it
    /// finds on the stack after the last argument. Gives the stub's address.
    fn pass_through_stub(
        &mut self,
        target: cl::Value,
        signature: &mut cl::Signature,
        arguments: &mut Registers,
    ) -> Result<cl::Value, Diagnostic> {
        let used = Usage::of(&signature.params, Platform::X64);
        let registers = Platform::X64.integer_registers();
        for _ in used.integers.min(registers)..=registers {
            self.push_word(target, signature, arguments);
        }
        let stub = self.stub(used.stack)?;
        let stub = self.unit.function_ref(stub, self.f.func);
        Ok(self.f.ins().func_addr(types::I64, stub))
    }

    fn stub(&mut self, stack: u32) -> Result<FuncId, Diagnostic> {
        if let Some(&known) = self.unit.stubs.get(&stack) {
            return Ok(known);
        }
        let output = &mut *self.unit.output;
        let id = output.declare_anonymous_function(&output.make_signature()).map_err(failure)?;
        // mov al, 8; jmp [rsp + 8 + stack]
        let code = [&[0xb0, FLOAT_REGISTERS as u8, 0xff, 0xa4, 0x24][..], &(8 + stack).to_le_bytes()].concat();
        output.define_function_bytes(id, 16, &code, &[]).map_err(failure)?;
        self.unit.stubs.insert(stack, id);
        Ok(id)
    }

    /// On Apple's AArch64, each variadic argument is a word on the stack. Words go there once the registers are full.
    fn pass_on_stack(&mut self, fixed: usize, signature: &mut cl::Signature, arguments: &mut Registers) -> Check {
        let rest = arguments.split_off(fixed);
        signature.params.truncate(fixed);
        let taken = Usage::of(&signature.params, Platform::AppleArm64).integers;
        let filler = self.number(types::I64, 0);
        for _ in taken..Platform::AppleArm64.integer_registers() {
            self.push_word(filler, signature, arguments);
        }
        for value in rest {
            let ty = self.type_in(value);
            ensure!(ty.bits() <= 64, "on this target, a variadic argument has at most 64 bits");
            let bits = self.reinterpret(value, ty.as_int());
            let word = self.resize(bits, ty.bits(), 64, false);
            self.push_word(word, signature, arguments);
        }
        Ok(())
    }
}
