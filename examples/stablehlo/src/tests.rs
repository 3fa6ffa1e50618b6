//! What needs no JAX. `check.py` has the rest.

use ods_core::pass::Pass;
use ods_core::prelude::*;

use crate::stablehlo::{ConvDimensionNumbersAttr, GatherDimensionNumbersAttr, ScatterDimensionNumbersAttr};
use crate::{registry, simplify};

fn attr(text: &str) -> Result<Attr, Diagnostics> {
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), &format!("module attributes {{test.it = {text}}} {{}}"))?;
    Ok(ir.attr(module, "test.it").unwrap())
}

/// The ops of a function of `%x` and `%y` after `--simplify`, without their types.
fn simplified(ty: &str, body: &str) -> Result<Vec<String>, Diagnostics> {
    let text = format!("!t = {ty}\nfunc.func @f(%x: !t, %y: !t) -> !t {{ {body}\n return %r : !t }}");
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), &text)?;
    simplify::patterns(&registry()).run_alone(&mut ir, module)?;
    ir.verify(module)?;
    let printed = ir.display(module).to_string();
    let ops = printed.lines().filter_map(|line| line.strip_prefix("    ")?.rsplit_once(" : "));
    Ok(ops.map(|(op, _)| op.to_owned()).collect())
}

#[test]
fn dimension_numbers_are_typed() {
    let text = "#stablehlo.conv<[b, 1, 0, f]x[o, i, 0, 1]->[0, 1, f, b]>";
    let conv = ConvDimensionNumbersAttr::from_attr(&attr(text).unwrap()).unwrap();
    assert_eq!(conv.layouts(), [[0, 3, 2, 1], [1, 0, 2, 3], [3, 2, 0, 1]]);
    assert_eq!(Attr::from(conv).to_string(), text);

    let gather = attr("#stablehlo.gather<index_vector_dim = 1, offset_dims = [2]>").unwrap();
    let gather = GatherDimensionNumbersAttr::from_attr(&gather).unwrap();
    assert_eq!((gather.offset_dims, gather.start_index_map, gather.index_vector_dim), (vec![2], vec![], 1));

    let scatter = attr("#stablehlo.scatter<update_window_dims = [0, 1]>").unwrap();
    assert_eq!(ScatterDimensionNumbersAttr::from_attr(&scatter).unwrap().update_window_dims, [0, 1]);
}

#[test]
fn a_layout_has_each_role_once() {
    for (input, wanted) in
        [("[b, b, 0]", "has no `f`"), ("[b, f, 1]", "has no `0`"), ("[]", "has no `b`"), ("[b, f]", "whose rank is 2")]
    {
        let errors = attr(&format!("#stablehlo.conv<{input}x[o, i, 0]->[b, f, 0]>")).unwrap_err();
        assert!(errors.to_string().contains(wanted), "{errors}");
    }
}

#[test]
fn a_dot_takes_a_transpose_that_keeps_its_free_axes_in_order() {
    let dot = |permutation: &str| {
        let body = format!(
            "%t = stablehlo.transpose %x, dims = [{permutation}] : (!t) -> !t
             %d = stablehlo.dot_general %t, %y, contracting_dims = [2] x [0] : (!t, !t) -> tensor<2x2x2x2xf32>
             %r = stablehlo.custom_call @use(%d) : (tensor<2x2x2x2xf32>) -> !t"
        );
        simplified("tensor<2x2x2xf32>", &body).map(|ops| ops[0].clone())
    };
    assert_eq!(dot("1, 2, 0").unwrap(), "%0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [0]");
    assert_eq!(dot("2, 1, 0").unwrap(), "%0 = stablehlo.transpose %arg0, dims = [2, 1, 0]");
    assert!(dot("0, 1, 3").unwrap_err().to_string().contains("names axis 3 of its operand"));
}

#[test]
fn the_imported_rules_call_the_supplied_functions() {
    let twice = |outer: &str| {
        let body = format!(
            "%t = stablehlo.transpose %x, dims = [1, 2, 0] : (!t) -> !t
             %r = stablehlo.transpose %t, dims = [{outer}] {{test.tag}} : (!t) -> !t"
        );
        simplified("tensor<2x2x2xf32>", &body).unwrap()
    };
    assert_eq!(twice("0, 2, 1"), ["%0 = stablehlo.transpose %arg0, dims = [1, 0, 2] {test.tag}", "return %0"]);
    assert_eq!(twice("2, 0, 1"), ["return %arg0"]);
}
