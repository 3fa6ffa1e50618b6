//! Stack slots, addresses, and accesses of one register each.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as cl, AtomicRmwOp as Update, InstBuilder, MemFlagsData, types};
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use super::abi::register;
use super::body::{Body, Emitted};
use crate::layout::{Layout, is_scalar, register_width, width};

/// A bad address is the program's fault, so an access that nobody needs may be dropped.
pub(super) const PLAIN: MemFlagsData = MemFlagsData::new().with_notrap();

/// How the frame itself is aligned.
const STACK_ALIGNMENT: u64 = 16;

/// A copy of up to this many bytes is done with registers.
const MAX_INLINE_COPY: u128 = 64;

/// The constant part of a `getelementptr`'s offset, and each other index with its step. All count bytes.
pub(super) fn offsets(ir: &Ir, layout: &Layout, op: GepOp) -> Result<(i64, Vec<(Value, i64)>), Diagnostic> {
    let (mut ty, mut constant, mut scaled) = (array_type(0, op.elem_type(ir)), 0_i64, Vec::new());
    for index in op.indices(ir) {
        let signed = |value| {
            let unused = 128_u32.checked_sub(width(ir.type_of(value)))?;
            Some((((crate::known_integer(ir, value)? << unused) as i128) >> unused) as i64)
        };
        let known = index.as_static().or_else(|| signed(index.as_dynamic()?));
        let (part, bits) = layout.child(ty, known.unwrap_or(1))?;
        match index.as_dynamic().filter(|_| known.is_none()) {
            Some(value) => scaled.push((value, (bits / 8) as i64)),
            None => constant = constant.wrapping_add((bits / 8) as i64),
        }
        ty = part;
    }
    Ok((constant, scaled))
}

fn update(op: AtomicBinOp) -> Option<Update> {
    Some(match op {
        AtomicBinOp::Xchg => Update::Xchg,
        AtomicBinOp::Add => Update::Add,
        AtomicBinOp::Sub => Update::Sub,
        AtomicBinOp::And => Update::And,
        AtomicBinOp::Nand => Update::Nand,
        AtomicBinOp::Or => Update::Or,
        AtomicBinOp::Xor => Update::Xor,
        AtomicBinOp::Max => Update::Smax,
        AtomicBinOp::Min => Update::Smin,
        AtomicBinOp::Umax => Update::Umax,
        AtomicBinOp::Umin => Update::Umin,
        _ => return None,
    })
}

/// The integer register for an atomic access of `ty`.
fn atomic_word(ty: Type) -> Result<cl::Type, Diagnostic> {
    ensure!(
        is_scalar(ty) && width(ty) == register_width(ty) && width(ty) <= 64,
        "native code has no atomic or volatile access of {ty}"
    );
    Ok(register(ty).as_int())
}

impl Body<'_, '_> {
    pub fn memory(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        // Cranelift merges plain accesses. Its atomic ones stay as they are, which is what `volatile` asks for too.
        let is_exact = ir.cast::<AccessOp>(op).is_some_and(|op| op.volatile(ir))
            || ir.cast::<TransferOp>(op).is_some_and(|op| op.ordering(ir) != AtomicOrdering::NotAtomic);
        Ok(Some(if let Some(op) = ir.cast::<GepOp>(op) {
            vec![self.element_address(op)?]
        } else if let Some(op) = ir.cast::<LoadOp>(op) {
            let (ty, address) = (ir.type_of(op), self.get(op.addr(ir)));
            let value = match is_exact {
                true => self.f.ins().atomic_load(atomic_word(ty)?, PLAIN, address),
                false => self.f.ins().load(register(ty), PLAIN, address, 0),
            };
            vec![self.reinterpret(value, register(ty))]
        } else if let Some(op) = ir.cast::<StoreOp>(op) {
            let (value, address) = (self.get(op.value(ir)), self.get(op.addr(ir)));
            if is_exact {
                let word = self.reinterpret(value, atomic_word(ir.type_of(op.value(ir)))?);
                self.f.ins().atomic_store(PLAIN, word, address);
            } else {
                self.f.ins().store(PLAIN, value, address, 0);
            }
            Vec::new()
        } else if let Some(op) = ir.cast::<AllocaOp>(op) {
            let extent = self.unit.layout.extent(op.elem_type(ir))?;
            let count = crate::known_integer(ir, op.array_size(ir)).expect("other arrays were moved to the heap");
            let alignment = op.alignment(ir).map_or(1, |it| it as u64).max(extent.alignment);
            vec![self.stack_slot(extent.size * count as u64, alignment)?]
        } else if let Some(op) = ir.cast::<AtomicRmwOp>(op) {
            let (ty, address, value) = (atomic_word(ir.type_of(op))?, self.get(op.ptr(ir)), self.get(op.val(ir)));
            let how = update(op.bin_op(ir))
                .ok_or_else(|| format!("native code has no atomic `{}`", op.bin_op(ir).keyword()))?;
            vec![self.f.ins().atomic_rmw(ty, PLAIN, how, address, value)]
        } else if let Some(op) = ir.cast::<CmpXchgOp>(op) {
            atomic_word(ir.type_of(op.val(ir)))?;
            let [address, expected, new] = [op.ptr(ir), op.cmp(ir), op.val(ir)].map(|it| self.get(it));
            let found = self.f.ins().atomic_cas(PLAIN, address, expected, new);
            vec![found, self.f.ins().icmp(IntCC::Equal, found, expected)]
        } else if is!(ir, op, FenceOp) {
            self.f.ins().fence();
            Vec::new()
        } else if let Some(op) = ir.cast::<BulkOp>(op) {
            self.bulk(op);
            Vec::new()
        } else {
            return Ok(None);
        }))
    }

    /// The address of new room in the frame.
    pub fn stack_slot(&mut self, size: u64, alignment: u64) -> Result<cl::Value, Diagnostic> {
        ensure!(alignment.is_power_of_two() && alignment <= 1 << 20, "cannot align a stack slot to {alignment} bytes");
        ensure!(size < 1 << 30, "a stack slot cannot hold {size} bytes");
        let slack = alignment.saturating_sub(STACK_ALIGNMENT);
        let (size, shift) = ((size.max(1) + slack) as u32, alignment.min(STACK_ALIGNMENT).ilog2() as u8);
        let slot = self.f.create_sized_stack_slot(cl::StackSlotData::new(cl::StackSlotKind::ExplicitSlot, size, shift));
        let latest = self.f.ins().stack_addr(types::I64, slot, slack as i32);
        Ok(if slack == 0 { latest } else { self.f.ins().band_imm_s(latest, -(alignment as i64)) })
    }

    fn element_address(&mut self, op: GepOp) -> Result<cl::Value, Diagnostic> {
        let (constant, scaled) = offsets(self.ir, &self.unit.layout, op)?;
        let mut address = self.get(op.base(self.ir));
        for (index, step) in scaled {
            let index = self.resize(self.get(index), width(self.ir.type_of(index)), 64, true);
            let offset = self.f.ins().imul_imm_s(index, step);
            address = self.f.ins().iadd(address, offset);
        }
        Ok(if constant == 0 { address } else { self.f.ins().iadd_imm_s(address, constant) })
    }

    /// `memcpy`, `memmove` or `memset`.
    fn bulk(&mut self, op: BulkOp) {
        let (ir, config, to) = (self.ir, self.unit.output.target_config(), self.get(op.dst(self.ir)));
        let len = ir.cast::<CountedOp>(op).map(|op| op.len(ir));
        let known = match ir.cast::<InlinedOp>(op) {
            Some(op) => crate::bits_of(&op.len(ir).into()),
            None => len.and_then(|len| crate::known_integer(ir, len)),
        };
        let len = match len {
            Some(len) => self.resize(self.get(len), width(ir.type_of(len)), 64, false),
            None => self.number(types::I64, known.unwrap_or(0)),
        };
        match (ir.cast::<CopyOp>(op).map(|op| self.get(op.src(ir))), ir.cast::<FillOp>(op)) {
            (Some(from), _) if let Some(size @ ..=MAX_INLINE_COPY) = known => self.copy_short(to, from, size as i32),
            (Some(from), _) if is!(ir, op, IntrMemmoveOp) => self.f.call_memmove(config, to, from, len),
            (Some(from), _) => self.f.call_memcpy(config, to, from, len),
            (None, fill) => {
                let byte = self.get(fill.expect("it copies or fills").val(ir));
                self.f.call_memset(config, to, byte, len);
            }
        }
    }

    /// All loads come first, so the ranges may overlap.
    pub fn copy_short(&mut self, to: cl::Value, from: cl::Value, size: i32) {
        let (mut loaded, mut offset) = (Vec::new(), 0);
        for ty in [types::I64, types::I32, types::I16, types::I8] {
            while size - offset >= ty.bytes() as i32 {
                loaded.push((offset, self.f.ins().load(ty, PLAIN, from, offset)));
                offset += ty.bytes() as i32;
            }
        }
        for (offset, value) in loaded {
            self.f.ins().store(PLAIN, value, to, offset);
        }
    }
}
