//! Converting the types that an op only hands on. The op stays, with more or fewer values in its lists.

use rustc_hash::FxHashSet;

use super::TypeConverter;
use super::casts::cast;
use super::type_converter::retype;
use crate::schema::{Arity, ValueField};
use crate::{
    ArrayAttr, Attr, Block, Builder, Check, Definition, Diagnostic, InsertionPoint, Ir, List, Op, Type, Types, Value,
    Values, ensure,
};

/// The parts of an op that change their types.
#[derive(Default)]
pub(super) struct Passing {
    /// Places among its operands.
    pub operands: List<usize>,
    /// Results, and arguments of its blocks and of its successors.
    pub values: Values,
    /// The attribute field that holds the type of a function or a global.
    pub type_attr: Option<usize>,
}

/// What each operand and each result of an op becomes.
struct Plan {
    operands: Vec<Types>,
    results: Vec<Types>,
}

impl Passing {
    /// All parts, but for so many leading operands, and so many leading arguments of each of the op's blocks.
    pub fn after(ir: &Ir, op: Op, (operands, arguments): (usize, usize)) -> Self {
        let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
        let own = blocks.flat_map(|block| ir.arguments(block).into_iter().skip(arguments));
        let of_successors = ir.successors(op).into_iter().flat_map(|block| ir.arguments(block));
        Self {
            operands: (operands..ir.operand_count(op)).collect(),
            values: own.chain(of_successors).chain(ir.results(op)).collect(),
            type_attr: None,
        }
    }

    fn types<'a>(&'a self, ir: &'a Ir, op: Op) -> impl Iterator<Item = Type> + 'a {
        let values = self.operands.iter().map(move |&place| ir.operand(op, place)).chain(self.values.iter().copied());
        values.map(|value| ir.type_of(value)).chain(self.type_attr.and_then(|field| ir.attr_type(op, field)))
    }

    pub fn is_kept(&self, ir: &Ir, op: Op, types: &TypeConverter) -> bool {
        self.types(ir, op).all(|ty| types.keeps(ty))
    }

    /// Returns the op, which is a new one if its results change in number. It changes nothing if it fails.
    #[track_caller]
    pub fn convert(&self, b: &mut Builder<'_>, op: Op, types: &TypeConverter) -> Result<Op, Diagnostic> {
        // Several edges may share a value, and a type that was converted must not be converted again.
        let picked: FxHashSet<Value> = self.values.iter().copied().collect();
        let plan = self.plan(b, op, types, &picked);
        self.check(b, op, types, &plan)?;

        spread_attrs(b, op, types, &plan);
        if let Some((field, ty)) = self.type_attr.and_then(|field| Some((field, b.attr_type(op, field)?))) {
            b.set_attr_field(op, field, Some(Attr::Type(types.convert(ty))));
        }
        b.with_point(InsertionPoint::Before(op), |b| convert_operands(b, op, &plan.operands));
        for block in self.blocks(b) {
            types.convert_arguments(b, block, |argument| picked.contains(&argument));
        }
        Ok(convert_results(b, op, types, &plan.results))
    }

    fn plan(&self, ir: &Ir, op: Op, types: &TypeConverter, picked: &FxHashSet<Value>) -> Plan {
        let mut operands: Vec<Types> = ir.operand_types(op).into_iter().map(Types::from).collect();
        for &place in &self.operands {
            operands[place] = types.convert_many(ir.type_of(ir.operand(op, place)));
        }
        let result = |value: Value| match picked.contains(&value) {
            true => types.convert_many(ir.type_of(value)),
            false => ir.type_of(value).into(),
        };
        Plan { operands, results: ir.results(op).into_iter().map(result).collect() }
    }

    fn check(&self, ir: &Ir, op: Op, types: &TypeConverter, plan: &Plan) -> Check {
        let schema = ir.schema(op);
        if let Some(global) = &schema.idioms.global {
            let initial = global.value.and_then(|field| ir.inherent(op, field)?.ty());
            ensure!(initial.is_none_or(|ty| types.keeps(ty)), "its initial value would have to be converted too");
            let count = ir.attr_type(op, global.ty).map_or(1, |ty| types.convert_many(ty).len());
            ensure!(count == 1, "a global has one type, and its type becomes {count}");
        }
        // The op is offered again until its types stay, so such a rule would double its values without end.
        let mut pending: Vec<Type> = self.types(ir, op).collect();
        while let Some(ty) = pending.pop() {
            pending.extend(ty.as_function().iter().flat_map(|it| it.inputs().iter().chain(it.results())));
            let parts = types.convert_many(ty);
            let restless = parts.iter().find(|&&part| parts.len() > 1 && !types.keeps(part));
            if let Some(part) = restless {
                return Err(format!("{ty} becomes several types, and {part} among them is converted again").into());
            }
        }
        check_room(schema.operands, |field| &plan.operands[ir.operand_field_range(op, field)])?;
        check_room(schema.results, |field| &plan.results[ir.result_field_range(op, field)])
    }

    /// The blocks whose arguments are among the values, each once.
    fn blocks(&self, ir: &Ir) -> Vec<Block> {
        let owner = |&value: &Value| match ir.definition(value) {
            Definition::Argument { block, .. } => Some(block),
            Definition::Result { .. } => None,
        };
        let mut seen = FxHashSet::default();
        self.values.iter().filter_map(owner).filter(|&block| seen.insert(block)).collect()
    }
}

/// Each field can hold as many values as its own become.
fn check_room<'a>(fields: &[ValueField], lists_of: impl Fn(usize) -> &'a [Types]) -> Check {
    for (place, field) in fields.iter().enumerate() {
        let count: usize = lists_of(place).iter().map(|list| list.len()).sum();
        let fits = match field.arity {
            Arity::Single => count == 1,
            Arity::Optional => count <= 1,
            Arity::Variadic | Arity::Nested { .. } => true,
        };
        let name = if field.name.is_empty() { format!("#{place}") } else { format!("`{}`", field.name) };
        ensure!(fits, "its field {name} holds one value, which becomes {count}");
    }
    Ok(())
}

/// Gives each part of an argument or a result of a function or a call the attributes that the whole had.
fn spread_attrs(ir: &mut Ir, op: Op, types: &TypeConverter, plan: &Plan) {
    let schema = ir.schema(op);
    let counts = |lists: &[Types]| lists.iter().map(|list| list.len()).collect::<Vec<usize>>();
    let (fields, counts) = if let Some(function) = &schema.idioms.function {
        let Some(signature) = ir.attr_type(op, function.ty).and_then(Type::as_function) else { return };
        let counts = |list: &[Type]| list.iter().map(|&ty| types.convert_many(ty).len()).collect();
        (
            [Some(function.arg_attrs), Some(function.res_attrs)],
            [counts(signature.inputs()), counts(signature.results())],
        )
    } else {
        let passed =
            schema.idioms.call.as_ref().map_or(0..plan.operands.len(), |it| ir.operand_field_range(op, it.args));
        let fields = ["arg_attrs", "res_attrs"].map(|name| schema.attr_index(name));
        (fields, [counts(&plan.operands[passed]), counts(&plan.results)])
    };
    for (field, counts) in fields.into_iter().zip(counts).filter(|(_, counts)| counts.iter().any(|&it| it != 1)) {
        let Some((field, Attr::Array(attrs))) = field.and_then(|it| Some((it, ir.inherent(op, it)?.clone()))) else {
            continue;
        };
        // An indirect call has its callee in front of the arguments.
        let counts = &counts[counts.len().saturating_sub(attrs.len())..];
        let spread: ArrayAttr = attrs.iter().zip(counts).flat_map(|(it, &count)| vec![it.clone(); count]).collect();
        let says_nothing = spread.iter().all(|it| matches!(it, Attr::Dictionary(it) if it.is_empty()));
        ir.set_attr_field(op, field, (!says_nothing).then(|| spread.into()));
    }
}

#[track_caller]
fn convert_operands(b: &mut Builder<'_>, op: Op, types: &[Types]) {
    let lists: Vec<Values> = b.operands(op).into_iter().zip(types).map(|(old, types)| cast(b, &[old], types)).collect();
    let joined = |lists: &[Values]| lists.iter().flatten().copied().collect::<Values>();
    let fields = b.schema(op).operands;
    if fields.is_empty() || lists.iter().all(|list| list.len() == 1) {
        return b.splice_operands(op, 0..lists.len(), &joined(&lists));
    }
    // All fields are read first, since to set one moves those after it.
    let mut rest = &lists[..];
    let mut take = |old: Values| joined(rest.split_off(..old.len()).unwrap_or_default());
    let by_field: Vec<Vec<Values>> =
        (0..fields.len()).map(|field| b.operand_field_lists(op, field).into_iter().map(&mut take).collect()).collect();
    for (field, lists) in by_field.iter().enumerate() {
        b.set_operand_field_lists(op, field, lists);
    }
}

#[track_caller]
fn convert_results(b: &mut Builder<'_>, op: Op, types: &TypeConverter, lists: &[Types]) -> Op {
    if lists.iter().all(|list| list.len() == 1) {
        b.with_point(InsertionPoint::After(op), |b| {
            for (result, list) in b.results(op).into_iter().zip(lists) {
                retype(b, result, list[0]);
            }
        });
        return op;
    }
    let rebuilt = b.rebuild_lists(op, lists);
    let mut results = b.results(rebuilt).into_iter();
    let values: Vec<Values> = lists.iter().map(|list| results.by_ref().take(list.len()).collect()).collect();
    b.with_point(InsertionPoint::Before(op), |b| types.replace_lists(b, op, &values));
    rebuilt
}
