//! What is known of MLIR's C++ without its headers: the names of classes, methods and traits.

/// Builtin scalar types, by their classes.
const SCALAR_CLASSES: &[(&str, &str)] = &[
    ("IndexType", "index"),
    ("NoneType", "none"),
    ("BFloat16Type", "bf16"),
    ("FloatTF32Type", "tf32"),
    ("Float16Type", "f16"),
    ("Float32Type", "f32"),
    ("Float64Type", "f64"),
    ("Float80Type", "f80"),
    ("Float128Type", "f128"),
    ("Float4E2M1FNType", "f4E2M1FN"),
    ("Float6E2M3FNType", "f6E2M3FN"),
    ("Float6E3M2FNType", "f6E3M2FN"),
    ("Float8E3M4Type", "f8E3M4"),
    ("Float8E4M3Type", "f8E4M3"),
    ("Float8E4M3FNType", "f8E4M3FN"),
    ("Float8E4M3FNUZType", "f8E4M3FNUZ"),
    ("Float8E4M3B11FNUZType", "f8E4M3B11FNUZ"),
    ("Float8E5M2Type", "f8E5M2"),
    ("Float8E5M2FNUZType", "f8E5M2FNUZ"),
    ("Float8E8M0FNUType", "f8E8M0FNU"),
];

pub(super) fn scalar_class(class: &str) -> Option<&'static str> {
    SCALAR_CLASSES.iter().find(|(name, _)| *name == class).map(|(_, scalar)| *scalar)
}

/// The scalar that `isF32()` tests for and `getF32Type()` builds, by the middle of those names.
pub(super) fn scalar_named(name: &str) -> Option<String> {
    let names = ["Index", "None", "I1", "I2", "I4", "I8", "I16", "I32", "I64", "BF16", "TF32", "F16", "F32", "F64"];
    (names.contains(&name) || matches!(name, "F80" | "F128")).then(|| name.to_lowercase())
}

/// The constraint that a builtin class of types stands for.
pub(super) fn type_class(class: &str) -> Option<&'static str> {
    Some(match class {
        "Type" => "any",
        "IntegerType" => "integer",
        "FloatType" => "float",
        "ComplexType" => "complex(any)",
        "FunctionType" => "function",
        "TupleType" => "tuple(any)",
        "ShapedType" => "shaped(any)",
        "TensorType" => "tensor(any)",
        "RankedTensorType" => "tensor(any) & ranked",
        "UnrankedTensorType" => "tensor(any) & !ranked",
        "BaseMemRefType" => "memref(any)",
        "MemRefType" => "memref(any) & ranked",
        "UnrankedMemRefType" => "memref(any) & !ranked",
        "VectorType" => "vector(any)",
        "FixedVectorType" => "vector(any) & !scalable",
        "ScalableVectorType" => "vector(any) & scalable",
        _ => return scalar_class(class),
    })
}

pub(super) fn is_shaped_class(class: &str) -> bool {
    type_class(class).is_some_and(|rule| ["shaped", "tensor", "memref", "vector"].iter().any(|it| rule.starts_with(it)))
}

/// The constraint that a builtin class of attributes stands for.
pub(super) fn attr_class(class: &str) -> Option<&'static str> {
    Some(match class {
        "Attribute" => "any",
        "TypedAttr" => "typed(any)",
        "UnitAttr" => "unit",
        "BoolAttr" => "bool",
        "IntegerAttr" => "integer(any)",
        "FloatAttr" => "float(any)",
        "StringAttr" => "string",
        "SymbolRefAttr" => "symbol_ref",
        "FlatSymbolRefAttr" => "symbol",
        "TypeAttr" => "type(any)",
        "ArrayAttr" => "array(any)",
        "DictionaryAttr" => "dictionary",
        "AffineMapAttr" => "affine_map",
        "IntegerSetAttr" => "integer_set",
        "LocationAttr" => "location",
        "ElementsAttr" => "elements(any)",
        "DenseElementsAttr" => "dense(any)",
        "DenseIntElementsAttr" => "dense(shaped(integer | index))",
        "DenseFPElementsAttr" => "dense(shaped(float))",
        "DenseIntOrFPElementsAttr" => "dense(shaped(integer | index | float | complex(any)))",
        "DenseStringElementsAttr" => "dense(shaped(!(integer | index | float | complex(any))))",
        "DenseBoolArrayAttr" => "dense_array(i1)",
        "DenseI8ArrayAttr" => "dense_array(i8)",
        "DenseI16ArrayAttr" => "dense_array(i16)",
        "DenseI32ArrayAttr" => "dense_array(i32)",
        "DenseI64ArrayAttr" => "dense_array(i64)",
        "DenseF32ArrayAttr" => "dense_array(f32)",
        "DenseF64ArrayAttr" => "dense_array(f64)",
        _ => return None,
    })
}

/// The attribute that holds a number, a flag or a string of C++.
pub(super) fn plain_value(ty: &str) -> Option<&'static str> {
    Some(match ty.trim_start_matches("std::") {
        "bool" => "bool",
        "int8_t" => "integer(i8)",
        "int16_t" => "integer(i16)",
        "int32_t" | "int" => "integer(i32)",
        "int64_t" => "integer(i64)",
        "uint8_t" => "integer(ui8)",
        "uint16_t" => "integer(ui16)",
        "uint32_t" | "unsigned" | "unsigned int" => "integer(ui32)",
        "uint64_t" | "size_t" => "integer(ui64)",
        "float" => "float(f32)",
        "double" => "float(f64)",
        "string" | "StringRef" => "string",
        _ => return None,
    })
}

/// What a method of every type tests, if it takes no argument.
pub(super) fn type_test(method: &str) -> Option<&'static str> {
    Some(match method {
        "isInteger" => "integer",
        "isSignlessInteger" | "isSignless" => "signless",
        "isSignedInteger" | "isSigned" => "signed",
        "isUnsignedInteger" | "isUnsigned" => "unsigned",
        "isFloat" => "float",
        "isIntOrIndex" => "integer | index",
        "isIntOrFloat" => "integer | float",
        "isIntOrIndexOrFloat" => "integer | index | float",
        "isSignlessIntOrIndex" => "signless | index",
        "isSignlessIntOrFloat" => "signless | float",
        "isSignlessIntOrIndexOrFloat" => "signless | index | float",
        _ => return None,
    })
}

/// The same for a shaped type.
pub(super) fn shape_test(method: &str) -> Option<&'static str> {
    Some(match method {
        "hasRank" => "ranked",
        "hasStaticShape" => "static_shape",
        "isStrided" => "strided",
        "isScalable" => "scalable",
        "allDimsScalable" => "all_scalable",
        _ => return None,
    })
}

/// Our name for a trait of MLIR's. It is empty for one that has no rule and no meaning here.
pub(super) fn op_trait(name: &str) -> Option<&'static str> {
    Some(match name {
        "AffineScope" => "affine_scope",
        "AlwaysSpeculatableImplTrait" => "speculatable",
        "AttrSizedOperandSegments" => "operand_segments",
        "AttrSizedResultSegments" => "result_segments",
        "AutomaticAllocationScope" => "allocation_scope",
        "ConstantLike" => "constant_like",
        "Elementwise" => "elementwise",
        "HasOnlyGraphRegion" => "graph_region",
        "HasRecursiveMemoryEffects" => "recursive_effects",
        "IsCommutative" => "commutative",
        "IsIdempotent" => "idempotent",
        "IsInvolution" => "involution",
        "IsIsolatedFromAbove" => "isolated",
        "IsTerminator" => "terminator",
        "NoRegionArguments" => "no_region_arguments",
        "NoTerminator" => "no_terminator",
        "ResultsBroadcastableShape" => "broadcastable",
        "ReturnLike" => "return_like",
        "SameOperandsAndResultElementType" => "same_element_type",
        "SameOperandsAndResultRank" => "same_rank",
        "SameOperandsAndResultShape" => "same_shape",
        "SameOperandsAndResultType" => "same_type",
        "SameOperandsElementType" => "same_operand_element_type",
        "SameOperandsShape" => "same_operand_shape",
        "SameTypeOperands" => "same_operand_type",
        "SameVariadicOperandSize" => "equal_operands",
        "SameVariadicResultSize" => "equal_results",
        "SingleBlock" => "single_block",
        "SymbolTable" => "symbol_table",
        "HasParallelRegion"
        | "InferShapedTypeOpAdaptor"
        | "InferTensorType"
        | "InferTypeOpAdaptor"
        | "MemRefsNormalizable"
        | "RecursivelySpeculatableImplTrait"
        | "Scalarizable"
        | "Tensorizable"
        | "Vectorizable" => "",
        _ => return None,
    })
}

/// Whether a function of one of MLIR's dialects gives its argument with `i1` as the element.
pub(super) fn gives_i1_shape(dialect: &str, function: &str) -> bool {
    matches!(
        (dialect, function),
        ("arith" | "arm_sve" | "math" | "llvm", "getI1SameShape") | ("spirv", "getUnaryOpResultType")
    )
}

/// The full name of a type of MLIR's that has no parameters, and no record either.
pub(super) fn handwritten_type(class: &str) -> Option<&'static str> {
    Some(match class {
        "LLVM::LLVMVoidType" => "llvm.void",
        "LLVM::LLVMTokenType" => "llvm.token",
        "LLVM::LLVMMetadataType" => "llvm.metadata",
        "gpu::AsyncTokenType" => "gpu.async.token",
        "gpu::SparseDnTensorHandleType" => "gpu.sparse.dntensor_handle",
        "gpu::SparseSpMatHandleType" => "gpu.sparse.spmat_handle",
        "gpu::SparseSpGEMMOpHandleType" => "gpu.sparse.spgemmop_handle",
        _ => return None,
    })
}

/// The dialects that build on `llvm` use this type without including its record.
pub(super) const LLVM_POINTER: &str = "LLVM::LLVMPointerType";

/// The full name of a bundled op that others stand in, or end their blocks with.
pub(super) fn bundled_op(class: &str) -> Option<&'static str> {
    Some(match class {
        "ModuleOp" => "builtin.module",
        "func::FuncOp" => "func.func",
        "func::ReturnOp" => "func.return",
        "affine::AffineForOp" => "affine.for",
        "affine::AffineYieldOp" => "affine.yield",
        "scf::ForOp" => "scf.for",
        "scf::IfOp" => "scf.if",
        "scf::YieldOp" => "scf.yield",
        "linalg::YieldOp" => "linalg.yield",
        "tensor::YieldOp" => "tensor.yield",
        _ => return None,
    })
}

/// What a class of a bundled dialect is in `ods-dialects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundled {
    /// A type that has no parameters.
    PlainType,
    /// Any other type.
    Type,
    /// An attribute.
    Attr,
    /// An enum. Its attribute's class is its own with `Attr` added.
    Enum,
    /// Likewise, a set of flags.
    Flags,
}

/// The classes that `ods-dialects` has, each with its name in the module of its namespace.
pub const BUNDLED_CLASSES: &[(&str, &str, Bundled)] = &[
    ("arith::AtomicRMWKind", "AtomicRMWKind", Bundled::Enum),
    ("arith::CmpFPredicate", "CmpFPredicate", Bundled::Enum),
    ("arith::CmpIPredicate", "CmpIPredicate", Bundled::Enum),
    ("arith::FastMathFlags", "FastMath", Bundled::Flags),
    ("arith::IntegerOverflowFlags", "Overflow", Bundled::Flags),
    ("arith::RoundingMode", "RoundingMode", Bundled::Enum),
    ("complex::NumberAttr", "Number", Bundled::Attr),
    ("sparse_tensor::CrdTransDirectionKind", "CrdTransDirection", Bundled::Enum),
    ("sparse_tensor::IterSpaceType", "IterSpaceType", Bundled::Type),
    ("sparse_tensor::IteratorType", "IteratorType", Bundled::Type),
    ("sparse_tensor::SparseTensorDimSliceAttr", "DimSlice", Bundled::Attr),
    ("sparse_tensor::SparseTensorEncodingAttr", "Encoding", Bundled::Attr),
    ("sparse_tensor::SparseTensorSortKind", "SortKind", Bundled::Enum),
    ("sparse_tensor::StorageSpecifierKind", "StorageSpecifierKind", Bundled::Enum),
    ("sparse_tensor::StorageSpecifierType", "StorageSpecifierType", Bundled::Type),
    ("tosa::BlockSize", "BlockSize", Bundled::Enum),
    ("tosa::ConvOpQuantizationAttr", "ConvQuant", Bundled::Attr),
    ("tosa::Extension", "Extension", Bundled::Enum),
    ("tosa::Level", "Level", Bundled::Enum),
    ("tosa::MatMulOpQuantizationAttr", "MatMulQuant", Bundled::Attr),
    ("tosa::NanPropagationMode", "NanMode", Bundled::Enum),
    ("tosa::PadOpQuantizationAttr", "PadQuant", Bundled::Attr),
    ("tosa::Profile", "Profile", Bundled::Enum),
    ("tosa::ResizeMode", "ResizeMode", Bundled::Enum),
    ("tosa::RoundingMode", "RoundingMode", Bundled::Enum),
    ("tosa::SpecificationVersion", "SpecificationVersion", Bundled::Enum),
    ("tosa::TargetEnvAttr", "TargetEnv", Bundled::Attr),
    ("tosa::UnaryOpQuantizationAttr", "UnaryQuant", Bundled::Attr),
    ("tosa::mxint8Type", "MxInt8", Bundled::PlainType),
    ("tosa::shapeType", "Shape", Bundled::Type),
    ("ub::PoisonAttr", "PoisonAttr", Bundled::Attr),
    ("vector::CombiningKind", "CombiningKind", Bundled::Enum),
    ("vector::IteratorType", "IteratorType", Bundled::Enum),
    ("vector::PrintPunctuation", "PrintPunctuation", Bundled::Enum),
];

/// The dialect, the name in Rust and the kind of a bundled class.
pub(super) fn bundled_class(class: &str) -> Option<(&'static str, &'static str, Bundled)> {
    let is_it = |&&(name, _, kind): &&(&str, &str, Bundled)| {
        name == class || matches!(kind, Bundled::Enum | Bundled::Flags) && class.strip_suffix("Attr") == Some(name)
    };
    let &(name, rust_name, kind) = BUNDLED_CLASSES.iter().find(is_it)?;
    Some((name.split_once("::")?.0, rust_name, kind))
}
