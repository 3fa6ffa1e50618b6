//! What surrounds the syntax of every op: result names, the op's name and its location.

use smallvec::SmallVec;

use super::{Current, Located, OpParser, Operand, counted};
use crate::ir::Inherent;
use crate::schema::{OpSchema, OpSyntax, Traits};
use crate::text::{Parsed, Position, TokenKind, format};
use crate::{Block, Diagnostic, DictionaryAttr, InsertionPoint, Region, Type, Value};

/// Names such as `%a:2`, each with how many results it stands for.
type ResultNames = SmallVec<[(Operand, u32); 2]>;

/// Inferred results take no text, so an op with more than this many pays for them from the parser's budget.
const FREE_RESULTS: usize = 1024;
const BYTES_PER_RESULT: usize = 32;

impl OpParser<'_> {
    /// Reads one op to the end of `block`.
    pub(super) fn op(&mut self, parent: Region, block: Block) -> Parsed<()> {
        let mut names = ResultNames::new();
        self.result_names(&mut names)?;
        let name = self.position();
        let is_generic = self.at_kind(TokenKind::String);
        let schema = if is_generic { self.quoted_name()? } else { self.bare_name()? };
        let location = self.location_of(name);
        let op = self.ir.begin_op(schema, InsertionPoint::End(block), location);
        let current = Current {
            op,
            schema,
            name,
            parent,
            result_count: names.iter().map(|&(_, count)| count as usize).sum(),
            first_result: names.first().map(|&(name, _)| name),
            next_region: 0,
            built_regions: Vec::new(),
            default_dialect: if is_generic { self.current.default_dialect } else { schema.default_dialect },
            attrs: Vec::new(),
            unknown_properties: DictionaryAttr::default(),
        };
        let outer = std::mem::replace(&mut self.current, current);
        if is_generic { self.generic_op() } else { self.custom_op() }?;
        if schema.hooks.implied_attrs.is_some() && !self.ir.discardable_attrs(op).is_empty() {
            self.drop_implied_attrs();
        }
        if self.at("loc")
            && let Some(location) = self.trailing_location()?
        {
            for region in std::mem::take(&mut self.current.built_regions) {
                let arguments =
                    self.ir.blocks(region).flat_map(|block| self.ir.arguments(block)).map(Located::Argument);
                let parts: Vec<Located> = arguments.chain(self.ir.descendants(region).map(Located::Op)).collect();
                parts.into_iter().for_each(|part| self.locate(part, location.clone()));
            }
            self.locate(Located::Op(op), location);
        }
        if schema.has(Traits::ISOLATED) {
            self.ir.fit_body(op);
        }
        self.bind_results(&names)?;
        self.current = outer;
        Ok(())
    }

    fn drop_implied_attrs(&mut self) {
        let op = self.current.op;
        for (name, implied) in self.ir.implied_attrs(op).iter() {
            if self.ir.attr(op, &name).as_ref() == Some(implied) {
                self.ir.remove_attr(op, &name);
            }
        }
    }

    /// Reads the full name of an op, without quotes, for a syntax that names another op.
    pub fn op_name(&mut self) -> Parsed<&'static OpSchema> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Keyword).ok_or_else(|| self.expected("an op's name"))?;
        self.registry().op(name).map_or_else(|| self.unregistered(position, name), Ok)
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Parsed<()> {
        if !self.at_operand() {
            return Ok(());
        }
        loop {
            let name = self.value_name()?;
            let count = if self.eat(":") { self.integer::<u32>()? } else { 1 };
            if count == 0 {
                return Err(self.error_at(name.position(), "a name must stand for at least one result"));
            }
            names.push((name, count));
            if !self.eat(",") {
                return self.expect("=");
            }
        }
    }

    fn bind_results(&mut self, names: &[(Operand, u32)]) -> Parsed<()> {
        let Some((first, _)) = names.first() else {
            return Ok(());
        };
        if self.current.result_count == 1 && self.ir.result_count(self.current.op) == 1 {
            return self.define(*first, &[self.current.op.first_result()]);
        }
        let results = self.ir.results(self.current.op);
        if results.len() != self.current.result_count {
            let message = format!(
                "'{}' op has {}, but is given names for {}",
                self.current.schema.name,
                counted(results.len(), "result"),
                self.current.result_count
            );
            return Err(self.error_at(first.position(), message));
        }
        let mut start = 0;
        for &(name, count) in names {
            self.define(name, &results[start..][..count as usize])?;
            start += count as usize;
        }
        Ok(())
    }

    fn quoted_name(&mut self) -> Parsed<&'static OpSchema> {
        let (position, spelling) = (self.position(), self.peek().text());
        if let Some(&schema) = self.quoted_names.get(spelling) {
            self.advance();
            return Ok(schema);
        }
        let name = self.string()?;
        let schema = match self.registry().op(&name) {
            Some(schema) => schema,
            None => self.unregistered(position, &name)?,
        };
        self.quoted_names.insert(spelling, schema);
        Ok(schema)
    }

    fn unregistered(&self, position: Position, name: &str) -> Parsed<&'static OpSchema> {
        if name.is_empty() || name.contains('\0') {
            return Err(self.error_at(position, "an op's name cannot be empty or hold a null character"));
        }
        let dialect = dialect_of(name);
        match self.registry().dialect(dialect) {
            Some(known) if !known.open_ops => Err(self.no_such_op(position, name)),
            None if !self.registry().allows_unregistered() => {
                let message = format!("op '{name}' is of the unregistered dialect '{dialect}'");
                let remedy = "register the dialect, or allow any with --allow-unregistered-dialect";
                Err(self.error_at(position, message).note(None, remedy))
            }
            _ => Ok(OpSchema::unregistered(name)),
        }
    }

    fn no_such_op(&self, position: Position, name: &str) -> Diagnostic {
        self.error_at(position, format_args!("dialect '{}' has no op '{name}'", dialect_of(name)))
    }

    fn bare_name(&mut self) -> Parsed<&'static OpSchema> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Keyword).ok_or_else(|| self.expected("an op's name"))?;
        let registry = self.registry();
        if let Some(schema) = registry.op(name) {
            return Ok(schema);
        }
        if name.contains('.') {
            let dialect = dialect_of(name);
            return Err(match registry.dialect(dialect) {
                Some(_) => self.no_such_op(position, name),
                None => self
                    .error_at(position, format_args!("op '{name}' is of the unregistered dialect '{dialect}'"))
                    .note(None, "without its dialect, an op can only be read in the generic form"),
            });
        }
        // The two differ in an op that is written in the generic form.
        for dialect in [self.current.default_dialect, self.current.schema.default_dialect] {
            self.full_name.clear();
            self.full_name.extend([dialect, ".", name]);
            if let Some(schema) = registry.op(&self.full_name) {
                return Ok(schema);
            }
        }
        Err(self.error_at(position, format_args!("unknown op '{name}': here its name needs a dialect")))
    }

    fn custom_op(&mut self) -> Parsed<()> {
        let schema = self.current.schema;
        let parsed = match (&schema.syntax, schema.hooks.parse) {
            (OpSyntax::Format(format), _) if format::parse_plain_op(self, format) => return self.check_inference(),
            (OpSyntax::Format(format), _) => format::parse_op(self, format),
            (_, Some(parse)) => parse(self),
            _ => Err(self.op_error("has no custom syntax: write it in the generic form")),
        };
        let mut state = parsed.map_err(|error| match error.location() {
            Some(_) => error,
            None => error.prefixed(&format!("'{}' op ", schema.name)).at(self.location_of(self.current.name)),
        })?;
        if state.schema() != schema {
            return Err(self.op_error(format_args!("has a parser that builds '{}'", state.schema().name)));
        }
        if !self.current.attrs.is_empty() {
            self.merge_attrs(&mut state)?;
        }
        if let Some(unknown) = self.take_unknown_properties() {
            state.set_properties(unknown);
        }
        match schema.syntax {
            OpSyntax::Format(format) if format.has_implied_regions => self.finish_with_implied_regions(state),
            _ => state.finish(self.ir, self.current.op),
        }
        let results = self.ir.result_count(self.current.op);
        if results > FREE_RESULTS {
            let blame = self.location_of(self.current.name);
            self.spend(results * BYTES_PER_RESULT, "the results of such ops").map_err(|error| error.at(blame))?;
        }
        self.check_inference()
    }

    fn finish_with_implied_regions(&mut self, state: crate::OpState<'_>) {
        let op = self.current.op;
        let read: Vec<Region> =
            self.ir.regions(op).into_iter().filter(|&it| self.ir.entry_block(it).is_some()).collect();
        state.finish_implied(self.ir, op);
        self.current.built_regions.extend(self.ir.regions(op).into_iter().filter(|region| !read.contains(region)));
    }

    /// Completes an op of one result that has nothing but operands and inherent attributes.
    #[inline]
    pub(crate) fn complete_plain_op(&mut self, operands: &[Value], ty: Type, inherent: &mut Inherent) {
        self.ir.complete_plain_op(self.current.op, operands, ty, inherent);
    }

    /// Reports why result types could not be inferred, before a use of a result hides the cause.
    fn check_inference(&self) -> Parsed<()> {
        let Current { op, schema, result_count, .. } = self.current;
        if let Some(infer) = schema.hooks.infer
            && (self.ir.result_count(op) < result_count || self.ir.result_types(op).contains(&Type::NONE))
            && crate::verify::inputs_hold(self.ir, op)
            && let Err(error) = infer(op, self.ir)
        {
            return Err(self.op_error(error.message()));
        }
        Ok(())
    }
}

fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
