//! Structured ops become calls of small functions, which ops of the same form share.
//!
//! `--convert-linalg-to-loops` would give a model one huge function, with a loop for each dimension of each op, and
//! Cranelift's time goes with the number of loops. A kernel takes sizes and most strides as arguments, so all layers
//! of one kind are compiled once. Its loops are also tighter than Cranelift would make them.

mod buffers;
mod build;
mod nest;

use ods_core::prelude::*;
use ods_core::schema::{Effects, OpSchema};
use ods_core::{DictionaryAttr, SymbolTable};
use ods_dialects::arith::ToValue;
use ods_dialects::func;
use ods_dialects::linalg::{IndexOp, Structured};
use rustc_hash::FxHashMap;

use buffers::Addresses;
use nest::{Nest, Source};

/// All that the code of a kernel depends on.
#[derive(PartialEq, Eq, Hash)]
struct Form {
    depth: usize,
    operands: Vec<Operand>,
    /// The types of the values from outside that the body uses, but for constants.
    captured: Types,
    body: Vec<Step>,
    /// Whether the innermost loop updates one element of the only output, which so need not be loaded again.
    accumulates: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Operand {
    Unused,
    Whole(Type),
    /// The type of the elements, and how many of them each loop steps over, unless that is an argument.
    Buffer(Type, Vec<Option<i64>>),
}

#[derive(PartialEq, Eq, Hash)]
enum Step {
    /// A `linalg.index`, with its loop if that has more than one step.
    Index(Option<usize>),
    /// Any other op, with its operands, the types of its results, and its attributes.
    Op(&'static OpSchema, Vec<Input>, Types, Vec<Option<Attr>>, DictionaryAttr),
}

#[derive(PartialEq, Eq, Hash)]
enum Input {
    /// The values of the body are counted from its first argument on.
    Inner(usize),
    Captured(usize),
    Constant(Attr, Type),
}

/// A structured op, taken apart.
struct Kernel {
    form: Form,
    body: Block,
    captured: Values,
    constants: Vec<Op>,
}

/// Replaces each structured op on buffers that can have a kernel. The others are left to `--convert-linalg-to-loops`.
pub(crate) fn outline(ir: &mut Ir, module: Op) {
    let with_interface = |op: Op| Some((op, ir.interface::<dyn Structured>(op)?));
    let ops: Vec<_> = ir.descendants(module).filter(|&op| ir.region_count(op) > 0).filter_map(with_interface).collect();
    let (mut symbols, mut names) = (SymbolTable::new(ir, module), FxHashMap::<Form, String>::default());
    let (b, mut addresses) = (&mut Builder::new(ir), Addresses::default());
    for (op, structured) in ops {
        b.set_point(InsertionPoint::Before(op));
        b.set_current_location(b.location(op));
        let Some(nest) = Nest::build(b, &*structured, &mut addresses) else { continue };
        let kernel = Kernel::of(b, &*structured, &nest);
        let arguments = kernel.arguments(b, &nest);
        let name = names.get(&kernel.form).cloned().unwrap_or_else(|| {
            let name = symbols.unique_name(&format!("__ods_kernel_{}", names.len()));
            let parameters = b.types_of(&arguments);
            let function = b.with_point(InsertionPoint::TopLevel, |b| kernel.build(b, &name, parameters));
            symbols.insert(b, function);
            names.insert(kernel.form, name.clone());
            name
        });
        func::call(b, Types::new(), name, arguments);
        b.erase(op);
    }
    if !names.is_empty() {
        addresses.drop_descriptors(b, &mut symbols);
    }
}

impl Kernel {
    fn of(ir: &Ir, op: &dyn Structured, nest: &Nest) -> Self {
        let (body, depth) = (op.body(ir), nest.counts.len());
        let operand = |source: &Source| match source {
            Source::Unused => Operand::Unused,
            Source::Whole(value) => Operand::Whole(ir.type_of(*value)),
            Source::Buffer(walk) => {
                let known =
                    |(level, step): (usize, &Mixed)| step.as_static().filter(|&it| it == 0 || level + 1 == depth);
                Operand::Buffer(walk.element, walk.steps.iter().enumerate().map(known).collect())
            }
        };
        let operands: Vec<Operand> = nest.sources.iter().map(operand).collect();
        let only_reads = |op| ir.effects(op).is_some_and(|all| all.iter().all(|it| it.kind == Effects::READ));
        let accumulates = op.inits(ir).len() == 1
            && matches!(operands.last(), Some(Operand::Buffer(_, steps)) if steps.last() == Some(&Some(0)))
            && ir.ops(body).all(only_reads);

        let mut numbers: FxHashMap<Value, usize> = ir.arguments(body).into_iter().zip(0..).collect();
        let (mut places, mut captured, mut constants) = (FxHashMap::default(), Values::new(), Vec::new());
        let mut steps = Vec::new();
        for op in ir.ops(body) {
            let input = |value: Value| match (numbers.get(&value), ir.constant(value).zip(ir.defining_op(value))) {
                (Some(&number), _) => Input::Inner(number),
                (None, Some((attr, constant))) => {
                    constants.push(constant);
                    Input::Constant(attr, ir.type_of(value))
                }
                (None, None) => Input::Captured(*places.entry(value).or_insert_with(|| {
                    captured.push(value);
                    captured.len() - 1
                })),
            };
            steps.push(match ir.cast::<IndexOp>(op) {
                Some(index) => Step::Index(nest.levels[index.dim(ir) as usize]),
                None => {
                    let (schema, inputs) = (ir.schema(op), ir.operands(op).into_iter().map(input).collect());
                    let attrs =
                        (0..schema.attrs.len()).map(|field| ir.attr_field(op, field)).chain([ir.properties(op)]);
                    Step::Op(schema, inputs, ir.result_types(op), attrs.collect(), ir.discardable_attrs(op))
                }
            });
            let count = numbers.len();
            numbers.extend(ir.results(op).into_iter().zip(count..));
        }
        let form = Form { depth, operands, captured: ir.types_of(&captured), body: steps, accumulates };
        Self { form, body, captured, constants }
    }

    /// The counts, then for each operand its value or else its address and its open steps, then what is captured.
    fn arguments(&self, b: &mut Builder<'_>, nest: &Nest) -> Values {
        let mut arguments = nest.counts.clone();
        for (source, operand) in nest.sources.iter().zip(&self.form.operands) {
            match (source, operand) {
                (Source::Whole(value), _) => arguments.push((*value).into()),
                (Source::Buffer(walk), Operand::Buffer(_, known)) => {
                    arguments.push(walk.start);
                    arguments.extend(walk.steps.iter().zip(known).filter(|it| it.1.is_none()).map(|it| *it.0));
                }
                _ => {}
            }
        }
        arguments.into_iter().map(|it| it.to_value(b)).chain(self.captured.iter().copied()).collect()
    }
}
