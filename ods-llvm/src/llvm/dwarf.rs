//! The names that DWARF 5, its vendors and LLVM give to tags, languages and the like. LLVM IR spells them as MLIR does.

use ods_core::Attr;

const TAGS: &str = "null array_type class_type entry_point enumeration_type formal_parameter imported_declaration \
    label lexical_block member pointer_type reference_type compile_unit string_type structure_type subroutine_type \
    typedef union_type unspecified_parameters variant common_block common_inclusion inheritance inlined_subroutine \
    module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type catch_block const_type \
    constant enumerator file_type friend namelist namelist_item packed_type subprogram template_type_parameter \
    template_value_parameter thrown_type try_block variant_part variable volatile_type dwarf_procedure restrict_type \
    interface_type namespace imported_module unspecified_type partial_unit imported_unit condition shared_type \
    type_unit rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type call_site \
    call_site_parameter skeleton_unit immutable_type";

const VENDOR_TAGS: &[&str] = &[
    "ALTIUM_",
    "APPLE_",
    "BORLAND_",
    "GHS_",
    "GNU_",
    "LLVM_",
    "MIPS_",
    "PGI_",
    "SUN_",
    "UPC_",
    "class_template",
    "format_label",
    "function_template",
];

/// In the order of their numbers, from 1.
const ENCODINGS: &str = "address boolean complex_float float signed signed_char unsigned unsigned_char \
    imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII";

const LANGUAGES: &str = "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 \
    Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust \
    C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal C_plus_plus_17 \
    C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP \
    CPP_for_OpenCL SYCL Ruby Move Hylo Metal Mips_Assembler GOOGLE_RenderScript BORLAND_Delphi";

const CONVENTIONS: &str = "normal program nocall pass_by_reference pass_by_value";

const OPERATIONS: &str = "addr deref const1u const1s const2u const2s const4u const4s const8u const8s constu consts \
    dup drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq \
    ge gt le lt ne skip regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 call4 call_ref \
    form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx constx entry_value \
    const_type regval_type deref_type xderef_type convert reinterpret LLVM_fragment LLVM_convert LLVM_tag_offset \
    LLVM_entry_value LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext LLVM_user";

/// The operation whose second argument is an encoding.
pub(crate) const CONVERT: &str = "DW_OP_LLVM_convert";

/// Whether `attr` is `prefix` and then one of `names`, or a word of one of `vendors`.
fn is_named(attr: &Attr, prefix: &str, names: &str, vendors: &[&str]) -> bool {
    attr.as_str().and_then(|name| name.strip_prefix(prefix)).is_some_and(|name| {
        let is_word = || name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        names.split(' ').any(|known| known == name) || vendors.iter().any(|it| name.starts_with(it)) && is_word()
    })
}

pub(super) fn is_tag(attr: &Attr) -> bool {
    is_named(attr, "DW_TAG_", TAGS, VENDOR_TAGS)
}

pub(super) fn is_encoding(attr: &Attr) -> bool {
    is_named(attr, "DW_ATE_", ENCODINGS, &["HP_"])
}

pub(super) fn is_language(attr: &Attr) -> bool {
    is_named(attr, "DW_LANG_", LANGUAGES, &[])
}

pub(super) fn is_convention(attr: &Attr) -> bool {
    is_named(attr, "DW_CC_", CONVENTIONS, &["BORLAND_", "GDB_", "GNU_", "LLVM_"])
}

pub(super) fn is_operation(attr: &Attr) -> bool {
    let is_numbered = |prefix| {
        let digits = attr.as_str().and_then(|name| name.strip_prefix(prefix));
        digits.is_some_and(|digits| (0..32).any(|number| number.to_string() == digits))
    };
    is_named(attr, "DW_OP_", OPERATIONS, &["APPLE_", "GNU_", "HP_", "INTEL_", "PGI_", "WASM_"])
        || ["DW_OP_lit", "DW_OP_reg", "DW_OP_breg"].into_iter().any(is_numbered)
}

pub(super) fn encoding_number(name: &str) -> Option<u64> {
    let name = name.strip_prefix("DW_ATE_")?;
    (1..).zip(ENCODINGS.split(' ')).find(|&(_, known)| known == name).map(|(number, _)| number)
}

/// The text of argument number `place` of an operation.
pub(crate) fn argument_text(opcode: &str, place: usize, argument: u64) -> String {
    let is_encoding = opcode == CONVERT && place > 0;
    match (1..).zip(ENCODINGS.split(' ')).find(|&(number, _)| is_encoding && number == argument) {
        Some((_, name)) => format!("DW_ATE_{name}"),
        None => argument.to_string(),
    }
}
