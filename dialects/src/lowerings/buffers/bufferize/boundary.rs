//! What a function and its callers agree on.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::{Layouts, Module, is_dense};
use crate::lowerings::buffers::calls::{entry_block, set_signature, signature};
use crate::lowerings::buffers::memory;
use crate::support::buffers::Access;

/// What a call does with tensors. Each list has an entry for each argument or result, tensor or not.
#[derive(Default)]
pub(super) struct Summary {
    pub arguments: Vec<Passed>,
    pub results: Vec<Returned>,
}

#[derive(Clone, Default)]
pub(super) struct Passed {
    pub access: Access,
    /// Arguments and results of one group may share memory.
    pub group: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Returned {
    /// The argument whose very buffer it is.
    pub argument: Option<usize>,
    pub group: Option<usize>,
    pub is_read_only: bool,
}

/// The convention where nothing is known: the callee may do anything to an argument, and may give its buffer back as a
/// result, which nothing else then shares.
pub(super) fn given_away() -> Access {
    Access { reads: true, writes: true, lends: true, ..Access::default() }
}

/// The attributes of each argument. There may be fewer than arguments.
pub(super) fn argument_attrs(ir: &Ir, function: Op) -> Vec<DictionaryAttr> {
    let attrs = ir.schema(function).idioms.function.as_ref().and_then(|it| ir.attr_field(function, it.arg_attrs));
    attrs.and_then(|attrs| Vec::from_attr(&attrs)).unwrap_or_default()
}

/// The attribute `bufferization.NAME` of an argument.
pub(super) fn stated(attrs: &[DictionaryAttr], argument: usize, name: &str) -> Option<Attr> {
    attrs.get(argument)?.get(&format!("bufferization.{name}")).cloned()
}

impl Module<'_> {
    /// Whether `function` comes to take and return buffers.
    pub(super) fn converts(&self, ir: &Ir, function: Op) -> bool {
        self.options.function_boundaries && signature(ir, function).is_some()
    }

    /// Whether the types of its results follow from its body.
    pub(super) fn infers_results(&self, function: Op) -> bool {
        self.options.boundary_layouts == Layouts::Inferred && !self.calls.is_open(function)
    }
}

/// Gives a function its new type. Its body follows later.
pub(super) fn convert_signature(ir: &mut Ir, function: Op, module: &mut Module<'_>) {
    let Some((inputs, results)) = signature(ir, function) else { return };
    let (layouts, attrs) = (module.options.boundary_layouts, argument_attrs(ir, function));
    let is_open = module.calls.is_open(function);
    let input = |(place, &ty): (usize, &Type)| match stated(&attrs, place, "buffer_layout") {
        Some(layout) if is_dense(ty) && !is_open && has_rank(&layout, ty.rank()) => {
            memory::plain(ty).with_layout(layout)
        }
        _ => layouts.convert(ty),
    };
    let outputs = results.iter().map(|&ty| layouts.convert(ty)).collect();
    set_signature(ir, function, inputs.iter().enumerate().map(input).collect(), outputs);

    if entry_block(ir, function).is_none() && !is_open {
        let passed = |place| {
            let access = match stated(&attrs, place, "access").as_ref().and_then(Attr::as_str) {
                Some("none") => Access::shape(),
                Some("read") => Access::read(),
                Some("write") => Access { reads: false, ..given_away() },
                _ => given_away(),
            };
            Passed { access, group: None }
        };
        // A result may be an argument that the function was only allowed to read.
        let mut arguments: Vec<Passed> = (0..inputs.len()).map(passed).collect();
        let is_read_only = inputs.iter().zip(&arguments).any(|(&ty, it)| is_dense(ty) && !it.access.writes);
        arguments.iter_mut().for_each(|it| it.access.lends = results.iter().any(|&ty| is_dense(ty)));
        let results = vec![Returned { is_read_only, ..Returned::default() }; results.len()];
        module.summaries.insert(function, Summary { arguments, results });
    }
}

fn has_rank(layout: &Attr, rank: Option<usize>) -> bool {
    match layout {
        Attr::StridedLayout(layout) => Some(layout.strides().len()) == rank,
        Attr::AffineMap(map) => Some(map.dim_count()) == rank,
        _ => false,
    }
}

/// Gives each value that is a function the type that the function now has.
pub(super) fn convert_function_values(ir: &mut Ir, root: Op, layouts: Layouts) {
    let mut values = Vec::new();
    ir.walk(root, |op| {
        let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
        let defined = blocks.flat_map(|block| ir.arguments(block)).chain(ir.results(op));
        values.extend(defined.filter(|&value| ir.type_of(value).as_function().is_some()));
    });
    for value in values {
        ir.set_type(value, layouts.convert(ir.type_of(value)));
    }
}
