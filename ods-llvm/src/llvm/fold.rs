//! Constants, and what folds. A result that would be poison may become any value, so flags such as `nsw` are ignored.

use std::cmp::Ordering;

use ods_core::prelude::*;
use ods_core::schema::Folded;
use ods_core::{BigInt, Choosing, IntegerAttr, Way};

use super::parts::DYNAMIC_INDEX;
use super::*;

pub(super) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    if !is_llvm_type(ty) {
        return None;
    }
    let is_pointer = ty.is::<PointerType>();
    Some(match value {
        Attr::SymbolRef(symbol) if is_pointer && symbol.is_flat() => {
            AddressOfOp::builder(symbol.root()).res_type(ty).build(b).into()
        }
        _ if is_pointer && let Some(block) = value.cast() => {
            BlockAddressOp::builder(block).res_type(ty).build(b).into()
        }
        _ if is_pointer && let Some(DsoLocalEquivalentAttr { sym }) = value.cast() => {
            DsoLocalEquivalentOp::builder(sym).res_type(ty).build(b).into()
        }
        _ if value.cast() == Some(UndefAttr) => super::undef(b, ty),
        _ if value.cast() == Some(PoisonAttr) => super::poison(b, ty),
        _ if value.cast() == Some(ZeroAttr) => super::zero(b, ty),
        _ if verify::constants::fits(value, ty).is_ok() => ConstantOp::builder(ty, value.clone()).build(b).into(),
        _ => return None,
    })
}

/// An integer of at most 128 bits.
#[derive(Clone, Copy)]
pub(crate) struct Bits {
    /// The bits, at the high end.
    aligned: u128,
    width: u32,
}

impl Bits {
    pub fn of(attr: &Attr) -> Option<Self> {
        let integer = attr.as_integer()?;
        let width = integer.ty().width().filter(|width| (1..=128).contains(width))?;
        Some(Self { aligned: (i128::try_from(integer.to_big()).ok()? as u128) << (128 - width), width })
    }

    fn known(ir: &Ir, value: Value) -> Option<Self> {
        Self::of(&ir.constant(value)?)
    }

    pub fn unsigned(self) -> u128 {
        self.aligned >> (128 - self.width)
    }

    pub fn signed(self) -> i128 {
        self.aligned as i128 >> (128 - self.width)
    }
}

/// The low bits of `value`, if `ty` is a scalar.
fn integer(ty: Type, value: impl Into<BigInt>) -> Option<Folded> {
    ty.is_integer().then(|| Folded::Attr(IntegerAttr::from_big(ty, value.into()).into()))
}

/// The value that a constant of this type has. MLIR lets the attribute be an integer of another type.
pub(crate) fn normalized(value: Attr, ty: Type) -> Attr {
    match &value {
        Attr::Integer(own) if own.ty() != ty && ty.is_integer() => {
            let number = if own.ty() == Type::I1 { u8::from(!own.is_zero()).into() } else { own.to_big() };
            IntegerAttr::from_big(ty, number).into()
        }
        Attr::Float(float) if ty.is_integer() => IntegerAttr::from_big(ty, float.bits().into()).into(),
        _ => value,
    }
}

pub(super) fn constant(op: ConstantOp, ir: &Ir) -> Option<Attr> {
    Some(normalized(op.value(ir), ir.type_of(op)))
}

pub(super) fn undef(_: UndefOp, _: &Ir) -> Option<Attr> {
    Some(UndefAttr.into())
}

pub(super) fn poison(_: PoisonOp, _: &Ir) -> Option<Attr> {
    Some(PoisonAttr.into())
}

pub(super) fn zero(op: ZeroOp, ir: &Ir) -> Option<Attr> {
    Some(zero_of(ir.type_of(op)))
}

/// The folders of other dialects know numbers, but not `#llvm.zero`.
pub(crate) fn zero_of(ty: Type) -> Attr {
    match ty.kind() {
        TypeKind::Integer(_) => Attr::int(ty, 0),
        TypeKind::Float(_) => Attr::float(ty, 0.0),
        _ => ZeroAttr.into(),
    }
}

pub(super) fn local_equivalent(op: DsoLocalEquivalentOp, ir: &Ir) -> Option<Attr> {
    Some(DsoLocalEquivalentAttr { sym: op.function_name(ir) }.into())
}

pub(super) fn integers(op: BinaryOp, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    let commutes = ir.is::<AddOp>(op) || ir.is::<MulOp>(op) || is_bitwise(op, ir);
    match (Bits::known(ir, lhs), Bits::known(ir, rhs)) {
        (Some(x), Some(y)) => integer(ir.type_of(lhs), compute(op, ir, x, y)?),
        (None, Some(y)) => with_identity(op, ir, lhs, (rhs, y)).map(Folded::Value),
        (Some(x), None) if commutes => with_identity(op, ir, rhs, (lhs, x)).map(Folded::Value),
        _ => None,
    }
}

fn is_bitwise(op: BinaryOp, ir: &Ir) -> bool {
    ir.is::<AndOp>(op) || ir.is::<OrOp>(op) || ir.is::<XorOp>(op)
}

/// The result, unless it is undefined or a shift goes too far.
pub(crate) fn compute(op: BinaryOp, ir: &Ir, x: Bits, y: Bits) -> Option<u128> {
    let (a, b) = (x.unsigned(), y.unsigned());
    let shift = u32::try_from(b).ok().filter(|&shift| shift < x.width);
    let overflows = x.aligned == 1 << 127 && y.signed() == -1;
    let signed_divisor = Some(y.signed()).filter(|&divisor| divisor != 0 && !overflows);
    Some(match () {
        () if ir.is::<AddOp>(op) => a.wrapping_add(b),
        () if ir.is::<SubOp>(op) => a.wrapping_sub(b),
        () if ir.is::<MulOp>(op) => a.wrapping_mul(b),
        () if ir.is::<AndOp>(op) => a & b,
        () if ir.is::<OrOp>(op) => a | b,
        () if ir.is::<XorOp>(op) => a ^ b,
        () if ir.is::<ShlOp>(op) => a << shift?,
        () if ir.is::<LShrOp>(op) => a >> shift?,
        () if ir.is::<AShrOp>(op) => (x.signed() >> shift?) as u128,
        () if ir.is::<UDivOp>(op) => a.checked_div(b)?,
        () if ir.is::<URemOp>(op) => a.checked_rem(b)?,
        () if ir.is::<SDivOp>(op) => (x.signed() / signed_divisor?) as u128,
        () if ir.is::<SRemOp>(op) => (x.signed() % signed_divisor?) as u128,
        () => return None,
    })
}

/// The operand that the result equals, if the constant on the right leaves `other` alone or absorbs it.
fn with_identity(op: BinaryOp, ir: &Ir, other: Value, (constant, bits): (Value, Bits)) -> Option<Value> {
    let scales = ir.is::<MulOp>(op) || ir.is::<UDivOp>(op) || ir.is::<SDivOp>(op);
    match bits.signed() {
        0 if ir.is::<MulOp>(op) || ir.is::<AndOp>(op) => Some(constant),
        0 if !ir.is::<DivisionOp>(op) => Some(other),
        1 if scales => Some(other),
        -1 if ir.is::<AndOp>(op) => Some(other),
        -1 if ir.is::<OrOp>(op) => Some(constant),
        _ => None,
    }
}

impl ICmpPredicate {
    pub(crate) fn order(self, x: Bits, y: Bits) -> Ordering {
        let is_signed = matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge);
        if is_signed { x.signed().cmp(&y.signed()) } else { x.unsigned().cmp(&y.unsigned()) }
    }

    pub(crate) fn holds_for(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

pub(super) fn comparison(op: ICmpOp, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs, predicate) = (op.lhs(ir), op.rhs(ir), op.predicate(ir));
    let is_null = |value| ir.defined_by::<ZeroOp>(value).is_some();
    let is_slot = |value| ir.defined_by::<AllocaOp>(value).is_some() && ir.type_of(value) == ptr();
    let tests_equality = matches!(predicate, ICmpPredicate::Eq | ICmpPredicate::Ne);
    let order = match (Bits::known(ir, lhs), Bits::known(ir, rhs)) {
        (Some(x), Some(y)) => predicate.order(x, y),
        _ if lhs == rhs => Ordering::Equal,
        _ if tests_equality && (is_slot(lhs) && is_null(rhs) || is_null(lhs) && is_slot(rhs)) => Ordering::Greater,
        _ => return None,
    };
    integer(ir.type_of(op), u8::from(predicate.holds_for(order)))
}

pub(super) fn signed_cast(op: CastOp, ir: &Ir) -> Option<Folded> {
    integer(ir.type_of(op.res(ir)), Bits::known(ir, op.arg(ir))?.signed())
}

pub(super) fn unsigned_cast(op: CastOp, ir: &Ir) -> Option<Folded> {
    integer(ir.type_of(op.res(ir)), Bits::known(ir, op.arg(ir))?.unsigned())
}

/// A cast to the same type, or one that undoes another of its kind.
pub(super) fn round_trip(op: CastOp, ir: &Ir) -> Option<Value> {
    let (arg, ty) = (op.arg(ir), ir.type_of(op.res(ir)));
    let earlier = ir.defined_by::<CastOp>(arg).filter(|&earlier| ir.schema(earlier) == ir.schema(op));
    [Some(arg), earlier.map(|earlier| earlier.arg(ir))].into_iter().flatten().find(|&value| ir.type_of(value) == ty)
}

pub(super) fn select(op: SelectOp, ir: &Ir) -> Option<Value> {
    let (if_true, if_false) = (op.true_value(ir), op.false_value(ir));
    let condition = ir.constant(op.condition(ir)).and_then(|it| it.as_bool()).or((if_true == if_false).then_some(true));
    Some(if condition? { if_true } else { if_false })
}

/// A number is neither poison nor undef.
pub(super) fn frozen(op: FreezeOp, ir: &Ir) -> Option<Value> {
    matches!(ir.constant(op.val(ir))?, Attr::Integer(_) | Attr::Float(_)).then(|| op.val(ir))
}

pub(super) fn extract_value(op: ExtractValueOp, ir: &Ir) -> Option<Folded> {
    /// Each of many extractions would otherwise walk all of a long chain.
    const MOST_STEPS: usize = 256;
    let (mut container, mut position) = (op.container(ir), op.position(ir));
    for _ in 0..MOST_STEPS {
        if position.is_empty() {
            return Some(Folded::Value(container));
        } else if let Some(outer) = ir.defined_by::<ExtractValueOp>(container) {
            (container, position) = (outer.container(ir), [outer.position(ir), position].concat());
        } else if let Some(insertion) = ir.defined_by::<InsertValueOp>(container) {
            let written = insertion.position(ir);
            match position.strip_prefix(&written[..]) {
                Some(rest) => (container, position) = (insertion.value(ir), rest.to_vec()),
                // Only some of the wanted part was replaced.
                None if written.starts_with(&position) => return None,
                None => container = insertion.container(ir),
            }
        } else {
            return constant_part(&ir.constant(container)?, &position, ir.type_of(op)).map(Folded::Attr);
        }
    }
    None
}

fn constant_part(whole: &Attr, position: &[i64], ty: Type) -> Option<Attr> {
    let part = match (whole, position) {
        _ if whole.cast() == Some(ZeroAttr) => return Some(zero_of(ty)),
        _ if whole.cast() == Some(UndefAttr) || whole.cast() == Some(PoisonAttr) => return Some(whole.clone()),
        (Attr::Array(parts), &[index]) => parts.get(usize::try_from(index).ok()?)?.clone(),
        (Attr::DenseElements(parts), &[index]) => {
            parts.get(usize::try_from(index).ok().filter(|&it| it < parts.len())?)
        }
        _ => return None,
    };
    (part.ty() == Some(ty)).then_some(part)
}

pub(super) fn shuffle(op: ShuffleVectorOp, ir: &Ir) -> Option<Value> {
    let keeps_order = (0..).zip(op.mask(ir)).all(|(place, lane)| lane == place);
    (keeps_order && !ir.type_of(op).is_scalable()).then(|| op.v1(ir))
}

pub(super) fn address(op: GepOp, ir: &Ir) -> Option<Value> {
    matches!(op.indices(ir)[..], [index] if index.constant(ir) == Some(0)).then(|| op.base(ir))
}

pub(super) fn take_constant_indices(op: GepOp, b: &mut Builder<'_>) -> Rewrite {
    let (mut raw, mut values) = (op.raw_constant_indices(b), Values::new());
    for (index, value) in raw.iter_mut().filter(|index| **index == DYNAMIC_INDEX).zip(op.dynamic_indices(b)) {
        match Bits::known(b, value).and_then(|bits| builders::constant_index(bits.signed())) {
            Some(number) => *index = number,
            None => values.push(value),
        }
    }
    ensure!(values.len() < op.dynamic_indices(b).len(), "none of its operands is a small constant");
    op.set_raw_constant_indices(b, raw);
    op.set_dynamic_indices(b, values);
    Ok(())
}

impl Choosing for CondBrOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        ir.constant(self.condition(ir))?.as_bool().map(|holds| Way::Successor(usize::from(!holds)))
    }
}

impl Choosing for SwitchOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let value = ir.constant(self.value(ir)).filter(|it| it.ty() == Some(ir.type_of(self.value(ir))))?;
        let taken = self.cases(ir).into_iter().position(|(case, ..)| case == value);
        // The cases come after the default block.
        Some(Way::Successor(taken.map_or(0, |place| place + 1)))
    }
}
