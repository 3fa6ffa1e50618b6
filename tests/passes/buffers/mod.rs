//! Bufferization and deallocation: programs print the same, and each buffer is freed once.

mod cases;
mod interface;
mod random;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::{func, memref};

use super::equivalence::transformed;
use super::{parse, run};

const ACROSS: &str = "one-shot-bufferize{bufferize-function-boundaries}";
const IDENTITY: &str =
    "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}";
const FREE: &str = "buffer-deallocation-pipeline";

/// What a program did with memory as it ran.
#[derive(Debug, Default)]
struct Heap {
    live: HashSet<i64>,
    allocations: usize,
    copies: usize,
    /// The most buffers that were live at once.
    peak: usize,
}

/// Runs `main` with a call added to each allocation, copy and deallocation. The interpreter itself stops at any use of a
/// buffer that was freed.
fn run_watched(ir: &mut Ir, module: Op) -> Result<(String, Heap), String> {
    let b = &mut Builder::new(ir);
    for op in b.descendants(module).collect::<Vec<_>>() {
        let allocated = b.cast::<memref::AllocOp>(op).map(|op| ("allocated", op.memref(b)));
        let freed = b.cast::<memref::DeallocOp>(op).map(|op| ("freed", op.memref(b)));
        let copied = b.cast::<memref::CopyOp>(op).map(|op| ("copied", op.target(b)));
        let Some((event, buffer)) = allocated.or(freed).or(copied) else { continue };
        b.set_point(if allocated.is_some() { InsertionPoint::After(op) } else { InsertionPoint::Before(op) });
        let address = memref::extract_aligned_pointer_as_index(b, buffer);
        func::call(b, [], event, [address]);
    }
    let (heap, mut printed) = (Rc::new(RefCell::new(Heap::default())), Vec::new());
    let events = ["allocated", "freed", "copied"];
    b.set_point(InsertionPoint::Start(b.entry_block(b.region(module, 0)).unwrap()));
    events.into_iter().for_each(|event| _ = func::declare(b, event, [Type::INDEX], []));
    let mut interpreter = ods_interp::Interpreter::new(b, module).map_err(|it| it.to_string())?.output(&mut printed);
    for event in events {
        let heap = heap.clone();
        interpreter = interpreter.define(event, move |arguments, _| {
            let (heap, address) = (&mut *heap.borrow_mut(), arguments[0].as_i64().unwrap());
            match event {
                "allocated" => heap.allocations += usize::from(heap.live.insert(address)),
                "freed" => ensure!(heap.live.remove(&address), "it frees what is not allocated"),
                _ => heap.copies += 1,
            }
            heap.peak = heap.peak.max(heap.live.len());
            Ok(Vec::new())
        });
    }
    interpreter.call("main", []).map_err(|error| error.to_string())?;
    drop(interpreter);
    Ok((String::from_utf8(printed).unwrap(), heap.take()))
}

/// Checks that the program prints the same after `passes`, has no tensor left, and frees all that it allocates.
#[track_caller]
fn check(text: &str, passes: &[&str]) -> Heap {
    let (ir, module) = parse(text);
    let wanted = run(&ir, module).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let passes = passes.join(",");
    let (mut ir, module) = transformed(text, &passes).unwrap_or_else(|error| panic!("{passes}: {error}\n{text}"));
    let after = ir.display(module).to_string();
    assert!(!after.contains("tensor<") && !after.contains("bufferization."), "{passes}:\n{after}");
    let (found, heap) =
        run_watched(&mut ir, module).unwrap_or_else(|error| panic!("{passes}: {error}\n{text}\n{after}"));
    assert!(found == wanted, "{passes} changes what is printed:\n{text}\n{after}");
    assert!(heap.live.is_empty(), "{passes} leaks:\n{after}");
    heap
}

#[test]
fn the_arrays_of_sparse_tensors_are_freed() {
    for text in
        [include_str!("../../lowerings/sparse/kernels.mlir"), include_str!("../../lowerings/steps/insertion.mlir")]
    {
        assert!(check(text, &["sparsification", "sparse-tensor-codegen", ACROSS, FREE]).allocations > 0);
    }
}
