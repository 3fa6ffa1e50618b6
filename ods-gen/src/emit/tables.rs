//! Where the schema of each op stands.
//!
//! rustc proves anew for each static that it is `Sync`, so the ops of a file share a few arrays.

use proc_macro2::TokenStream;
#[cfg(feature = "toml")]
use quote::format_ident;
use quote::quote;

use super::{Emitter, schema_static};
use crate::checked::Op;

/// How many schemas share a static. rustc takes more than linear time for a large one.
#[cfg(feature = "toml")]
const TABLE_LENGTH: usize = 16;

/// An op of the file that is being written.
pub(super) struct OwnOp {
    /// The full name of the op, as a literal.
    name: TokenStream,
    /// A reference to its schema.
    schema: TokenStream,
}

impl Emitter {
    /// Writes the schemas of all ops of a file.
    #[cfg(feature = "toml")]
    pub(super) fn tables(&mut self, ops: &[Op]) {
        // The schema of a terminator is evaluated before one that names it, so the two cannot share a static.
        let (alone, together): (Vec<&Op>, Vec<&Op>) = ops.iter().partition(|op| op.implicit_terminator.is_some());
        let tables: Vec<&[&Op]> = together.chunks(TABLE_LENGTH).chain(alone.chunks(1)).collect();
        let table_name = |number: usize| format_ident!("__OPS_{number}");
        for (number, table) in tables.iter().enumerate() {
            for (at, op) in table.iter().enumerate() {
                let (table, at) = (table_name(number), super::index(at));
                let own = OwnOp { name: super::schema::full_name(op), schema: quote!(&#table[#at]) };
                self.own_ops.insert(op.ident.to_string(), own);
            }
        }
        for (number, table) in tables.iter().enumerate() {
            let schemas: Vec<TokenStream> = table.iter().map(|op| self.op_schema(op)).collect();
            let (name, length) = (table_name(number), super::index(table.len()));
            self.hidden.extend(quote!(static #name: [__s::OpSchema; #length] = [#(#schemas),*];));
        }
    }

    /// A reference to the schema of an op that is being written.
    pub(super) fn schema_of(&self, op: &Op) -> TokenStream {
        if self.is_derive {
            let schema = schema_static(&op.ident);
            return quote!(&#schema);
        }
        self.own_ops[&op.ident.to_string()].schema.clone()
    }

    /// A reference to the schema of the op whose struct is at `path`. An op of this file need not have that struct.
    pub(super) fn schema_at(&self, path: &TokenStream) -> TokenStream {
        self.own_op(path).map_or_else(|| quote!(<#path as __p::Declared>::SCHEMA), |own| own.schema.clone())
    }

    /// The full name of the op whose struct is at `path`.
    pub(super) fn name_at(&self, path: &TokenStream) -> TokenStream {
        self.own_op(path).map_or_else(|| quote!(<#path as __p::Declared>::NAME), |own| own.name.clone())
    }

    fn own_op(&self, path: &TokenStream) -> Option<&OwnOp> {
        if self.is_derive { None } else { self.own_ops.get(&path.to_string()) }
    }
}
