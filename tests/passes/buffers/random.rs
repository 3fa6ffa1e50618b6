//! Random programs. `ODS_PROGRAMS` sets how many are tried.

use super::super::equivalence::seeds;
use super::super::programs::{program, tensors};
use super::{ACROSS, FREE, IDENTITY, check};

#[test]
fn programs_of_all_dialects_keep_their_values_and_free_their_buffers() {
    for seed in seeds(12) {
        let text = program(seed);
        check(&text, &[ACROSS, FREE]);
        check(&text, &["canonicalize,cse,convert-scf-to-cf", IDENTITY, FREE]);
    }
}

#[test]
fn tensors_that_share_buffers_keep_their_values() {
    for seed in seeds(12) {
        let text = tensors::program(seed);
        check(&text, &[ACROSS, FREE]);
        check(&text, &["cse", IDENTITY, "convert-scf-to-cf", FREE]);
        check(&text, &["convert-scf-to-cf", ACROSS, FREE, FREE]);
    }
}
