//! `Debug` for the public types whose contents would tell a reader nothing.

use std::fmt;

use crate::iter::{Blocks, Descendants, Ops, Uses};
use crate::rewrite::{Conversion, Patterns, TypeConverter};
use crate::syntax::{OpParser, OpPrinter, Parser, Printer};
use crate::{Builder, Dominance, Mapping, SideTable};

macro_rules! by_name {
    ($($name:ident $(<$lifetime:lifetime>)?),*) => {$(
        impl fmt::Debug for $name $(<$lifetime>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

by_name!(Conversion, Patterns, TypeConverter, Dominance, Mapping);
by_name!(OpParser<'_>, OpPrinter<'_>, Parser<'_>, Printer);
by_name!(Blocks<'_>, Descendants<'_>, Ops<'_>, Uses<'_>);

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("point", &self.point()).finish_non_exhaustive()
    }
}

impl<K, T> fmt::Debug for SideTable<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SideTable").finish_non_exhaustive()
    }
}
