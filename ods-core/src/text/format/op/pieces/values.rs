//! Pieces that spell one or two attributes in a way of their own.

use crate::schema::{AttrConstraint, OpSchema, Select};
use crate::syntax::{OpParser, OpPrinter, Parsed, TokenKind};
use crate::text::format::lists;
use crate::text::format::op::{ReadOp, WriteOp};
use crate::text::parse::open_text_length;
use crate::{Attr, DYNAMIC, DenseElementsAttr, MixedList, Type};

/// A splat may have any number of rows, and `pairs` writes each.
const MOST_PAIRS: usize = 1024;

pub(super) fn at_mixed(p: &OpParser<'_>) -> bool {
    p.at_operand() || p.at_number()
}

/// `%i, 4`
pub(super) fn parse_mixed(p: &mut OpParser<'_>, read: &mut ReadOp, values: usize, numbers: usize) -> Parsed<()> {
    let mut names = crate::syntax::Operands::new();
    let entries = if at_mixed(p) { p.comma_separated(|p| p.mixed(&mut names))? } else { Vec::new() };
    read.set_operands(Select::Field(values), names);
    read.set_attr(numbers, Some(entries));
    Ok(())
}

/// `[[1, 2], [3, 4]]`
pub(super) fn parse_pairs(p: &mut OpParser<'_>) -> Parsed<Attr> {
    let pair = |p: &mut OpParser<'_>| {
        let start = p.position();
        let numbers: Vec<i64> = p.delimited("[", "]", |p| p.integer())?;
        <[i64; 2]>::try_from(numbers).map_err(|_| p.error_at(start, "expected two numbers"))
    };
    let pairs = p.delimited("[", "]", pair)?;
    let ty = Type::tensor([pairs.len() as i64, 2], Type::I64);
    DenseElementsAttr::from_i64s(ty, pairs.as_flattened()).map(Attr::from)
}

/// `e5m10`: a number after each of `parts`.
pub(super) fn parse_word(p: &mut OpParser<'_>, read: &mut ReadOp, parts: &[&str], attrs: &[usize]) -> Parsed<()> {
    let mut rest = p.peek().text();
    let mut numbers = Vec::new();
    for (part, &attr) in parts.iter().zip(attrs) {
        let Some(text) = rest.strip_prefix(part) else { break };
        let digits;
        (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let ty = integer_type(p.schema(), attr);
        let number = digits.parse().ok().map(|number| (number, Attr::int(ty, number)));
        numbers.extend(number.filter(|(number, attr)| attr.as_i64() == Some(*number)).map(|(_, attr)| attr));
    }
    if numbers.len() != attrs.len() || !rest.is_empty() || !p.at_kind(TokenKind::Keyword) {
        let example: String = parts.iter().map(|part| format!("{part}1")).collect();
        return Err(p.expected(format_args!("a word such as '{example}'")));
    }
    p.advance();
    for (&attr, number) in attrs.iter().zip(numbers) {
        read.state.set_attr(attr, Some(number));
    }
    Ok(())
}

fn integer_type(schema: &OpSchema, attr: usize) -> Type {
    match schema.attrs[attr].constraint.storage() {
        AttrConstraint::Integer(ty) => ty.fixed_type().unwrap_or(Type::I64),
        _ => Type::I64,
    }
}

/// The dialect and the mnemonic that the constraint of an attribute names.
pub(super) fn named(schema: &OpSchema, attr: usize) -> Option<(&'static str, &'static str)> {
    if let AttrConstraint::Named(name) = schema.attrs[attr].constraint.storage() { name.split_once('.') } else { None }
}

impl<'ir> WriteOp<'ir> {
    /// The list that an operand field and an attribute make up, if they agree.
    pub(super) fn mixed(&self, values: usize, numbers: usize) -> Option<MixedList> {
        let entries = self.ir.attr_field(self.op, numbers)?.as_dense_array()?.to_i64s()?;
        let values = self.ir.operand_field(self.op, values);
        let wanted = entries.iter().filter(|&&entry| entry == DYNAMIC).count();
        (wanted == values.len()).then(|| MixedList::join(&values, &entries))
    }

    pub(super) fn pairs(&self, attr: usize) -> Option<Vec<i64>> {
        let Attr::DenseElements(elements) = self.ir.inherent(self.op, attr)? else { return None };
        let count = elements.len() / 2;
        (count <= MOST_PAIRS && elements.ty() == Type::tensor([count as i64, 2], Type::I64))
            .then(|| elements.to_i64s())?
    }

    pub(super) fn print_pairs(&self, p: &mut OpPrinter<'_>, attr: usize) {
        p.note_field(attr);
        p.text("[");
        p.comma_separated(self.pairs(attr).unwrap_or_default().chunks(2), |p, pair| {
            write!(p, "[{}, {}]", pair[0], pair[1])
        });
        p.text("]");
    }

    pub(super) fn word(&self, parts: &[&str], attrs: &[usize]) -> Option<String> {
        let part = |(part, &attr): (&&str, &usize)| {
            let value =
                self.ir.attr_field(self.op, attr).filter(|it| it.ty() == Some(integer_type(self.schema, attr)))?;
            value.as_i64().filter(|&number| number >= 0).map(|number| format!("{part}{number}"))
        };
        parts.iter().zip(attrs).map(part).collect()
    }

    /// What stands between the brackets of an attribute that is kept as text, if its end can be told without them.
    pub(super) fn unbracketed(&self, attr: usize) -> Option<&'ir str> {
        let Attr::Opaque(opaque) = self.ir.inherent(self.op, attr)? else { return None };
        let text = opaque.body().strip_prefix(named(self.schema, attr)?.1)?.strip_prefix('<')?.strip_suffix('>')?;
        let is_whole = !text.is_empty() && text.trim_start() == text && open_text_length(text) == text.len();
        (is_whole && opaque.ty().is_none()).then_some(text)
    }

    pub(super) fn is_keyword(&self, attr: usize) -> bool {
        let value = self.ir.attr_field(self.op, attr);
        value.is_some_and(|value| lists::is_keyword(self.schema.attrs[attr].constraint, &value))
    }
}
