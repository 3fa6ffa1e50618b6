//! What a dialect may say about its own bytecode.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use crate::{Reader, Writer};

/// A dialect's own encoding of its types and attributes, and its version. Each part is optional.
///
/// A method that writes gives `None` for what is to be stored as text.
pub trait Encoding: Sync {
    /// The dialect's name.
    fn dialect(&self) -> &'static str;

    /// The version that new files get, such as `[1, 2]`. If it is empty, they get none.
    fn version(&self) -> &'static [u64] {
        &[]
    }

    /// Writes a type of the dialect.
    fn write_type(&self, _ty: Type, _w: &mut Writer<'_, '_>) -> Option<()> {
        None
    }

    /// Writes an attribute of the dialect.
    fn write_attr(&self, _attr: &Attr, _w: &mut Writer<'_, '_>) -> Option<()> {
        None
    }

    /// Reads what [`write_type`](Self::write_type) wrote, in this version or an earlier one.
    ///
    /// # Errors
    /// If the bytes are no type.
    fn read_type(&self, _r: &mut Reader<'_, '_>) -> Result<Type, Diagnostic> {
        bail!("`{}` has no encoding of types", self.dialect())
    }

    /// Reads what [`write_attr`](Self::write_attr) wrote, in this version or an earlier one.
    ///
    /// # Errors
    /// If the bytes are no attribute.
    fn read_attr(&self, _r: &mut Reader<'_, '_>) -> Result<Attr, Diagnostic> {
        bail!("`{}` has no encoding of attributes", self.dialect())
    }

    /// Reads the attributes of an op in a file of an earlier version, if the op had other fields then.
    ///
    /// # Errors
    /// If the bytes are not what that version wrote.
    fn read_old_properties(&self, _op: &str, _r: &mut Reader<'_, '_>) -> Result<Option<DictionaryAttr>, Diagnostic> {
        Ok(None)
    }

    /// Brings a module from an earlier version up to date, before it is verified.
    ///
    /// `from` is empty for a file that has no version. An op that the dialect no longer has is unregistered.
    ///
    /// # Errors
    /// If the module cannot be upgraded.
    fn upgrade(&self, _ir: &mut Ir, _module: Op, _from: &[u64]) -> Check {
        Ok(())
    }
}
