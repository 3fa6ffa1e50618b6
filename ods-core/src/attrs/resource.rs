//! Constants whose bytes stand apart from the ops, in the `dialect_resources` section of a file.
//!
//! That section comes last, so a resource is a slot that attributes refer to before it is filled.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use crate::Type;

/// The bytes of a resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blob {
    /// The alignment that the bytes need in memory, a power of two.
    pub alignment: u32,
    /// The bytes, without the four that give the alignment in MLIR's text.
    pub bytes: Vec<u8>,
}

/// A named blob. Each [`Resource::new`] makes one that equals only its own clones.
#[derive(Clone)]
pub struct Resource(Arc<(Box<str>, Box<dyn Slot>)>);

/// Hides the cell from Clippy, which would otherwise warn at every map keyed by an attribute or a
/// type. Neither equality nor the hash depends on it.
trait Slot: Send + Sync + RefUnwindSafe {
    fn cell(&self) -> &OnceLock<Blob>;
}

impl Slot for OnceLock<Blob> {
    fn cell(&self) -> &OnceLock<Blob> {
        self
    }
}

impl Resource {
    /// A resource that has no bytes yet.
    pub fn new(name: &str) -> Resource {
        Resource(Arc::new((name.into(), Box::new(OnceLock::new()))))
    }

    /// The name that it has in text.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// The bytes, unless they were left out.
    pub fn blob(&self) -> Option<&Blob> {
        self.0.1.cell().get()
    }

    /// Gives the resource its bytes. If it has some already, hands the new ones back.
    pub fn set_blob(&self, blob: Blob) -> Result<(), Blob> {
        self.0.1.cell().set(blob)
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Resource) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resource").field(&self.name()).finish()
    }
}

/// Elements that a resource holds: `dense_resource<weights> : tensor<2xi32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseResourceAttr {
    ty: Type,
    resource: Resource,
}

impl DenseResourceAttr {
    /// The bytes of `resource`, read as the shaped type `ty`.
    pub fn new(ty: Type, resource: Resource) -> DenseResourceAttr {
        DenseResourceAttr { ty, resource }
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The resource that holds the elements.
    pub fn resource(&self) -> &Resource {
        &self.resource
    }
}
