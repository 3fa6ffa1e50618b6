//! Finds the shortest form of an op that loses nothing.
//!
//! Where the [ledger](super::ledger) has doubts, the op is printed alone, with a stand-in for the ops in each region,
//! and its own parser reads that into a scratch IR. So the guarantee asks nothing of a printer or a parser: a hidden
//! body is fine if the parser builds the same one. Each kind of op is rehearsed once for a text.
//!
//! A verdict comes after the op is written. Rather than take text back, with its aliases and names, the printer goes
//! on and then prints everything again.

use rustc_hash::FxHashMap;

use super::OpPrinter;
use super::ledger::{Doubts, Shown};
use super::sketch::{STAND_IN, Sketch, Stroke, set_fields};
use crate::text::Printer;
use crate::text::print::HeldAttrs;
use crate::{Block, Definition, Ir, Op, Registry, Value};

/// How an op with a syntax of its own is written, from short to long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Short,
    /// In its own syntax, with the terminators that this would hide.
    WithTerminators,
    Generic,
}

/// What is learned while one text is printed.
#[derive(Default)]
pub(super) struct Rehearsals {
    /// The ops whose short form loses something.
    pub longer_forms: FxHashMap<Op, Form>,
    verdicts: FxHashMap<Vec<Stroke>, Form>,
    sketch: Sketch,
    /// The definitions that the rehearsed texts have named, since a printer is given no registry.
    registry: Option<Registry>,
    pub is_under_way: bool,
}

impl Rehearsals {
    /// What another printer starts from.
    pub fn known(&self) -> Self {
        Self { longer_forms: self.longer_forms.clone(), verdicts: self.verdicts.clone(), ..Self::default() }
    }

    /// Adds what another printer has learned. Returns false if that has come to another verdict on some kind of op.
    pub fn learn(&mut self, other: Self) -> bool {
        self.longer_forms.extend(other.longer_forms);
        other.verdicts.into_iter().all(|(kind, form)| *self.verdicts.entry(kind).or_insert(form) == form)
    }

    fn registry(&mut self) -> &mut Registry {
        self.registry.get_or_insert_with(Registry::new).allow_unregistered(true)
    }
}

impl OpPrinter<'_> {
    /// Has the current op printed in the generic form, in place of what its syntax writes. It is for the rare op whose
    /// short form another reader would refuse: the whole text is then printed a second time.
    #[cold]
    pub fn use_generic_form(&mut self) {
        self.rehearsals.longer_forms.insert(self.current, Form::Generic);
    }

    /// Notes a longer form for `op` if it needs one. Its short form has just been written, and its account is open.
    #[inline]
    pub(super) fn audit(&mut self, op: Op) {
        let doubts = self.ledger.doubts(self.ir, op);
        if !doubts.is_empty() {
            self.settle(op, doubts);
        }
    }

    /// Has `op` printed again in the generic form.
    pub(crate) fn prefer_generic_form(&mut self, op: Op) {
        self.rehearsals.longer_forms.insert(op, Form::Generic);
    }

    fn settle(&mut self, op: Op, mut doubts: Doubts) {
        if doubts.ops {
            // A hidden body may follow from any field.
            doubts.fields = set_fields(self.ir, op).collect();
        }
        let Rehearsals { sketch, verdicts, .. } = &mut self.rehearsals;
        sketch.draw(self.ir, op, &doubts, self.ledger.shown());
        let form = verdicts.get(&sketch.strokes).copied().unwrap_or_else(|| self.shortest_form(op, &doubts));
        if form != Form::Short {
            self.rehearsals.longer_forms.insert(op, form);
        }
    }

    #[cold]
    fn shortest_form(&mut self, op: Op, doubts: &Doubts) -> Form {
        let kind = self.rehearsals.sketch.strokes.clone();
        let hides_terminator = |part: &Shown| matches!(part, Shown::Region { hidden_terminator: Some(_), .. });
        let form = if self.reads_back(op, doubts, Form::Short) {
            Form::Short
        } else if self.ledger.shown().iter().any(hides_terminator) && self.reads_back(op, doubts, Form::WithTerminators)
        {
            Form::WithTerminators
        } else {
            Form::Generic
        };
        self.rehearsals.verdicts.insert(kind, form);
        form
    }

    /// Whether the parser brings back the doubtful parts of `op` from its text in this form.
    fn reads_back(&mut self, op: Op, doubts: &Doubts, form: Form) -> bool {
        let mut original = Sketch::default();
        let outer = self.ledger.open(op, false);
        let text = self.rehearsed_text(op, form);
        original.draw(self.ir, op, doubts, self.ledger.shown());
        self.ledger.close(outer);

        let registry = self.rehearsals.registry();
        for stroke in &original.strokes {
            if let Stroke::Op(schema) = stroke {
                registry.add_op(schema);
            }
        }
        let (mut scratch, mut copy) = (Ir::new(), Sketch::default());
        let Some(read) = text.and_then(|text| crate::grow(|| scratch.parse_lone_op(registry, &text))) else {
            return false;
        };
        copy.draw(&scratch, read, doubts, &[]);
        let (original, copy) = (original.strokes, copy.strokes);
        original.len() == copy.len() && original.iter().zip(&copy).all(|(ours, theirs)| ours.reads_as(theirs))
    }

    fn rehearsed_text(&mut self, op: Op, form: Form) -> Option<String> {
        let printer = std::mem::replace(&mut self.printer, Printer::listing_definitions());
        let settings = (self.locations, self.default_dialect, self.indent, self.form);
        (self.locations, self.default_dialect, self.indent, self.form) = (false, "", 0, form);
        self.rehearsals.is_under_way = true;
        self.result_names(op);
        self.short_form(op);
        self.rehearsals.is_under_way = false;
        (self.locations, self.default_dialect, self.indent, self.form) = settings;

        let mut rehearsed = std::mem::replace(&mut self.printer, printer);
        for definition in rehearsed.take_definitions() {
            self.rehearsals.registry().add_definition(definition);
        }
        rehearsed.finish().ok()
    }

    /// Writes the op that stands for all of an entry block. What it uses of the others is defined nowhere in the text, so
    /// that gets names which a sibling region cannot have too.
    pub(super) fn last_op_alone(&mut self, op: Op, entry: Block) {
        let ir = self.ir;
        let is_left_out = |value: Value| match ir.definition(value) {
            Definition::Result { op: definer, .. } => {
                definer != op && ir.parent_region(definer) == ir.parent_region(op)
            }
            Definition::Argument { block, .. } => block != entry && ir.parent_region(block) == ir.parent_region(op),
        };
        let left_out = ir.operands(op).into_iter().filter(|&value| is_left_out(value));
        let names: Vec<_> = left_out.map(|value| (value, self.namer.names.set_apart(value))).collect();
        self.op(op);
        for (value, name) in names.into_iter().rev().filter_map(|(value, name)| Some((value, name?))) {
            self.namer.names.values.insert(value, name);
        }
    }

    /// Writes what the parser of the op around `op` may look at: its values and fields, and regions with nothing in them.
    pub(super) fn stand_in(&mut self, op: Op) {
        let ir = self.ir;
        self.rehearsals.registry().add_op(ir.schema(op));
        self.string(ir.op_name(op));
        self.values_in("(", ")", &ir.operands(op));
        self.generic_properties(op, &mut HeldAttrs::default());
        if ir.region_count(op) > 0 {
            self.text(" (");
            self.comma_separated(ir.regions(op), |p, region| {
                p.text(if ir.entry_block(region).is_some() { "{^entry:}" } else { "{}" });
            });
            self.text(")");
        }
        write!(self, " {{{STAND_IN}}} : ");
        self.function_type(ir.operand_types(op), ir.result_types(op));
    }
}
