//! Views of values.

use std::fmt;

use super::{Record, Records};
use crate::store::{Kind, Val};

/// The value of a field, an element or an argument. It displays as `llvm-tblgen` prints it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`. Where no type asks for a bit, as in a dag, `true` and `false` are integers.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// `bits<N>`, lowest bit first.
    Bits(List<'a>),
    /// Text that was written in quotes.
    String(&'a str),
    /// Text that was written as `[{ .. }]`, or joined with such text.
    Code(&'a str),
    /// A `list`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A reference to a record.
    Record(Record<'a>),
    /// An expression that never got a value. TableGen allows that in a declaration marked `field`,
    /// in a bit that refers to an unset field, and in the record of a class used as a value.
    Unresolved(Unresolved<'a>),
}

impl<'a> Value<'a> {
    pub(super) fn new(records: &'a Records, id: Val) -> Self {
        let store = &records.store;
        match store.kind(id) {
            Kind::Unset => Self::Unset,
            Kind::Bit(set) => Self::Bit(set),
            Kind::Int(number) => Self::Int(number),
            Kind::Bits => Self::Bits(List { records, id }),
            Kind::String { text, is_code: false } => Self::String(store.text(text)),
            Kind::String { text, is_code: true } => Self::Code(store.text(text)),
            Kind::List => Self::List(List { records, id }),
            Kind::Dag { operator_name, names } => Self::Dag(Dag { records, id, operator_name, names }),
            Kind::Def(id) => Self::Record(Record { records, id }),
            Kind::Variable(_) | Kind::AnonymousName(_) | Kind::Op(..) => Self::Unresolved(Unresolved { records, id }),
        }
    }

    /// Whether this is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self, Self::Unset)
    }

    /// The text of a string or of code.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::String(text) | Self::Code(text) => Some(text),
            _ => None,
        }
    }

    /// The number in an `int`, a `bit`, or `bits` that are all set and fit in 64.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Bit(set) => Some(set.into()),
            Self::Bits(bits) => bits.records.store.as_int(bits.id),
            _ => None,
        }
    }

    /// Whether a bit, or another number, is not zero.
    pub fn as_bit(self) -> Option<bool> {
        self.as_int().map(|number| number != 0)
    }

    /// The record, if this is one.
    pub fn as_record(self) -> Option<Record<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// The list, if this is one.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The dag, if this is one.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Bit(set) => write!(f, "{}", u8::from(*set)),
            Self::Int(number) => write!(f, "{number}"),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Code(text) => write!(f, "[{{{text}}}]"),
            Self::Bits(list) | Self::List(list) => write!(f, "{list}"),
            Self::Dag(dag) => write!(f, "{dag}"),
            Self::Record(record) => write!(f, "{record}"),
            Self::Unresolved(expression) => write!(f, "{expression}"),
        }
    }
}

/// The elements of a `list`, or of `bits`.
#[derive(Clone, Copy)]
pub struct List<'a> {
    records: &'a Records,
    id: Val,
}

impl<'a> List<'a> {
    fn items(self) -> &'a [Val] {
        self.records.store.items(self.id)
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.items().len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.items().is_empty()
    }

    /// The element at `index`.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.items().get(index).map(|&id| Value::new(self.records, id))
    }

    /// The elements.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.items().iter().map(move |&id| Value::new(self.records, id))
    }

    /// The elements that are records.
    pub fn records(self) -> impl DoubleEndedIterator<Item = Record<'a>> + Clone {
        self.iter().filter_map(Value::as_record)
    }

    /// The elements that are strings or code.
    pub fn strings(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.iter().filter_map(Value::as_str)
    }
}

/// `(operator:$name argument:$name, ..)`
#[derive(Clone, Copy)]
pub struct Dag<'a> {
    records: &'a Records,
    id: Val,
    operator_name: Val,
    names: Val,
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DagArg<'a> {
    /// The value, which is unset if only a name was written.
    pub value: Value<'a>,
    /// The name, without its `$`.
    pub name: Option<&'a str>,
}

impl<'a> Dag<'a> {
    /// The operator, which is nearly always a record.
    pub fn operator(self) -> Value<'a> {
        let items = self.records.store.items(self.id);
        Value::new(self.records, items[items.len() - 1])
    }

    /// The name of the operator, without its `$`.
    pub fn operator_name(self) -> Option<&'a str> {
        self.records.store.as_text(self.operator_name)
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'a>> + DoubleEndedIterator + Clone {
        let store = &self.records.store;
        let pairs = store.items(self.id).iter().zip(store.items(self.names));
        pairs.map(move |(&id, &name)| DagArg { value: Value::new(self.records, id), name: store.as_text(name) })
    }
}

/// An expression without a value, which can only be displayed.
#[derive(Clone, Copy)]
pub struct Unresolved<'a> {
    records: &'a Records,
    id: Val,
}

macro_rules! format_as_source {
    ($($view:ident),*) => {$(
        impl fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.records.store.write_value(f, self.id)
            }
        }

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

format_as_source!(List, Dag, Unresolved);
