//! Random ops in the generic form. Most meet their schema, and some have a field that need not.

use fastrand::Rng;
use ods_core::schema::{
    Arity, AttrConstraint, AttrField, DialectAttr, EnumSchema, FieldRef, OpSchema, Presence, Sizing, Traits, ValueField,
};
use ods_core::syntax::{Parsed, Parser};
use ods_core::{Attr, Registry, Type};

use crate::Imported;

/// The values of one section of `values.txt`.
fn pool<T>(dialect: &Imported, section: &str, parse: fn(&mut Parser<'_>) -> Parsed<T>) -> Vec<T> {
    let (_, lines) = include_str!("values.txt").split_once(section).unwrap();
    let lines = lines.lines().skip(1).take_while(|line| !line.is_empty());
    let read = |text: &str, registry: &Registry| {
        parse(&mut Parser::new(text, registry)).unwrap_or_else(|error| panic!("{text}: {error}"))
    };
    let for_this = |line: &'static str| match line.split_once(" => ") {
        Some((dialects, values)) => dialects.split(' ').any(|it| it == dialect.name).then_some(values),
        None => Some(line),
    };
    lines.filter_map(for_this).flat_map(|line| line.split("; ")).map(|text| read(text, &dialect.registry)).collect()
}

pub struct Sampler {
    rng: Rng,
    types: Vec<Type>,
    attrs: Vec<Attr>,
    /// The types of the op so far, which its other fields tend to share.
    used: Vec<Type>,
    /// How many choices are left before one ignores its constraint.
    until_slip: usize,
}

impl Sampler {
    pub fn new(dialect: &Imported) -> Self {
        let types = pool(dialect, "[types]", |p| p.ty());
        let mut attrs = pool(dialect, "[attributes]", |p| p.attr());
        attrs.extend(types.iter().map(|&ty| Attr::Type(ty)));
        Self { rng: Rng::with_seed(5), types, attrs, used: Vec::new(), until_slip: 0 }
    }

    fn slips(&mut self) -> bool {
        self.until_slip = self.until_slip.wrapping_sub(1);
        self.until_slip == 0
    }

    fn ty(&mut self, field: &ValueField, related: Option<Type>) -> Option<Type> {
        let slips = self.slips();
        let from = |types: &[Type], rng: &mut Rng| {
            rng.choice(types.iter().copied().filter(|&ty| slips || field.constraint.admits(ty)).collect::<Vec<_>>())
        };
        let decided = related.or(field.constraint.fixed_type()).filter(|_| !slips);
        let shared = from(&self.used, &mut self.rng).filter(|_| !slips && self.rng.u8(..4) > 0);
        let ty = decided.or(shared).or_else(|| from(&self.types, &mut self.rng))?;
        self.used.push(ty);
        Some(ty)
    }

    fn case(&mut self, schema: &'static EnumSchema) -> Attr {
        let mut any = || schema.cases[self.rng.usize(..schema.cases.len())].value;
        schema.attr(if schema.separator.is_some() { any() | any() } else { any() })
    }

    fn attr(&mut self, constraint: &AttrConstraint) -> Option<Attr> {
        let slips = self.slips();
        match constraint.storage() {
            AttrConstraint::Enum(schema) if !slips => Some(self.case(schema)),
            AttrConstraint::Array(AttrConstraint::Enum(schema)) if !slips => Some(Attr::array([self.case(schema)])),
            _ => self
                .rng
                .choice(self.attrs.iter().filter(|it| slips || constraint.admits(it)).collect::<Vec<_>>())
                .cloned(),
        }
    }

    /// Adds the enums of a dialect to what an unknown constraint may get.
    pub fn with_enums(mut self, attrs: &[DialectAttr]) -> Self {
        for attr in attrs {
            if let DialectAttr::Enum(schema) = attr {
                let case = self.case(schema);
                self.attrs.push(case);
            }
        }
        self
    }

    fn entry(&mut self, field: &AttrField) -> Option<Option<Attr>> {
        match field.presence {
            Presence::Required => self.attr(field.constraint).map(Some),
            _ => Some(self.attr(field.constraint).filter(|_| self.rng.u8(..3) == 0)),
        }
    }

    /// The types of each operand field, and then of each result field.
    fn values(&mut self, op: &OpSchema, attrs: &[Option<Attr>]) -> Option<Vec<Vec<Type>>> {
        let (mut fields, usual_length): (Vec<Vec<Type>>, _) = (Vec::new(), self.rng.usize(..3));
        for field in op.operands.iter().chain(op.results) {
            let source = |source| match source {
                FieldRef::Operand(place) => fields.get(place)?.first().copied(),
                FieldRef::Result(place) => fields.get(op.operands.len() + place)?.first().copied(),
                FieldRef::Attr(place) => attrs[place].as_ref().and_then(|it| it.as_type().or(it.ty())),
                _ => None,
            };
            let first = fields.iter().flatten().next().copied().filter(|_| op.has(Traits::SAME_TYPE));
            let related = field.relations.iter().find_map(|it| it.kind.apply(source(it.source)?)).or(first);
            let length = match field.arity {
                Arity::Single => 1,
                Arity::Optional => self.rng.usize(..2),
                _ if self.rng.bool() => usual_length,
                _ => self.rng.usize(..3),
            };
            fields.push((0..length).map(|_| self.ty(field, related)).collect::<Option<_>>()?);
        }
        Some(fields)
    }

    /// The op, in a region whose arguments are its operands. `None` if no value is at hand for some field.
    pub fn op(&mut self, op: &OpSchema) -> Option<String> {
        self.used.clear();
        self.until_slip = if self.rng.u8(..3) == 0 { self.rng.usize(1..5) } else { 0 };
        let mut attrs: Vec<Option<Attr>> = op.attrs.iter().map(|field| self.entry(field)).collect::<Option<_>>()?;
        let fields = self.values(op, &attrs)?;
        let (operands, results) = fields.split_at(op.operands.len());
        let sizes = |lists: &[Vec<Type>]| {
            let sizes: String = lists.iter().map(|list| format!(", {}", list.len())).collect();
            format!("array<i32{}>", sizes.replacen(',', ":", 1))
        };
        for (field, types) in op.operands.iter().zip(operands) {
            if let Arity::Nested { sizes: place } = field.arity {
                attrs[place] = sizes(&types.chunks(1).map(<[Type]>::to_vec).collect::<Vec<_>>()).parse().ok();
            }
        }
        let set = op
            .attrs
            .iter()
            .zip(&attrs)
            .filter_map(|(field, attr)| Some(format!("{} = {}", field.name, attr.as_ref()?)));
        let segments = [("operand", op.operand_sizing, operands), ("result", op.result_sizing, results)];
        let segments = segments.into_iter().filter(|(_, sizing, _)| *sizing == Sizing::Segments);
        let entries =
            list(set.chain(segments.map(|(kind, _, lists)| format!("{kind}SegmentSizes = {}", sizes(lists)))));

        let (operands, results) = (operands.concat(), results.concat());
        let arguments = list(operands.iter().enumerate().map(|(place, ty)| format!("%a{place}: {ty}")));
        let uses = list((0..operands.len()).map(|place| format!("%a{place}")));
        let around = |open: &str, items: String, close: &str| {
            if items.is_empty() { items } else { format!("{open}{items}{close}") }
        };
        let successors = around("[", list(op.successors.iter().map(|_| "^next")), "]");
        let regions = around(" (", list(op.regions.iter().map(|_| format!("{{\n{END}}}"))), ")");
        let rest = if !successors.is_empty() {
            format!("^next:\n{END}")
        } else if op.has(Traits::TERMINATOR) {
            String::new()
        } else {
            END.to_owned()
        };
        let (name, properties, ty) = (op.name, around(" <{", entries, "}>"), Type::function(operands, results));
        Some(format!(
            "\"u.case\"() ({{\n^entry({arguments}):\n\"{name}\"({uses}){successors}{properties}{regions} : {ty}\n{rest}}}) : () -> ()\n"
        ))
    }
}

const END: &str = "\"u.end\"() : () -> ()\n";

fn list(items: impl Iterator<Item = impl Into<String>>) -> String {
    items.map(Into::into).collect::<Vec<String>>().join(", ")
}
