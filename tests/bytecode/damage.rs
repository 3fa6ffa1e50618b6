//! A file that is cut or changed is refused with a place, or is valid IR.

use ods_core::prelude::*;

use crate::files::KEPT;
use crate::{codec, read, registry, written};

#[test]
fn each_cut_is_an_error_with_its_offset() {
    let registry = registry();
    for length in 4..KEPT.len() {
        let error = read(&codec(), &registry, &KEPT[..length]).unwrap_err();
        assert!(error.starts_with("test.mlirbc:0:0: error: at byte "), "{length}: {error}");
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    let (registry, rng, mut accepted) = (registry(), &mut fastrand::Rng::with_seed(20), 0);
    for _ in 0..4000 {
        let mut bytes = KEPT.to_vec();
        for _ in 0..rng.usize(1..4) {
            bytes[rng.usize(4..KEPT.len())] = if rng.bool() { rng.u8(..) } else { rng.u8(..16) };
        }
        let mut ir = Ir::new();
        if let Ok(module) = codec().read(&mut ir, &registry, "changed", &bytes[..]) {
            codec().write(&ir, module, std::io::sink()).unwrap();
            drop(ir.display(module).text());
            accepted += 1;
        }
    }
    assert!((1..2000).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_length_is_not_trusted() {
    let huge = [&b"ML\xEFR\x0D\0\x04\0"[..], &[0xFF; 8]].concat();
    assert!(read(&codec(), &registry(), &huge).unwrap_err().contains("at byte 16: the file ends"));
    assert!(read(&codec(), &registry(), b"ML\xEFR\x0F\0").unwrap_err().contains("version 7"));
}

#[test]
fn a_dialect_that_is_missing_is_named() {
    let (bytes, _) = written(&codec(), &registry(), "func.func private @f(!quant.any<i4>)");
    let error = read(&ods_bytecode::Bytecode::new(), &registry(), &bytes).unwrap_err();
    assert!(error.contains("the dialect `quant` stores a type") && error.contains("as text"), "{error}");
    let error = read(&codec(), &Registry::new(), &bytes).unwrap_err();
    assert!(error.contains("the dialect `func`, which is not loaded"), "{error}");
}

#[test]
fn nesting_has_the_limit_of_text() {
    let nest = |depth| {
        let (mut ir, mut bytes) = (Ir::new(), Vec::new());
        let module = ir.parse(&Registry::new(), "").unwrap();
        ir.set_attr(module, "t.deep", (0..depth).fold(Attr::Unit, |inner, _| Attr::array([inner])));
        codec().write(&ir, module, &mut bytes).unwrap();
        codec().read_unverified(&mut ir, &registry(), "deep", &bytes[..]).map(drop)
    };
    nest(4000).unwrap();
    assert!(nest(5000).unwrap_err().message().contains("nested more than 4096 deep"));
}
