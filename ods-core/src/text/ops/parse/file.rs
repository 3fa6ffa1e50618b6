//! Reads a whole file: aliases, ops and resources.

use super::{Current, Located, OpParser};
use crate::schema::OpSchema;
use crate::text::ops::TOP_DIALECT;
use crate::text::parse::{ForeignResources, PendingBlob, TrailingLocation};
use crate::text::{Parsed, Parser, Position};
use crate::{Block, Diagnostic, Diagnostics, InsertionPoint, Ir, Location, Name, Op, OpParts, Registry};

/// How [`Ir::parse_with`] reads a text.
#[derive(Debug)]
#[must_use]
pub struct ParseOptions<'a> {
    file: &'a str,
    first_line: u32,
    verify: bool,
    implicit_module: bool,
    ignores_locations: bool,
    warnings: Option<&'a mut Diagnostics>,
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> ParseOptions<'a> {
    /// The options of [`Ir::parse`].
    pub fn new() -> Self {
        Self {
            file: "<string>",
            first_line: 1,
            verify: true,
            implicit_module: true,
            ignores_locations: false,
            warnings: None,
        }
    }

    /// Sets the file name that locations have.
    pub fn file(self, file: &'a str) -> Self {
        Self { file, ..self }
    }

    /// Sets the number of the text's first line, for a text that is part of a file.
    pub fn first_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }

    /// Sets whether the module is verified, as it is by default.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Sets whether ops that are not one module get a module around them, as they do by default. If not, the text must
    /// be one op, of any kind.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Collects warnings here. By default they go to standard error.
    pub fn warnings(self, warnings: &'a mut Diagnostics) -> Self {
        Self { warnings: Some(warnings), ..self }
    }
}

/// A text whose syntax holds, in a module that is not yet verified.
pub(super) struct ReadText {
    wrapper: Op,
    block: Block,
    foreign: ForeignResources,
    pub blobs: Vec<PendingBlob>,
    /// Where the `{-#` is, if the text ends with such a section.
    pub last_section: Option<usize>,
}

/// # Reading text
impl Ir {
    /// Reads and verifies MLIR text, and returns its `builtin.module`: the one op of the text if
    /// that is a module, and otherwise a new one around its ops.
    ///
    /// ```
    /// # use ods_core::{Ir, Registry};
    /// let mut ir = Ir::new();
    /// let module = ir.parse(Registry::new().allow_unregistered(true), r#"%x = "a.b"() : () -> i32"#)?;
    /// assert_eq!(ir.display(module).to_string(), "module {\n  %0 = \"a.b\"() : () -> i32\n}\n");
    /// # Ok::<(), ods_core::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// The first mistake of syntax, or else what the verifier finds. No op is then left behind.
    pub fn parse(&mut self, registry: &Registry, text: &str) -> Result<Op, Diagnostics> {
        self.parse_with(registry, text, ParseOptions::new())
    }

    /// Like [`parse`](Self::parse), with options.
    pub fn parse_with(
        &mut self,
        registry: &Registry,
        text: &str,
        mut options: ParseOptions<'_>,
    ) -> Result<Op, Diagnostics> {
        let mut read = self.read_text(registry, text, &mut options)?;
        read.blobs.drain(..).for_each(|blob| blob.fill(text.trim_start_matches('\u{feff}')));
        self.finish_text(read, registry, text, options)
    }

    pub(super) fn read_text(
        &mut self,
        registry: &Registry,
        text: &str,
        options: &mut ParseOptions<'_>,
    ) -> Result<ReadText, Diagnostic> {
        let (mut p, block) = OpParser::new(self, registry, text, options);
        let wrapper = p.current.op;
        let parsed = p.file(block);
        let warnings = std::mem::take(&mut p.warnings);
        let (blobs, foreign) = (p.take_pending_blobs(), p.take_foreign_resources());
        drop(p);
        match &mut options.warnings {
            Some(collected) => collected.extend(warnings),
            None => warnings.iter().for_each(|warning| eprintln!("{warning}")),
        }
        let last_section = parsed.inspect_err(|_| self.erase(wrapper))?;
        Ok(ReadText { wrapper, block, foreign, blobs, last_section })
    }

    /// Unwraps and verifies the module.
    pub(super) fn finish_text(
        &mut self,
        ReadText { wrapper, block, foreign, .. }: ReadText,
        registry: &Registry,
        text: &str,
        options: ParseOptions<'_>,
    ) -> Result<Op, Diagnostics> {
        // As in MLIR, a lone op is first verified inside the module, which is the table of the symbols that it names.
        let has_lone_op = options.verify && !options.implicit_module;
        let inside_module = if has_lone_op { self.verify_with(wrapper, registry) } else { Ok(()) };
        let top = match options.implicit_module {
            true => Ok(self.unwrap_module(wrapper, block)),
            false => self.unwrap_only_op(wrapper, block),
        };
        let module = top.inspect_err(|_| self.erase(wrapper))?;
        if options.verify
            && let Err(errors) = inside_module.and_then(|()| self.verify_with(module, registry))
        {
            self.erase(module);
            return Err(with_places(errors, registry, text, ParseOptions { warnings: None, ..options }));
        }
        if !foreign.is_empty() {
            self.foreign_resources.insert(module, foreign);
        }
        Ok(module)
    }

    /// Reads the text of one op. The values and blocks that it names and does not define stay placeholders, so the IR
    /// is only good for a look at the op.
    pub(crate) fn parse_lone_op(&mut self, registry: &Registry, text: &str) -> Option<Op> {
        let (mut p, block) = OpParser::new(self, registry, text, &ParseOptions::new());
        p.op(p.current.parent, block).and_then(|()| p.expect_end()).ok()?;
        p.ir.last_op(block)
    }

    pub(crate) fn unwrap_module(&mut self, wrapper: Op, block: Block) -> Op {
        match self.first_op(block) {
            Some(only)
                if self.next_op(only).is_none()
                    && self.schema(only) == self.schema(wrapper)
                    && self.operand_count(only) + self.result_count(only) + self.successor_count(only) == 0 =>
            {
                self.take_out(only, wrapper)
            }
            _ => wrapper,
        }
    }

    fn unwrap_only_op(&mut self, wrapper: Op, block: Block) -> Result<Op, Diagnostic> {
        let (count, second) = (self.ops(block).count(), self.ops(block).nth(1));
        let Some(only) = self.first_op(block).filter(|_| count == 1) else {
            let message = format!("without an implicit module the text must be one op, but it has {count}");
            return Err(Diagnostic::new(message).at(self.location(second.unwrap_or(wrapper))));
        };
        Ok(self.take_out(only, wrapper))
    }

    fn take_out(&mut self, only: Op, wrapper: Op) -> Op {
        let op = self.move_op(only, InsertionPoint::TopLevel);
        self.erase(wrapper);
        op
    }
}

/// An op at `loc(unknown)` or `loc("name")` is hard to find. Reading the text again without its locations tells where
/// it is written, and costs valid text nothing.
fn with_places(errors: Diagnostics, registry: &Registry, text: &str, options: ParseOptions<'_>) -> Diagnostics {
    let has_place = |error: &Diagnostic| error.location().and_then(Location::position).is_some();
    if options.ignores_locations || errors.iter().all(has_place) {
        return errors;
    }
    let mut warnings = Diagnostics::default();
    let options = ParseOptions { ignores_locations: true, warnings: Some(&mut warnings), ..options };
    let mut twins = Ir::new().parse_with(registry, text, options).err().unwrap_or_default().into_iter().peekable();
    let place = |error: Diagnostic| match twins
        .next_if(|twin| twin.message() == error.message())
        .filter(|_| !has_place(&error))
    {
        Some(twin) => error.note(twin.location().cloned(), "its location names no file, and it is written here"),
        None => error,
    };
    errors.into_iter().map(place).collect()
}

impl<'s> OpParser<'s> {
    /// A parser at the start of `text`, inside a new module, and the block of that module.
    fn new(ir: &'s mut Ir, registry: &'s Registry, text: &'s str, options: &ParseOptions<'_>) -> (Self, Block) {
        let file = Name::new(options.file);
        let schema = registry.op("builtin.module").unwrap_or_else(|| OpSchema::unregistered("builtin.module"));
        let wrapper = ir.create(schema, InsertionPoint::TopLevel, Location::file(file, 0, 0), OpParts::default());
        let region = ir.add_region(wrapper);
        let block = ir.add_block(region, []);

        let source = text.trim_start_matches('\u{feff}');
        let p = OpParser {
            parser: Parser::new(source, registry).in_file(file, options.first_line),
            source,
            ir,
            current: Current {
                first_result: None,
                op: wrapper,
                schema,
                name: Position(0),
                parent: region,
                result_count: 0,
                next_region: 1,
                built_regions: Vec::new(),
                default_dialect: TOP_DIALECT,
                attrs: Vec::new(),
                unknown_properties: Default::default(),
            },
            values: super::scopes::ValueScopes::new(source),
            labels: Default::default(),
            quoted_names: Default::default(),
            endings: Default::default(),
            full_name: String::new(),
            forward_locations: Vec::new(),
            ignores_locations: options.ignores_locations,
            warnings: Vec::new(),
        };
        (p, block)
    }

    /// Returns where the `{-#` is, if the text ends with such a section.
    fn file(&mut self, block: Block) -> Parsed<Option<usize>> {
        let mut last_section = None;
        while !self.at_end() {
            last_section = self.at("{-#").then(|| self.position().0);
            if self.at_alias_definition() {
                self.alias_definition()?;
            } else if last_section.is_some() {
                self.file_metadata()?;
            } else {
                self.op(self.current.parent, block)?;
            }
        }
        self.check_labels()?;
        self.replace_placeholders()?;
        for (located, forward) in std::mem::take(&mut self.forward_locations) {
            let location = self.resolve_location(forward)?;
            self.locate(located, TrailingLocation::Known(location));
        }
        Ok(last_section)
    }

    /// Sets a location, now or once the alias that it names is defined.
    pub(super) fn locate(&mut self, located: Located, location: TrailingLocation) {
        match (location, located) {
            _ if self.ignores_locations => {}
            (TrailingLocation::Known(known), Located::Op(op)) => self.ir.set_location(op, known),
            (TrailingLocation::Known(known), Located::Argument(value)) => self.ir.set_argument_location(value, known),
            (TrailingLocation::Forward(forward), _) => self.forward_locations.push((located, forward)),
        }
    }
}
