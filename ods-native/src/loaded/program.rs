//! Running a function as a whole program.

use std::ffi::{c_int, c_void};

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FloatAttr, IntegerAttr};
use ods_llvm::llvm;

use super::typed::Frame;
use super::{Array, Code, Signature};
use crate::layout::register_width;

/// Lowered code recurses where the interpreter uses its heap. Only the pages that are touched take memory.
const STACK_BYTES: usize = 1 << 30;

const SIGPIPE: c_int = 13;
const DEFAULT_ACTION: usize = 0;

unsafe extern "C" {
    fn fflush(stream: *mut c_void) -> c_int;
    fn signal(number: c_int, action: usize) -> usize;
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// An `llvm.func @main` returned this exit status.
    Status(i32),
    /// Any other function returned these numbers and tensors.
    Results(Vec<Attr>),
}

fn is_dense(ty: Type) -> bool {
    ty.is_tensor() && ty.is_ranked() && ty.encoding().is_none()
}

fn number(ty: Type, word: u64) -> Attr {
    if ty.is_float() {
        return FloatAttr::from_bits(ty, (word & u64::MAX >> (64 - ty.width().unwrap_or(64))).into()).into();
    }
    let unused = 64 - ty.width().unwrap_or(64);
    let value =
        if ty.is_unsigned() { (word << unused >> unused).into() } else { ((word << unused) as i64 >> unused).into() };
    IntegerAttr::from_big(ty, value).into()
}

impl Code {
    /// Runs a function as `ods run --native` does: on a large stack, and with C's output flushed at the end.
    ///
    /// The function takes no arguments, or those of C's `main`, and then gets only a program name. While it runs, a
    /// write to a closed pipe ends the process, as it ends a C program.
    ///
    /// # Errors
    /// There is no such function, it takes arguments or returns more than numbers and tensors, or printing fails.
    ///
    /// # Safety
    /// Compiled code checks nothing, so the program must be as sound as one in C would have to be.
    pub unsafe fn run(&self, name: &str) -> Result<Ending, Diagnostic> {
        let Signature { inputs, results, is_of_llvm, location } = self.signature(name)?;
        let refuse = |reason: String| Err(Diagnostic::new(reason).at(location.clone()));
        let (is_c_main, mut program) = (*is_of_llvm && name == "main", *b"main\0");
        let mut list = [program.as_mut_ptr(), std::ptr::null_mut()];
        let arguments = match inputs[..] {
            [] => Vec::new(),
            _ if is_c_main && inputs[..] == [Type::I32, llvm::ptr()] => vec![1, list.as_mut_ptr() as u64],
            _ => return refuse(format!("`{name}` takes arguments, so it cannot be run as a program")),
        };
        let is_number = |ty: Type| {
            (ty.is_integer_or_index() || ty.is_float()) && ty.width().is_none_or(|it| (1..=64).contains(&it))
        };
        if let Some(ty) = results.iter().find(|ty| !is_number(if is_dense(**ty) { ty.element_or_self() } else { **ty }))
        {
            return refuse(format!(
                "`{name}` returns {ty}, but only numbers of up to 64 bits and tensors of those can be returned"
            ));
        }
        let wrapper = self.wrapper(name, arguments.len()).map_err(|error| error.at(location.clone()))?;
        // SAFETY: `self` keeps the code, the arguments fit, and the caller promises the rest. The two C functions take
        // any signal's old action and a null stream.
        let (words, is_flushed) = stacker::grow(STACK_BYTES, || unsafe {
            let old_action = signal(SIGPIPE, DEFAULT_ACTION);
            let outcome = (wrapper.call(&arguments), fflush(std::ptr::null_mut()) == 0);
            signal(SIGPIPE, old_action);
            outcome
        });
        ensure!(is_flushed, "cannot print: {}", std::io::Error::last_os_error());
        if is_c_main && results[..] == [Type::I32] {
            return Ok(Ending::Status(words[0] as i32));
        }
        let (mut words, mut frame) = (words.into_iter(), Frame::default());
        let value = |&ty: &Type| {
            let Some(element) = ty.element() else { return Ok(number(ty, words.next().unwrap_or(0))) };
            let size = register_width(element) as usize / 8;
            // SAFETY: the function returned a memref for this tensor, whose elements were checked to fit a word.
            let array = unsafe { Array::read(ty, size, &mut words, &mut frame, |word| number(element, word)) };
            let shape: Vec<i64> = array.shape().iter().map(|&size| size as i64).collect();
            DenseElementsAttr::from_attrs(Type::tensor(shape, element), array.elements().iter().cloned())
                .map(Attr::from)
        };
        let values = results.iter().map(value).collect::<Result<_, _>>();
        // SAFETY: the tensors were copied.
        unsafe { frame.free_results() };
        values.map(Ending::Results)
    }
}
