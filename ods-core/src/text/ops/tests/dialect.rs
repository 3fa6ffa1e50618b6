//! A dialect whose ops use each part of the custom-syntax API, through untyped schemas.

use crate::schema::*;
use crate::syntax::{Argument, OpParser, OpPrinter, Parsed, RegionStyle};
use crate::{Attr, DictionaryAttr, Ir, Op, OpState, Type};

pub static DIALECT: DialectSchema = DialectSchema {
    name: "t",
    ops: &[&NAMED, &LOOP, &YIELD, &FUNC, &JUMP, &LOAD, &PACK, &SHADOW, &MAP],
    ..DialectSchema::EMPTY
};

const ONE: ValueField = ValueField::EMPTY;
const MANY: ValueField = ValueField { arity: Arity::Variadic, ..ONE };
const BODY: &[RegionField] = &[RegionField { name: "body", doc: "", variadic: false, blocks: &[] }];
const CUSTOM: OpSchema = OpSchema { syntax: OpSyntax::Custom, ..OpSchema::EMPTY };

const fn optional(name: &'static str) -> AttrField {
    AttrField { name, presence: Presence::Optional, ..AttrField::EMPTY }
}

type State = Parsed<OpState<'static>>;

/// `%a, %b = t.named ["a", "b"]`: each string is the hint for a result, and `unit` gives none.
static NAMED: OpSchema = OpSchema {
    name: "t.named",
    results: &[MANY],
    result_sizing: Sizing::Shared,
    attrs: &[optional("hints")],
    hooks: &Hooks { parse: Some(parse_named), print: Some(print_named), names: Some(name_results), ..Hooks::EMPTY },
    ..CUSTOM
};

fn parse_named(p: &mut OpParser<'_>) -> State {
    let mut state = OpState::new(p.schema());
    state.set_named_attr("hints", p.attr()?).set_result_types(0, &vec![Type::INDEX; p.result_count()]);
    p.attr_dict()?;
    Ok(state)
}

fn print_named(op: Op, p: &mut OpPrinter<'_>) {
    let hints = p.ir().attr(op, "hints").unwrap();
    p.text(" ");
    p.attr(&hints);
    p.attr_dict(op, &["hints"]);
}

fn name_results(op: Op, ir: &Ir, names: &mut NameHints) {
    let hints = ir.attr(op, "hints").unwrap();
    for (result, hint) in ir.results(op).into_iter().zip(hints.as_array().unwrap()) {
        if let Some(hint) = hint.as_str() {
            names.value(result, hint);
        }
    }
}

/// `t.loop %i (%a = %x) -> type { .. }`
static LOOP: OpSchema = OpSchema {
    name: "t.loop",
    operands: &[MANY],
    operand_sizing: Sizing::Shared,
    results: &[MANY],
    result_sizing: Sizing::Shared,
    regions: BODY,
    implicit_terminator: Some(&YIELD),
    hooks: &Hooks {
        parse: Some(parse_loop),
        print: Some(print_loop),
        names: Some(|op, ir, names| names.value(ir.argument(ir.entry_block(ir.region(op, 0)).unwrap(), 0), "i")),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

fn parse_loop(p: &mut OpParser<'_>) -> State {
    let index = p.untyped_argument()?.typed(Type::INDEX);
    let (mut arguments, inits) = p.assignments()?;
    let types = if p.at("->") { p.arrow_types()? } else { [].into() };
    let inits = p.resolve_assignments(&mut arguments, &inits, &types)?;
    arguments.insert(0, index);
    p.region_with_terminator(&arguments)?;
    let mut state = OpState::new(p.schema());
    state.set_operands(0, &inits).set_result_types(0, &types);
    Ok(state)
}

fn print_loop(op: Op, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let (body, has_results) = (ir.region(op, 0), ir.result_count(op) > 0);
    let arguments = ir.arguments(ir.entry_block(body).unwrap());
    p.text(" ");
    p.untyped_argument(arguments[0]);
    p.text(" ");
    p.assignments(&arguments[1..], &ir.operands(op));
    if has_results {
        p.arrow_types(ir.result_types(op));
    }
    p.text(" ");
    p.region_with(body, RegionStyle::BODY.with_terminator(has_results));
}

/// `t.yield %a : type`
static YIELD: OpSchema = OpSchema {
    name: "t.yield",
    operands: &[MANY],
    operand_sizing: Sizing::Shared,
    traits: Traits::TERMINATOR,
    hooks: &Hooks {
        parse: Some(|p| {
            let mut state = OpState::new(p.schema());
            state.set_operands(0, &p.typed_operands()?);
            Ok(state)
        }),
        print: Some(|op, p| {
            let operands = p.ir().operands(op);
            p.text(if operands.is_empty() { "" } else { " " });
            p.typed_values(&operands);
        }),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

/// `t.func(%a: type {..}) -> (type {..}) attributes {..} { .. }`
static FUNC: OpSchema = OpSchema {
    name: "t.func",
    attrs: &[optional("type"), optional("inputs"), optional("outputs")],
    regions: BODY,
    traits: Traits::ISOLATED,
    default_dialect: "t",
    hooks: &Hooks { parse: Some(parse_func), print: Some(print_func), ..Hooks::EMPTY },
    ..CUSTOM
};

fn parse_func(p: &mut OpParser<'_>) -> State {
    let signature = p.signature()?;
    for (name, attrs) in [("inputs", signature.argument_attrs), ("outputs", signature.result_attrs)] {
        if let Some(attrs) = attrs {
            p.add_attr(name, Attr::Array(attrs.into_iter().map(Attr::from).collect()));
        }
    }
    p.add_attr("type", signature.ty);
    p.attr_dict_with_keyword()?;
    if p.at_region() {
        p.region(&signature.arguments)?;
    }
    Ok(OpState::new(p.schema()))
}

fn print_func(op: Op, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let dictionaries = |name| -> Vec<DictionaryAttr> {
        let array = ir.attr(op, name);
        let items = array.iter().flat_map(|array| array.as_array().unwrap());
        items.filter_map(|item| if let Attr::Dictionary(attrs) = item { Some(attrs.clone()) } else { None }).collect()
    };
    let (ty, body) = (ir.attr(op, "type").unwrap().as_type().unwrap(), ir.region(op, 0));
    p.signature(ty, body, &dictionaries("inputs"), &dictionaries("outputs"));
    p.attr_dict_with_keyword(op, &["type", "inputs", "outputs"]);
    if ir.entry_block(body).is_some() {
        p.text(" ");
        p.region_with(body, RegionStyle::BODY);
    }
}

/// `t.jump ^next(%a : type)`
static JUMP: OpSchema = OpSchema {
    name: "t.jump",
    operands: &[MANY],
    operand_sizing: Sizing::Shared,
    successors: &[SuccessorField { name: "next", doc: "", variadic: false, args: Some(0) }],
    traits: Traits::TERMINATOR,
    hooks: &Hooks {
        parse: Some(|p| {
            let (block, operands) = p.successor_with_operands()?;
            let mut state = OpState::new(p.schema());
            state.set_operands(0, &operands).set_successors(0, &[block]);
            Ok(state)
        }),
        print: Some(|op, p| {
            let ir = p.ir();
            p.text(" ");
            p.successor_with_operands(ir.successor(op, 0), &ir.operands(op));
        }),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

/// `%loaded = t.load[%i + symbol(%n)]`
static LOAD: OpSchema = OpSchema {
    name: "t.load",
    operands: &[MANY],
    operand_sizing: Sizing::Shared,
    results: &[ValueField { hint: "loaded", ..ONE }],
    attrs: &[optional("map")],
    hooks: &Hooks {
        parse: Some(|p| {
            let (map, operands) = p.affine_map_of_values("[", "]")?;
            let mut state = OpState::new(p.schema());
            state.set_operands(0, &operands).set_named_attr("map", map).set_result_types(0, &[Type::F32]);
            Ok(state)
        }),
        print: Some(|op, p| {
            let ir = p.ir();
            let Some(Attr::AffineMap(map)) = ir.attr(op, "map") else { panic!("t.load has no map") };
            p.text("[");
            p.affine_map_of_values(&map, &ir.operands(op));
            p.text("]");
        }),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

/// `t.pack(%a)[%b] {..}`
static PACK: OpSchema = OpSchema {
    name: "t.pack",
    operands: &[MANY, MANY],
    operand_sizing: Sizing::Segments,
    attrs: &[AttrField { name: "width", presence: Presence::Default(Literal::Int(8)), ..AttrField::EMPTY }],
    hooks: &Hooks {
        parse: Some(|p| {
            let mut state = OpState::new(p.schema());
            state.set_operands(0, &p.values_in("(", ")", Type::INDEX)?);
            state.set_operands(1, &p.values_in("[", "]", Type::INDEX)?);
            p.attr_dict()?;
            Ok(state)
        }),
        print: Some(|op, p| {
            let ir = p.ir();
            p.values_in("(", ")", &ir.operand_field(op, 0));
            p.values_in("[", "]", &ir.operand_field(op, 1));
            p.attr_dict(op, if p.is_default(op, "width") { &["width"] } else { &[] });
        }),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

/// `t.shadow %a { .. }`, where the region's argument has the operand's name.
static SHADOW: OpSchema = OpSchema {
    name: "t.shadow",
    operands: &[ONE],
    regions: BODY,
    traits: Traits::ISOLATED.with(Traits::NO_TERMINATOR),
    hooks: &Hooks {
        parse: Some(|p| {
            let name = p.operand()?;
            let mut state = OpState::new(p.schema());
            state.set_operands(0, &[p.resolve(name, Type::INDEX)?]);
            p.shadowing_region(&[Argument::from(name).typed(Type::INDEX)])?;
            Ok(state)
        }),
        print: Some(|op, p| {
            let ir = p.ir();
            p.shadow_arguments(ir.region(op, 0), &ir.operands(op));
            p.values_in(" ", " ", &ir.operands(op));
            p.region_with(ir.region(op, 0), RegionStyle::BODY);
        }),
        ..Hooks::EMPTY
    },
    ..CUSTOM
};

/// `t.map {arity = 2}`, whose region has no text.
static MAP: OpSchema = OpSchema {
    name: "t.map",
    attrs: &[AttrField { name: "arity", ..AttrField::EMPTY }],
    regions: BODY,
    implicit_terminator: Some(&YIELD),
    hooks: &Hooks { parse: Some(parse_map), print: Some(|op, p| p.attr_dict(op, &[])), ..Hooks::EMPTY },
    ..CUSTOM
};

fn parse_map(p: &mut OpParser<'_>) -> State {
    p.attr_dict()?;
    let arity: i64 = p.take_field("arity")?;
    p.build_region(vec![Type::F32; arity as usize], |b, arguments| {
        crate::ensure!(!arguments.is_empty(), "needs an argument");
        let mut state = OpState::unregistered("u.use");
        state.set_all_operands(arguments);
        state.build(b);
        Ok(())
    })?;
    let mut state = OpState::new(p.schema());
    state.set_named_attr("arity", arity);
    Ok(state)
}
