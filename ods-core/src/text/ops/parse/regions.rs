//! Regions, blocks and the labels that branches refer to.

use rustc_hash::FxHashMap;

use super::{Argument, Located, OpParser};
use crate::text::parse::TrailingLocation;
use crate::text::{Parsed, Position, TokenKind};
use crate::{Block, Builder, Region, Types, Value, Values};

pub(super) type Labels<'s> = FxHashMap<&'s str, Label>;

#[derive(Clone, Copy)]
pub(super) struct Label {
    block: Block,
    /// Where it is defined or, until then, first used.
    position: Position,
    is_defined: bool,
}

impl<'s> OpParser<'s> {
    /// Whether the name of a block is next.
    pub fn at_successor(&self) -> bool {
        self.at_kind(TokenKind::BlockName)
    }

    /// Reads `^name`.
    pub fn successor(&mut self) -> Parsed<Block> {
        Ok(self.label(self.current.parent)?.block)
    }

    /// Reads `^name` or `^name(%a, %b : type, type)`.
    pub fn successor_with_operands(&mut self) -> Parsed<(Block, Values)> {
        let block = self.successor()?;
        if !self.eat("(") {
            return Ok((block, Values::new()));
        }
        let operands = self.typed_operands()?;
        self.expect(")")?;
        Ok((block, operands))
    }

    fn label(&mut self, region: Region) -> Parsed<&mut Label> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::BlockName).ok_or_else(|| self.expected("a block such as '^name'"))?;
        let new = || Label { block: self.ir.add_block(region, []), position, is_defined: false };
        Ok(self.labels.entry(name).or_insert_with(new))
    }

    pub(super) fn check_labels(&self) -> Parsed<()> {
        let undefined = self.labels.iter().filter(|(_, label)| !label.is_defined);
        match undefined.min_by_key(|(_, label)| label.position) {
            Some((name, label)) => Err(self.error_at(label.position, format_args!("use of undefined block '{name}'"))),
            None => Ok(()),
        }
    }

    /// Whether a `{` is next.
    pub fn at_region(&self) -> bool {
        self.at("{")
    }

    /// Makes the region at `index` the op's next, for a syntax that has them out of order.
    pub fn seek_region(&mut self, index: usize) {
        self.current.next_region = index;
    }

    /// Leaves the op's next region without blocks. Regions at the end need not be skipped so.
    pub fn empty_region(&mut self) -> Region {
        let (op, index) = (self.current.op, self.current.next_region);
        self.current.next_region += 1;
        while self.ir.region_count(op) <= index {
            self.ir.add_region(op);
        }
        self.ir.region(op, index)
    }

    /// Reads `{ .. }` into the op's next region.
    ///
    /// Named `arguments` become those of its entry block, which then has no label. Without them,
    /// the entry block may have a label with arguments, and `{}` gives no block at all.
    pub fn region(&mut self, arguments: &[Argument]) -> Parsed<Region> {
        self.scoped_region(arguments, false)
    }

    /// Like [`region`](Self::region), and adds the op's implicit terminator if the text has none.
    pub fn region_with_terminator(&mut self, arguments: &[Argument]) -> Parsed<Region> {
        let region = self.region(arguments)?;
        self.ensure_terminator(region);
        Ok(region)
    }

    /// Like [`region`](Self::region), but the region sees no name from outside, and may reuse them.
    pub fn shadowing_region(&mut self, arguments: &[Argument]) -> Parsed<Region> {
        self.scoped_region(arguments, true)
    }

    /// Ends a region with the op's implicit terminator, unless it ends with a terminator.
    pub fn ensure_terminator(&mut self, region: Region) {
        Builder::new(self.ir).ensure_terminator(region);
    }

    /// Gives a region an empty block if it has none.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        self.ir.entry_block(region).unwrap_or_else(|| self.ir.add_block(region, []))
    }

    /// A builder with the op's location, to change the regions that were read.
    pub fn builder(&mut self) -> Builder<'_> {
        let location = self.ir.location(self.current.op);
        let mut b = Builder::new(self.ir);
        b.set_current_location(location);
        b
    }

    /// Builds the op's next region, which has no text: one block with arguments of these types.
    ///
    /// An error without a location is reported at the op's name.
    pub fn build_region(
        &mut self,
        types: impl Into<Types>,
        fill: impl FnOnce(&mut Builder<'_>, &[Value]) -> Parsed<()>,
    ) -> Parsed<Region> {
        let region = self.empty_region();
        self.current.built_regions.push(region);
        self.builder().build_block(region, &types.into()[..], fill)?;
        self.ensure_terminator(region);
        Ok(region)
    }

    fn scoped_region(&mut self, arguments: &[Argument], shadows: bool) -> Parsed<Region> {
        let region = self.empty_region();
        self.parser.descend()?;
        self.expect("{")?;
        let scope = self.values.enter(shadows);
        let outer_labels = std::mem::take(&mut self.labels);
        if !arguments.is_empty() || !self.at("}") {
            crate::grow(|| self.blocks(region, arguments))?;
        }
        self.expect("}")?;
        self.check_labels()?;
        self.labels = outer_labels;
        self.values.leave(scope);
        self.parser.ascend();
        Ok(region)
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument]) -> Parsed<()> {
        let are_named = arguments.first().is_some_and(|first| first.name.is_some());
        let mut block = match (self.at_successor(), are_named) {
            (true, true) => {
                return Err(self.error("the entry block cannot have a label: its arguments are named already"));
            }
            (true, false) => self.block_header(region)?,
            (false, _) => self.ir.add_block(region, []),
        };
        if are_named {
            arguments.iter().try_for_each(|argument| self.add_argument(block, argument))?;
        }
        while !self.at("}") && !self.at_end() {
            if self.at_successor() {
                block = self.block_header(region)?;
            } else {
                self.op(region, block)?;
            }
        }
        Ok(())
    }

    fn block_header(&mut self, region: Region) -> Parsed<Block> {
        let (name, position) = (self.peek().text(), self.position());
        let label = self.label(region)?;
        let earlier = std::mem::replace(label, Label { position, is_defined: true, ..*label });
        if earlier.is_defined {
            let error = self.error_at(position, format_args!("redefinition of block '{name}'"));
            return Err(error.note(self.location_of(earlier.position), "previously defined here"));
        }
        // A block is made at its first mention, but stands where it is defined.
        let block = self.ir.move_block(earlier.block, region);
        if self.at("(") {
            self.delimited("(", ")", |p| p.argument().and_then(|argument| p.add_argument(block, &argument)))?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Parsed<()> {
        let (Some(name), Some(ty)) = (argument.name, argument.ty) else {
            return Err(self.error_at(argument.position, "this argument needs both a name and a type"));
        };
        let value = self.ir.add_argument(block, ty);
        let location = argument.location.clone();
        let location = location.unwrap_or_else(|| TrailingLocation::Known(self.location_of(argument.position)));
        self.locate(Located::Argument(value), location);
        self.define(name, &[value])
    }
}
