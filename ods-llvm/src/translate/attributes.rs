//! The attributes of functions, of their parameters, and of globals. Each text starts with a space, or is empty.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::Writer;
use super::text::{joined, quoted};
use crate::llvm::*;

/// LLVM's attributes of a function that have no value. Any other name is a string to LLVM.
const FUNCTION_WORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree \
    noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine \
    readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory \
    sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread \
    sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp \
    uwtable willreturn writeonly";

const PARAMETER_WORDS: &str = "allocalign allocptr dead_on_return dead_on_unwind immarg inreg nest noalias noext nofree \
    nonnull noundef readnone readonly returned signext swiftasync swifterror swiftself writable writeonly zeroext";

const PARAMETER_TYPES: &str = "byref byval elementtype inalloca preallocated sret";

const PARAMETER_NUMBERS: &str = "alignstack dereferenceable dereferenceable_or_null nofpclass";

/// In the order of their bits.
const ALLOCATION_KINDS: [&str; 6] = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub(super) fn set_words<const N: usize>(words: [(bool, &str); N]) -> String {
    words.into_iter().filter(|&(is_set, _)| is_set).map(|(_, word)| format!(" {word}")).collect()
}

pub(super) fn convention(convention: CallingConvention) -> String {
    match convention {
        CallingConvention::C => String::new(),
        CallingConvention::Fast | CallingConvention::Cold => format!(" {}", convention.keyword()),
        // MLIR's other names are not all LLVM's.
        _ => format!(" cc {}", convention.value()),
    }
}

/// ` memory(read, argmem: readwrite)`
pub(super) fn memory(effects: &MemoryEffectsAttr) -> String {
    let kinds = [
        ("argmem", effects.arg_mem),
        ("inaccessiblemem", effects.inaccessible_mem),
        ("errnomem", effects.errno_mem),
        ("target_mem0", effects.target_mem0),
        ("target_mem1", effects.target_mem1),
    ];
    let exceptions = kinds.into_iter().filter(|&(_, access)| access != effects.other);
    let exceptions: String = exceptions.map(|(kind, access)| format!(", {kind}: {}", access.keyword())).collect();
    format!(" memory({}{exceptions})", effects.other.keyword())
}

/// An attribute whose value LLVM packs into one number, which is how `passthrough` has it.
fn packed(name: &str, value: &str) -> Option<Option<String>> {
    let unpack: fn(u64) -> Option<String> = match name {
        "alignstack" => |bytes| Some(bytes.to_string()),
        "uwtable" => |kind| UnwindTableKind::from_value(kind).filter(|_| kind != 0).map(|it| it.keyword().to_owned()),
        "vscale_range" => |bits| Some(format!("{}, {}", bits >> 32, bits as u32)),
        "allocsize" => |bits| match bits as u32 {
            u32::MAX => Some((bits >> 32).to_string()),
            count => Some(format!("{}, {count}", bits >> 32)),
        },
        "allockind" => |bits| {
            let kinds = ALLOCATION_KINDS.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            Some(quoted(&joined(",", kinds.map(|(_, kind)| kind))))
        },
        _ => return None,
    };
    Some(value.parse().ok().and_then(unpack).map(|text| format!(" {name}({text})")))
}

impl Writer<'_> {
    /// The attributes of the argument or the result at `place`. Those of other dialects mean nothing to LLVM.
    pub(super) fn parameter_attrs(&self, attrs: Option<&[DictionaryAttr]>, place: usize) -> String {
        let attrs = attrs.and_then(|attrs| attrs.get(place)).into_iter().flat_map(DictionaryAttr::iter);
        attrs.filter_map(|(name, value)| Some(self.parameter_attr(name.strip_prefix("llvm.")?, value))).collect()
    }

    fn parameter_attr(&self, name: &str, value: &Attr) -> String {
        match value {
            Attr::Unit if name == "nocapture" => " captures(none)".into(),
            Attr::Unit if is_among(name, PARAMETER_WORDS) => format!(" {name}"),
            Attr::Type(ty) if is_among(name, PARAMETER_TYPES) => format!(" {name}({})", self.ty(*ty)),
            Attr::Integer(bytes) if name == "align" => self.alignment("", bytes.to_i64().or(Some(-1))),
            Attr::Integer(count) if is_among(name, PARAMETER_NUMBERS) => match count.is_zero() {
                true => String::new(),
                false => format!(" {name}({})", count.to_big()),
            },
            _ if name == "range"
                && let Some(ConstantRange { lower, upper }) = value.cast() =>
            {
                format!(" range({} {}, {})", self.ty(lower.ty()), lower.to_big(), upper.to_big())
            }
            _ => self.fault(format_args!("has `llvm.{name} = {value}` on a parameter, which LLVM does not know")),
        }
    }

    /// Each item is a name, or an array of a name and a value.
    pub(super) fn listed_attrs(&self, items: Option<Vec<Attr>>) -> String {
        let attr = |item: &Attr| {
            let words = item.cast::<Vec<String>>().or_else(|| Some(vec![item.cast()?]))?;
            match &words[..] {
                [name] if is_among(name, FUNCTION_WORDS) => Some(format!(" {name}")),
                [name] => packed(name, "").unwrap_or_else(|| Some(format!(" {}", quoted(name)))),
                [name, value] => packed(name, value).unwrap_or_else(|| {
                    (!is_among(name, FUNCTION_WORDS)).then(|| format!(" {}={}", quoted(name), quoted(value)))
                }),
                _ => None,
            }
        };
        let refuse = |item| self.fault(format_args!("has {item}, which is no attribute of LLVM with a fitting value"));
        items.iter().flatten().map(|item| attr(item).unwrap_or_else(|| refuse(item))).collect()
    }

    pub(super) fn function_attrs(&self, op: FuncOp) -> String {
        let ir = self.ir;
        // MLIR turns these into calling conventions and the like, so they cannot be passed over.
        let discardable = ir.discardable_attrs(op);
        if let Some((name, _)) = discardable.iter().find(|(it, _)| it.starts_with("nvvm.") || it.starts_with("rocdl."))
        {
            return self.fault(format_args!("has `{name}`, and only attributes of the llvm dialect are translated"));
        }
        let mut text = set_words([
            (op.convergent(ir), "convergent"),
            (op.no_inline(ir), "noinline"),
            (op.always_inline(ir), "alwaysinline"),
            (op.inline_hint(ir), "inlinehint"),
            (op.no_unwind(ir), "nounwind"),
            (op.will_return(ir), "willreturn"),
            (op.optimize_none(ir), "optnone"),
            (op.arm_streaming(ir), r#""aarch64_pstate_sm_enabled""#),
            (op.arm_locally_streaming(ir), r#""aarch64_pstate_sm_body""#),
            (op.arm_streaming_compatible(ir), r#""aarch64_pstate_sm_compatible""#),
            (op.arm_new_za(ir), r#""aarch64_new_za""#),
            (op.arm_in_za(ir), r#""aarch64_in_za""#),
            (op.arm_out_za(ir), r#""aarch64_out_za""#),
            (op.arm_inout_za(ir), r#""aarch64_inout_za""#),
            (op.arm_preserves_za(ir), r#""aarch64_preserves_za""#),
        ]);
        text.extend(op.memory_effects(ir).map(|effects| memory(&effects)));
        text.extend(
            op.vscale_range(ir)
                .map(|it| format!(" vscale_range({}, {})", it.min_range.to_big(), it.max_range.to_big())),
        );
        let table = op.uwtable_kind(ir).filter(|&kind| kind != UnwindTableKind::None);
        text.extend(table.map(|kind| format!(" uwtable({})", kind.keyword())));
        let truth = |value: Option<bool>| value.map(|value| value.to_string());
        let strings = [
            ("frame-pointer", op.frame_pointer(ir).map(|kind| kind.keyword().to_owned())),
            ("target-cpu", op.target_cpu(ir)),
            ("tune-cpu", op.tune_cpu(ir)),
            ("target-features", op.target_features(ir).map(|it| it.features.join(","))),
            ("reciprocal-estimates", op.reciprocal_estimates(ir)),
            ("prefer-vector-width", op.prefer_vector_width(ir)),
            ("no-infs-fp-math", truth(op.no_infs_fp_math(ir))),
            ("no-nans-fp-math", truth(op.no_nans_fp_math(ir))),
            ("no-signed-zeros-fp-math", truth(op.no_signed_zeros_fp_math(ir))),
            ("denormal-fp-math", op.denormal_fp_math(ir)),
            ("denormal-fp-math-f32", op.denormal_fp_math_f32(ir)),
            ("fp-contract", op.fp_contract(ir)),
            ("instrument-function-entry", op.instrument_function_entry(ir)),
            ("instrument-function-exit", op.instrument_function_exit(ir)),
        ];
        text.extend(strings.into_iter().filter_map(|(name, value)| Some(format!(r#" "{name}"={}"#, quoted(&value?)))));
        text + &self.listed_attrs(op.passthrough(ir))
    }
}
