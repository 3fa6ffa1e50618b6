//! Choosing a block by the value of an integer.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as cl, InstBuilder};
use cranelift_frontend::Switch;
use ods_core::prelude::*;
use ods_llvm::llvm::SwitchOp;

use super::body::Body;
use crate::layout::width;

/// Up to this many cases, comparing beats a jump table, whose indirect jump some processors predict slowly.
const MAX_COMPARED_CASES: usize = 8;

impl Body<'_, '_> {
    /// Cranelift's switch passes no arguments, so each case gets a block that does.
    pub fn switch(&mut self, op: SwitchOp) -> Check {
        let (ir, value, otherwise) = (self.ir, op.value(self.ir), self.f.create_block());
        let (mut cases, mask) = (BTreeMap::new(), u128::MAX >> (128 - width(ir.type_of(value))));
        let mut edges = vec![(otherwise, self.edge(op.default_destination(ir), &op.default_operands(ir)))];
        for (case, block, arguments) in op.cases(ir) {
            let (bits, step) = (crate::bits_of(&case).unwrap_or(0) & mask, self.f.create_block());
            ensure!(cases.insert(bits, step).is_none(), "the switch has the case {case} twice");
            edges.push((step, self.edge(block, &arguments)));
        }
        let value = self.get(value);
        if cases.len() <= MAX_COMPARED_CASES {
            self.search(value, &Vec::from_iter(cases), otherwise);
        } else {
            let mut table = Switch::new();
            cases.into_iter().for_each(|(bits, step)| table.set_entry(bits, step));
            table.emit(&mut self.f, value, otherwise);
        }
        for (step, (block, arguments)) in edges {
            self.f.switch_to_block(step);
            self.f.ins().jump(block, &arguments);
        }
        Ok(())
    }

    /// A binary search among `cases`, which are in ascending order.
    fn search(&mut self, value: cl::Value, cases: &[(u128, cl::Block)], otherwise: cl::Block) {
        if cases.len() > 3 {
            let ((low, high), below) = (cases.split_at(cases.len() / 2), self.f.create_block());
            self.branch_if(IntCC::UnsignedLessThan, value, high[0].0, below);
            self.search(value, high, otherwise);
            self.f.switch_to_block(below);
            self.search(value, low, otherwise);
        } else {
            cases.iter().for_each(|&(bits, step)| self.branch_if(IntCC::Equal, value, bits, step));
            self.f.ins().jump(otherwise, &[]);
        }
    }

    /// Leaves for `target` if the comparison holds, and goes on in a new block.
    fn branch_if(&mut self, comparison: IntCC, value: cl::Value, bits: u128, target: cl::Block) {
        let (bound, next) = (self.number(self.f.func.dfg.value_type(value), bits), self.f.create_block());
        let holds = self.f.ins().icmp(comparison, value, bound);
        self.f.ins().brif(holds, target, &[], next, &[]);
        self.f.switch_to_block(next);
    }
}
