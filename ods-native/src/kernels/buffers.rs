//! A kernel needs only the address of a buffer. A buffer that nothing else uses so needs no descriptor, which would be
//! most of the ops that a model is lowered to.

use ods_core::prelude::*;
use ods_core::{EffectCache, SymbolTable, ValueMap};
use ods_dialects::arith::{self, MixedOps};
use ods_dialects::memref::{self, *};
use ods_llvm::llvm::{self, FunctionType};

use super::nest::size_of;

const INDEX: MixedOps = MixedOps::INDEX;

/// The ops that ask for an address on behalf of a kernel, by their buffer.
#[derive(Default)]
pub(super) struct Addresses {
    asked: ValueMap<Vec<Op>>,
    buffers: Vec<Value>,
}

/// The buffer that `view` has its address from.
fn viewed(ir: &Ir, view: Value) -> Option<Value> {
    let op = ir.defining_op(view)?;
    let source = (ir.cast::<CollapseShapeOp>(op).map(|op| op.src(ir)))
        .or_else(|| ir.cast::<ExpandShapeOp>(op).map(|op| op.src(ir)))
        .or_else(|| ir.cast::<SubViewOp>(op).map(|op| op.source(ir)))
        .or_else(|| ir.cast::<CastOp>(op).map(|op| op.source(ir)));
    source.filter(|&source| ir.type_of(source).is_ranked())
}

/// The size of a dimension. If the op that makes the buffer states it, the buffer is not asked.
pub(super) fn size(b: &mut Builder<'_>, buffer: Value, axis: usize) -> Mixed {
    stated_size(b, buffer, axis).unwrap_or_else(|| memref::size(b, buffer, axis))
}

fn stated_size(ir: &Ir, buffer: Value, axis: usize) -> Option<Mixed> {
    match *ir.type_of(buffer).shape()?.get(axis)? {
        DYNAMIC => {
            let sizes = (ir.defined_by::<AllocOp>(buffer).map(|op| op.mixed_sizes(ir)))
                .or_else(|| ir.defined_by::<ExpandShapeOp>(buffer).map(|op| op.output_shape(ir)));
            Some(sizes?[axis])
        }
        size => Some(size.into()),
    }
}

impl Addresses {
    /// The address that the offset of `buffer` counts from.
    pub fn of(&mut self, b: &mut Builder<'_>, buffer: Value) -> Value {
        let root = std::iter::successors(Some(buffer), |&view| viewed(b, view)).last().unwrap_or(buffer);
        let address = memref::extract_aligned_pointer_as_index(b, root);
        self.buffers.extend((!self.asked.contains(root)).then_some(root));
        self.asked.get_or_insert_with(root, Vec::new).extend(b.defining_op(address));
        address
    }

    /// Replaces each new or global buffer that only kernels use by its address.
    pub fn drop_descriptors(self, b: &mut Builder<'_>, symbols: &mut SymbolTable) {
        let ops: Vec<Op> = b.descendants(symbols.op()).collect();
        ops.iter().for_each(|&op| _ = answer_size(b, op));
        let mut effects = EffectCache::new();
        for op in ops.into_iter().rev() {
            if b.is_live(op) && b.region_count(op) == 0 && effects.is_trivially_dead(b, op) {
                b.erase(op);
            }
        }
        let mut heap = None;
        for buffer in self.buffers {
            let (asked, ty) = (&self.asked[buffer], b.type_of(buffer));
            let frees: Vec<Op> = b.users(buffer).into_iter().filter(|&user| b.is::<DeallocOp>(user)).collect();
            let is_plain = ty.has_identity_layout() && b.users(buffer).len() == asked.len() + frees.len();
            let Some(op) = b.defining_op(buffer).filter(|_| is_plain) else { continue };
            b.set_point(InsertionPoint::Before(op));
            b.set_current_location(b.location(op));
            let pointer = if let Some(global) = b.cast::<GetGlobalOp>(op).filter(|_| frees.is_empty()) {
                llvm::address_of(b, global.name(b))
            } else if let Some(alloc) = b.cast::<AllocOp>(op)
                && let Some(heap) = heap.get_or_insert_with(|| Heap::declare(b, symbols))
            {
                heap.replace(b, alloc, frees)
            } else {
                continue;
            };
            b.set_point(InsertionPoint::Before(op));
            let word = llvm::ptrtoint(b, Type::I64, pointer);
            let address = arith::index_cast(b, Type::INDEX, word);
            asked.iter().for_each(|&question| b.replace(question, [address]));
            b.erase(op);
        }
    }
}

fn answer_size(b: &mut Builder<'_>, op: Op) -> Option<()> {
    let question = b.cast::<DimOp>(op)?;
    let axis = usize::try_from(b.constant(question.index(b))?.as_i64()?).ok()?;
    let size = stated_size(b, question.source(b), axis)?.as_dynamic()?;
    b.replace(op, [size]);
    Some(())
}

/// The C library's `malloc` and `free`.
struct Heap([llvm::FuncOp; 2]);

impl Heap {
    /// Gives `None` if the module has other symbols of these names.
    fn declare(b: &mut Builder<'_>, symbols: &mut SymbolTable) -> Option<Self> {
        let wanted = [("malloc", llvm::ptr(), Type::I64), ("free", llvm::void(), llvm::ptr())];
        let is_free = wanted.iter().all(|(name, ..)| symbols.get(name).is_none());
        is_free.then(|| {
            Self(wanted.map(|(name, result, parameter)| {
                let ty = FunctionType::new(result, [parameter]);
                let declaration = b.with_point(InsertionPoint::TopLevel, |b| llvm::declare(b, name, ty));
                let inserted = symbols.insert(b, declaration);
                b.cast(inserted).expect("it is a function")
            }))
        })
    }

    /// Gives the pointer. It is aligned for any number, which is all that a kernel needs.
    fn replace(&self, b: &mut Builder<'_>, alloc: AllocOp, frees: Vec<Op>) -> Value {
        let ([malloc, free], element) = (self.0, b.type_of(alloc).element_or_self());
        let element_size = Mixed::from(size_of(element).expect("a kernel takes the buffer"));
        let (known, open): (Vec<Mixed>, Vec<Mixed>) =
            alloc.mixed_sizes(b).iter().partition(|it| it.as_static().is_some());
        let bytes = known.into_iter().chain(open).fold(element_size, |bytes, size| INDEX.product(b, bytes, size));
        let bytes = INDEX.value(b, bytes);
        let bytes = arith::index_cast(b, Type::I64, bytes);
        let pointer = llvm::call(b, malloc, [bytes]).expect("it has a result");
        for op in frees {
            b.set_point(InsertionPoint::Before(op));
            llvm::call(b, free, [pointer]);
            b.erase(op);
        }
        pointer
    }
}
