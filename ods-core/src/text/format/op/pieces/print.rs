//! Writes a piece.

use super::{NAME, UNINITIALIZED, implied_name, properties};
use crate::schema::{AttrConstraint, FieldRef, Piece, Select, Typed};
use crate::syntax::OpPrinter;
use crate::text::format::op::WriteOp;
use crate::text::format::{attrs, lists};
use crate::{Attr, DictionaryAttr, Type};

impl WriteOp<'_> {
    pub(in crate::text::format::op) fn piece(&self, p: &mut OpPrinter<'_>, piece: &Piece) {
        let Self { ir, op, .. } = *self;
        match *piece {
            Piece::Mixed(operands) => p.mixed_list("[", "]", &ir.mixed_field(op, operands)),
            Piece::ParenMixed(operands) => p.mixed_list("(", ")", &ir.mixed_field(op, operands)),
            Piece::Shape(attr) => {
                p.note_field(attr);
                p.sizes(&self.attr::<Vec<i64>>(attr));
            }
            Piece::Param(attr, name) => {
                if let Some((field, value)) = self.param(attr, name) {
                    attrs::print_short(p, field.constraint, value);
                }
            }
            Piece::Property(attr) | Piece::SomeProperty(attr) => {
                p.note_field(attr);
                let (field, is_wrapped) = (&self.schema.attrs[attr], matches!(piece, Piece::SomeProperty(_)));
                let value = ir.inherent(op, attr).cloned().or_else(|| field.default_value());
                properties::print_property(p, field, value.as_ref(), is_wrapped);
            }
            Piece::Visibility(attr) => {
                p.note_field(attr);
                if let Some(keyword) = ir.inherent(op, attr).and_then(Attr::as_str) {
                    write!(p, " {keyword}");
                }
            }
            Piece::TypedValue(ty, value) => self.typed_value(p, ty, value),
            Piece::ResultName(attr) => self.result_name(p, attr),
            Piece::SameOrFunctionalType(inputs, results) => match self.one_type(inputs, results) {
                Some(ty) => p.ty(ty),
                None => p.function_type(&self.types(inputs).0, &self.types(results).0),
            },
            Piece::ArrowTypes(which) | Piece::ArrowParenTypes(which) => match &self.types(which).0[..] {
                [] => {}
                types if matches!(piece, Piece::ArrowTypes(_)) => p.arrow_types(types),
                types => {
                    p.text(" -> ");
                    p.paren_types(types);
                }
            },
            Piece::Signature => self.signature(p),
            Piece::Argument(region, place) => p.untyped_argument(self.entry_arguments(region)[place]),
            Piece::Bindings(region, first, operands) => {
                p.assignments(&self.entry_arguments(region)[first..], &ir.operand_field(op, operands));
            }
            Piece::Arguments(region, first) => {
                p.text("(");
                p.comma_separated(self.entry_arguments(region).into_iter().skip(first), OpPrinter::argument);
                p.text(")");
            }
            Piece::AttrDictWithDefaults => drop(p.entries(op, " ", self.attr_entries_with(p, true), "")),
            Piece::AttrDictWithCases => self.attr_dict_with_cases(p),
            Piece::RequiredAttrDict => {
                if !p.entries(op, " ", self.attr_entries_with(p, false), "") {
                    p.text(" {}");
                }
            }
            Piece::Each(cells, is_one) => self.rows(p, cells, is_one),
            Piece::CommaList(clauses) => {
                let present = clauses.iter().filter(|clause| self.is_any_present(clause.anchor));
                p.comma_separated(present, |p, clause| self.sequence(p, clause.then));
            }
            Piece::Infer(FieldRef::Attr(attr), _) => p.note_field(attr),
            Piece::MixedEntries(operands, attr) => {
                p.note_field(attr);
                p.mixed_list("", "", &self.mixed(operands, attr).unwrap_or_default());
            }
            Piece::Keyword(attr) => {
                p.note_field(attr);
                if let Some(value) = ir.attr_field(op, attr) {
                    lists::print_keyword(p, self.schema.attrs[attr].constraint, &value);
                }
            }
            Piece::Pairs(attr) => self.print_pairs(p, attr),
            Piece::Unbracketed(attr) => {
                p.note_field(attr);
                p.text(self.unbracketed(attr).unwrap_or_default());
            }
            Piece::Word(parts, attrs) => {
                attrs.iter().for_each(|&attr| p.note_field(attr));
                p.text(&self.word(parts, attrs).unwrap_or_default());
            }
            Piece::Again(operand) => p.values(&ir.operand_field(op, operand)),
            Piece::Reduction(region, operands) => {
                p.text(self.combiner(region, operands).map_or("", |it| ir.op_name(it)))
            }
            Piece::ArgumentPairs(region) => self.argument_pairs(p, region),
            Piece::SameArguments(region, other) => {
                p.shadow_arguments(ir.region(op, region), &self.entry_arguments(other))
            }
            Piece::Implied(_)
            | Piece::AlsoAttrDict
            | Piece::AlsoPropDict
            | Piece::Infer(..)
            | Piece::Absent(_)
            | Piece::NoAttrDict
            | Piece::ArgumentNames(..) => {}
            Piece::ImpliedName(attr) => p.note_field(attr),
        }
    }

    fn typed_value(&self, p: &mut OpPrinter<'_>, ty: usize, value: usize) {
        p.note_field(value);
        p.ty(self.attr(ty));
        match self.ir.inherent(self.op, value) {
            None => {}
            Some(Attr::Unit) => write!(p, " = {UNINITIALIZED}"),
            Some(value) => {
                p.text(" = ");
                p.attr_without_type(value);
            }
        }
    }

    /// The string that the first result is named after, unless the name that it is printed with says as much.
    pub(in crate::text::format::op) fn unimplied_name(&self, p: &OpPrinter<'_>, attr: usize) -> Option<&Attr> {
        let word = self.ir.results(self.op).first().and_then(|&result| p.word_of(result));
        let implied = implied_name(&self.schema.attrs[attr], word.as_deref().unwrap_or_default());
        self.ir.inherent(self.op, attr).filter(|&name| implied.as_ref() != Some(name))
    }

    fn result_name(&self, p: &mut OpPrinter<'_>, attr: usize) {
        p.note_field(attr);
        if let Some(name) = self.unimplied_name(p, attr) {
            write!(p, " {NAME} ");
            p.attr(name);
        }
    }

    /// The type that all these values have, if the parser can tell from that how many there are.
    fn one_type(&self, inputs: Typed, results: Typed) -> Option<Type> {
        let is_counted = |typed| match typed {
            Typed::Operands(_) => true,
            Typed::Results(Select::Field(field)) => self.ir.result_field_range(self.op, field).len() == 1,
            Typed::Results(Select::All) => {
                (0..self.schema.results.len()).all(|field| self.ir.result_field_range(self.op, field).len() == 1)
            }
        };
        let mut types = self.types(inputs).0.into_iter().chain(self.types(results).0);
        let first = types.next().filter(|ty| !ty.is_function())?;
        (types.all(|ty| ty == first) && is_counted(inputs) && is_counted(results)).then_some(first)
    }

    fn signature(&self, p: &mut OpPrinter<'_>) {
        let Some(function) = &self.schema.idioms.function else { return };
        let each = |field| self.optional_attr::<Vec<DictionaryAttr>>(field).unwrap_or_default();
        let body = self.ir.region(self.op, function.body);
        p.signature(self.attr(function.ty), body, &each(function.arg_attrs), &each(function.res_attrs));
    }

    fn attr_dict_with_cases(&self, p: &mut OpPrinter<'_>) {
        let mut entries = self.attr_entries_with(p, false);
        if entries.is_empty() {
            return;
        }
        entries.sort_by_key(|&(name, _)| name);
        p.text(" {");
        p.comma_separated(entries, |p, (name, value)| {
            p.note_entry(self.op, name);
            p.keyword_or_string(name);
            p.text(" = ");
            match self.keyword_of_case(name, &value) {
                Some(keyword) => p.text(keyword),
                None => p.attr(&value),
            }
        });
        p.text("}");
    }

    fn keyword_of_case(&self, name: &str, value: &Attr) -> Option<&'static str> {
        let field = &self.schema.attrs[self.schema.attr_index(name)?];
        let AttrConstraint::Enum(schema) = field.constraint.storage() else { return None };
        let value = schema.value_of(value)?;
        let is_word = |keyword: &&str| {
            keyword.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                && keyword.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        schema.cases.iter().find(|case| case.value == value).map(|case| case.keyword).filter(is_word)
    }
}
