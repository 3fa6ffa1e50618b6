//! Interfaces: Rust traits that an op, a type or an attribute can be asked for at run time.
//!
//! An implementation is a function to a trait object, found by its Rust type, so an interface needs
//! no declaration beyond its trait. Those attached from outside are kept for the whole process, as
//! types are, so that asking needs no registry.

use std::any::{Any, TypeId, type_name};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::schema::{DefSchema, Interface, ListedInterface};
use crate::{Attr, AttrDef, Instance, Ir, Op, OpHandle, Type, TypeDef, TypeKind};

/// By the address of a schema, and the type of the `Attached` function.
type Table = FxHashMap<(usize, TypeId), Entry>;
type Attached<S, I> = Arc<dyn Fn(&S) -> Option<Box<I>> + Send + Sync>;

static ATTACHED: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);
static ANY_ATTACHED: AtomicBool = AtomicBool::new(false);

fn key<S: 'static, I: ?Sized + 'static, Schema>(schema: &Schema) -> (usize, TypeId) {
    (std::ptr::from_ref(schema).addr(), TypeId::of::<Attached<S, I>>())
}

/// An implementation that was attached.
struct Entry {
    /// An `Attached` function.
    cast: Box<dyn Any + Send + Sync>,
    origin: Origin,
}

/// What tells attaching one function again from attaching another.
#[derive(Clone, Copy)]
struct Origin {
    /// The function's type and, for a pointer, its address. A closure that captures something has no identity.
    identity: Option<(TypeId, usize)>,
    caller: &'static Location<'static>,
}

impl Origin {
    #[track_caller]
    fn of<S: 'static, I: ?Sized + 'static, F: Fn(S) -> Box<I> + 'static>(cast: &F) -> Self {
        let address = match (cast as &dyn Any).downcast_ref::<fn(S) -> Box<I>>() {
            Some(&pointer) => Some(pointer as usize),
            None => (size_of::<F>() == 0).then_some(0),
        };
        Self { identity: address.map(|address| (TypeId::of::<F>(), address)), caller: Location::caller() }
    }
}

/// Attaches `cast` to all of `schemas`, or panics and attaches it to none.
#[track_caller]
fn attach<S: 'static, I: ?Sized + 'static, Schema>(
    schemas: &[&Schema],
    name: fn(&Schema) -> String,
    origin: Origin,
    cast: Attached<S, I>,
) {
    let mut table = ATTACHED.write().unwrap_or_else(PoisonError::into_inner);
    for &schema in schemas {
        if let Some(Entry { origin: first, .. }) = table.get(&key::<S, I, _>(schema)) {
            let is_same = first.identity.is_some() && first.identity == origin.identity;
            assert!(
                is_same,
                "'{}' already has another `{}`, attached at {}",
                name(schema),
                type_name::<I>(),
                first.caller
            );
        }
    }
    for &schema in schemas {
        table.entry(key::<S, I, _>(schema)).or_insert_with(|| Entry { cast: Box::new(cast.clone()), origin });
    }
    ANY_ATTACHED.store(true, Ordering::Release);
}

fn find<S: 'static, I: ?Sized + 'static, Schema>(schema: &Schema, listed: &[Interface], subject: &S) -> Option<Box<I>> {
    if let Some(cast) = listed.iter().find_map(|it| it.0.downcast_ref::<fn(&S) -> Option<Box<I>>>()) {
        return cast(subject);
    }
    if !ANY_ATTACHED.load(Ordering::Acquire) {
        return None;
    }
    let table = ATTACHED.read().unwrap_or_else(PoisonError::into_inner);
    let cast = table.get(&key::<S, I, _>(schema))?.cast.downcast_ref::<Attached<S, I>>()?.clone();
    drop(table);
    cast(subject)
}

fn find_listed<S: 'static, I: ?Sized + 'static>(listed: &[Interface], subject: &S) -> Option<Box<I>> {
    listed.iter().find_map(|it| it.0.downcast_ref::<fn(&S) -> Option<Box<I>>>())?(subject)
}

/// Gives an op an interface that its definition does not list, for the rest of the process.
///
/// ```
/// # use ods_core::{prelude::*, attach_op_interface, builtin};
/// trait Cost {
///     fn cost(&self) -> u32;
/// }
/// impl Cost for builtin::ModuleOp {
///     fn cost(&self) -> u32 {
///         3
///     }
/// }
/// attach_op_interface::<builtin::ModuleOp, dyn Cost>(|op| Box::new(op));
///
/// let mut ir = Ir::new();
/// let module = builtin::module(&mut Builder::new(&mut ir), |_| {});
/// assert_eq!(ir.interface::<dyn Cost>(module).map(|it| it.cost()), Some(3));
/// ```
///
/// # Panics
/// If another function was attached to the op for the same trait. Attaching the same function again does nothing.
#[track_caller]
pub fn attach_op_interface<H: OpHandle, I: ?Sized + 'static>(cast: impl Fn(H) -> Box<I> + Send + Sync + 'static) {
    let origin = Origin::of(&cast);
    attach::<Op, I, _>(H::SCHEMAS, |op| op.name.to_owned(), origin, Arc::new(move |&op| Some(cast(H::__wrap(op)))));
}

/// Gives a declared type an interface, as [`attach_op_interface`] does for an op.
#[track_caller]
pub fn attach_type_interface<T: TypeDef + 'static, I: ?Sized + 'static>(
    cast: impl Fn(T) -> Box<I> + Send + Sync + 'static,
) {
    let origin = Origin::of(&cast);
    let name = |def: &DefSchema| format!("!{}.{}", def.dialect, def.name);
    attach::<Instance, I, _>(&[T::SCHEMA], name, origin, Arc::new(move |it| T::__from_instance(it).map(&cast)));
}

/// Gives a declared attribute an interface, as [`attach_op_interface`] does for an op.
#[track_caller]
pub fn attach_attr_interface<A: AttrDef + 'static, I: ?Sized + 'static>(
    cast: impl Fn(A) -> Box<I> + Send + Sync + 'static,
) {
    let origin = Origin::of(&cast);
    let name = |def: &DefSchema| format!("#{}.{}", def.dialect, def.name);
    attach::<Instance, I, _>(&[A::SCHEMA], name, origin, Arc::new(move |it| A::__from_instance(it).map(&cast)));
}

/// # Interfaces
impl Ir {
    /// `op` as the trait object `I`, if it has that interface: `ir.interface::<dyn LoopLike>(op)`.
    #[track_caller]
    pub fn interface<I: ?Sized + 'static>(&self, op: impl Into<Op>) -> Option<Box<I>> {
        let op = op.into();
        let schema = self.schema(op);
        find(schema, schema.interfaces, &op).or_else(|| find_listed(schema.idioms.interfaces(), &op))
    }

    /// Whether the `.td` file of `op` lists the interface of this C++ class, which is written without `mlir::`:
    /// `ir.lists_interface(op, "vector::MaskableOpInterface")`. An op that was not imported lists none.
    #[track_caller]
    pub fn lists_interface(&self, op: impl Into<Op>, class: &str) -> bool {
        lists(self.schema(op).interfaces, class)
    }
}

fn lists(interfaces: &[Interface], class: &str) -> bool {
    interfaces.iter().filter_map(|it| it.0.downcast_ref::<ListedInterface>()).any(|listed| listed.0 == class)
}

fn find_for_def<I: ?Sized + 'static>(instance: &Instance) -> Option<Box<I>> {
    let schema: &DefSchema = instance.schema();
    find(schema, schema.interfaces, instance)
}

impl Type {
    /// This type as the trait object `I`, if it has that interface.
    pub fn interface<I: ?Sized + 'static>(self) -> Option<Box<I>> {
        if let TypeKind::Dialect(instance) = self.kind() { find_for_def(instance) } else { None }
    }

    /// As [`Ir::lists_interface`], for a type that is not kept as text.
    pub fn lists_interface(self, class: &str) -> bool {
        self.as_dialect().is_some_and(|instance| lists(instance.schema().interfaces, class))
    }
}

impl Attr {
    /// This attribute as the trait object `I`, if it has that interface.
    pub fn interface<I: ?Sized + 'static>(&self) -> Option<Box<I>> {
        if let Attr::Dialect(instance) = self { find_for_def(instance) } else { None }
    }

    /// As [`Ir::lists_interface`], for an attribute that is neither kept as text nor an enum.
    pub fn lists_interface(&self, class: &str) -> bool {
        self.as_dialect().is_some_and(|instance| lists(instance.schema().interfaces, class))
    }
}
