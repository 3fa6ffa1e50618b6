//! How arguments and results travel, as the platform's C does it.

use cranelift_codegen::ir::{self as cl, AbiParam, ArgumentPurpose, types};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use super::Unit;
use crate::layout::{children, is_half, is_scalar, register_width, width};

const BY_VALUE: &str = "llvm.byval";
const STRUCT_RESULT: &str = "llvm.sret";
const SIGNED: &str = "llvm.signext";
const ALIGNMENT: &str = "llvm.align";
const MODULE_ASSEMBLY: &str = "llvm.module_asm";

/// The registers for arguments that are floats, on every platform.
pub(super) const FLOAT_REGISTERS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    X64,
    Arm64,
    AppleArm64,
}

impl Platform {
    pub fn of(isa: &dyn TargetIsa) -> Self {
        match isa.default_call_conv() {
            _ if isa.name() == "x64" => Self::X64,
            CallConv::AppleAarch64 => Self::AppleArm64,
            _ => Self::Arm64,
        }
    }

    /// The registers for arguments that are integers.
    pub fn integer_registers(self) -> u32 {
        if self == Self::X64 { 6 } else { 8 }
    }

    /// A C compiler has already fitted the calls in its IR to one kind of CPU.
    pub fn check_module(self, ir: &Ir, module: Op) -> Check {
        let starts: &[&str] = if self == Self::X64 { &["x86_64", "amd64"] } else { &["aarch64", "arm64"] };
        let triple = ir.attr(module, TARGET_TRIPLE);
        let triple = triple.as_ref().and_then(Attr::as_str).unwrap_or_default();
        let fits =
            triple.is_empty() || starts.iter().any(|start| triple.starts_with(start)) && !triple.contains("windows");
        ensure!(fits, "the module was made for `{triple}`, and cannot be compiled for this target");
        let assembly = ir.attr(module, MODULE_ASSEMBLY);
        ensure!(assembly.as_ref().and_then(Attr::as_array).is_none_or(<[_]>::is_empty), "native code has no assembler");
        Ok(())
    }
}

/// The register of a number or a pointer. A half float is held as its bits.
pub(super) fn register(ty: Type) -> cl::Type {
    match ty {
        _ if ty == Type::F32 => types::F32,
        _ if ty == Type::F64 => types::F64,
        _ => cl::Type::int(register_width(ty) as u16).expect("wider integers were refused"),
    }
}

/// The register for floats that `ty` travels in, if it is held in other registers: a half float, or a short vector.
pub(super) fn carrier(ty: Type) -> Option<cl::Type> {
    let element = ty.element_or_self();
    match ty.element_count().map(|count| count * i64::from(width(element))) {
        None if is_half(ty) => Some(types::F32),
        Some(_) if width(element) != register_width(element) => None,
        Some(64) => Some(types::F64),
        Some(128) => Some(types::I8X16),
        _ => None,
    }
}

/// The parts of a value that travel in one register each.
pub(super) fn pieces(ty: Type) -> Vec<Type> {
    match is_scalar(ty) || carrier(ty).is_some() {
        true => vec![ty],
        false => ods_core::grow(|| children(ty).into_iter().flat_map(pieces).collect()),
    }
}

/// Whether C would pass `ty` in the same registers. Between the module's own functions, any way will do.
pub(super) fn is_passed_as_in_c(ty: Type, is_result: bool, platform: Platform) -> bool {
    let (floats, integers): (Vec<Type>, _) = pieces(ty).into_iter().partition(|it| it.is_float() || it.is_vector());
    let words: u32 = integers.into_iter().map(|it| width(it).div_ceil(64)).sum();
    let fits = words <= 2 && floats.len() <= if platform == Platform::X64 { 2 } else { 4 };
    !has_split_vector(ty) && (fits || !is_result)
}

fn has_split_vector(ty: Type) -> bool {
    if ty.is_vector() {
        carrier(ty).is_none()
    } else {
        ods_core::grow(|| children(ty).into_iter().any(has_split_vector))
    }
}

/// An argument or a result, with its attributes.
#[derive(Clone)]
pub(super) struct Passed {
    pub ty: Type,
    attrs: DictionaryAttr,
}

impl Passed {
    /// The type of the memory that the callee gets a copy of.
    pub fn copied(&self) -> Option<Type> {
        self.attrs.get(BY_VALUE).and_then(Attr::as_type).filter(|_| self.ty.is::<PointerType>())
    }

    pub fn is_signed(&self) -> bool {
        self.attrs.get(SIGNED).is_some() && self.ty.is_integer()
    }

    pub fn alignment(&self) -> u64 {
        self.attrs.get(ALIGNMENT).and_then(Attr::as_i64).map_or(1, |it| it as u64)
    }

    fn params(&self) -> impl Iterator<Item = AbiParam> {
        pieces(self.ty).into_iter().map(|piece| {
            match AbiParam::new(carrier(piece).unwrap_or_else(|| register(piece))) {
                param if param.value_type.bits() >= 32 => param,
                param if self.is_signed() => param.sext(),
                param => param.uext(),
            }
        })
    }
}

/// What a function or a call passes.
pub(super) struct Prototype {
    pub params: Vec<Passed>,
    pub result: Option<Passed>,
    convention: CallingConvention,
    /// Whether it is a variadic function with a body, which takes all argument registers as parameters.
    pub collects: bool,
}

impl Prototype {
    fn new(ir: &Ir, op: Op, params: &[Type], result: Option<Type>, convention: CallingConvention) -> Self {
        let op = ir.cast::<ParameterizedOp>(op).expect("functions and calls have attributes for arguments");
        let (of_params, of_result) = (op.arg_attrs(ir).unwrap_or_default(), op.res_attrs(ir).unwrap_or_default());
        let passed = |ty, attrs: Option<&DictionaryAttr>| Passed { ty, attrs: attrs.cloned().unwrap_or_default() };
        let params = params.iter().enumerate().map(|(place, &ty)| passed(ty, of_params.get(place))).collect();
        Self { params, result: result.map(|ty| passed(ty, of_result.first())), convention, collects: false }
    }

    pub fn of_function(ir: &Ir, function: FuncOp) -> Self {
        let (ty, convention) = (function.function_type(ir), function.convention(ir));
        let collects = ty.is_variadic && !function.is_declaration(ir);
        Self { collects, ..Self::new(ir, function.into(), &ty.params, ty.returned(), convention) }
    }

    /// A call may leave out the attributes that its callee has.
    pub fn of_call(ir: &Ir, call: AnyCallOp, callee: Option<FuncOp>) -> Self {
        let (params, result) = (ir.types_of(&call.arguments(ir)), call.result(ir).map(|it| ir.type_of(it)));
        let own = Self::new(ir, call.into(), &params, result, call.convention(ir));
        let Some(mut declared) = callee.map(|callee| Self::of_function(ir, callee)) else { return own };
        declared.params.extend(own.params.into_iter().skip(declared.params.len()));
        Self { collects: false, ..declared }
    }

    pub fn signature(&self, unit: &Unit<'_>) -> Result<cl::Signature, Diagnostic> {
        use CallingConvention::{C, Cold, Fast};
        ensure!(
            matches!(self.convention, C | Fast | Cold),
            "native code has no calling convention `{}`",
            self.convention.keyword()
        );
        self.params.iter().chain(&self.result).try_for_each(|passed| unit.layout.check(passed.ty))?;
        let mut signature = unit.output.make_signature();
        for (place, passed) in self.params.iter().enumerate() {
            if let Some(copied) = passed.copied().filter(|_| unit.platform == Platform::X64) {
                let extent = unit.layout.extent(copied)?;
                ensure!(extent.size < 1 << 24, "{copied} is too large to be passed by value");
                let (offset, alignment) =
                    (Usage::of(&signature.params, unit.platform).stack, extent.alignment.max(passed.alignment()));
                let is_aligned = u64::from(offset).is_multiple_of(alignment);
                ensure!(is_aligned, "native code cannot align this copy of {copied} to {alignment} bytes");
                let purpose = ArgumentPurpose::StructArgument(extent.size.next_multiple_of(8) as u32);
                signature.params.push(AbiParam::special(types::I64, purpose));
            } else if place == 0
                && passed.attrs.get(STRUCT_RESULT).is_some()
                && passed.ty.is::<PointerType>()
                && self.result.is_none()
            {
                signature.params.push(AbiParam::special(types::I64, ArgumentPurpose::StructReturn));
            } else {
                signature.params.extend(passed.params());
            }
        }
        signature.returns.extend(self.result.iter().flat_map(Passed::params));
        if self.collects && unit.platform != Platform::AppleArm64 {
            let used = Usage::of(&signature.params, unit.platform);
            signature
                .params
                .extend((used.integers..unit.platform.integer_registers()).map(|_| AbiParam::new(types::I64)));
            signature.params.extend((used.floats..FLOAT_REGISTERS).map(|_| AbiParam::new(types::I8X16)));
        }
        Ok(signature)
    }
}

/// How many registers and bytes of stack some arguments take. The counts go on past the last register.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub integers: u32,
    pub floats: u32,
    pub stack: u32,
}

impl Usage {
    pub fn of(params: &[AbiParam], platform: Platform) -> Self {
        let mut usage = Self::default();
        for param in params {
            let words = param.value_type.bytes().div_ceil(8);
            let is_on_stack = match param.purpose {
                ArgumentPurpose::StructArgument(size) => {
                    usage.stack += size;
                    false
                }
                // AArch64 has a register of its own for it.
                ArgumentPurpose::StructReturn if platform != Platform::X64 => false,
                _ if param.value_type.is_int() => {
                    let first = usage.integers.next_multiple_of(if platform == Platform::Arm64 { words } else { 1 });
                    usage.integers = first + words;
                    usage.integers > platform.integer_registers()
                }
                _ => {
                    usage.floats += 1;
                    usage.floats > FLOAT_REGISTERS
                }
            };
            if is_on_stack {
                let size = if platform == Platform::AppleArm64 { param.value_type.bytes() } else { words * 8 };
                usage.stack = usage.stack.next_multiple_of(size) + size;
            }
        }
        usage
    }
}
