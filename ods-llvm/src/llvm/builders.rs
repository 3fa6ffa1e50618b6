//! The short forms that are written by hand.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built, DenseElementsAttr, StringAttr, SymbolTable};

use super::parts::DYNAMIC_INDEX;
use super::*;

/// A number or a vector of numbers, of its own type: `constant(b, 1_i32)`, or `constant(b, Attr::int(ty, 1))`.
///
/// An `index` becomes an `i64`, and an unsigned integer a signless one. [`ConstantOp::builder`] takes any type.
#[track_caller]
pub fn constant(b: &mut Builder<'_>, value: impl AttrValue) -> Value {
    let (value, ty) = typed(Attr::of(value));
    ConstantOp::builder(ty, value).build(b).into()
}

/// A constant, and the type of LLVM that holds it.
fn typed(value: Attr) -> (Attr, Type) {
    let ty = match &value {
        Attr::String(text) => array_type(text.bytes().len() as u64, Type::I8),
        Attr::Integer(integer) => Type::integer(integer.ty().width().unwrap_or(64)),
        _ => match value.ty().unwrap_or(Type::NONE) {
            ty if ty.is_tensor() => {
                let sizes = ty.shape().unwrap_or_default().iter().rev();
                sizes.fold(ty.element_or_self(), |element, &size| array_type(size as u64, element))
            }
            ty => ty,
        },
    };
    (fold::normalized(value, ty), ty)
}

/// Builds a function of one block, which returns the value that `body` gives, if it gives one.
#[track_caller]
pub fn func<R: BodyResult>(
    b: &mut Builder<'_>,
    name: impl Into<String>,
    params: impl Into<Types>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, FuncOp> {
    let (params, bodies) = (params.into(), Bodies::new(b));
    let op = declare(b, name, FunctionType::new(void(), &params));
    // The result is known only once the body is built.
    let end = |b: &mut Builder<'_>, values: Values| {
        let result = pack(b, &values);
        let ty = FunctionType::new(result.map_or_else(void, |value| b.type_of(value)), &params);
        op.set_function_type(b, ty);
        ReturnOp::builder().arg(result).build(b)
    };
    b.build_block(op.body(b), &params, |b, arguments| bodies.fill(b, |b| body(b, arguments), end));
    bodies.finish(b, op, |_| op)
}

/// A function has at most one result, so several values travel in a struct.
fn pack(b: &mut Builder<'_>, values: &[Value]) -> Option<Value> {
    if values.len() < 2 {
        return values.first().copied();
    }
    let mut packed = poison(b, struct_type(b.types_of(values)));
    for (place, &value) in (0..).zip(values) {
        packed = insertvalue(b, packed, value, [place]);
    }
    Some(packed)
}

/// Declares a function that is defined elsewhere. Blocks that are added to its body define it.
#[track_caller]
pub fn declare(b: &mut Builder<'_>, name: impl Into<String>, ty: FunctionType) -> FuncOp {
    FuncOp::builder(name, ty).build(b)
}

/// Leaves a function. Several values are returned as a struct.
#[track_caller]
pub fn return_(b: &mut Builder<'_>, values: impl Into<Values>) -> ReturnOp {
    let value = pack(b, &values.into());
    ReturnOp::builder().arg(value).build(b)
}

/// Calls a function, with the calling convention and the type that it has.
#[track_caller]
pub fn call(b: &mut Builder<'_>, callee: FuncOp, args: impl Into<Values>) -> Option<Value> {
    let call = call_of(callee.function_type(b), args.into()).callee(callee.sym_name(b));
    call.convention(callee.convention(b)).build(b).result(b)
}

/// Calls the function of type `ty` that a pointer points to.
#[track_caller]
pub fn call_indirect(
    b: &mut Builder<'_>,
    ty: FunctionType,
    pointer: impl Into<Value>,
    args: impl Into<Values>,
) -> Option<Value> {
    call_of(ty, [pointer.into()].into_iter().chain(args.into()).collect()).build(b).result(b)
}

fn call_of(ty: FunctionType, operands: Values) -> CallOpBuilder {
    let no_bundles: [Values; 0] = [];
    CallOp::builder(ty.returned(), operands, no_bundles).var_callee_type(ty.is_variadic.then(|| Type::from(ty)))
}

/// Builds a variable that other modules see, with a number or a tensor of numbers as its initial value.
#[track_caller]
pub fn global(b: &mut Builder<'_>, name: impl Into<String>, value: impl AttrValue) -> GlobalOp {
    let (value, ty) = typed(Attr::of(value));
    GlobalOp::builder(name, ty, Linkage::External).value(value).build(b)
}

/// Builds a private constant that holds `text` and then a zero byte, as C wants it.
#[track_caller]
pub fn global_string(b: &mut Builder<'_>, name: impl Into<String>, text: impl AsRef<[u8]>) -> GlobalOp {
    let (value, ty) = typed(StringAttr::new([text.as_ref(), b"\0"].concat()).into());
    let global = GlobalOp::builder(name, ty, Linkage::Private).constant(true);
    global.unnamed_addr(UnnamedAddr::Global).value(value).build(b)
}

/// The symbols of the module that `b` points into, and the start of that.
fn enclosing_module(b: &Builder<'_>) -> Option<(SymbolTable, InsertionPoint)> {
    let module = b.nearest_symbol_table(b.parent_op(b.current_block()?)?)?;
    Some((SymbolTable::new(b, module), InsertionPoint::Start(b.entry_block(b.region(module, 0))?)))
}

/// The address of a C string, which is added to the module around `b` under a free name.
///
/// Finding that name reads all symbols of the module. For thousands of strings, name them with [`global_string`].
#[track_caller]
pub fn string(b: &mut Builder<'_>, text: impl AsRef<[u8]>) -> Value {
    let Some((mut symbols, start)) = enclosing_module(b) else { return address_of(b, "str") };
    let name = symbols.unique_name("str");
    let location = b.next_location();
    b.with_point(start, |b| b.with_location(location, |b| global_string(b, &name, text)));
    address_of(b, name)
}

/// Calls C's `printf`, which is declared in the module around `b` unless it is there. As in C, a `%f` takes an `f64`.
#[track_caller]
pub fn printf(b: &mut Builder<'_>, format: impl AsRef<[u8]>, args: impl Into<Values>) -> Value {
    const NAME: &str = "printf";
    let ty = FunctionType::new(Type::I32, [ptr()]).variadic();
    if let Some((_, start)) = enclosing_module(b).filter(|(symbols, _)| symbols.get(NAME).is_none()) {
        let location = b.next_location();
        b.with_point(start, |b| b.with_location(location, |b| declare(b, NAME, ty.clone())));
    }
    let operands = [string(b, format)].into_iter().chain(args.into()).collect();
    call_of(ty, operands).callee(NAME).build(b).result(b).expect("its type has a result")
}

/// Room on the stack for one value.
#[track_caller]
pub fn stack_slot(b: &mut Builder<'_>, ty: impl Into<Type>) -> Value {
    let one = constant(b, 1_i64);
    alloca(b, one, ty.into())
}

/// An index that needs no operand. MLIR keeps only 29 bits of one.
pub(super) fn constant_index(index: i128) -> Option<i32> {
    (-1 << 28..1 << 28).contains(&index).then_some(index as i32)
}

/// The address of a part of what `base` points to: `getelementptr(b, array, base, mixed![0, i])`.
#[track_caller]
pub fn getelementptr(
    b: &mut Builder<'_>,
    pointee: impl Into<Type>,
    base: impl Into<Value>,
    indices: impl Into<MixedList>,
) -> Value {
    let (mut raw, mut values) = (Vec::new(), Values::new());
    for index in indices.into() {
        let small = index.as_static().and_then(|number| constant_index(number.into()));
        raw.push(small.unwrap_or(DYNAMIC_INDEX));
        if small.is_none() {
            values.extend(index.as_dynamic().or_else(|| Some(constant(b, index.as_static()?))));
        }
    }
    GepOp::builder(base, values, raw, pointee.into()).build(b).into()
}

/// Builds a switch. Each target is a block and its arguments, and a case has its value before them.
#[track_caller]
pub fn switch(
    b: &mut Builder<'_>,
    value: impl Into<Value>,
    default: (Block, &[Value]),
    cases: &[(i64, Block, &[Value])],
) -> SwitchOp {
    let value = value.into();
    let ty = Some(b.type_of(value)).filter(|ty| ty.is_integer()).unwrap_or(Type::I64);
    let cases = cases.iter().map(|&(case, block, arguments)| (Attr::int(ty, case), block, arguments.into()));
    switch_of(value, (default.0, default.1.into()), cases.collect()).build(b)
}

pub(crate) fn switch_of(value: Value, default: (Block, Values), cases: Vec<(Attr, Block, Values)>) -> SwitchOpBuilder {
    let ty = cases.first().and_then(|case| case.0.ty()).map(|element| Type::vector([cases.len() as i64], element));
    let numbers = ty.and_then(|ty| DenseElementsAttr::from_attrs(ty, cases.iter().map(|case| case.0.clone())).ok());
    let (blocks, arguments): (List<Block>, Vec<Values>) = cases.into_iter().map(|case| (case.1, case.2)).unzip();
    SwitchOp::builder(value, default.1, arguments, default.0, blocks).case_values(numbers)
}
