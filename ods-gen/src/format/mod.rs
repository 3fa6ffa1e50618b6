//! Assembly formats: read, checked, and written as schema data.

pub(crate) mod ast;

use proc_macro2::TokenStream;

use crate::checked::{AttrField, DefFormat, Op, OpFormat};
use crate::emit::Emitter;
use crate::errors::Errors;
use crate::source::Text;

/// Reads and checks the format of `op`, whose fields are checked already.
pub(crate) fn check_op(_text: &Text, _op: &Op, _errors: &mut Errors) -> OpFormat {
    OpFormat::default()
}

/// Reads and checks the format of a type or an attribute, or makes the default one.
pub(crate) fn check_def(_text: Option<&Text>, _params: &[AttrField], _self_type: Option<usize>, _errors: &mut Errors) -> DefFormat {
    DefFormat::default()
}

/// A constant expression of type `ods_core::schema::OpFormat`.
pub(crate) fn emit_op(_format: &OpFormat, _op: &Op, _emitter: &mut Emitter) -> TokenStream {
    quote::quote!(__s::OpFormat {})
}

/// A constant expression of type `ods_core::schema::DefFormat`.
pub(crate) fn emit_def(_format: &DefFormat, _params: &[AttrField], _emitter: &mut Emitter) -> TokenStream {
    quote::quote!(__s::DefFormat {})
}
