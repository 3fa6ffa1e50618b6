//! The Rust functions of an op.
//!
//! A definition names functions that take the typed handle, such as `AddOp`. Generated code wraps
//! them into the untyped pointers here.

use std::any::Any;

use crate::syntax::{OpParser, OpPrinter, Parsed};
use crate::{
    Attr, Block, Builder, Check, Diagnostic, DictionaryAttr, Ir, List, Op, OpState, Rewrite, SymbolTables, Types, Value,
};

/// What an op's definition leaves to Rust.
#[derive(Debug)]
#[allow(clippy::type_complexity)]
pub struct Hooks {
    /// `verify`: run in order once the schema holds, before the ops in the regions are verified.
    pub verify: &'static [fn(Op, &Ir) -> Check],
    /// `verify_regions`: run once the ops in the regions are verified.
    pub verify_regions: &'static [fn(Op, &Ir) -> Check],
    /// `verify_symbols`: run once every op is verified, to check the symbols that it refers to.
    pub verify_symbols: Option<fn(Op, &Ir, &mut SymbolTables) -> Check>,
    /// `infer`: the types of all results. In a builder the op has no results yet, but has all else.
    /// The operands and attributes meet their own constraints.
    pub infer: Option<fn(Op, &Ir) -> Result<Types, Diagnostic>>,
    /// `complete`: adds what follows from the fields, such as a body, to an op that a builder has
    /// made. The op has no results yet. Its operands and attributes meet their own constraints.
    pub complete: Option<fn(Op, &mut Builder<'_>)>,
    /// `implied_attrs`: attributes that follow from the fields, and that the generic form shows. They
    /// are not stored, so they cannot go stale: the printer adds them and the parser drops them.
    pub implied_attrs: Option<fn(Op, &Ir) -> DictionaryAttr>,
    /// `fold`: what the results are known to be, without building anything.
    pub fold: Option<fn(Op, &Ir) -> Fold>,
    /// `canonicalize`: patterns, each with its name.
    pub canonicalize: &'static [(&'static str, fn(Op, &mut Builder<'_>) -> Rewrite)],
    /// `names`: the names that its results, and the arguments and blocks of its regions, print with.
    pub names: Option<fn(Op, &Ir, &mut NameHints)>,
    /// `parse`: reads what follows the op's name.
    pub parse: Option<fn(&mut OpParser<'_>) -> Parsed<OpState<'static>>>,
    /// `print`: writes what follows the op's name, from the first space on.
    pub print: Option<fn(Op, &mut OpPrinter<'_>)>,
}

impl Hooks {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        verify: &[],
        verify_regions: &[],
        verify_symbols: None,
        infer: None,
        complete: None,
        implied_attrs: None,
        fold: None,
        canonicalize: &[],
        names: None,
        parse: None,
        print: None,
    };
}

/// What one result folds to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// A value that exists.
    Value(Value),
    /// A constant.
    Attr(Attr),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Folded {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

/// What each result of an op folds to, or `None` if the op does not fold.
///
/// The `fold` function of an op with one result may return `Option<Folded>`, `Option<Value>` or
/// `Option<Attr>` instead.
pub type Fold = Option<List<Folded>>;

/// Collects the names that an op suggests for printing.
#[derive(Clone, Debug, Default)]
pub struct NameHints {
    pub(crate) values: Vec<(Value, String)>,
    pub(crate) blocks: Vec<(Block, String)>,
}

impl NameHints {
    /// Suggests a name for a result or a block argument. The printer makes it valid and unique.
    pub fn value(&mut self, value: Value, name: impl Into<String>) {
        self.values.push((value, name.into()));
    }

    /// Suggests a name for a block. The printer makes it valid, and unique in its region.
    pub fn block(&mut self, block: Block, name: impl Into<String>) {
        self.blocks.push((block, name.into()));
    }
}

/// The implementation of one interface: a function from an op, type or attribute to a trait object.
#[derive(Clone, Copy, Debug)]
pub struct Interface(#[doc(hidden)] pub &'static (dyn Any + Send + Sync));

/// In an [`Interface`], one of MLIR's that a `.td` file lists, by its class in C++. It has no methods.
#[derive(Debug)]
pub struct ListedInterface(pub &'static str);
