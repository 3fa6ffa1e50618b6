//! Keeps the IR valid where a load turns out to be a constant that its user refuses, as a loop may a step of 0.
//!
//! That is known only once all slots are gone, since a constant can pass through several.

use crate::builtin::UnrealizedConversionCastOp;
use crate::{Builder, Ir, Op, OpMap, Value};

/// The ops that have got a constant in place of a load.
#[derive(Default)]
pub(super) struct Revealed {
    users: Vec<Op>,
    constants: OpMap<Vec<Value>>,
}

impl Revealed {
    /// Makes the users of `loaded` use `value`.
    pub fn replace(&mut self, ir: &mut Ir, loaded: Value, value: Value) {
        if ir.constant(value).is_some() {
            for user in ir.uses(loaded).map(|it| it.op) {
                if !self.constants.contains(user) {
                    self.users.push(user);
                }
                self.constants.get_or_insert_with(user, Vec::new).push(value);
            }
        }
        ir.replace_all_uses(loaded, value);
    }

    /// Puts a cast between each op that no longer verifies and its new constants.
    pub fn conceal_refused(self, ir: &mut Ir) {
        for user in self.users {
            if !ir.is_live(user) || !ir.is_refused_by_hooks(user) {
                continue;
            }
            for (place, operand) in ir.operands(user).into_iter().enumerate() {
                if self.constants[user].contains(&operand) {
                    let cast = UnrealizedConversionCastOp::builder([ir.type_of(operand)], [operand]);
                    let cast: Op = cast.build(&mut Builder::in_place_of(ir, user)).into();
                    ir.set_operand(user, place, cast.first_result());
                }
            }
        }
    }
}
