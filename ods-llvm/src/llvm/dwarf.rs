//! The names that DWARF 5, its vendors and LLVM give to tags, languages and the like. LLVM IR spells them as MLIR does.

use ods_core::Attr;

pub(super) struct Vocabulary {
    pub prefix: &'static str,
    /// Each has the number after that of the one before, unless `=` gives its own in hex. `lit*` is `lit0` to `lit31`.
    names: &'static str,
    /// A word that starts so is accepted, even if its number is not known.
    vendors: &'static str,
}

static TAGS: Vocabulary = Vocabulary {
    prefix: "DW_TAG_",
    names: "null=0 array_type class_type entry_point enumeration_type formal_parameter imported_declaration=8 label=a \
        lexical_block member=d pointer_type=f reference_type compile_unit string_type structure_type \
        subroutine_type=15 typedef union_type unspecified_parameters variant common_block common_inclusion inheritance \
        inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type \
        catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type subprogram \
        template_type_parameter template_value_parameter thrown_type try_block variant_part variable volatile_type \
        dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type partial_unit \
        imported_unit condition=3f shared_type type_unit rvalue_reference_type template_alias coarray_type \
        generic_subrange dynamic_type atomic_type call_site call_site_parameter skeleton_unit immutable_type \
        format_label=4101 function_template class_template GNU_template_template_param=4106 \
        GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site GNU_call_site_parameter \
        APPLE_property=4200 LLVM_ptrauth_type=4300 LLVM_annotation=6000",
    vendors: "ALTIUM_ APPLE_ BORLAND_ GHS_ GNU_ LLVM_ MIPS_ PGI_ SUN_ UPC_",
};

static ENCODINGS: Vocabulary = Vocabulary {
    prefix: "DW_ATE_",
    names: "address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float \
        packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII",
    vendors: "HP_",
};

static LANGUAGES: Vocabulary = Vocabulary {
    prefix: "DW_LANG_",
    names: "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95 PLI \
        ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift \
        Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal C_plus_plus_17=2a \
        C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP \
        CPP_for_OpenCL SYCL Metal=3d Ruby=40 Move Hylo Mips_Assembler=8001 GOOGLE_RenderScript=8e57 \
        BORLAND_Delphi=b000",
    vendors: "",
};

static CONVENTIONS: Vocabulary = Vocabulary {
    prefix: "DW_CC_",
    names: "normal program nocall pass_by_reference pass_by_value BORLAND_safecall=b0 BORLAND_stdcall BORLAND_pascal \
        BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall BORLAND_fastcall LLVM_vectorcall=c0 LLVM_Win64 \
        LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift \
        LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall",
    vendors: "BORLAND_ GDB_ GNU_ LLVM_",
};

static OPERATIONS: Vocabulary = Vocabulary {
    prefix: "DW_OP_",
    names: "addr=3 deref=6 const1u=8 const1s const2u const2s const4u const4s const8u const8s constu consts dup drop \
        over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt \
        le lt ne skip lit* reg* breg* regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 \
        call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx \
        constx entry_value const_type regval_type deref_type xderef_type convert reinterpret LLVM_user=e9 \
        LLVM_fragment=1000 LLVM_convert LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg \
        LLVM_extract_bits_sext LLVM_extract_bits_zext",
    vendors: "APPLE_ GNU_ HP_ INTEL_ PGI_ WASM_",
};

/// The operation whose second argument is an encoding.
pub(crate) const CONVERT: &str = "DW_OP_LLVM_convert";

impl Vocabulary {
    /// The vocabulary whose names are the only strings that `constraint` admits.
    #[cfg(feature = "bytecode")]
    pub fn of(constraint: &ods_core::schema::AttrConstraint) -> Option<&'static Self> {
        let admits = |name: String| constraint.admits(&name.into());
        let all = [&TAGS, &ENCODINGS, &LANGUAGES, &CONVENTIONS, &OPERATIONS];
        all.into_iter().find(|it| it.name(3).is_some_and(admits)).filter(|_| !admits(String::new()))
    }

    /// Each word, its first number, and how many numbers it has.
    fn words(&self) -> impl Iterator<Item = (&'static str, u64, u64)> {
        self.names.split(' ').scan(1, |next, word| {
            let (word, own) = word.split_once('=').unwrap_or((word, ""));
            let (word, count) = word.strip_suffix('*').map_or((word, 1), |stem| (stem, 32));
            let number = u64::from_str_radix(own, 16).unwrap_or(*next);
            *next = number + count;
            Some((word, number, count))
        })
    }

    pub fn name(&self, number: u64) -> Option<String> {
        let (word, first, count) = self.words().find(|&(_, first, count)| (first..first + count).contains(&number))?;
        Some(if count > 1 {
            format!("{}{word}{}", self.prefix, number - first)
        } else {
            format!("{}{word}", self.prefix)
        })
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        let name = name.strip_prefix(self.prefix)?;
        self.words().find_map(|(word, first, count)| match name.strip_prefix(word)? {
            "" => (count == 1).then_some(first),
            digits => (0..count).find(|step| count > 1 && step.to_string() == digits).map(|step| first + step),
        })
    }

    fn admits(&self, attr: &Attr) -> bool {
        let is_of_vendor = |word: &str| {
            self.vendors.split_terminator(' ').any(|vendor| word.starts_with(vendor))
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        attr.as_str()
            .is_some_and(|name| self.number(name).is_some() || name.strip_prefix(self.prefix).is_some_and(is_of_vendor))
    }
}

pub(super) fn is_tag(attr: &Attr) -> bool {
    TAGS.admits(attr)
}

pub(super) fn is_encoding(attr: &Attr) -> bool {
    ENCODINGS.admits(attr)
}

pub(super) fn is_language(attr: &Attr) -> bool {
    LANGUAGES.admits(attr)
}

pub(super) fn is_convention(attr: &Attr) -> bool {
    CONVENTIONS.admits(attr)
}

pub(super) fn is_operation(attr: &Attr) -> bool {
    OPERATIONS.admits(attr)
}

pub(super) fn encoding_number(name: &str) -> Option<u64> {
    ENCODINGS.number(name)
}

/// The text of argument number `place` of an operation.
pub(crate) fn argument_text(opcode: &str, place: usize, argument: u64) -> String {
    ENCODINGS.name(argument).filter(|_| opcode == CONVERT && place > 0).unwrap_or_else(|| argument.to_string())
}
