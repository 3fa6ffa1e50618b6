//! What all function ops have before their body: its text and its rules.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};

use super::{FuncOp, inputs_of, results_of};
use crate::control::same_types;

/// The fields of a function op, which have these names in the IR.
pub(crate) struct Header {
    pub sym_name: String,
    pub function_type: Type,
    pub sym_visibility: Option<String>,
    pub arg_attrs: Option<Vec<DictionaryAttr>>,
    pub res_attrs: Option<Vec<DictionaryAttr>>,
}

impl Header {
    pub(crate) fn verify(&self, ir: &Ir, body: Region) -> Check {
        let (inputs, results) = (inputs_of(self.function_type), results_of(self.function_type));
        for (what, attrs, count) in
            [("argument", &self.arg_attrs, inputs.len()), ("result", &self.res_attrs, results.len())]
        {
            let Some(attrs) = attrs else { continue };
            ensure!(attrs.len() == count, "has attributes for {} {what}s, but its type has {count}", attrs.len());
            for (name, _) in attrs.iter().flat_map(DictionaryAttr::iter) {
                ensure!(
                    name.contains('.'),
                    "has the {what} attribute `{name}`, whose name should start with a dialect's"
                );
            }
        }
        #[cfg(feature = "bufferization")]
        for (name, value) in self.arg_attrs.iter().flatten().flat_map(DictionaryAttr::iter) {
            crate::bufferization::verify_argument_attr(&name, value, ir.entry_block(body).is_some())?;
        }
        let is_public = self.sym_visibility.as_ref().is_none_or(|it| it == "public");
        match ir.entry_block(body) {
            Some(entry) => {
                same_types("entry block arguments", &ir.types_of(&ir.arguments(entry)), "its inputs", &inputs)
            }
            None if is_public => bail!("has no body, so it cannot be public"),
            None => Ok(()),
        }
    }

    pub(crate) fn parse_with_body(p: &mut OpParser<'_>) -> Parsed<Self> {
        let visibility = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword));
        let name = p.symbol_name()?;
        let signature = p.signature()?;
        p.attr_dict_with_keyword()?;
        if p.at_region() {
            let start = p.position();
            let body = p.region(&signature.arguments)?;
            if p.ir().entry_block(body).is_none() {
                return Err(p.error_at(start, "the body of a function cannot be empty"));
            }
        }
        Ok(Self {
            sym_name: name.into_owned(),
            function_type: signature.ty,
            sym_visibility: visibility.map(str::to_owned),
            arg_attrs: signature.argument_attrs,
            res_attrs: signature.result_attrs,
        })
    }

    pub(crate) fn print_with_body(self, p: &mut OpPrinter<'_>, op: Op, body: Region) {
        if let Some(visibility) = self.sym_visibility {
            write!(p, " {visibility}");
        }
        p.text(" ");
        p.symbol_name(&self.sym_name);
        p.signature(self.function_type, body, &self.arg_attrs.unwrap_or_default(), &self.res_attrs.unwrap_or_default());
        p.attr_dict_with_keyword(
            op,
            &[FuncOp::SYM_NAME, FuncOp::FUNCTION_TYPE, FuncOp::SYM_VISIBILITY, FuncOp::ARG_ATTRS, FuncOp::RES_ATTRS],
        );
        if p.ir().entry_block(body).is_some() {
            p.text(" ");
            p.region_with(body, RegionStyle::BODY);
        }
    }
}
