use ods_core::prelude::*;
use ods_dialects::quant::{self, Any, Uniform};

fn blocks() -> Uniform {
    Uniform::per_block(Type::unsigned(8), Type::F16, [(1, 2)], [1, 2], [(0.5, 200), (0.1, 0)])
}

#[test]
fn types_that_are_built_read_back() {
    let registry = ods_dialects::registry();
    let per_axis = Uniform { min: -127, ..Uniform::per_axis(Type::I8, Type::F32, 1, [(0.5, 0), (2.0, 3)]) };
    for (ty, text) in [
        (Type::from(Any::new(Type::unsigned(4), None)), "!quant.any<u4>"),
        (per_axis.into(), "!quant.uniform<i8<-127:127>:f32:1, {5.000000e-01,2.000000e+00:3}>"),
        (blocks().into(), "!quant.uniform<u8:f16:{1:2}, {{5.000000e-01:-56, 9.997550e-02}}>"),
    ] {
        assert_eq!(ty.to_string(), text);
        assert_eq!(ods_core::syntax::Parser::new(text, &registry).ty().unwrap(), ty);
    }
    assert_eq!(quant::storage_type(blocks().into()), Some(Type::unsigned(8)));
    assert_eq!(quant::expressed_type(blocks().into()), Some(Type::F16));
}

#[test]
fn types_that_no_text_gives_are_refused() {
    let per_axis = Uniform::per_axis(Type::I8, Type::F32, 0, [(1.0, 0), (2.0, 0)]);
    for (ty, message) in [
        (Uniform { zero_points: vec![0], ..per_axis.clone() }, "2 scales, but 1 zero points"),
        (Uniform { axis: None, ..per_axis }, "neither an axis nor a grid"),
        (Uniform { block_sizes: vec![], ..blocks() }, "a block size for each block axis"),
        (Uniform { grid: vec![], ..blocks() }, "no grid"),
        (Uniform { axis: Some(0), ..blocks() }, "both an axis and a grid"),
        (Uniform { grid: vec![3], ..blocks() }, "a scale for each block"),
        (Uniform { scales: vec![0.5, 0.1], ..blocks() }, "holds exactly"),
    ] {
        let error = Type::from(ty).as_dialect().unwrap().verify().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

/// MLIR reads this one as 0.
#[test]
fn the_zero_point_of_a_block_is_not_cut_off() {
    let registry = ods_dialects::registry();
    let error = ods_core::syntax::Parser::new("!quant.uniform<i8:f32:{}, {1.0:256}>", &registry).ty().unwrap_err();
    assert!(error.to_string().contains("zero points that i8 can store"), "{error}");
}
