//! Strings. MLIR's are bytes and may carry a type, but nearly all are plain text, which gets the
//! cheaper form.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::{Attr, Type, escaped};

const SHORT: usize = 22;

/// A string of bytes, which need not be UTF-8, with an optional type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StringAttr(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    /// Text that fits into an attribute, as most names of symbols do. The bytes past its length are zero.
    Short(u8, [u8; SHORT]),
    Text(Arc<str>),
    /// It has a type, or is not UTF-8.
    Other(Arc<(Box<[u8]>, Option<Type>)>),
}

impl StringAttr {
    /// A string of these bytes, or of this text.
    pub fn new(bytes: impl AsRef<[u8]>) -> StringAttr {
        let bytes = bytes.as_ref();
        match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => StringAttr(Repr::Other(Arc::new((bytes.into(), None)))),
        }
    }

    /// The string that [`escaped`](Self::escaped) gives this text for.
    pub(crate) fn from_escaped(text: &str) -> StringAttr {
        match escaped::bytes_of(text) {
            Cow::Borrowed(_) => text.into(),
            Cow::Owned(bytes) => StringAttr::new(bytes),
        }
    }

    /// The string as text, with the bytes that are not UTF-8 as a name holds them.
    pub(crate) fn escaped(&self) -> Cow<'_, str> {
        escaped::text_of(self.bytes())
    }

    /// The same string with a type: `"text" : i32`. The type `none` is the same as no type.
    #[must_use]
    pub fn with_type(&self, ty: Type) -> StringAttr {
        if ty == Type::NONE {
            return StringAttr::new(self.bytes());
        }
        StringAttr(Repr::Other(Arc::new((self.bytes().into(), Some(ty)))))
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Short(length, bytes) => &bytes[..usize::from(*length)],
            Repr::Text(text) => text.as_bytes(),
            Repr::Other(other) => &other.0,
        }
    }

    /// The text, if the bytes are UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        match &self.0 {
            Repr::Text(text) => Some(text),
            _ => std::str::from_utf8(self.bytes()).ok(),
        }
    }

    /// The type, if it was given one.
    pub fn ty(&self) -> Option<Type> {
        match &self.0 {
            Repr::Short(..) | Repr::Text(_) => None,
            Repr::Other(other) => other.1,
        }
    }
}

impl fmt::Debug for StringAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&Attr::String(self.clone()), f)
    }
}

impl From<&str> for StringAttr {
    fn from(text: &str) -> StringAttr {
        let mut bytes = [0; SHORT];
        let Some(start) = bytes.get_mut(..text.len()) else { return StringAttr(Repr::Text(text.into())) };
        start.copy_from_slice(text.as_bytes());
        StringAttr(Repr::Short(text.len() as u8, bytes))
    }
}

impl From<String> for StringAttr {
    fn from(text: String) -> StringAttr {
        text.as_str().into()
    }
}
