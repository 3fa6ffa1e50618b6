//! The operators on dags.

use smallvec::smallvec;

use super::operators::{Folded, known};
use crate::error::{Fallible, fail};
use crate::store::{DagParts, Kind, Op, Rec, Store, Sym, Type, Val, Vals};

impl Store {
    /// A copy of the parts of a dag, to change while making other values.
    pub(super) fn copy_dag(&mut self, dag: Val) -> Fallible<Option<DagParts>> {
        self.budget.work(self.items(dag).len() / 4)?;
        Ok(self.as_dag(dag))
    }

    fn is_label(&self, value: Val) -> bool {
        matches!(self.kind(value), Kind::String { .. } | Kind::Unset)
    }

    pub(super) fn fold_dag(&mut self, operator: Val, args: Val, names: Val) -> Folded {
        let count = known!(self.as_list(args).or(self.as_list(names))).len();
        self.budget.work(count / 4)?;
        let items_or_unset = |list| match list {
            Val::UNSET => Some(smallvec![Val::UNSET; count]),
            _ => self.as_list(list).map(Vals::from),
        };
        let (args, names) = (known!(items_or_unset(args)), known!(items_or_unset(names)));
        if args.len() != names.len() {
            fail!("`!dag` has {} arguments but {} names", args.len(), names.len());
        }
        if !names.iter().all(|&name| self.is_label(name)) {
            return Ok(None);
        }
        self.dag(DagParts { operator, operator_name: Val::UNSET, args, names }).map(Some)
    }

    pub(super) fn fold_con(&mut self, a: Val, b: Val) -> Folded {
        let (mut a, b) = (known!(self.copy_dag(a)?), known!(self.copy_dag(b)?));
        match (self.kind(a.operator), self.kind(b.operator)) {
            (Kind::Def(first), Kind::Def(second)) if first != second => {
                fail!(
                    "`!con` needs dags with one operator, found {} and {}",
                    self.quote(a.operator),
                    self.quote(b.operator)
                );
            }
            (Kind::Def(_), Kind::Def(_) | Kind::Unset) => {}
            (Kind::Unset, Kind::Def(_) | Kind::Unset) => a.operator = b.operator,
            _ => return Ok(None),
        }
        if a.operator_name == Val::UNSET {
            a.operator_name = b.operator_name;
        }
        a.args.extend(b.args);
        a.names.extend(b.names);
        self.dag(a).map(Some)
    }

    pub(super) fn fold_get_dag_op(&mut self, dag: Val, ty: Type) -> Folded {
        let operator = known!(self.copy_dag(dag)?).operator;
        if self.is_subtype(self.type_of(operator), ty) {
            Ok(Some(operator))
        } else if self.node(operator).is_concrete {
            fail!("expected the operator to be a `{}`, found {}", self.type_name(ty), self.describe(operator))
        } else {
            Ok(None)
        }
    }

    pub(super) fn fold_set_dag_op(&mut self, op: Op, dag: Val, new: Val) -> Folded {
        let dag = known!(self.copy_dag(dag)?);
        let (operator, operator_name) = match (op, self.kind(new)) {
            (Op::SetDagOperator, Kind::Def(_)) => (new, Val::UNSET),
            (Op::SetDagOpName, _) if self.is_label(new) => (dag.operator, new),
            _ => return Ok(None),
        };
        self.dag(DagParts { operator, operator_name, ..dag }).map(Some)
    }

    /// The argument that a position or a name picks.
    fn dag_index(&self, dag: &DagParts, key: Val) -> Fallible<Option<usize>> {
        if let Some(wanted) = self.as_symbol(key) {
            return match dag.names.iter().position(|&name| self.as_symbol(name) == Some(wanted)) {
                None => fail!("the dag has no argument named `{}`", self.text(wanted)),
                found => Ok(found),
            };
        }
        let index = known!(self.as_int(key));
        match usize::try_from(index) {
            Ok(index) if index < dag.args.len() => Ok(Some(index)),
            _ => fail!("index {index} is outside a dag of {} arguments", dag.args.len()),
        }
    }

    pub(super) fn fold_get_in_dag(&mut self, op: Op, dag: Val, key: Val, ty: Type) -> Folded {
        let dag = known!(self.copy_dag(dag)?);
        let index = known!(self.dag_index(&dag, key)?);
        let found = if op == Op::GetDagArg { dag.args[index] } else { dag.names[index] };
        Ok(Some(if self.is_convertible(self.type_of(found), ty) { found } else { Val::UNSET }))
    }

    pub(super) fn fold_set_in_dag(&mut self, op: Op, dag: Val, key: Val, new: Val) -> Folded {
        let mut dag = known!(self.copy_dag(dag)?);
        let index = known!(self.dag_index(&dag, key)?);
        match op {
            Op::SetDagArg => dag.args[index] = new,
            _ if self.is_label(new) => dag.names[index] = new,
            _ => return Ok(None),
        }
        self.dag(dag).map(Some)
    }

    /// `!foreach` over a dag visits the operator, and the leaves of nested dags.
    pub(super) fn map_dag(&mut self, name: Sym, value: Val, body: Val, record: Option<Rec>) -> Fallible<Val> {
        let Some(mut dag) = self.copy_dag(value)? else {
            return self.with_item(name, value, body, record);
        };
        self.budget.enter()?;
        dag.operator = self.with_item(name, dag.operator, body, record)?;
        for arg in &mut dag.args {
            *arg = self.map_dag(name, *arg, body, record)?;
        }
        self.budget.leave();
        self.dag(dag)
    }
}
