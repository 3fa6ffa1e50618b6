//! Where an instruction is in the source, and the records that tell a debugger where a variable is.
//!
//! One place in the wrong function makes LLVM drop all debug info of a module. So such a place is left out here.

use ods_core::LocationKind;
use ods_core::prelude::*;

use super::Writer;
use super::body::Body;
use super::debug_info::{column, expression};
use super::metadata::Node;
use crate::llvm::*;

/// A `!DILocation`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    node: Node,
    /// The function whose source it is in, which may have been inlined.
    subprogram: Node,
}

/// A location, the scope that it is in unless it names one, and the call that it was inlined at.
pub(super) type PlaceKey = (Location, Option<Node>, Option<Node>);

impl Writer<'_> {
    /// The subprogram of `function`, if it is of the kind that LLVM allows there and no other function has it.
    pub(super) fn attach_subprogram(&self, function: FuncOp) -> Option<Node> {
        let attr = debug_info::subprogram_of(self.ir, function)?;
        let is_definition = attr.cast::<DiSubprogram>()?.subprogram_flags.contains(DiSubprogramFlag::Definition);
        let node = (is_definition != function.is_declaration(self.ir)).then(|| self.debug_node(attr))?;
        (!is_definition || self.debug_info.borrow_mut().attached.insert(node)).then_some(node)
    }

    fn subprogram_around(&self, node: Node) -> Option<Node> {
        self.debug_info.borrow().subprograms.get(&node).copied()
    }
}

impl Body<'_> {
    pub(super) fn location(&self, location: &Location) -> Option<Node> {
        self.place(location, Some(self.subprogram?), None).map(|place| place.node)
    }

    /// LLVM wants a place for each call that it could inline. Line 0 stands for none in particular.
    pub(super) fn location_of(&self, op: Op) -> Option<Node> {
        let scope = self.subprogram?;
        let unknown = || self.w.node(format!("!DILocation(line: 0, scope: {scope})"));
        self.location(&self.ir.location(op)).or_else(|| self.ir.is::<AnyCallOp>(op).then(unknown))
    }

    fn place(&self, location: &Location, scope: Option<Node>, call: Option<Node>) -> Option<Place> {
        let key = (location.clone(), scope, call);
        let known = self.places.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            let place = ods_core::grow(|| self.new_place(location, scope, call));
            self.places.borrow_mut().insert(key, place);
            place
        })
    }

    fn new_place(&self, location: &Location, scope: Option<Node>, call: Option<Node>) -> Option<Place> {
        match location.kind() {
            LocationKind::File(range) => {
                let scope = scope?;
                let subprogram =
                    self.w.subprogram_around(scope).filter(|&it| call.is_some() || Some(it) == self.subprogram)?;
                let inlined = call.map(|call| format!(", inlinedAt: {call}")).unwrap_or_default();
                let (line, column) = (range.line, column(range.column));
                let node = self.w.node(format!("!DILocation(line: {line}, column: {column}, scope: {scope}{inlined})"));
                Some(Place { node, subprogram })
            }
            LocationKind::Name { child, .. } => self.place(child, scope, call),
            LocationKind::Fused { locations, metadata } => {
                let own = metadata.filter(|it| debug_info::is_local_scope(it)).map(|it| self.w.debug_node(it.clone()));
                locations.iter().find_map(|inner| self.place(inner, own.or(scope), call))
            }
            // A chain of calls can double at each level, and each link is a node.
            LocationKind::CallSite { callee, caller } if self.w.spend(128) => {
                let caller = self.place(caller, scope, call);
                self.place(callee, None, Some(caller.map(|it| it.node).or(call)?)).or(caller)
            }
            _ => None,
        }
    }

    /// The record that `op` becomes, if it is one of the ops that only a debugger sees. It may be empty.
    pub(super) fn debug_record(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        let record = |kind: &str, entity: Attr, operands: &dyn Fn(Node) -> String| {
            let function = self.subprogram?;
            let entity = self.w.debug_node(entity);
            let subprogram = self.w.subprogram_around(entity)?;
            let place = self.place(&ir.location(op), Some(function), None).filter(|it| it.subprogram == subprogram)?;
            Some(format!("    #dbg_{kind}({}, {})\n", operands(entity), place.node))
        };
        let text = match ir.cast::<DebugOp>(op) {
            Some(note) => {
                let kind = if ir.is::<IntrDbgDeclareOp>(op) { "declare" } else { "value" };
                let (value, steps) = (self.typed(note.value(ir)), expression(&note.location_expr(ir)));
                record(kind, note.var_info(ir).into(), &|variable| format!("{value}, {variable}, {steps}"))
            }
            None => record("label", ir.cast::<IntrDbgLabelOp>(op)?.label(ir).into(), &|label| label.to_string()),
        };
        Some(text.unwrap_or_default())
    }
}
