//! Ops.

use ods_core::schema::{OpSchema, OpSyntax, RegionField, SuccessorField};
use ods_gen::checked;

use super::vocabulary::Load;
use super::{Loader, code, keep, leak, listed_interfaces, text};

impl Loader<'_> {
    /// The schemas of all ops, as declared.
    pub(super) fn ops(&mut self) -> &'static [&'static OpSchema] {
        let ops = &self.model.ops;
        // A schema holds that of its implicit terminator, which has no regions and so none of its own.
        let mut order: Vec<usize> = (0..ops.len()).collect();
        order.sort_by_key(|&place| ops[place].implicit_terminator.is_some());
        let mut schemas = vec![None; ops.len()];
        for place in order {
            schemas[place] = Some(self.op(&ops[place], &schemas));
        }
        leak(schemas.into_iter().flatten())
    }

    fn op(&mut self, op: &checked::Op, earlier: &[Option<&'static OpSchema>]) -> &'static OpSchema {
        self.item = format!("{}.{}", self.name, op.name);
        let operands = leak(op.operands.iter().map(|field| self.value_field(field)));
        let results = leak(op.results.iter().map(|field| self.value_field(field)));
        let attrs = leak(op.attrs.iter().map(|field| self.attr_field(field)));
        let region = |it: &checked::RegionField| RegionField {
            name: text(&it.name),
            doc: text(&it.rust.doc),
            variadic: it.variadic,
            blocks: leak(it.blocks.iter().copied()),
        };
        let successor = |it: &checked::SuccessorField| SuccessorField {
            name: text(&it.name),
            doc: text(&it.rust.doc),
            variadic: it.variadic,
            args: it.args,
        };
        let mut schema = OpSchema {
            name: text(&self.item),
            doc: text(&op.doc),
            formula: text(&op.formula),
            operands,
            results,
            attrs,
            regions: leak(op.regions.iter().map(region)),
            successors: leak(op.successors.iter().map(successor)),
            operand_sizing: op.operand_sizing,
            result_sizing: op.result_sizing,
            traits: op.traits,
            effects: op.effects,
            parents: self.parents(&op.parents),
            implicit_terminator: op.implicit_terminator.as_ref().and_then(|it| self.terminator(it, earlier)),
            default_dialect: text(&op.default_dialect),
            idioms: op.idioms.load(self).expect("an idiom needs no Rust"),
            interfaces: listed_interfaces(&op.listed_interfaces),
            ..OpSchema::EMPTY
        };
        let has_its_terminator = op.implicit_terminator.is_some() == schema.implicit_terminator.is_some();
        let format = match &op.syntax {
            checked::OpSyntax::Format(format) if has_its_terminator => self.op_format(format, op, &schema),
            _ => None,
        };
        match format {
            Some(format) => schema.syntax = OpSyntax::Format(format),
            None if matches!(op.syntax, checked::OpSyntax::Generic) => {}
            None => self.not_checked("its syntax, so it has only the generic form"),
        }

        let checked::Hooks {
            verify,
            verify_regions,
            verify_symbols,
            infer,
            complete,
            implied_attrs,
            fold,
            canonicalize,
            names,
        } = &op.hooks;
        self.functions(verify.iter().chain(verify_regions).chain(verify_symbols).chain(infer));
        self.functions(complete.iter().chain(implied_attrs).chain(fold).chain(canonicalize).chain(names));
        self.interfaces(op.interfaces.iter().map(|it| &it.path));
        op.unchecked.iter().for_each(|rule| self.not_checked(rule));
        keep(schema)
    }

    /// The full name of an op. One that is given by its struct is looked for by that struct's name.
    fn op_name(&self, op: &checked::OpRef) -> Option<String> {
        if op.name.is_some() {
            return op.name.clone();
        }
        let path = code(op.path.as_ref()?);
        let mut segments = path.rsplit("::");
        let ident = segments.next()?;
        let letters = |name: &str| name.replace(['_', '.'], "").to_lowercase();
        match segments.next().and_then(|module| self.registry.dialect(module)) {
            Some(dialect) => {
                let wanted = letters(dialect.name) + &letters(ident);
                dialect.ops.iter().find(|op| letters(op.name) == wanted).map(|op| op.name.into())
            }
            None => self.model.ops.iter().find(|op| op.ident == ident).map(|op| format!("{}.{}", self.name, op.name)),
        }
    }

    fn parents(&mut self, parents: &[checked::OpRef]) -> &'static [&'static str] {
        let names: Option<Vec<String>> = parents.iter().map(|parent| self.op_name(parent)).collect();
        if names.is_none() {
            self.not_checked("its parent");
        }
        leak(names.iter().flatten().map(|name| text(name)))
    }

    fn terminator(&mut self, op: &checked::OpRef, own: &[Option<&'static OpSchema>]) -> Option<&'static OpSchema> {
        let schema = self.op_name(op).and_then(|name| match name.split_once('.') {
            Some((dialect, _)) if dialect == self.name => own.iter().flatten().copied().find(|op| op.name == name),
            _ => self.registry.op(&name),
        });
        if schema.is_none() {
            self.not_checked("its implicit terminator");
        }
        schema
    }
}
