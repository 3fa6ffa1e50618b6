//! Uses of values.

use super::OpPrinter;
use super::names::{Namer, Names, Spelling};
use crate::text::Printer;
use crate::{AffineExpr, AffineKind, AffineMap, Ir, Op, Value, ValueMap};

impl Names {
    #[inline]
    fn print_spelling(&self, p: &mut Printer, spelling: Spelling) {
        p.text("%");
        match spelling {
            Spelling::Argument(number) => {
                p.text("arg");
                p.unsigned(number.into());
            }
            Spelling::Number(number) => p.unsigned(number.into()),
            Spelling::Word(word) => p.text(self.word(word)),
        }
    }

    fn print(&self, p: &mut Printer, value: Option<Value>) {
        let Some(name) = value.and_then(|value| self.values.get(value)) else {
            return p.text("<<UNKNOWN SSA VALUE>>");
        };
        self.print_spelling(p, name.spelling);
        if let Some(member) = name.member {
            p.text("#");
            p.unsigned(member.into());
        }
    }
}

impl Ir {
    /// The name that each value of `root` has when `root` is printed, with its `%`.
    pub(crate) fn value_names(&self, root: Op) -> ValueMap<String> {
        let mut names = ValueMap::new();
        self.collect_names(root, &mut Namer::new(self, root, false), &mut names);
        names
    }

    fn collect_names(&self, op: Op, namer: &mut Namer<'_>, names: &mut ValueMap<String>) {
        let is_named_late = namer.enter(op);
        let blocks = || self.regions(op).into_iter().flat_map(|region| self.blocks(region));
        for value in self.results(op).into_iter().chain(blocks().flat_map(|block| self.arguments(block))) {
            let mut p = Printer::new();
            namer.names.print(&mut p, Some(value));
            names.insert(value, p.out);
        }
        for inner in blocks().flat_map(|block| self.ops(block)) {
            crate::grow(|| self.collect_names(inner, namer, names));
        }
        if is_named_late {
            namer.leave();
        }
    }
}

impl OpPrinter<'_> {
    pub(super) fn spelling(&mut self, spelling: Spelling) {
        self.namer.names.print_spelling(&mut self.printer, spelling);
    }

    /// The name of a value without its `%`, unless that is a number.
    pub(crate) fn word_of(&self, value: Value) -> Option<String> {
        match self.namer.names.values.get(value)?.spelling {
            Spelling::Word(word) => Some(self.namer.names.word(word).to_owned()),
            Spelling::Argument(_) | Spelling::Number(_) => None,
        }
    }

    /// Whether `value` is written with its place among the results of its op, as in `%0#1`.
    pub fn has_result_number(&self, value: impl Into<Value>) -> bool {
        self.namer.names.values.get(value.into()).is_some_and(|name| name.member.is_some())
    }

    /// Writes `%name`.
    #[inline]
    pub fn value(&mut self, value: impl Into<Value>) {
        let value = value.into();
        self.ledger.note_value(value);
        self.namer.names.print(&mut self.printer, Some(value));
    }

    /// Writes `%a, %b`.
    pub fn values(&mut self, values: &[Value]) {
        self.comma_separated(values, |p, &value| p.value(value));
    }

    /// Writes a list such as `[%a, %b]`.
    pub fn values_in(&mut self, open: &str, close: &str, values: &[Value]) {
        self.text(open);
        self.values(values);
        self.text(close);
    }

    /// Writes the type of a value.
    pub fn type_of(&mut self, value: impl Into<Value>) {
        self.printer.ty(self.ir.type_of(value));
    }

    /// Writes the types of values, with commas between them.
    pub fn types_of(&mut self, values: &[Value]) {
        self.comma_separated(values, |p, &value| p.type_of(value));
    }

    /// Writes `%a, %b : type, type`, or nothing if there are no values.
    pub fn typed_values(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.values(values);
            self.text(" : ");
            self.types_of(values);
        }
    }

    /// Writes the results of a map over its operands, as in `%i + 1, symbol(%n)`, without brackets.
    pub fn affine_map_of_values(&mut self, map: &AffineMap, operands: &[Value]) {
        let (dims, symbols) = operands.split_at(operands.len().min(map.dim_count()));
        self.note_inputs(operands);
        self.comma_separated(map.results(), |p, result| p.expr_of_values(result, dims, symbols));
    }

    /// Writes an expression with values in place of its dimensions and symbols.
    pub fn affine_expr_of_values(&mut self, expr: &AffineExpr, dims: &[Value], symbols: &[Value]) {
        self.note_inputs(dims);
        self.note_inputs(symbols);
        self.expr_of_values(expr, dims, symbols);
    }

    /// An input that no expression uses has no meaning, and so is no loss.
    fn note_inputs(&mut self, inputs: &[Value]) {
        inputs.iter().for_each(|&input| self.ledger.note_value(input));
    }

    fn expr_of_values(&mut self, expr: &AffineExpr, dims: &[Value], symbols: &[Value]) {
        let names = &self.namer.names;
        self.printer.affine_expr(expr, &mut |p, leaf| match leaf.kind() {
            AffineKind::Symbol(symbol) => {
                p.text("symbol(");
                names.print(p, symbols.get(symbol).copied());
                p.text(")");
            }
            AffineKind::Dim(dim) => names.print(p, dims.get(dim).copied()),
            _ => {}
        });
    }
}
