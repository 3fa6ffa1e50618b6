//! Verifying the functions of a large module on several threads.
//!
//! The steps are those of one thread, and each ends on all threads before the next begins, so a Rust function still
//! reads only what has passed. Threads only tell whether all is well. If not, one thread finds the faults in order.

use super::hooks::Agenda;
use super::sweep;
use crate::ir::in_parallel;
use crate::{Ir, Op, Registry};

/// Whether `root` verifies, whose one block holds the ops of `shares`.
pub(super) fn is_sound(ir: &Ir, root: Op, shares: &[Vec<Op>], registry: Option<&Registry>) -> bool {
    let swept = in_parallel(shares.iter().collect(), |share| sweep::run_share(ir, root, share).ok());
    let Some(mut agendas) = swept.into_iter().collect::<Option<Vec<Agenda>>>() else { return false };
    let own = Agenda::take_root(&mut agendas, root);
    let on_each =
        |step: &(dyn Fn(&Agenda) -> bool + Sync)| in_parallel(agendas.iter().collect(), step).iter().all(|&it| it);
    own.enter(ir, root, registry).is_ok()
        && on_each(&|agenda| agenda.run_ops(ir, registry).is_ok())
        && super::hooks::leave(ir, root).is_ok()
        && own.run_symbol_users(ir).is_ok()
        && on_each(&|agenda| agenda.run_symbol_users(ir).is_ok())
}
