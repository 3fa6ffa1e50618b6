//! A format as a reader wants it: the text that it prints, with `$name` for each field and `⟦..⟧`
//! around what may be left out.

use ods_core::schema::{
    AttrField, Cell, Column, DefElement, Element, FieldRef, Group, OpSchema, Param, Piece, Select, Typed,
};

use super::wording::field_name;

const CUSTOM: &str = "custom";

pub(super) fn of_op(op: &OpSchema, elements: &[Element]) -> String {
    let variable = |field| format!("${}", field_name(op, field));
    let selected = |select, field: fn(usize) -> FieldRef, all: &str| match select {
        Select::Field(place) => variable(field(place)),
        Select::All => all.to_owned(),
    };
    let typed = |typed| match typed {
        Typed::Operands(select) => format!("type({})", selected(select, FieldRef::Operand, "operands")),
        Typed::Results(select) => format!("type({})", selected(select, FieldRef::Result, "results")),
    };
    let group = |group: &Group| optional(&of_op(op, group.then), &of_op(op, group.otherwise));
    let element = |element: &Element| match *element {
        Element::Literal(token) => token.to_owned(),
        Element::Space => " ".to_owned(),
        Element::Newline => "\n".to_owned(),
        Element::Operands(select) => selected(select, FieldRef::Operand, "operands"),
        Element::Attr(place) | Element::QualifiedAttr(place) => variable(FieldRef::Attr(place)),
        Element::Flag(_) => String::new(),
        Element::Regions(select) => selected(select, FieldRef::Region, "regions"),
        Element::Successors(select) => selected(select, FieldRef::Successor, "successors"),
        Element::Types(which) | Element::QualifiedTypes(which) => typed(which),
        Element::FunctionalType(inputs, results) => format!("({}) -> {}", typed(inputs), typed(results)),
        Element::AttrDict => " ⟦{attributes}⟧".to_owned(),
        Element::AttrDictWithKeyword => " ⟦attributes {..}⟧".to_owned(),
        Element::PropDict => " ⟦<{properties}>⟧".to_owned(),
        Element::Optional(choice) if choice.is_choice && of_op(op, choice.otherwise).is_empty() => group(choice),
        Element::Optional(choice) if choice.is_choice => {
            optional(&of_op(op, choice.otherwise), &of_op(op, choice.then))
        }
        Element::Optional(only) => group(only),
        Element::Clauses(clauses) => clauses.iter().map(group).collect(),
        Element::Piece(Piece::CommaList(clauses)) => clauses.iter().map(group).collect::<Vec<_>>().join(", "),
        Element::Piece(ref piece) => of_piece(piece, &variable, &typed),
        _ => CUSTOM.to_owned(),
    };
    elements.iter().map(element).collect()
}

fn of_piece(piece: &Piece, variable: &dyn Fn(FieldRef) -> String, typed: &dyn Fn(Typed) -> String) -> String {
    let (attr, operands) = (|place| variable(FieldRef::Attr(place)), |place| variable(FieldRef::Operand(place)));
    match *piece {
        Piece::Mixed(place) => format!("[{}]", operands(place)),
        Piece::ParenMixed(place) => format!("({})", operands(place)),
        Piece::Shape(place) | Piece::Property(place) => attr(place),
        Piece::SomeProperty(place) => format!("⟦some<{}> | none⟧", attr(place)),
        Piece::Param(place, name) => format!("{}.{name}", attr(place)),
        Piece::Visibility(place) => format!(" ⟦{}⟧", attr(place)),
        Piece::TypedValue(ty, value) => format!("{} ⟦= {}⟧", attr(ty), attr(value)),
        Piece::ResultName(place) => format!(" ⟦name {}⟧", attr(place)),
        Piece::SameOrFunctionalType(inputs, results) => format!("⟦({}) ->⟧ {}", typed(inputs), typed(results)),
        Piece::ArrowTypes(which) => format!(" ⟦-> {}⟧", typed(which)),
        Piece::ArrowParenTypes(which) => format!(" ⟦-> ({})⟧", typed(which)),
        Piece::Signature => "(%argument: type, ..) ⟦-> types⟧".to_owned(),
        Piece::Argument(..) => "%argument".to_owned(),
        Piece::Bindings(_, _, place) => format!("(%argument = {}, ..)", operands(place)),
        Piece::Arguments(..) => "(%argument: type, ..)".to_owned(),
        Piece::AttrDictWithDefaults | Piece::AttrDictWithCases => " ⟦{attributes}⟧".to_owned(),
        Piece::RequiredAttrDict => " {attributes}".to_owned(),
        Piece::Each(cells, is_one) => of_cells(cells, variable) + if is_one { "" } else { ", .." },
        Piece::MixedEntries(place, _) | Piece::Again(place) => operands(place),
        Piece::Keyword(place) | Piece::Pairs(place) | Piece::Unbracketed(place) => attr(place),
        Piece::Word(parts, places) => {
            parts.iter().zip(places).map(|(part, &at)| format!("{part}{}", attr(at))).collect()
        }
        Piece::Reduction(..) => "op.name".to_owned(),
        Piece::ArgumentPairs(_) => "(%argument: type, %argument: type) ..".to_owned(),
        Piece::Implied(_)
        | Piece::AlsoAttrDict
        | Piece::AlsoPropDict
        | Piece::Infer(..)
        | Piece::Absent(_)
        | Piece::NoAttrDict
        | Piece::SameArguments(..)
        | Piece::ImpliedName(_)
        | Piece::ArgumentNames(..) => String::new(),
        _ => CUSTOM.to_owned(),
    }
}

fn of_cells(cells: &[Cell], variable: &dyn Fn(FieldRef) -> String) -> String {
    let column = |column: &Column| match *column {
        Column::Operands(place) => variable(FieldRef::Operand(place)),
        Column::Types(field) => format!("type({})", variable(field)),
        Column::Attr(place) => variable(FieldRef::Attr(place)),
        Column::Param(place, name) => format!("{}.{name}", variable(FieldRef::Attr(place))),
    };
    let cell = |cell: &Cell| match cell {
        Cell::Literal(token) => (*token).to_owned(),
        Cell::Space => " ".to_owned(),
        Cell::Item(list) | Cell::Keyword(list) | Cell::Items(list, _) => column(list),
        Cell::ValueName(list) => format!("%{}", column(list)),
        Cell::Argument(..) => "%argument".to_owned(),
        Cell::Dims(place, ..) => format!("⟦{{{}}}⟧", variable(FieldRef::Operand(*place))),
        Cell::Tied(_, _, place) => format!("⟦%operand as⟧ type({})", variable(FieldRef::Result(*place))),
        Cell::Either(alternatives) => {
            let all = alternatives.iter().map(|cells| of_cells(cells, variable)).filter(|text| !text.is_empty());
            format!("⟦{}⟧", all.collect::<Vec<_>>().join(" | "))
        }
        _ => String::new(),
    };
    cells.iter().map(cell).collect()
}

pub(super) fn of_def(params: &[AttrField], elements: &[DefElement]) -> String {
    let list = |members: &[Param], spell: fn(&str) -> String| {
        members.iter().map(|member| spell(params[member.index].name)).collect::<Vec<_>>().join(", ")
    };
    let element = |element: &DefElement| match element {
        DefElement::Literal(token) => (*token).to_owned(),
        DefElement::Space => " ".to_owned(),
        DefElement::Newline => "\n".to_owned(),
        DefElement::Param(param, has_space) => {
            format!("{}${}", if *has_space { " " } else { "" }, params[param.index].name)
        }
        DefElement::Flag(_) => String::new(),
        DefElement::Params(members) => list(members, |name| format!("${name}")),
        DefElement::Struct(members) => list(members, |name| format!("{name} = ${name}")),
        DefElement::Shape(sizes, None) => format!("${}", params[*sizes].name),
        DefElement::Shape(sizes, Some(element)) => format!("${}x${}", params[*sizes].name, params[*element].name),
        DefElement::Each(row) => format!("{}, ..", of_def(params, row)),
        DefElement::Optional(group) => optional(&of_def(params, group.then), &of_def(params, group.otherwise)),
        _ => CUSTOM.to_owned(),
    };
    elements.iter().map(element).collect()
}

fn optional(then: &str, otherwise: &str) -> String {
    let space = if then.starts_with(' ') { " " } else { "" };
    match otherwise.trim() {
        "" => format!("{space}⟦{}⟧", then.trim()),
        otherwise => format!("{space}⟦{} | {otherwise}⟧", then.trim()),
    }
}
