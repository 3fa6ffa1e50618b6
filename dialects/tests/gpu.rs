use ods_core::prelude::*;
use ods_core::{SymbolRefAttr, builtin};
use ods_dialects::arith;
use ods_dialects::gpu::{self, AsyncOp, AsyncToken, Dimension, KernelMetadata, KernelTable, LaunchFuncOp};

/// A module that launches a kernel on one thread.
fn launching_module(ir: &mut Ir) -> (builtin::ModuleOp, LaunchFuncOp) {
    let mut launch = None;
    let module = builtin::module(&mut Builder::new(ir), |b| {
        gpu::module(b, "kernels", |b| {
            let helper = gpu::func(b, "place", [], |b, _| [gpu::thread_id(b, Dimension::X)]);
            assert_eq!(helper.function_type(b), Type::function([], [Type::INDEX]));
            let kernel = gpu::kernel(b, "show", [Type::INDEX], |b, args| _ = gpu::printf(b, "%d", args));
            assert!(kernel.is_kernel(b) && !helper.is_kernel(b));
        });
        let (one, kernel) = (arith::constant_index(b, 1), SymbolRefAttr::new("kernels", ["show"]));
        let token = Some(Type::from(AsyncToken));
        launch = Some(LaunchFuncOp::builder(token, [], kernel, one, one, one, one, one, one, [one]).build(b));
    });
    ir.set_attr(module, gpu::CONTAINER_MODULE, Attr::Unit);
    (module, launch.unwrap())
}

#[test]
fn kernels_are_built_with_closures_and_print_in_their_own_syntax() {
    let mut ir = Ir::new();
    let (module, launch) = launching_module(&mut ir);
    ir.verify(module).unwrap();
    let text = ir.display(module).to_string();
    assert!(text.contains("gpu.func @show(%arg0: index) kernel {"), "{text}");
    assert!(text.contains("gpu.launch_func async @kernels::@show"), "{text}");
    assert_eq!(AsyncOp::from(launch).async_token(&ir).as_slice(), &ir.results(launch)[..]);
}

#[test]
fn the_arguments_of_a_body_are_told_apart() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (one, mut given) = (arith::constant_index(b, 1), None);
    let launch = gpu::launch(b, [one; 3], [one; 3], |_, here| given = Some(here));
    let entry = b.entry_block(launch.body(b)).unwrap();
    let [shared, own] = [Type::F32, Type::I8].map(|element| b.add_argument(entry, Type::memref([4], element)));
    b.set_attr(launch, gpu::WORKGROUP_BUFFER_COUNT, 1_i64);
    b.verify(launch).unwrap();

    let here = launch.coordinates(b);
    assert_eq!((Some(here), here.cluster), (given, None));
    assert_eq!([here.block, here.thread, here.grid_size, here.block_size].as_flattened(), &b.arguments(entry)[..12]);
    assert_eq!((launch.workgroup_buffers(b), launch.private_buffers(b)), (shared.into(), own.into()));
}

/// `mlir-opt` takes these, and then prints text that lacks the size or that it cannot read.
#[test]
fn a_cluster_needs_all_three_sizes() {
    let mut ir = Ir::new();
    let (_, call) = launching_module(&mut ir);
    let b = &mut Builder::at(&mut ir, InsertionPoint::After(call.into()));
    let one = call.grid_size_x(b);
    let launch = gpu::launch(b, [one; 3], [one; 3], |_, _| {});
    call.set_cluster_size_x(b, one);
    launch.set_cluster_size_x(b, one);
    for op in [Op::from(call), launch.into()] {
        let errors = b.verify(op).unwrap_err().to_string();
        assert!(errors.contains("should have 3 sizes of a cluster or none, but has 1"), "{errors}");
    }
}

#[test]
fn a_table_has_its_kernels_in_order() {
    let kernel =
        |name: &str| KernelMetadata { name: name.into(), function_type: Type::NONE, arg_attrs: None, metadata: None };
    let unsorted = vec![kernel("b"), kernel("a")];
    assert_eq!(KernelTable::new(unsorted.clone()).kernels, [kernel("a"), kernel("b")]);

    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |_| {});
    ir.set_attr(module, "t.table", KernelTable { kernels: unsorted });
    let errors = ir.verify(module).unwrap_err().to_string();
    assert!(errors.contains("should have `a` before `b`"), "{errors}");
}
