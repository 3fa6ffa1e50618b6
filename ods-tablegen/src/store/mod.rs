//! Everything that a load creates, in flat tables that small ids point into. Nothing is freed
//! before the end, so values are shared freely, and dropping never recurses.

mod op;
mod print;
mod record;
mod symbol;
mod types;
mod value;

use rustc_hash::FxHashMap;

pub(crate) use self::op::Op;
pub(crate) use self::record::{Check, FieldData, Param, Rec, RecordData, RecordKind};
pub(crate) use self::symbol::Sym;
pub(crate) use self::types::{Base, Type};
pub(crate) use self::value::{DagParts, Kind, Val, Vals};
use crate::limits::Budget;
use crate::loc::Loc;

#[derive(Default)]
pub(crate) struct Store {
    symbols: symbol::Symbols,
    values: value::Values,
    class_sets: types::ClassSets,
    records: Vec<RecordData>,
    pub classes: FxHashMap<Sym, Rec>,
    pub defs: FxHashMap<Sym, Rec>,
    /// The values of `defs`, in the order in which they were completed.
    pub def_order: Vec<Rec>,
    /// The anonymous record of each class and argument list, which is made only once.
    pub instances: FxHashMap<(Rec, Val, Val), Val>,
    pub anonymous_count: u32,
    pub dumps: Vec<(Loc, String)>,
    pub budget: Budget,
}
