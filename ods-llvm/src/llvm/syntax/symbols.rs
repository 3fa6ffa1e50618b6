//! The text of functions, globals and aliases.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{DictionaryAttr, IntegerAttr};

use super::types::{close_parameters, parse_parameters};
use super::{eat_case, print_unusual};
use crate::llvm::*;

/// The words before the name of a symbol. Each goes into the op as if it stood in its dictionary.
struct Head {
    linkage: Option<Linkage>,
    unnamed_addr: Option<UnnamedAddr>,
}

impl Head {
    fn parse(p: &mut OpParser<'_>, may_be_thread_local: bool) -> Self {
        let linkage = eat_case(p);
        if let Some(visibility) = eat_case::<Visibility>(p) {
            p.add_attr(FuncOp::VISIBILITY, Attr::of(visibility));
        }
        if may_be_thread_local && p.eat("thread_local") {
            p.add_attr(GlobalOp::THREAD_LOCAL, Attr::Unit);
        }
        Self { linkage, unnamed_addr: eat_case(p) }
    }

    /// Gives the linkage, once the dictionary is read. MLIR's parser always sets `unnamed_addr`.
    fn finish(self, p: &mut OpParser<'_>) -> Parsed<Linkage> {
        if self.unnamed_addr.is_some() || p.dict_attr(FuncOp::UNNAMED_ADDR).is_none() {
            p.add_attr(FuncOp::UNNAMED_ADDR, Attr::of(self.unnamed_addr.unwrap_or(UnnamedAddr::None)));
        }
        match (self.linkage, p.dict_attr(FuncOp::LINKAGE)) {
            (None, Some(_)) => p.take_field(FuncOp::LINKAGE),
            (linkage, _) => Ok(linkage.unwrap_or(Linkage::External)),
        }
    }
}

/// The attributes that [`Head`] and the name show.
const HEAD: [&str; 4] = [FuncOp::SYM_NAME, FuncOp::LINKAGE, FuncOp::VISIBILITY, FuncOp::UNNAMED_ADDR];

fn print_head(p: &mut OpPrinter<'_>, op: LinkedOp, is_thread_local: bool, unnamed_addr: Option<UnnamedAddr>) {
    let visibility = op.visibility(p.ir());
    print_unusual(p, visibility);
    p.text(if is_thread_local { " thread_local" } else { "" });
    print_unusual(p, unnamed_addr.unwrap_or(UnnamedAddr::None));
}

fn print_symbol(p: &mut OpPrinter<'_>, name: &str) {
    p.text(" ");
    p.symbol_name(name);
}

fn parse_comdat(p: &mut OpParser<'_>) -> Parsed<()> {
    if p.eat("comdat") {
        p.expect("(")?;
        let selector = p.symbol_ref()?;
        p.add_attr(FuncOp::COMDAT, selector);
        p.expect(")")?;
    }
    Ok(())
}

fn print_comdat(p: &mut OpPrinter<'_>, op: PlacedOp) {
    if let Some(selector) = op.comdat(p.ir()) {
        p.text(" comdat(");
        p.attr(&selector.into());
        p.text(")");
    }
}

fn print_body(p: &mut OpPrinter<'_>, body: Region, style: RegionStyle) {
    if p.ir().entry_block(body).is_some() {
        p.text(" ");
        p.region_with(body, style);
    }
}

fn unless_all_empty(attrs: Vec<DictionaryAttr>) -> Option<Vec<DictionaryAttr>> {
    Some(attrs).filter(|attrs| attrs.iter().any(|it| !it.is_empty()))
}

/// Reads ` -> i32`, ` -> (i32 {..})` or nothing.
fn parse_result(p: &mut OpParser<'_>) -> Parsed<(Type, DictionaryAttr)> {
    let mut results = match p.eat("->") {
        true if p.at("(") => p.delimited("(", ")", |p| {
            Ok((p.ty()?, if p.at("{") { p.dictionary()? } else { DictionaryAttr::default() }))
        })?,
        true => vec![(p.ty()?, DictionaryAttr::default())],
        false => Vec::new(),
    };
    ensure!(results.len() < 2, "should have at most one result, but has {}", results.len());
    Ok(results.pop().unwrap_or_else(|| (void(), DictionaryAttr::default())))
}

fn parse_vscale_range(p: &mut OpParser<'_>) -> Parsed<Option<VscaleRange>> {
    if !p.eat("vscale_range") {
        return Ok(None);
    }
    let start = p.position();
    match &p.delimited("(", ")", |p| Ok(IntegerAttr::new(Type::I32, p.integer()?)))?[..] {
        [min, max] => Ok(Some(VscaleRange { min_range: min.clone(), max_range: max.clone() })),
        _ => Err(p.error_at(start, "expected the least and the greatest factor")),
    }
}

pub(in crate::llvm) fn parse_function(p: &mut OpParser<'_>) -> Parsed<FuncOpBuilder<'static>> {
    let head = Head::parse(p, false);
    if let Some(convention) = eat_case::<CallingConvention>(p) {
        p.add_attr(FuncOp::CONVENTION, convention);
    }
    let name = p.symbol_name()?.into_owned();
    let (arguments, is_variadic) = parse_parameters(p, |p| p, OpParser::argument_with_attrs)?;
    let (result, result_attrs) = parse_result(p)?;
    let ty = FunctionType { result, params: arguments.iter().filter_map(|it| it.ty).collect(), is_variadic };
    types::verify_function(&ty)?;
    for &ty in ty.params.iter().chain([&result]) {
        ensure!(types::is_wholly_llvm(ty), "should take and return types of LLVM, but has {ty}");
    }
    let vscale_range = parse_vscale_range(p)?;
    parse_comdat(p)?;
    let dictionary = p.position();
    p.attr_dict_with_keyword()?;
    // IR in the wild has these as LLVM's string, which `mlir-opt` drops without a word.
    if let Some(Attr::String(_)) = p.dict_attr(FuncOp::TARGET_FEATURES) {
        p.take_attr(FuncOp::TARGET_FEATURES);
        p.warn(dictionary, r#"`target_features` is a string, and is left out: write `#llvm.target_features<["+a"]>`"#);
    }
    if p.at_region() {
        p.region(&arguments)?;
    }
    let builder = FuncOp::builder(name, ty).linkage(head.finish(p)?).vscale_range(vscale_range);
    let argument_attrs = unless_all_empty(arguments.into_iter().map(|it| it.attrs).collect());
    Ok(builder.arg_attrs(argument_attrs).res_attrs(unless_all_empty(vec![result_attrs])))
}

fn print_signature(p: &mut OpPrinter<'_>, op: FuncOp) {
    let ir = p.ir();
    let (ty, body) = (op.function_type(ir), op.body(ir));
    let [argument_attrs, result_attrs] = [op.arg_attrs(ir), op.res_attrs(ir)].map(Option::unwrap_or_default);
    if !ty.is_variadic {
        return p.signature(Type::function(&ty.params, ty.returned()), body, &argument_attrs, &result_attrs);
    }
    let with_attrs = |p: &mut OpPrinter<'_>, ty: Type, attrs: &DictionaryAttr| {
        p.ty(ty);
        if !attrs.is_empty() {
            p.text(" ");
            p.dictionary(attrs.iter());
        }
    };
    p.text("(");
    p.comma_separated(ty.params.iter().enumerate(), |p, (place, &param)| {
        let attrs = argument_attrs.get(place).cloned().unwrap_or_default();
        match ir.entry_block(body) {
            Some(entry) => p.argument_with_attrs(ir.argument(entry, place), &attrs),
            None => with_attrs(p, param, &attrs),
        }
    });
    close_parameters(p, ty.params.len(), true);
    match (ty.returned(), result_attrs.first().filter(|attrs| !attrs.is_empty())) {
        (Some(result), Some(attrs)) => {
            p.text(" -> (");
            with_attrs(p, result, attrs);
            p.text(")");
        }
        (Some(result), None) => p.arrow_types([result]),
        (None, _) => {}
    }
}

pub(in crate::llvm) fn print_function(op: FuncOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    print_unusual(p, op.linkage(ir));
    print_head(p, op.into(), false, op.unnamed_addr(ir));
    print_unusual(p, op.convention(ir));
    print_symbol(p, &op.sym_name(ir));
    print_signature(p, op);
    if let Some(range) = op.vscale_range(ir) {
        write!(p, " vscale_range({}, {})", range.min_range.to_big(), range.max_range.to_big());
    }
    print_comdat(p, op.into());
    let signature = [FuncOp::CONVENTION, FuncOp::FUNCTION_TYPE, FuncOp::ARG_ATTRS, FuncOp::RES_ATTRS];
    p.attr_dict_with_keyword(op, &[&HEAD[..], &signature, &[FuncOp::VSCALE_RANGE, FuncOp::COMDAT]].concat());
    print_body(p, op.body(ir), RegionStyle::BODY);
}

/// `internal constant @name(1 : i32) {..} : i32`. A string needs no type.
pub(in crate::llvm) fn parse_global(p: &mut OpParser<'_>) -> Parsed<GlobalOpBuilder<'static>> {
    let head = Head::parse(p, true);
    if p.eat("constant") {
        p.add_attr(GlobalOp::CONSTANT, Attr::Unit);
    }
    let name = p.symbol_name()?.into_owned();
    p.expect("(")?;
    let value = if p.at(")") { None } else { Some(p.attr()?) };
    p.expect(")")?;
    parse_comdat(p)?;
    p.attr_dict()?;
    let ty = match &value {
        Some(Attr::String(text)) if !p.at(":") => array_type(text.bytes().len() as u64, Type::I8),
        _ => parse_type_and_initializer(p)?,
    };
    Ok(GlobalOp::builder(name, ty, head.finish(p)?).value(value))
}

fn parse_type_and_initializer(p: &mut OpParser<'_>) -> Parsed<Type> {
    p.expect(":")?;
    let ty = p.ty()?;
    if p.at_region() {
        p.region(&[])?;
    }
    Ok(ty)
}

fn print_type_and_initializer(p: &mut OpPrinter<'_>, ty: Type, initializer: Region) {
    p.text(" : ");
    p.ty(ty);
    print_body(p, initializer, RegionStyle::FULL);
}

pub(in crate::llvm) fn print_global(op: GlobalOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    write!(p, " {}", op.linkage(ir).keyword());
    print_head(p, op.into(), op.thread_local(ir), op.unnamed_addr(ir));
    p.text(if op.constant(ir) { " constant" } else { "" });
    print_symbol(p, &op.sym_name(ir));
    let value = op.value(ir);
    p.text("(");
    value.iter().for_each(|value| p.attr(value));
    p.text(")");
    print_comdat(p, op.into());
    let own = [GlobalOp::THREAD_LOCAL, GlobalOp::CONSTANT, GlobalOp::VALUE, GlobalOp::COMDAT, GlobalOp::GLOBAL_TYPE];
    p.attr_dict(op, &[&HEAD[..], &own].concat());
    if !matches!(value, Some(Attr::String(_))) {
        print_type_and_initializer(p, op.global_type(ir), op.initializer(ir));
    }
}

/// `internal @name {..} : i32 { .. }`
pub(in crate::llvm) fn parse_alias(p: &mut OpParser<'_>) -> Parsed<AliasOpBuilder<'static>> {
    let head = Head::parse(p, true);
    let name = p.symbol_name()?.into_owned();
    p.attr_dict()?;
    let ty = parse_type_and_initializer(p)?;
    Ok(AliasOp::builder(name, ty, head.finish(p)?))
}

pub(in crate::llvm) fn print_alias(op: AliasOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    write!(p, " {}", op.linkage(ir).keyword());
    print_head(p, op.into(), op.thread_local(ir), op.unnamed_addr(ir));
    print_symbol(p, &op.sym_name(ir));
    p.attr_dict(op, &[&HEAD[..], &[AliasOp::THREAD_LOCAL, AliasOp::ALIAS_TYPE]].concat());
    print_type_and_initializer(p, op.alias_type(ir), op.initializer(ir));
}
