//! Random types, attributes and ops. They mostly meet their constraints, and the verifier sorts out the rest.

use std::collections::HashMap;

use fastrand::Rng;
use ods_core::OpState;
use ods_core::prelude::*;
use ods_core::reflect::Instance;
use ods_core::schema::{
    Arity, AttrConstraint, AttrField, DefSchema, DialectAttr, DialectSchema, FieldRef, Inference, OpSchema, Presence,
    TypeConstraint, ValueField,
};

use super::fitting::has_fitted_regions;

const TYPES: &str = "i1; i8; i32; i64; ui8; index; f16; f32; f64; none; complex<f32>; tuple<>; tuple<i1, f32>; \
    () -> (); (i32) -> (() -> i1); vector<f32>; vector<4xi1>; vector<4xi32>; vector<4xf32>; vector<[4]xf32>; \
    vector<2x4xf32>; tensor<f32>; tensor<4xi1>; tensor<4xi32>; tensor<4xf32>; tensor<?xf32>; tensor<2x?xf32>; \
    tensor<*xf32>; tensor<1xindex>; memref<f32>; memref<4xf32>; memref<?xi32>; memref<*xf32>; \
    memref<4xf32, strided<[2]>, 1>; !t.opaque<1>";

const ATTRS: &str = r#"unit; true; false; 0; 1; 8; -3; 0 : i32; 4 : i32; -1 : i32; 2 : i8; 255 : ui8; 1 : index; 0.5;
    -2.0 : f32; 0x7FC00000 : f32; 1.0 : f16; ""; "a"; "loc"; "two words\0A"; "typed" : i32; @a; @"a b"; @a::@b; []; [0];
    [1, 0]; ["x"]; ["x", "y"]; [true]; [f32]; [i1, () -> ()]; [[], {}]; array<i64>; array<i64: 0>; array<i64: 2, 1>;
    array<i32>; array<i32: 1, 4>; array<i1: true>; {}; {a, b = 1}; dense<1> : tensor<4xi32>; dense<0.5> : vector<4xf32>;
    affine_map<(i) -> (i)>; affine_map<(i, j)[n] -> (j + n)>; affine_set<(i) : (i >= 0)>; loc("here"); #t.opaque<1>"#;

/// A seeded source of IR.
pub struct Random {
    pub rng: Rng,
    types: Vec<Type>,
    attrs: Vec<Attr>,
    /// What each constraint admits, by its address.
    admitted_types: HashMap<*const TypeConstraint, Vec<Type>>,
    admitted_attrs: HashMap<*const AttrConstraint, Vec<Attr>>,
}

impl Random {
    /// Draws from common builtin types and attributes, and from random ones of `dialects`.
    pub fn new(seed: &str, dialects: &[&'static DialectSchema]) -> Self {
        let types: Vec<Type> = TYPES.split(';').map(|text| text.parse().unwrap()).collect();
        let attrs = ATTRS.split(';').map(|text| text.parse().unwrap()).chain(types.iter().copied().map(Attr::Type));
        let mut random = Self {
            rng: Rng::with_seed(seed.bytes().fold(0, |seed, byte| seed.rotate_left(5) ^ u64::from(byte))),
            attrs: attrs.collect(),
            types,
            admitted_types: HashMap::new(),
            admitted_attrs: HashMap::new(),
        };
        // In the second round, parameters can hold what the first made.
        for dialect in [dialects, dialects].concat() {
            dialect.types.iter().for_each(|def| random.add_instances(def, |it| Attr::Type(Type::dialect(it))));
            for attr in dialect.attrs {
                if let DialectAttr::Def(def) = attr {
                    random.add_instances(def, Attr::Dialect);
                }
            }
        }
        random
    }

    fn add_instances(&mut self, def: &'static DefSchema, wrap: fn(Instance) -> Attr) {
        for _ in 0..8 {
            let params = def.params.iter().map(|param| self.attr(param).or_else(|| param.default_value()));
            let attr = wrap(Instance::new(def, params.collect::<Vec<_>>()));
            let mut ir = Ir::new();
            let mut holder = OpState::unregistered("t.holder");
            holder.set_named_attr("held", attr.clone());
            let holder = holder.build(&mut Builder::new(&mut ir));
            if ir.verify(holder).is_ok() {
                self.add(attr);
            }
        }
    }

    /// Adds an attribute, or the type that it holds, to what is drawn from.
    pub fn add(&mut self, attr: Attr) {
        if !self.attrs.contains(&attr) {
            self.types.extend(attr.as_type());
            self.attrs.push(attr);
            self.admitted_types.clear();
            self.admitted_attrs.clear();
        }
    }

    /// All that attributes are drawn from.
    pub fn attrs(&self) -> &[Attr] {
        &self.attrs
    }

    pub fn any_attr(&mut self) -> Attr {
        self.attrs[self.rng.usize(..self.attrs.len())].clone()
    }

    pub fn ty(&mut self, constraint: &'static TypeConstraint) -> Type {
        let admitted = || self.types.iter().copied().filter(|&ty| constraint.admits(ty)).collect();
        let admitted = self.admitted_types.entry(constraint).or_insert_with(admitted);
        self.rng.choice(admitted.iter().copied()).or(constraint.fixed_type()).unwrap_or(Type::NONE)
    }

    /// A value for a field, or at times none if it needs none.
    pub fn attr(&mut self, field: &'static AttrField) -> Option<Attr> {
        if !matches!(field.presence, Presence::Required) && self.rng.bool() {
            return None;
        }
        let attr = self.admitted_attr(field.constraint);
        // As in MLIR, a format does not tell a fallback that is set from one that is not.
        attr.filter(|attr| {
            !matches!(field.presence, Presence::Fallback(_)) || field.default_value().as_ref() != Some(attr)
        })
    }

    fn admitted_attr(&mut self, constraint: &'static AttrConstraint) -> Option<Attr> {
        match constraint.storage() {
            AttrConstraint::Enum(schema) => {
                let count = if schema.separator.is_some() { self.rng.usize(..3) } else { 1 };
                let cases = (0..count).filter_map(|_| self.rng.choice(schema.cases));
                Some(schema.attr(cases.fold(0, |bits, case| bits | case.value)))
            }
            AttrConstraint::Array(item) if self.rng.bool() => {
                Some(Attr::array((0..self.rng.usize(..3)).filter_map(|_| self.admitted_attr(item)).collect::<Vec<_>>()))
            }
            _ => {
                let admitted = || self.attrs.iter().filter(|attr| constraint.admits(attr)).cloned().collect();
                self.rng.choice(self.admitted_attrs.entry(constraint).or_insert_with(admitted).iter()).cloned()
            }
        }
    }

    fn count(&mut self, arity: Arity) -> usize {
        match arity {
            Arity::Single => 1,
            Arity::Optional => self.rng.usize(..2),
            _ => self.rng.usize(..3),
        }
    }

    /// Types for a field. `like` is the type of an operand that it is related to.
    fn types(&mut self, field: &'static ValueField, like: impl Fn(usize) -> Option<Type>) -> Types {
        let related = field.relations.iter().find_map(|relation| match relation.source {
            FieldRef::Operand(source) => like(source).map(|ty| relation.kind.apply(ty).unwrap_or(ty)),
            _ => None,
        });
        (0..self.count(field.arity)).map(|_| related.unwrap_or_else(|| self.ty(field.constraint))).collect()
    }

    /// The lists of an operand field, of new values. `like` gives the type of another field.
    pub fn operands(
        &mut self,
        b: &mut Builder,
        field: &'static ValueField,
        like: impl Fn(usize) -> Option<Type>,
    ) -> Vec<Values> {
        let lists = if matches!(field.arity, Arity::Nested { .. }) { self.rng.usize(..3) } else { 1 };
        (0..lists).map(|_| source(b, self.types(field, &like))).collect()
    }

    /// These values, with some numbers among them.
    pub fn mixed_list(&mut self, values: &[Value]) -> MixedList {
        let mut list = MixedList::from(values);
        (0..self.rng.usize(..3)).for_each(|_| list.push(self.rng.i64(-2..9)));
        self.rng.shuffle(&mut list);
        list
    }

    /// Builds an op of this schema, with a region of its own around it. Gives the op of that region.
    pub fn op(&mut self, b: &mut Builder, schema: &'static OpSchema) -> Op {
        let outer = OpState::unregistered("t.outer").build(b);
        let region = b.add_region(outer);
        b.build_block(region, [], |b, _| {
            let mut state = OpState::new(schema);
            self.set_inputs_and_results(b, &mut state);
            for (index, field) in schema.successors.iter().enumerate() {
                let count = if field.variadic { self.rng.usize(..3) } else { 1 };
                let blocks: Vec<Block> = (0..count).map(|_| b.build_block(region, [], |b, _| end(b))).collect();
                state.set_successors(index, &blocks);
            }
            // The others test what is printed for an op that does not fit its format.
            let fits = self.rng.usize(..4) > 0;
            for index in (0..schema.regions.len()).filter(|_| !fits || !has_fitted_regions(schema)) {
                for _ in 0..self.rng.usize(..3) {
                    let arguments: Types = (0..self.rng.usize(..2)).map(|_| self.ty(&TypeConstraint::Any)).collect();
                    let is_filled = self.rng.bool();
                    state.set_body(index, arguments, move |b, _| _ = is_filled.then(|| end(b)));
                }
            }
            if self.rng.bool() {
                state.set_named_attr("t.note", self.any_attr());
            }
            let op = state.build(b);
            if fits {
                self.fit(b, op);
            }
            // What follows an op must not pass for a part of it.
            if !schema.has(ods_core::schema::Traits::TERMINATOR) && self.rng.bool() {
                source(b, Type::INDEX.into());
            }
        });
        outer
    }

    fn set_inputs_and_results(&mut self, b: &mut Builder, state: &mut OpState) {
        let schema = state.schema();
        schema.attrs.iter().enumerate().for_each(|(index, field)| _ = state.set_attr(index, self.attr(field)));
        let mut firsts: Vec<Option<Type>> = Vec::new();
        for (index, field) in schema.operands.iter().enumerate() {
            let lists = self.operands(b, field, |source| *firsts.get(source)?);
            firsts.push(lists.iter().flatten().next().map(|&value| b.type_of(value)));
            match field.statics {
                Some(_) => state.set_mixed(index, &self.mixed_list(&lists[0])),
                None => state.set_operand_lists(index, &lists),
            };
        }
        for (index, field) in
            schema.results.iter().enumerate().filter(|(_, it)| matches!(it.inference, Inference::Given))
        {
            state.set_result_types(index, &self.types(field, |source| firsts[source]));
        }
    }
}

/// New values of these types.
pub fn source(b: &mut Builder, types: Types) -> Values {
    if types.is_empty() {
        return Values::new();
    }
    let mut state = OpState::unregistered("t.source");
    state.set_all_result_types(types);
    let op = state.build(b);
    b.results(op)
}

/// Ends the block where `b` points, and gives it.
pub fn end(b: &mut Builder) -> Block {
    let op = OpState::unregistered("t.end").build(b);
    b.parent_block(op).unwrap()
}
