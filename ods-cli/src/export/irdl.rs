//! A dialect in IRDL, which stock `mlir-opt --irdl-file` loads.
//!
//! IRDL says less than we do. What it cannot say is left out and listed, so that it accepts at
//! least what we accept. The few ways in which it is stricter are listed too.

use std::collections::HashSet;
use std::fmt::Write;

use ods_core::schema::{
    Arity, DefElement, DefKind, DefSchema, DefSyntax, DialectAttr, DialectSchema, EnumStorage, FieldRef, OpSchema,
    Presence, RelationKind, Sizing, Spelling, Traits, ValueField,
};
use ods_gen::Unchecked;

use super::irdl_constraints::Body;
use super::irdl_names::{is_declarable, is_name, symbol};
use super::wording::{field_name, has_rust_rules, relation, words};

/// A dialect in IRDL.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Irdl {
    /// The `irdl.dialect` op. Each entry of `unchecked` is a comment in it.
    pub text: String,
    /// What IRDL cannot express.
    pub unchecked: Vec<Unchecked>,
}

/// The traits that ask nothing of the IR, or that IRDL gets in another way.
const HARMLESS: Traits = Traits::COMMUTATIVE
    .with(Traits::CONSTANT_LIKE)
    .with(Traits::NO_MEMORY_EFFECT)
    .with(Traits::SPECULATABLE)
    .with(Traits::RECURSIVE_EFFECTS)
    .with(Traits::IDEMPOTENT)
    .with(Traits::INVOLUTION)
    .with(Traits::AFFINE_SCOPE)
    .with(Traits::ALLOCATION_SCOPE)
    .with(Traits::LOOSE_INFERENCE)
    .with(Traits::PARENT_DEPENDENT)
    .with(Traits::NO_PROPERTIES)
    .with(Traits::RETURN_LIKE)
    .with(Traits::SAME_OPERAND_TYPE);

/// A dialect in IRDL, with what that cannot express.
pub fn irdl(dialect: &DialectSchema) -> Irdl {
    irdl_with(dialect, &[])
}

/// The same for a loaded dialect, whose schema lacks what is `left_out`.
pub(crate) fn irdl_with(dialect: &DialectSchema, left_out: &[Unchecked]) -> Irdl {
    let mut irdl = Irdl { text: format!("irdl.dialect {} {{\n", symbol(dialect.name)), unchecked: Vec::new() };
    if !is_name(dialect.name) {
        irdl.add(dialect.name, None, Body::lacking(dialect, "its name, which MLIR will refuse"));
    }
    // IRDL has no syntax for any op.
    for note in left_out.iter().filter(|note| note.item.starts_with(['!', '#']) || !note.what.starts_with("its syntax"))
    {
        irdl.add(&note.item, None, Body::lacking(dialect, &note.what));
    }
    dialect.types.iter().for_each(|def| irdl.def(dialect, def));
    for attr in dialect.attrs {
        match attr {
            DialectAttr::Def(def) => irdl.def(dialect, def),
            DialectAttr::Enum(schema) if matches!(schema.storage, EnumStorage::Integer(_)) => {}
            DialectAttr::Enum(schema) => {
                let body = Body::lacking(dialect, "its keywords, so MLIR cannot read it");
                irdl.add(&format!("#{}.{}", dialect.name, schema.name), None, body);
            }
        }
    }
    for op in dialect.ops {
        let name = op.name.strip_prefix(dialect.name).and_then(|rest| rest.strip_prefix('.')).unwrap_or(op.name);
        match is_name(name) {
            true => irdl.add(op.name, Some(format!("irdl.operation {}", symbol(name))), op_body(dialect, op)),
            false => irdl.add(op.name, None, Body::lacking(dialect, BAD_NAME)),
        }
    }
    irdl.text.push_str("}\n");
    irdl.unchecked.sort_by(|a, b| a.item.cmp(&b.item));
    irdl
}

const BAD_NAME: &str = "its name, so it is left out: a name has only lower-case letters, digits and `_`";

impl Irdl {
    /// Adds an item, or with no `head`, only what it lacks.
    fn add(&mut self, item: &str, head: Option<String>, body: Body<'_>) {
        for what in &body.lacks {
            let note = Unchecked::new(item, what);
            let _ = writeln!(self.text, "  // not expressed in {}", note.to_string().replace(char::is_control, " "));
            self.unchecked.push(note);
        }
        if let Some(head) = head {
            let lines: String = body.lines.iter().map(|line| format!("\n    {line}")).collect();
            let _ =
                writeln!(self.text, "  {head}{}", if lines.is_empty() { lines } else { format!(" {{{lines}\n  }}") });
        }
    }

    fn def(&mut self, dialect: &DialectSchema, def: &DefSchema) {
        let (sigil, kind) = if def.kind == DefKind::Type { ('!', "type") } else { ('#', "attribute") };
        let item = format!("{sigil}{}.{}", def.dialect, def.name);
        if !is_declarable(dialect, def) {
            return self.add(&item, None, Body::lacking(dialect, "its name, so it is left out"));
        }
        let mut body = Body::new(dialect);
        let mut names = Names::default();
        let params: Vec<String> = (def.params.iter())
            .map(|param| format!("{}: {}", names.fresh(param.name), body.param(param.name, param.constraint)))
            .collect();
        body.list("irdl.parameters(", &params, ")");
        if !has_plain_syntax(def) {
            body.lack("its syntax: MLIR reads all its parameters as attributes between `<` and `>`");
        }
        if def.verify.is_some() {
            body.lack("its rules in Rust");
        }
        self.add(&item, Some(format!("irdl.{kind} {}", symbol(def.name))), body);
    }
}

/// Whether it prints as `<a, b>`, with each parameter always there and in the form of an attribute.
fn has_plain_syntax(def: &DefSchema) -> bool {
    let DefSyntax::Format(format) = def.syntax else { return false };
    let mut shown = String::new();
    for element in format.elements {
        match element {
            DefElement::Space => {}
            DefElement::Literal(token) => shown += token,
            DefElement::Param(param, _) if !matches!(param.spelling, Spelling::Custom(_)) => {
                shown += &param.index.to_string()
            }
            DefElement::Params(all) => {
                shown += &all.iter().map(|it| it.index.to_string()).collect::<Vec<_>>().join(",")
            }
            _ => return false,
        }
    }
    let places: Vec<String> = (0..def.params.len()).map(|place| place.to_string()).collect();
    let is_plain = |param: &ods_core::schema::AttrField| {
        matches!(param.presence, Presence::Required) && super::irdl_constraints::prints_in_full(param.constraint)
    };
    def.params.iter().all(is_plain)
        && shown == if places.is_empty() { String::new() } else { format!("<{}>", places.join(",")) }
}

/// The names of the fields of one item, in the form that IRDL takes.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn fresh(&mut self, name: &str) -> String {
        let lower = name.to_lowercase();
        let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let mut name = words.join("_");
        while !name.starts_with(|c: char| c.is_ascii_lowercase()) || !self.0.insert(name.clone()) {
            name.insert(0, 'x');
        }
        name
    }
}

fn op_body<'d>(dialect: &'d DialectSchema, op: &OpSchema) -> Body<'d> {
    let (mut body, mut names) = (Body::new(dialect), Names::default());
    let operands = op.operands.iter().enumerate().map(|(place, field)| (FieldRef::Operand(place), field));
    let results = op.results.iter().enumerate().map(|(place, field)| (FieldRef::Result(place), field));
    let fields: Vec<(FieldRef, &ValueField)> = operands.chain(results).collect();

    // A variable of IRDL has one value, so fields of one type share theirs.
    let classes = equal_types(op, &fields, &mut body);
    let mut variables: Vec<String> = Vec::new();
    for (place, &class) in classes.iter().enumerate() {
        let members = fields.iter().zip(&classes).filter(|&(_, &other)| other == class).map(|(member, _)| member);
        let constraints = members.map(|&(field, value)| (field_name(op, field), value.constraint));
        variables.push(if class == place { body.value(constraints.collect()) } else { variables[class].clone() });
    }
    let mut lists = [Vec::new(), Vec::new()];
    for (place, &(field, value)) in fields.iter().enumerate() {
        let name = field_name(op, field);
        let arity = match value.arity {
            Arity::Single => "",
            Arity::Optional => "optional ",
            _ => "variadic ",
        };
        let is_tied = |(other, &(_, it)): (usize, &(_, &ValueField))| {
            classes[other] == classes[place] && it.arity == Arity::Single
        };
        if arity == "variadic " && !fields.iter().enumerate().any(is_tied) && value.constraint.fixed_type().is_none() {
            body.lack(format!("that the values of `{name}` may differ in type, which MLIR will refuse"));
        }
        lists[usize::from(matches!(field, FieldRef::Result(_)))].push(format!(
            "{}: {arity}{}",
            names.fresh(&name),
            variables[place]
        ));
    }
    let mut attrs = Vec::new();
    for attr in op.attrs {
        match attr.presence {
            Presence::Required | Presence::Default(_) if !attr.property => {
                attrs.push(format!("{} = {}", ods_core::Attr::from(attr.name), body.attr(attr.name, attr.constraint)));
            }
            _ if attr.property => body.lack(format!("the property `{}`, which MLIR will refuse", attr.name)),
            _ => body.lack(format!("the optional attribute `{}`", attr.name)),
        }
    }
    let regions = regions(op, &mut body, &mut names);
    body.list("irdl.operands(", &lists[0], ")");
    body.list("irdl.results(", &lists[1], ")");
    body.list("irdl.attributes {", &attrs, "}");
    body.list("irdl.regions(", &regions, ")");
    note_the_rest(op, &mut body);
    body
}

/// For each field, the first that has its type.
fn equal_types(op: &OpSchema, fields: &[(FieldRef, &ValueField)], body: &mut Body<'_>) -> Vec<usize> {
    let mut classes: Vec<usize> = (0..fields.len()).collect();
    let mut join = |a: usize, b: usize| {
        let (kept, dropped) = (classes[a].min(classes[b]), classes[a].max(classes[b]));
        classes.iter_mut().filter(|class| **class == dropped).for_each(|class| *class = kept);
    };
    for (place, &(field, value)) in fields.iter().enumerate() {
        let is_operand = matches!(field, FieldRef::Operand(_));
        if op.has(Traits::SAME_TYPE) || is_operand && op.has(Traits::SAME_OPERAND_TYPE) {
            join(0, place);
        }
        for stated in value.relations {
            // What is absent ties nothing together, and two lists are only alike pair by pair.
            let is_tight = |&source: &usize| [value, fields[source].1].iter().any(|it| it.arity == Arity::Single);
            let source = fields.iter().position(|&(other, _)| other == stated.source);
            match source.filter(|_| matches!(stated.kind, RelationKind::Same)).filter(is_tight) {
                Some(source) => join(source, place),
                None => body.lack(format!("that `{}` is {}", field_name(op, field), relation(op, stated))),
            }
        }
    }
    classes
}

fn regions(op: &OpSchema, body: &mut Body<'_>, names: &mut Names) -> Vec<String> {
    let mut regions = Vec::new();
    for (place, region) in op.regions.iter().enumerate() {
        let name = field_name(op, FieldRef::Region(place));
        let size = match region.blocks {
            [only] if only.min == only.max && only.min > 0 => format!(" with size {}", only.min),
            _ => String::new(),
        };
        if region.variadic {
            body.lack(format!("the list of regions `{name}`, so MLIR will refuse any"));
            continue;
        } else if size.is_empty() && !region.blocks.is_empty() {
            body.lack(format!("the number of blocks of `{name}`"));
        }
        regions.push(format!("{}: {}", names.fresh(&name), body.define(&format!("irdl.region{size}"))));
    }
    regions
}

fn note_the_rest(op: &OpSchema, body: &mut Body<'_>) {
    for (sizing, fields, noun) in
        [(op.operand_sizing, op.operands, "operands"), (op.result_sizing, op.results, "results")]
    {
        if sizing == Sizing::Shared && fields.iter().filter(|field| field.arity != Arity::Single).count() > 1 {
            body.lack(format!("that its groups of {noun} have one size, so MLIR will ask for segment sizes"));
        }
    }
    if op.has(Traits::TERMINATOR) || !op.successors.is_empty() {
        body.lack("that it is a terminator, so MLIR will refuse a block that ends in it");
    }
    if op.has(Traits::NO_TERMINATOR) {
        body.lack("that its blocks need no terminator, so MLIR will ask for one");
    }
    if op.has(Traits::SAME_TYPE) {
        body.lack("that `same_type` lets dynamic sizes differ, which MLIR will refuse");
    }
    let noted = HARMLESS | Traits::TERMINATOR | Traits::NO_TERMINATOR | Traits::SAME_TYPE;
    let traits = words(op.traits.names().filter(|name| !noted.names().any(|other| other == *name)));
    let others = [
        (!traits.is_empty()).then(|| format!("the traits {}", traits.join(", "))),
        (!op.parents.is_empty()).then(|| "its parent".to_owned()),
        op.implicit_terminator.map(|it| format!("that its blocks end in `{}`", it.name)),
        has_rust_rules(op).then(|| "its rules in Rust".to_owned()),
    ];
    others.into_iter().flatten().for_each(|what| body.lack(what));
}
