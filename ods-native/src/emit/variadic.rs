//! The inside of a variadic function: its `va_list`, as each platform's C has it.
//!
//! The function takes all argument registers that its own parameters leave, and copies them to its frame. On Apple's
//! AArch64 the variadic arguments are all on the stack, and a list is just an address.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as cl, InstBuilder, types};
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use super::abi::{FLOAT_REGISTERS, Platform, Usage, register};
use super::body::{Body, Emitted};
use super::memory::PLAIN;
use crate::layout::{is_scalar, register_width, width};

/// The bytes that each register takes in the copy.
const INTEGER_BYTES: u32 = 8;
const FLOAT_BYTES: u32 = 16;

/// The old frame pointer and the return address lie between the frame pointer and the arguments.
const LINK_BYTES: u32 = 16;

/// The offsets of a list's fields on x86-64. The next integer and the next float are counted from the copy's start.
mod x64 {
    pub const NEXT_INTEGER: i32 = 0;
    pub const NEXT_FLOAT: i32 = 4;
    pub const STACK: i32 = 8;
    pub const SAVED: i32 = 16;
}

/// The same on AArch64, where they are counted back from the end of their part of the copy.
mod arm64 {
    pub const STACK: i32 = 0;
    pub const INTEGERS_END: i32 = 8;
    pub const FLOATS_END: i32 = 16;
    pub const NEXT_INTEGER: i32 = 24;
    pub const NEXT_FLOAT: i32 = 28;
}

/// The variadic arguments of a function.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    /// What the fixed parameters take.
    used: Usage,
    /// The address of the copy of all argument registers.
    saved: cl::Value,
}

/// Where the integers end in the copy, and where the floats do.
fn ends(platform: Platform) -> [u32; 2] {
    let integers = platform.integer_registers() * INTEGER_BYTES;
    [integers, integers + FLOAT_REGISTERS * FLOAT_BYTES]
}

impl Body<'_, '_> {
    /// `unnamed` are the registers after those of the function's own parameters.
    pub fn save_rest(&mut self, unnamed: &[cl::Value]) -> Check {
        let (platform, params) = (self.unit.platform, &self.f.func.signature.params);
        let (used, [integers_end, floats_end]) =
            (Usage::of(&params[..params.len() - unnamed.len()], platform), ends(platform));
        let saved = self.stack_slot(floats_end.into(), FLOAT_BYTES.into())?;
        let integers = (used.integers * INTEGER_BYTES..integers_end).step_by(INTEGER_BYTES as usize);
        let floats = (integers_end + used.floats * FLOAT_BYTES..floats_end).step_by(FLOAT_BYTES as usize);
        for (offset, &value) in integers.chain(floats).zip(unnamed) {
            self.f.ins().store(PLAIN, value, saved, offset as i32);
        }
        self.rest = Some(Rest { used, saved });
        Ok(())
    }

    pub fn variadic(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        if let Some(op) = ir.cast::<IntrVastartOp>(op) {
            self.start_list(self.get(op.ptr(ir)), self.rest.ok_or("only a variadic function can start a list")?);
        } else if let Some(op) = ir.cast::<IntrVacopyOp>(op) {
            let size = match self.unit.platform {
                Platform::X64 => 24,
                Platform::Arm64 => 32,
                Platform::AppleArm64 => 8,
            };
            self.copy_short(self.get(op.dest_list(ir)), self.get(op.src_list(ir)), size);
        } else if let Some(op) = ir.cast::<VaArgOp>(op) {
            let ty = ir.type_of(op);
            ensure!(is_scalar(ty) && width(ty) <= 64, "native code has no `va_arg` of {ty}");
            let address = self.next_argument(self.get(op.arg(ir)), ty.is_float());
            let value = self.f.ins().load(register(ty), PLAIN, address, 0);
            return Ok(Some(vec![if ty.is_integer() {
                self.resize(value, register_width(ty), width(ty), false)
            } else {
                value
            }]));
        } else {
            return Ok(None);
        }
        Ok(Some(Vec::new()))
    }

    fn start_list(&mut self, list: cl::Value, Rest { used, saved }: Rest) {
        let [integers_end, floats_end] = ends(self.unit.platform).map(i64::from);
        let next_integer = integers_end.min((used.integers * INTEGER_BYTES).into());
        let next_float = floats_end.min(integers_end + i64::from(used.floats * FLOAT_BYTES));
        let frame = self.f.ins().get_frame_pointer(types::I64);
        let stack = self.f.ins().iadd_imm_s(frame, i64::from(LINK_BYTES + used.stack.next_multiple_of(INTEGER_BYTES)));
        let fields = match self.unit.platform {
            Platform::X64 => vec![
                (x64::NEXT_INTEGER, self.number(types::I32, next_integer as u128)),
                (x64::NEXT_FLOAT, self.number(types::I32, next_float as u128)),
                (x64::STACK, stack),
                (x64::SAVED, saved),
            ],
            Platform::Arm64 => vec![
                (arm64::STACK, stack),
                (arm64::INTEGERS_END, self.f.ins().iadd_imm_s(saved, integers_end)),
                (arm64::FLOATS_END, self.f.ins().iadd_imm_s(saved, floats_end)),
                (arm64::NEXT_INTEGER, self.number(types::I32, (next_integer - integers_end) as u128)),
                (arm64::NEXT_FLOAT, self.number(types::I32, (next_float - floats_end) as u128)),
            ],
            Platform::AppleArm64 => vec![(0, stack)],
        };
        for (offset, field) in fields {
            self.f.ins().store(PLAIN, field, list, offset);
        }
    }

    /// Moves the list on by one argument, and gives the address of that.
    fn next_argument(&mut self, list: cl::Value, is_float: bool) -> cl::Value {
        let [integers_end, floats_end] = ends(self.unit.platform);
        let (stack_field, registers) = match (self.unit.platform, is_float) {
            (Platform::X64, false) => (x64::STACK, Some((x64::SAVED, x64::NEXT_INTEGER, integers_end))),
            (Platform::X64, true) => (x64::STACK, Some((x64::SAVED, x64::NEXT_FLOAT, floats_end))),
            (Platform::Arm64, false) => (arm64::STACK, Some((arm64::INTEGERS_END, arm64::NEXT_INTEGER, 0))),
            (Platform::Arm64, true) => (arm64::STACK, Some((arm64::FLOATS_END, arm64::NEXT_FLOAT, 0))),
            (Platform::AppleArm64, _) => (0, None),
        };
        let on_stack = self.f.ins().load(types::I64, PLAIN, list, stack_field);
        let (mut address, mut stack) = (on_stack, self.f.ins().iadd_imm_s(on_stack, i64::from(INTEGER_BYTES)));
        if let Some((base_field, next_field, end)) = registers {
            let base = self.f.ins().load(types::I64, PLAIN, list, base_field);
            let (offset, end) = (self.f.ins().sload32(PLAIN, list, next_field), self.number(types::I64, end.into()));
            let is_saved = self.f.ins().icmp(IntCC::SignedLessThan, offset, end);
            let in_copy = self.f.ins().iadd(base, offset);
            let next = self.f.ins().iadd_imm_s(offset, i64::from(if is_float { FLOAT_BYTES } else { INTEGER_BYTES }));
            let next = self.select(is_saved, next, offset);
            self.f.ins().istore32(PLAIN, next, list, next_field);
            (address, stack) = (self.select(is_saved, in_copy, on_stack), self.select(is_saved, on_stack, stack));
        }
        self.f.ins().store(PLAIN, stack, list, stack_field);
        address
    }
}
