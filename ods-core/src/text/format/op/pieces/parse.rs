//! Reads a piece.

use super::{
    NAME, UNINITIALIZED, VISIBILITIES, at_piece, bodies, derived, implied_name, may_be_absent, params, properties,
    rows, values,
};
use crate::schema::{Arity, AttrConstraint, Piece, Select, Typed};
use crate::syntax::{OpParser, Parsed, TokenKind};
use crate::text::format::op::ReadOp;
use crate::text::format::{attrs, lists};
use crate::verify::initializer_type;
use crate::{Attr, Type};

pub(in crate::text::format::op) fn parse_piece(p: &mut OpParser<'_>, read: &mut ReadOp, piece: &Piece) -> Parsed<()> {
    let schema = p.schema();
    // A list with no items is still a list.
    let is_list = matches!(piece, Piece::Each(..) | Piece::MixedEntries(..));
    if !is_list && may_be_absent(schema, piece) && !at_piece(p, piece) {
        if let Piece::ResultName(attr) = *piece {
            read.state.set_attr(attr, implied_name(&schema.attrs[attr], p.result_name().unwrap_or_default()));
        }
        return Ok(());
    }
    match *piece {
        Piece::Mixed(operands) => mixed_list(p, read, operands, "[", "]")?,
        Piece::ParenMixed(operands) => mixed_list(p, read, operands, "(", ")")?,
        Piece::Shape(attr) => read.set_attr(attr, Some(p.sizes()?)),
        Piece::Param(attr, name) => {
            if let Some((place, field)) = params::param(schema, attr, name) {
                read.params.push((attr, place, attrs::parse_short(p, field.constraint)?));
            }
        }
        Piece::Property(attr) | Piece::SomeProperty(attr) => {
            let is_wrapped = matches!(piece, Piece::SomeProperty(_));
            read.state.set_attr(attr, properties::parse_property(p, &schema.attrs[attr], is_wrapped)?);
        }
        Piece::Visibility(attr) => {
            read.state.set_attr(attr, VISIBILITIES.into_iter().find(|keyword| p.eat(keyword)).map(Attr::from));
        }
        Piece::TypedValue(ty, value) => typed_value(p, read, ty, value)?,
        Piece::ResultName(attr) => {
            p.expect(NAME)?;
            read.state.set_attr(attr, Some(p.attr_of_type(Type::NONE)?));
        }
        Piece::SameOrFunctionalType(inputs, results) => same_or_functional_type(p, read, inputs, results)?,
        Piece::ArrowTypes(which) | Piece::ArrowParenTypes(which) => read.set_types(which, p.arrow_types()?),
        Piece::Signature => signature(p, read)?,
        Piece::Argument(region, _) => read.arguments.push((region, p.untyped_argument()?)),
        Piece::Bindings(region, _, operands) => {
            let (arguments, names) = p.assignments()?;
            read.arguments.extend(arguments.into_iter().map(|argument| (region, argument)));
            read.set_operands(Select::Field(operands), names);
        }
        Piece::Arguments(region, _) => {
            let arguments = p.delimited("(", ")", bodies::typed_argument)?;
            read.arguments.extend(arguments.into_iter().map(|argument| (region, argument)));
        }
        // The sequence around a `comma-list` reads it.
        Piece::Implied(_) | Piece::Absent(_) | Piece::NoAttrDict | Piece::CommaList(_) => {}
        Piece::RequiredAttrDict => p.required_attr_dict()?,
        Piece::Each(cells, is_one) => rows::parse_rows(p, read, cells, is_one)?,
        Piece::Infer(field, ref how) => derived::parse(p, read, field, how)?,
        Piece::MixedEntries(operands, attr) => values::parse_mixed(p, read, operands, attr)?,
        Piece::Keyword(attr) => {
            _ = read.state.set_attr(attr, Some(lists::parse_keyword(p, schema.attrs[attr].constraint)?))
        }
        Piece::Pairs(attr) => _ = read.state.set_attr(attr, Some(values::parse_pairs(p)?)),
        Piece::Unbracketed(attr) => {
            let (dialect, mnemonic) = values::named(schema, attr).unwrap_or_default();
            read.state.set_attr(attr, Some(p.unbracketed_attr(dialect, mnemonic)?));
        }
        Piece::Word(parts, attrs) => values::parse_word(p, read, parts, attrs)?,
        Piece::Again(operand) => {
            let name = p.operand()?;
            if !read.names.get(Select::Field(operand)).iter().all(|&first| p.are_one_name(first, name)) {
                let field = schema.operands[operand].name;
                return Err(p.error_at(name.position(), format_args!("expected the operand `{field}` again")));
            }
        }
        Piece::Reduction(region, operands) => bodies::parse_reduction(p, read, region, operands)?,
        Piece::ArgumentPairs(region) => bodies::parse_argument_pairs(p, read, region)?,
        Piece::SameArguments(region, other) => {
            let named = read.arguments.iter().filter(|(of, _)| *of == other);
            let copies: Vec<_> = named.map(|(_, argument)| (region, argument.clone())).collect();
            read.arguments.extend(copies);
        }
        Piece::ImpliedName(attr) if p.dict_attr(schema.attrs[attr].name).is_some() => {}
        Piece::ImpliedName(attr) => {
            read.state.set_attr(attr, implied_name(&schema.attrs[attr], p.result_name().unwrap_or_default()));
        }
        Piece::ArgumentNames(attr, region) => bodies::keep_argument_names(p, read, attr, region),
        Piece::AttrDictWithDefaults | Piece::AlsoAttrDict => p.attr_dict()?,
        Piece::AttrDictWithCases => drop(p.delimited("{", "}", entry_with_case)?),
        Piece::AlsoPropDict => p.prop_dict()?,
    }
    Ok(())
}

fn mixed_list(p: &mut OpParser<'_>, read: &mut ReadOp, operands: usize, open: &str, close: &str) -> Parsed<()> {
    let (names, entries) = p.mixed_list(open, close)?;
    read.set_operands(Select::Field(operands), names);
    if let Some(statics) = p.schema().operands[operands].statics {
        read.set_attr(statics, Some(entries));
    }
    Ok(())
}

fn typed_value(p: &mut OpParser<'_>, read: &mut ReadOp, ty_attr: usize, value_attr: usize) -> Parsed<()> {
    let ty = p.ty()?;
    let value = match p.eat("=") {
        false => None,
        true if p.eat(UNINITIALIZED) => Some(Attr::Unit),
        true if p.at("unit") => return Err(p.expected(format_args!("a value or `{UNINITIALIZED}`"))),
        true => Some(p.attr_of_type(initializer_type(ty))?),
    };
    read.state.set_attr(ty_attr, Some(Attr::Type(ty))).set_attr(value_attr, value);
    Ok(())
}

fn same_or_functional_type(p: &mut OpParser<'_>, read: &mut ReadOp, inputs: Typed, results: Typed) -> Parsed<()> {
    let ty = p.ty()?;
    if let Some(function) = ty.as_function() {
        read.set_types(inputs, function.inputs().iter().copied());
        read.set_types(results, function.results().iter().copied());
        return Ok(());
    }
    for typed in [inputs, results] {
        let count = match typed {
            Typed::Operands(Select::All) => read.names.items.len(),
            Typed::Operands(Select::Field(field)) if p.schema().operands[field].arity == Arity::Single => 1,
            Typed::Operands(field) => read.names.get(field).len(),
            Typed::Results(Select::All) => p.schema().results.len(),
            Typed::Results(Select::Field(_)) => 1,
        };
        read.set_types(typed, std::iter::repeat_n(ty, count));
    }
    Ok(())
}

fn signature(p: &mut OpParser<'_>, read: &mut ReadOp) -> Parsed<()> {
    let Some(function) = &p.schema().idioms.function else { return Ok(()) };
    let signature = p.signature()?;
    read.state.set_attr(function.ty, Some(Attr::Type(signature.ty)));
    read.set_attr(function.arg_attrs, signature.argument_attrs);
    read.set_attr(function.res_attrs, signature.result_attrs);
    read.arguments.extend(signature.arguments.into_iter().map(|argument| (function.body, argument)));
    Ok(())
}

fn entry_with_case(p: &mut OpParser<'_>) -> Parsed<()> {
    let start = p.position();
    let name = p.keyword_or_string()?;
    if name.is_empty() {
        return Err(p.error_at(start, "expected an attribute name"));
    }
    let constraint = p.schema().attr_index(&name).map(|field| p.schema().attrs[field].constraint.storage());
    let value = match (p.eat("="), constraint) {
        (false, _) => Attr::Unit,
        (true, Some(AttrConstraint::Enum(cases))) if p.at_kind(TokenKind::Keyword) => {
            let Some(case) = cases.cases.iter().find(|case| p.eat(case.keyword)) else {
                let keywords: Vec<&str> = cases.cases.iter().map(|case| case.keyword).collect();
                return Err(p.expected(format_args!("one of [{}]", keywords.join(", "))));
            };
            cases.attr(case.value)
        }
        (true, _) => p.attr()?,
    };
    p.add_attr(&name, value);
    Ok(())
}
