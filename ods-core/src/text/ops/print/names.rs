//! Chooses the names of values and blocks, in MLIR's order.
//!
//! A region is named whole before the regions inside it, and those are taken last to first. Each
//! starts from the counters and the names of its parent, so siblings reuse names. In the generic
//! form the counters run on instead, and hints are not used.
//!
//! Since siblings do not affect each other in the custom form, each function of a module is named only while it is
//! printed.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::schema::{NameHints, OpSchema, OpSyntax, Traits};
use crate::{Block, BlockMap, Ir, Op, Region, Value, ValueMap};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Number(u32),
    /// `arg` and a number.
    Argument(u32),
    /// An index into the words of [`Names`].
    Word(u32),
}

#[derive(Clone, Copy)]
pub(super) struct ValueName {
    pub spelling: Spelling,
    /// Its place among the results that share the spelling, if any others do.
    pub member: Option<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Names {
    pub values: ValueMap<ValueName>,
    /// The place of each block in its region.
    pub block_numbers: BlockMap<u32>,
    pub block_hints: BlockMap<String>,
    /// All words end to end, and where each ends.
    text: String,
    ends: Vec<usize>,
}

impl Names {
    pub fn word(&self, word: u32) -> &str {
        let word = word as usize;
        &self.text[word.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[word]]
    }

    /// Gives a value a name that no other has, and returns the one that it had.
    pub fn set_apart(&mut self, value: Value) -> Option<ValueName> {
        let spelling = Spelling::Word(self.add_word(&format!("ods.apart{}", self.ends.len())));
        self.values.insert(value, ValueName { spelling, member: None })
    }

    fn clear(&mut self) {
        self.values.clear();
        self.block_numbers.clear();
        self.block_hints.clear();
        self.text.clear();
        self.ends.clear();
    }

    fn add_word(&mut self, word: &str) -> u32 {
        self.text.push_str(word);
        self.ends.push(self.text.len());
        self.ends.len() as u32 - 1
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

fn take_next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

/// The counters, and how many words are taken.
type Checkpoint = (Counters, usize);

#[derive(Clone)]
pub(super) struct Namer<'ir> {
    ir: &'ir Ir,
    generic: bool,
    pub names: Names,
    /// The op whose functions are named late, and what they start from.
    late: Option<(Op, Checkpoint)>,
    /// The names of that op while one of its functions is printed, and otherwise empty tables.
    shelved: Names,
    next: Counters,
    /// The words in use in this region and those around it, but for those of `Spelling::Argument`.
    taken: FxHashSet<Box<str>>,
    taken_order: Vec<u32>,
    /// Whether a hint has ever started with `arg`.
    has_argument_word: bool,
    /// An op gives all its hints at once, but arguments are named with their region. The number is
    /// the hint's place in the order given.
    argument_hints: ValueMap<(usize, String)>,
    hints: NameHints,
    candidate: String,
    /// The regions that are still to be named.
    pending: Vec<(Region, Checkpoint)>,
}

impl<'ir> Namer<'ir> {
    /// Names the results of `root` and all inside it, but for what waits for [`enter`](Self::enter).
    pub fn new(ir: &'ir Ir, root: Op, generic: bool) -> Self {
        let mut namer = Namer {
            ir,
            generic,
            names: Names::default(),
            late: (!generic && ir.region_count(root) == 1).then_some((root, Checkpoint::default())),
            shelved: Names::default(),
            next: Counters::default(),
            taken: FxHashSet::default(),
            taken_order: Vec::new(),
            has_argument_word: false,
            argument_hints: ValueMap::new(),
            hints: NameHints::default(),
            candidate: String::new(),
            pending: Vec::new(),
        };
        namer.name_whole(root);
        if let Some((_, checkpoint)) = namer.late {
            namer.restore(checkpoint);
        }
        namer
    }

    /// Whether `op` has nothing to do with the names around it.
    fn is_named_late(&self, op: Op) -> bool {
        let ir = self.ir;
        ir.schema(op).has(Traits::ISOLATED)
            && self.late.is_some_and(|(root, _)| ir.parent_op(op) == Some(root))
            && ir.operand_count(op) + ir.result_count(op) + ir.successor_count(op) == 0
    }

    /// Names what is inside `op` if that was put off, and then returns true. [`leave`](Self::leave) must follow.
    pub fn enter(&mut self, op: Op) -> bool {
        let is_named_late = self.is_named_late(op);
        if is_named_late {
            std::mem::swap(&mut self.names, &mut self.shelved);
            self.name_whole(op);
            self.late.into_iter().for_each(|(_, checkpoint)| self.restore(checkpoint));
        }
        is_named_late
    }

    pub fn leave(&mut self) {
        self.names.clear();
        std::mem::swap(&mut self.names, &mut self.shelved);
    }

    fn name_whole(&mut self, op: Op) {
        self.name_op(op);
        let checkpoint = self.checkpoint();
        self.pending.extend(self.ir.regions(op).into_iter().map(|region| (region, checkpoint)));
        while let Some((region, checkpoint)) = self.pending.pop() {
            self.restore(checkpoint);
            let first_inner = self.pending.len();
            self.name_region(region);
            let checkpoint = self.checkpoint();
            self.pending[first_inner..].iter_mut().for_each(|inner| inner.1 = checkpoint);
            if let Some((root, start)) = &mut self.late
                && *root == op
                && self.ir.region(op, 0) == region
            {
                *start = checkpoint;
            }
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        (self.next, self.taken_order.len())
    }

    fn restore(&mut self, (counters, taken): Checkpoint) {
        if !self.generic {
            self.next = counters;
        }
        for word in self.taken_order.drain(taken..) {
            self.taken.remove(self.names.word(word));
        }
    }

    /// Names what a region defines, and lists the regions of its ops as pending.
    fn name_region(&mut self, region: Region) {
        let ir = self.ir;
        if self.generic {
            ir.prefetch_before(region);
        }
        if !self.generic && ir.parent_op(region).is_some_and(|op| hints_at_arguments(ir.schema(op))) {
            self.name_hinted_arguments(region);
            self.tell_blocks_apart(region);
        }
        for (number, block) in (0..).zip(ir.blocks(region)) {
            self.names.block_numbers.insert(block, number);
            self.name_arguments(block, number == 0);
            for op in ir.ops(block) {
                if self.is_named_late(op) {
                    continue;
                }
                self.name_op(op);
                self.pending.extend((0..ir.region_count(op)).map(|it| (ir.region(op, it), Checkpoint::default())));
            }
        }
    }

    fn name_hinted_arguments(&mut self, region: Region) {
        let arguments = self.ir.blocks(region).flat_map(|block| self.ir.arguments(block));
        let mut hinted: Vec<_> =
            arguments.filter_map(|value| Some((self.argument_hints.remove(value)?, value))).collect();
        hinted.sort_by_key(|&((order, _), _)| order);
        for ((_, hint), value) in hinted {
            self.name_value(value, &hint);
        }
    }

    /// MLIR prints the hints of blocks as they are, and then cannot read two that are equal.
    fn tell_blocks_apart(&mut self, region: Region) {
        let hints = &mut self.names.block_hints;
        let numbered = self.ir.blocks(region).enumerate().filter(|&(_, block)| !hints.contains(block));
        let mut taken: FxHashSet<String> = numbered.map(|(number, _)| format!("bb{number}")).collect();
        let mut conflicts = 0;
        for block in self.ir.blocks(region) {
            let Some(name) = hints.get_mut(block) else { continue };
            let stem = name.len();
            while !taken.insert(name.clone()) {
                *name = format!("{}_{}", &name[..stem], take_next(&mut conflicts));
            }
        }
    }

    fn name_arguments(&mut self, block: Block, is_entry: bool) {
        for argument in self.ir.arguments(block) {
            if self.names.values.contains(argument) {
                continue;
            }
            let spelling = if is_entry && !self.has_argument_word {
                Spelling::Argument(take_next(&mut self.next.argument))
            } else if is_entry {
                self.candidate.clear();
                self.candidate.push_str("arg");
                self.candidate.push_str(itoa::Buffer::new().format(self.next.argument));
                let spelling = self.claim_candidate();
                self.next.argument += 1;
                spelling
            } else {
                Spelling::Number(take_next(&mut self.next.value))
            };
            self.names.values.insert(argument, ValueName { spelling, member: None });
        }
    }

    fn name_op(&mut self, op: Op) {
        let is_hinted = !self.generic && self.apply_hints(op);
        let count = self.ir.result_count(op);
        if count == 0 {
            return;
        }
        let first = self.ir.result(op, 0);
        if !is_hinted || !self.names.values.contains(first) {
            self.name_value(first, "");
        }
        if count > 1 {
            self.group_results(&self.ir.results(op));
        }
    }

    /// Makes each result that has no name a member of the nearest before it that has one.
    fn group_results(&mut self, results: &[Value]) {
        let values = &mut self.names.values;
        let mut leader = 0;
        for (index, &result) in results.iter().enumerate() {
            if values.contains(result) {
                leader = index;
            } else if let Some(name) = values.get_mut(results[leader]) {
                name.member = Some(0);
                let name = ValueName { member: Some((index - leader) as u32), ..*name };
                values.insert(result, name);
            }
        }
    }

    /// Returns whether a result may have got a name.
    fn apply_hints(&mut self, op: Op) -> bool {
        let (ir, schema) = (self.ir, self.ir.schema(op));
        let mut is_hinted = false;
        if let Some(suggest) = schema.hooks.names {
            let mut hints = std::mem::take(&mut self.hints);
            suggest(op, ir, &mut hints);
            for (block, hint) in hints.blocks.drain(..).filter(|(_, hint)| !hint.is_empty()) {
                let mut name = String::new();
                sanitize(&hint, &mut name);
                self.names.block_hints.insert(block, name);
            }
            for (order, (value, hint)) in hints.values.drain(..).enumerate() {
                if ir.defining_op(value) == Some(op) {
                    self.name_value(value, &hint);
                    is_hinted = true;
                } else {
                    self.argument_hints.insert(value, (order, hint));
                }
            }
            self.hints = hints;
        }
        if let OpSyntax::Format(format) = schema.syntax
            && format.names_arguments
        {
            for (order, (argument, name)) in crate::text::format::argument_names(ir, op, format).into_iter().enumerate()
            {
                self.argument_hints.insert(argument, (order, name));
            }
        }
        if let Some(name) = schema.idioms.result_name.and_then(|field| ir.inherent(op, field)?.as_str())
            && !name.is_empty()
            && ir.result_count(op) > 0
        {
            self.name_value(ir.result(op, 0), name);
            is_hinted = true;
        }
        for (field, result) in schema.results.iter().enumerate() {
            if !result.hint.is_empty()
                && let Some(&first) = ir.result_field(op, field).first()
                && !(is_hinted && self.names.values.contains(first))
            {
                self.name_value(first, result.hint);
                is_hinted = true;
            }
        }
        is_hinted
    }

    #[inline]
    fn name_value(&mut self, value: Value, hint: &str) {
        let spelling = if hint.is_empty() {
            Spelling::Number(take_next(&mut self.next.value))
        } else {
            self.candidate.clear();
            sanitize(hint, &mut self.candidate);
            self.has_argument_word |= self.candidate.starts_with("arg");
            self.claim_candidate()
        };
        self.names.values.insert(value, ValueName { spelling, member: None });
    }

    fn is_taken(&self, word: &str) -> bool {
        let is_argument =
            |digits: &str| digits.parse().is_ok_and(|it: u32| it < self.next.argument && digits == it.to_string());
        self.taken.contains(word) || word.strip_prefix("arg").is_some_and(is_argument)
    }

    /// Takes the candidate as a name, with a suffix if it is in use.
    fn claim_candidate(&mut self) -> Spelling {
        let stem = self.candidate.len();
        while self.is_taken(&self.candidate) {
            self.candidate.truncate(stem);
            self.candidate.push('_');
            self.candidate.push_str(itoa::Buffer::new().format(take_next(&mut self.next.conflict)));
        }
        let word = self.names.add_word(&self.candidate);
        self.taken.insert(self.candidate.as_str().into());
        self.taken_order.push(word);
        Spelling::Word(word)
    }
}

fn hints_at_arguments(schema: &OpSchema) -> bool {
    schema.hooks.names.is_some() || matches!(schema.syntax, OpSyntax::Format(format) if format.names_arguments)
}

/// Appends `hint` as a name that can be read back, and is no number.
fn sanitize(hint: &str, name: &mut String) {
    let is_valid = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    if hint.bytes().next().is_some_and(|first| first.is_ascii_digit() || !(is_valid(first) || first == b' ')) {
        name.push('_');
    }
    for byte in hint.bytes() {
        match byte {
            b' ' => name.push('_'),
            _ if is_valid(byte) => name.push(char::from(byte)),
            _ => write!(name, "{byte:X}").expect("writing to a String cannot fail"),
        }
    }
}
