//! The typed API of the idioms.

use ods_core::prelude::*;
use ods_core::{CallLike, Callable, builtin};

use super::*;

#[test]
fn a_function_is_built_from_a_closure_and_can_be_called() {
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        let swap: FuncOp = func(b, "swap", [Type::I32, Type::F32], |_, args| [args[1], args[0]]);
        assert_eq!(swap.function_type(b).to_string(), "(i32, f32) -> (f32, i32)");
        assert_eq!(b.interface::<dyn Callable>(swap).unwrap().called_region(b), swap.body(b));
        kernel(b, "main", [Type::I32, Type::F32], |b, args| {
            let op = CallOp::builder([Type::F32, Type::I32], "swap", args).build(b);
            assert_eq!(b.interface::<dyn CallLike>(op).unwrap().passed(b), args);
        });
        assert!(func(b, "failed", [], |_, _| -> Check { bail!("not this time") }).is_err());
    });
    ir.verify(module).unwrap();
    let text = ir.display(module).to_string();
    assert!(text.contains("lang.return %arg1, %arg0 : f32, i32") && !text.contains("failed"), "{text}");
}

#[test]
fn a_mixed_list_is_one_field() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let ty = Type::tensor([8, 8], Type::F32);
    let values = builtin::unrealized_conversion_cast(b, [ty, Type::INDEX], []);
    let (source, n) = (values[0], values[1]);
    let op = SliceOp::builder(ty, source, mixed![n, 4], [2, 2]).build(b);
    assert_eq!((op.offsets(b), op.fields(b).sizes), (mixed![n, 4], mixed![2, 2]));
    op.set_offsets(b, [0, 1]);
    op.set_sizes(b, mixed![n, n]);
    assert_eq!((op.offsets(b), op.sizes(b)), (mixed![0, 1], mixed![n, n]));
    assert_eq!(b.operands(op), [source, n, n]);
    assert_eq!(b.attr(op, "known_sizes"), Some(Attr::of(vec![DYNAMIC; 2])));
    b.verify(op).unwrap();
}
