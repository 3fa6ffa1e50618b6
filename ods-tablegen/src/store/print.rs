//! Writes values as `llvm-tblgen` does, for `!repr`, `dump` and messages. It keeps its own stack,
//! because users display values on threads of any size.

use std::fmt::{self, Write};

use super::{Base, Kind, Op, Rec, Store, Type, Val};
use crate::error::Fallible;
use crate::limits::{MAX_VALUE_SIZE, check_size};

/// The bytes of a value that a message quotes.
const QUOTED_BYTES: usize = 200;

enum Piece<'a> {
    Text(&'a str),
    Number(i64),
    Type(Type),
    Value(Val),
}

/// A string that refuses to grow past a limit.
struct Capped {
    text: String,
    limit: usize,
}

impl Write for Capped {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let fits = piece.floor_char_boundary(self.limit - self.text.len());
        self.text.push_str(&piece[..fits]);
        if fits == piece.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

fn separated<'a>(pieces: &mut Vec<Piece<'a>>, open: &'a str, values: impl Iterator<Item = &'a Val>, close: &'a str) {
    pieces.push(Piece::Text(open));
    for (index, &value) in values.enumerate() {
        pieces.extend([Piece::Text(if index == 0 { "" } else { ", " }), Piece::Value(value)]);
    }
    pieces.push(Piece::Text(close));
}

impl Store {
    pub fn type_name(&self, ty: Type) -> String {
        let base = match ty.base {
            Base::Unset => "?".into(),
            Base::Bit => "bit".into(),
            Base::Bits(width) => format!("bits<{width}>"),
            Base::Int => "int".into(),
            Base::String => "string".into(),
            Base::Dag => "dag".into(),
            Base::Record(_) => {
                let classes = self.classes_of(Type::of(ty.base));
                let mut names: Vec<_> = classes.iter().map(|&class| self.name_of(class)).collect();
                names.sort_unstable();
                if let [only] = names[..] { only.into() } else { format!("{{{}}}", names.join(", ")) }
            }
        };
        "list<".repeat(ty.lists as usize) + &base + &">".repeat(ty.lists as usize)
    }

    /// The value, cut short, for a message.
    pub fn quote(&self, value: Val) -> String {
        let mut out = Capped { text: String::new(), limit: QUOTED_BYTES };
        let cut = if self.write_value(&mut out, value).is_err() { "..." } else { "" };
        format!("`{}{cut}`", out.text)
    }

    /// The value and its type, for a message.
    pub fn describe(&self, value: Val) -> String {
        format!("{} of type `{}`", self.quote(value), self.type_name(self.type_of(value)))
    }

    /// The name of any record, finished or not, for a message.
    pub fn quote_name(&self, record: Rec) -> String {
        let name = self[record].name;
        self.as_text(name).map_or_else(|| self.quote(name), |text| format!("`{text}`"))
    }

    /// The text of `!repr`, which shows the fields of a record.
    pub fn repr(&mut self, value: Val) -> Fallible<String> {
        let mut out = Capped { text: String::new(), limit: MAX_VALUE_SIZE };
        let written = match self.kind(value) {
            Kind::Def(record) => self.write_record(&mut out, record),
            _ => self.write_value(&mut out, value),
        };
        check_size(if written.is_ok() { out.text.len() } else { usize::MAX })?;
        self.budget.work(out.text.len() / 2)?;
        Ok(out.text)
    }

    fn write_record(&self, out: &mut dyn Write, record: Rec) -> fmt::Result {
        write!(out, "{} {{", self.name_of(record))?;
        for (index, &class) in self[record].ancestors.iter().enumerate() {
            write!(out, "{} {}", if index == 0 { "\t//" } else { "" }, self.name_of(class))?;
        }
        writeln!(out)?;
        for (is_lax, keyword) in [(true, "field "), (false, "")] {
            for field in self[record].fields.iter().filter(|field| field.is_lax == is_lax) {
                let ty = if self.is_code(field.value) { "code".into() } else { self.type_name(field.ty) };
                write!(out, "  {keyword}{ty} {} = ", self.text(field.name))?;
                self.write_value(out, field.value)?;
                writeln!(out, ";")?;
            }
        }
        writeln!(out, "}}")
    }

    pub fn write_value(&self, out: &mut dyn Write, value: Val) -> fmt::Result {
        let mut pending = vec![Piece::Value(value)];
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(text) => out.write_str(text)?,
                Piece::Number(number) => write!(out, "{number}")?,
                Piece::Type(ty) => write!(out, "<{}>", self.type_name(ty))?,
                Piece::Value(value) => {
                    let first = pending.len();
                    self.push_pieces(&mut pending, value);
                    pending[first..].reverse();
                }
            }
        }
        Ok(())
    }

    fn push_pieces<'a>(&'a self, pieces: &mut Vec<Piece<'a>>, value: Val) {
        use Piece::{Number, Text, Value};
        let items = self.items(value);
        match self.kind(value) {
            Kind::Unset => pieces.push(Text("?")),
            Kind::Bit(set) => pieces.push(Number(set.into())),
            Kind::Int(number) => pieces.push(Number(number)),
            Kind::String { text, is_code: true } => pieces.extend(["[{", self.text(text), "}]"].map(Text)),
            Kind::String { text, is_code: false } => pieces.extend(["\"", self.text(text), "\""].map(Text)),
            Kind::Def(record) => pieces.push(Text(self.name_of(record))),
            Kind::Variable(name) | Kind::AnonymousName(name) => pieces.push(Text(self.text(name))),
            Kind::Bits => separated(pieces, "{ ", items.iter().rev(), " }"),
            Kind::List => separated(pieces, "[", items.iter(), "]"),
            Kind::Dag { operator_name, names } => {
                let label = |name| self.as_text(name).into_iter().flat_map(|name| [Text(":$"), Text(name)]);
                pieces.extend([Text("("), Value(items[items.len() - 1])]);
                pieces.extend(label(operator_name));
                for (index, (&arg, &name)) in items.iter().zip(self.items(names)).enumerate() {
                    pieces.extend([Text(if index == 0 { " " } else { ", " }), Value(arg)]);
                    pieces.extend(label(name));
                }
                pieces.push(Text(")"));
            }
            Kind::Op(op, _) => self.push_op(pieces, op, items, self.type_of(value)),
        }
    }

    fn push_op<'a>(&'a self, pieces: &mut Vec<Piece<'a>>, op: Op, operands: &'a [Val], ty: Type) {
        use Piece::{Number, Text, Value};
        let name = |name| Text(self.text(name));
        match (op, operands) {
            (Op::Field(field), &[record]) => pieces.extend([Value(record), Text("."), name(field)]),
            (Op::Bit(index), &[bits]) => pieces.extend([Value(bits), Text("{"), Number(index.into()), Text("}")]),
            (Op::Element | Op::Slice, &[list, at]) => pieces.extend([Value(list), Text("["), Value(at), Text("]")]),
            (Op::InclusiveRange, &[first, last]) => pieces.extend([Value(first), Text("..."), Value(last)]),
            (Op::Instantiate(class, _), _) => {
                pieces.push(Text(self.name_of(class)));
                separated(pieces, "<", operands.iter(), ">");
            }
            (Op::Foreach(item) | Op::Filter(item), _) => {
                pieces.extend([Text("!"), Text(op.name()), Text("("), name(item)]);
                separated(pieces, ", ", operands.iter(), ")");
            }
            (Op::Foldl(accumulator, item), &[start, list, body]) => {
                pieces.extend([Text("!foldl("), Value(start), Text(", "), Value(list), Text(", ")]);
                pieces.extend([name(accumulator), Text(", "), name(item), Text(", "), Value(body), Text(")")]);
            }
            (Op::Cond, _) => {
                for (index, case) in operands.chunks(2).enumerate() {
                    pieces.extend([
                        Text(if index == 0 { "!cond(" } else { ", " }),
                        Value(case[0]),
                        Text(": "),
                        Value(case[1]),
                    ]);
                }
                pieces.push(Text(")"));
            }
            _ => {
                let type_argument = match op {
                    Op::IsA(ty) | Op::Exists(ty) => Some(ty),
                    Op::Cast | Op::GetDagArg => Some(ty),
                    Op::Instances => ty.element(),
                    _ => None,
                };
                pieces.extend([Text("!"), Text(op.name())]);
                pieces.extend(type_argument.map(Piece::Type));
                separated(pieces, "(", operands.iter(), ")");
            }
        }
    }
}
