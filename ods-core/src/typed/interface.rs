//! Interfaces: Rust traits that an op, a type or an attribute can be asked for at run time.
//!
//! An implementation is a function to a trait object, found by its Rust type, so an interface needs
//! no declaration beyond its trait. Those attached from outside are kept for the whole process, as
//! types are, so that asking needs no registry.

use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::schema::{DefSchema, Interface};
use crate::{Attr, AttrDef, Instance, Ir, Op, OpHandle, Type, TypeDef, TypeKind};

/// By the address of a schema, and the type of the `Attached` function.
type Table = FxHashMap<(usize, TypeId), Box<dyn Any + Send + Sync>>;
type Attached<S, I> = Arc<dyn Fn(&S) -> Option<Box<I>> + Send + Sync>;

static ATTACHED: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);
static ANY_ATTACHED: AtomicBool = AtomicBool::new(false);

fn key<S: 'static, I: ?Sized + 'static, Schema>(schema: &Schema) -> (usize, TypeId) {
    (std::ptr::from_ref(schema).addr(), TypeId::of::<Attached<S, I>>())
}

fn attach<S: 'static, I: ?Sized + 'static, Schema>(schema: &Schema, cast: Attached<S, I>) {
    let mut table = ATTACHED.write().unwrap_or_else(PoisonError::into_inner);
    table.insert(key::<S, I, _>(schema), Box::new(cast));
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
    let cast = table.get(&key::<S, I, _>(schema))?.downcast_ref::<Attached<S, I>>()?.clone();
    drop(table);
    cast(subject)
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
pub fn attach_op_interface<H: OpHandle, I: ?Sized + 'static>(cast: fn(H) -> Box<I>) {
    for &schema in H::SCHEMAS {
        attach::<Op, I, _>(schema, Arc::new(move |&op| Some(cast(H::__wrap(op)))));
    }
}

/// Gives a declared type an interface, as [`attach_op_interface`] does for an op.
pub fn attach_type_interface<T: TypeDef + 'static, I: ?Sized + 'static>(cast: fn(T) -> Box<I>) {
    attach::<Instance, I, _>(T::SCHEMA, Arc::new(move |it| T::__from_instance(it).map(cast)));
}

/// Gives a declared attribute an interface, as [`attach_op_interface`] does for an op.
pub fn attach_attr_interface<A: AttrDef + 'static, I: ?Sized + 'static>(cast: fn(A) -> Box<I>) {
    attach::<Instance, I, _>(A::SCHEMA, Arc::new(move |it| A::__from_instance(it).map(cast)));
}

/// # Interfaces
impl Ir {
    /// `op` as the trait object `I`, if it has that interface: `ir.interface::<dyn LoopLike>(op)`.
    #[track_caller]
    pub fn interface<I: ?Sized + 'static>(&self, op: impl Into<Op>) -> Option<Box<I>> {
        let op = op.into();
        let schema = self.schema(op);
        find(schema, schema.interfaces, &op)
    }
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
}

impl Attr {
    /// This attribute as the trait object `I`, if it has that interface.
    pub fn interface<I: ?Sized + 'static>(&self) -> Option<Box<I>> {
        if let Attr::Dialect(instance) = self { find_for_def(instance) } else { None }
    }
}
