//! What each operator takes and gives.

use crate::store::{Op, Type};

/// What an operand must be. `?` may stand for any.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Any,
    Number,
    String,
    List,
    Dag,
    Record,
    /// A number or a string.
    Ordered,
    Comparable,
    Sized,
    Joinable,
    NumberOrList,
}

impl Want {
    pub fn accepts(self, ty: Type) -> bool {
        let is_ordered = |ty: Type| ty.is_numeric() || ty == Type::STRING;
        ty == Type::UNSET
            || match self {
                Self::Any => true,
                Self::Number => ty.is_numeric(),
                Self::String => ty == Type::STRING,
                Self::List => ty.is_list(),
                Self::Dag => ty == Type::DAG,
                Self::Record => ty.is_record(),
                Self::Ordered => is_ordered(ty),
                Self::Comparable => is_ordered(ty) || ty.is_record(),
                Self::Sized => ty.is_list() || ty == Type::STRING || ty == Type::DAG,
                Self::Joinable => ty.element().is_some_and(is_ordered),
                Self::NumberOrList => ty.is_numeric() || ty.is_list(),
            }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Number => "a number",
            Self::String => "a string",
            Self::List => "a list",
            Self::Dag => "a dag",
            Self::Record => "a record",
            Self::Ordered => "a number or a string",
            Self::Comparable => "a number, a string or a record",
            Self::Sized => "a string, a list or a dag",
            Self::Joinable => "a list of strings or numbers",
            Self::NumberOrList => "a number or a list",
        }
    }
}

pub(super) struct Signature {
    pub operands: &'static [Want],
    pub required: usize,
    /// It takes any number of further operands like the last, and groups them from the right.
    pub repeats: bool,
    /// `None` if it depends on the operands or on a type argument.
    pub result: Option<Type>,
}

impl Signature {
    pub fn of(op: Op) -> Self {
        use Want::{Any, Comparable, Dag, Joinable, List, Number, NumberOrList, Ordered, Record, Sized, String};
        let [bit, int, string, dag] = [Type::BIT, Type::INT, Type::STRING, Type::DAG].map(Some);
        let (operands, result): (&[Want], _) = match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor | Op::Shl | Op::Sra | Op::Srl => {
                (&[Number, Number], int)
            }
            Op::Not | Op::LogTwo => (&[Number], int),
            Op::Eq | Op::Ne => (&[Comparable, Comparable], bit),
            Op::Lt | Op::Le | Op::Gt | Op::Ge => (&[Ordered, Ordered], bit),
            Op::If => (&[Number, Any, Any], None),
            Op::StrConcat => (&[String, String], string),
            Op::Interleave => (&[Joinable, String], string),
            Op::Subst => (&[Any, Any, Any], None),
            Op::Substr => (&[String, Number, Number], string),
            Op::Find => (&[String, String, Number], int),
            Op::ToLower | Op::ToUpper => (&[String], string),
            Op::Match => (&[String, String], bit),
            Op::Repr => (&[Any], string),
            Op::Size | Op::Empty => (&[Sized], int),
            Op::Initialized | Op::IsA(_) => (&[Any], int),
            Op::Head | Op::Tail | Op::ListFlatten => (&[List], None),
            Op::ListConcat | Op::ListRemove => (&[List, List], None),
            Op::ListSplat => (&[Any, Number], None),
            Op::Range => (&[NumberOrList, Number, Number], Some(Type::INT.list())),
            Op::Dag => (&[Any, List, List], dag),
            Op::Con => (&[Dag, Dag], dag),
            Op::GetDagOperator => (&[Dag], None),
            Op::GetDagOpName => (&[Dag], string),
            Op::GetDagArg => (&[Dag, Ordered], None),
            Op::GetDagName => (&[Dag, Number], string),
            Op::SetDagArg => (&[Dag, Ordered, Any], dag),
            Op::SetDagName => (&[Dag, Ordered, String], dag),
            Op::SetDagOperator => (&[Dag, Record], dag),
            Op::SetDagOpName => (&[Dag, String], dag),
            Op::Exists(_) => (&[String], int),
            Op::Instances => (&[String], None),
            _ => (&[Any], None),
        };
        let required = match op {
            Op::Instances => 0,
            Op::Range => 1,
            Op::Substr | Op::Find => 2,
            _ => operands.len(),
        };
        let repeats =
            matches!(op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::StrConcat | Op::ListConcat | Op::Con);
        Self { operands, required, repeats, result }
    }

    pub fn accepts_count(&self, count: usize) -> bool {
        count >= self.required && (self.repeats || count <= self.operands.len())
    }

    pub fn count_description(&self) -> String {
        match (self.required, self.operands.len()) {
            (least, _) if self.repeats => format!("{least} or more operands"),
            (1, 1) => "1 operand".into(),
            (least, most) if least == most => format!("{least} operands"),
            (least, most) => format!("{least} to {most} operands"),
        }
    }
}
