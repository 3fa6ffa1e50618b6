//! The intrinsics on floats that are no instruction. Most become calls of the C library.

use ods_core::prelude::*;
use ods_llvm::llvm::ICmpPredicate::{Eq, Ule};
use ods_llvm::llvm::{self, *};

use super::library::Library;
use super::words::*;
use crate::layout::{is_half, width};

/// Whether `op` is an intrinsic that computes with floats, lane by lane.
pub(super) fn is_on_floats(ir: &Ir, op: Op) -> bool {
    c_function(ir, op).is_some()
        || is!(ir, op, IntrSqrtOp | IntrFabsOp | IntrCopysignOp | IntrFmaOp | IntrFmuladdOp | IntrIsFpclassOp)
        || is!(ir, op, IntrCeilOp | IntrFloorOp | IntrTruncOp | IntrRoundevenOp | IntrPowiOp | IntrLdexpOp)
        || is!(ir, op, IntrMaxnumOp | IntrMinnumOp | IntrMaximumOp | IntrMinimumOp | IntrExp10Op)
        || is!(ir, op, IntrLroundOp | IntrLlroundOp | IntrLrintOp | IntrLlrintOp)
}

fn c_function(ir: &Ir, op: Op) -> Option<&'static str> {
    by_op!(ir, op, {
        FRemOp => "fmod", IntrPowOp => "pow", IntrExpOp => "exp", IntrExp2Op => "exp2",
        IntrLogOp => "log", IntrLog2Op => "log2", IntrLog10Op => "log10",
        IntrSinOp => "sin", IntrCosOp => "cos", IntrTanOp => "tan",
        IntrAsinOp => "asin", IntrAcosOp => "acos", IntrAtanOp => "atan", IntrAtan2Op => "atan2",
        IntrSinhOp => "sinh", IntrCoshOp => "cosh", IntrTanhOp => "tanh",
        IntrRoundOp => "round", IntrRintOp => "rint", IntrNearbyintOp => "nearbyint",
    })
}

/// The C function that splits a float of the type `ty` as `op` does, and the type of the part that it stores.
fn splitting_function(ir: &Ir, op: Op, ty: Type) -> Option<(&'static str, Type)> {
    let is_modf = ir.cast::<CallIntrinsicOp>(op).is_some_and(|op| op.intrin(ir).split('.').nth(1) == Some("modf"));
    let (name, second) = if is_modf { ("modf", ty) } else { ("frexp", Type::I32) };
    let fits =
        (is_modf || is!(ir, op, IntrFrexpOp)) && !is_half(ty) && fields_of(ir.result_types(op)[0])? == [ty, second];
    fits.then_some((name, second))
}

pub(super) fn expand(op: Op, b: &mut Builder<'_>, library: &mut Library) -> Option<Value> {
    let (operands, result) = (b.operands(op), b.result_types(op)[0]);
    let ty = Some(b.type_of(operands[0])).filter(|ty| ty.is_float())?;
    let mut call = |b: &mut Builder<'_>, name: &str, arguments: &[Value]| {
        library.call(b, &format!("{name}{}", if ty == Type::F32 { "f" } else { "" }), ty, arguments)
    };
    Some(match operands[..] {
        _ if let Some(name) = c_function(b, op) => call(b, name, &operands),
        [x] if is!(b, op, IntrExp10Op) => {
            let ten = llvm::constant(b, Attr::float(ty, 10.0));
            llvm::intr_pow(b, ten, x)
        }
        [x] if is!(b, op, IntrLroundOp | IntrLlroundOp | IntrLrintOp | IntrLlrintOp) && result.is_integer() => {
            let whole =
                if is!(b, op, IntrLrintOp | IntrLlrintOp) { llvm::intr_rint(b, x) } else { llvm::intr_round(b, x) };
            llvm::fptosi(b, result, whole)
        }
        [x] if is!(b, op, IntrSincosOp) => {
            let (sine, cosine) = (llvm::intr_sin(b, x), llvm::intr_cos(b, x));
            pair(b, op, sine, cosine)
        }
        [x] if let Some((name, second)) = splitting_function(b, op, ty) => {
            let slot = llvm::stack_slot(b, second);
            let (first, second) = (call(b, name, &[x, slot]), llvm::load(b, second, slot));
            pair(b, op, first, second)
        }
        [x] if let Some(op) = b.cast::<IntrIsFpclassOp>(op) => is_in_classes(b, x, op.bit(b) as u32),
        [x, power] if is!(b, op, IntrLdexpOp) && b.type_of(power).width() <= Some(32) => {
            let power = resize(b, power, Type::I32, true);
            call(b, "ldexp", &[x, power])
        }
        // An `f32` cannot tell whether a great power is odd.
        [x, power] if is!(b, op, IntrPowiOp) => {
            let base = if ty == Type::F32 { llvm::fpext(b, Type::F64, x) } else { x };
            let power = llvm::sitofp(b, Type::F64, power);
            let value = llvm::intr_pow(b, base, power);
            if ty == Type::F32 { llvm::fptrunc(b, ty, value) } else { value }
        }
        [x, y] if is!(b, op, IntrMaxnumOp | IntrMinnumOp) => {
            let best = if is!(b, op, IntrMaxnumOp) { llvm::intr_maximum(b, x, y) } else { llvm::intr_minimum(b, x, y) };
            let [x_is_nan, y_is_nan] = [x, y].map(|it| llvm::fcmp(b, FCmpPredicate::Uno, it, it));
            let best = llvm::select(b, y_is_nan, x, best);
            llvm::select(b, x_is_nan, y, best)
        }
        [x, y, z] if is!(b, op, IntrFmuladdOp) => {
            let product = llvm::fmul(b, x, y);
            llvm::fadd(b, product, z)
        }
        _ => return None,
    })
}

/// Each class is a range of magnitudes. The bits of `classes` are the two kinds of NaN, and then go from -inf to inf.
fn is_in_classes(b: &mut Builder<'_>, x: Value, classes: u32) -> Value {
    let ty = b.type_of(x);
    let digits = [(Type::F64, 52), (Type::F32, 23), (Type::F16, 10)].iter().find(|it| it.0 == ty).map_or(7, |it| it.1);
    let (highest, normal) = ((1_i128 << (width(ty) - 1)) - 1, 1_i128 << digits);
    let (infinity, bits) = (highest - normal + 1, to_bits(b, x));
    let (magnitude, is_negative) = (with(b, llvm::and, bits, highest), is_negative(b, bits));
    let nans = [(infinity + 1, infinity + normal / 2 - 1), (infinity + normal / 2, highest)];
    let numbers = [(infinity, infinity), (normal, infinity - 1), (1, normal - 1), (0, 0)];
    let ranges = nans.iter().chain(&numbers).chain(numbers.iter().rev());
    let mut found = int(b, Type::I1, 0);
    for (class, &(first, last)) in ranges.enumerate().filter(|(class, _)| classes >> class & 1 == 1) {
        let above_first = with(b, llvm::sub, magnitude, first);
        let mut is_in = compare(b, Ule, above_first, last - first);
        if class >= nans.len() {
            let has_sign = compare(b, Eq, is_negative, (class < nans.len() + numbers.len()).into());
            is_in = llvm::and(b, is_in, has_sign);
        }
        found = llvm::or(b, found, is_in);
    }
    found
}
