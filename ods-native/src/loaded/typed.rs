//! Functions whose Rust types were checked against the IR.

use std::marker::PhantomData;

use ods_core::prelude::*;
use ods_llvm::llvm::{self, FunctionType};

use super::{Code, Wrapper};

/// Only this crate implements the traits here, as the safety of a call rests on them.
pub trait Sealed {}

/// A number or a pointer: `bool`, an integer of up to 64 bits, `f32`, `f64`, `*const T` or `*mut T`.
pub trait Scalar: Copy + Sealed + 'static {
    #[doc(hidden)]
    fn ty() -> Type;
    #[doc(hidden)]
    fn to_word(self) -> u64;
    #[doc(hidden)]
    fn from_word(word: u64) -> Self;
}

/// Signless integers and `index` take Rust's integers of either sign.
pub(super) fn holds<T: Scalar>(ty: Type) -> bool {
    let width = if ty.is_index() { Some(64) } else { ty.width() };
    ty == T::ty() || ty.is_integer_or_index() && T::ty().is_integer() && width == T::ty().width()
}

/// The arguments of a call on their way in, and its results on their way out.
#[derive(Default)]
pub struct Frame {
    pub(super) words: Vec<u64>,
    /// The copies of tensor arguments, which the function may write to.
    pub(super) copies: Vec<Vec<u64>>,
    /// The buffers that Rust lent.
    pub(super) lent: Vec<u64>,
    /// The buffers of tensor results, which are freed once all results are read.
    pub(super) owned: Vec<u64>,
}

/// What can be passed: a [`Scalar`], or for a memref or a tensor, `&[T]`, `&mut [T]`, `&Array<T>` or `&mut Array<T>`.
pub trait Parameter: Sealed {
    /// The same type, with any lifetime.
    type Passed<'a>;
    #[doc(hidden)]
    fn fits(ty: Type) -> bool;
    #[doc(hidden)]
    fn pass(value: Self::Passed<'_>, ty: Type, frame: &mut Frame) -> Check;
}

/// What can be returned: a [`Scalar`], or an [`Array`](crate::Array) for a memref or a tensor.
pub trait Returned: Sealed {
    #[doc(hidden)]
    fn fits(ty: Type) -> bool;
    /// # Safety
    /// The words are those of a valid value of `ty`.
    #[doc(hidden)]
    unsafe fn take(ty: Type, words: &mut dyn Iterator<Item = u64>, frame: &mut Frame) -> Self;
}

/// A tuple of up to eight [`Parameter`]s.
pub trait Parameters: Sealed {
    /// The same tuple, with any lifetime.
    type Passed<'a>;
    #[doc(hidden)]
    fn fit(types: &[Type]) -> bool;
    #[doc(hidden)]
    fn pass(values: Self::Passed<'_>, types: &[Type], frame: &mut Frame) -> Check;
}

/// One [`Returned`] type, or a tuple of up to eight.
pub trait Returns: Sealed {
    #[doc(hidden)]
    fn fit(types: &[Type]) -> bool;
    /// # Safety
    /// The words are those of valid values of `types`.
    #[doc(hidden)]
    unsafe fn take(types: &[Type], words: &mut dyn Iterator<Item = u64>, frame: &mut Frame) -> Self;
}

/// An `extern "C" fn` of up to eight [`Scalar`]s, which returns one or nothing.
pub trait External: Sealed {
    #[doc(hidden)]
    fn ty() -> FunctionType;
    #[doc(hidden)]
    fn address(self) -> usize;
}

impl<R: Returned> Returns for R {
    fn fit(types: &[Type]) -> bool {
        matches!(*types, [ty] if R::fits(ty))
    }

    unsafe fn take(types: &[Type], words: &mut dyn Iterator<Item = u64>, frame: &mut Frame) -> Self {
        // SAFETY: the caller promises the same.
        unsafe { <R as Returned>::take(types[0], words, frame) }
    }
}

macro_rules! scalars {
    ($([$($generic:tt)*] $rust:ty: $ty:expr, $to_word:expr, $from_word:expr;)*) => {$(
        impl<$($generic)*> Sealed for $rust {}

        impl<$($generic)*> Scalar for $rust {
            fn ty() -> Type {
                $ty
            }

            fn to_word(self) -> u64 {
                ($to_word as fn(Self) -> u64)(self)
            }

            fn from_word(word: u64) -> Self {
                ($from_word as fn(u64) -> Self)(word)
            }
        }

        impl<$($generic)*> Parameter for $rust {
            type Passed<'a> = Self;

            fn fits(ty: Type) -> bool {
                holds::<Self>(ty)
            }

            fn pass(value: Self, _: Type, frame: &mut Frame) -> Check {
                frame.words.push(value.to_word());
                Ok(())
            }
        }

        impl<$($generic)*> Returned for $rust {
            fn fits(ty: Type) -> bool {
                holds::<Self>(ty)
            }

            unsafe fn take(_: Type, words: &mut dyn Iterator<Item = u64>, _: &mut Frame) -> Self {
                Self::from_word(words.next().unwrap_or(0))
            }
        }
    )*};
}

macro_rules! integers {
    ($($rust:ty),*) => {
        scalars! { $([] $rust: Type::integer(<$rust>::BITS), (|it| it as u64), (|it| it as $rust);)* }
    };
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
scalars! {
    [] bool: Type::I1, u64::from, (|it| it & 1 == 1);
    [] f32: Type::F32, (|it| it.to_bits().into()), (|it| f32::from_bits(it as u32));
    [] f64: Type::F64, f64::to_bits, f64::from_bits;
    [T: 'static] *const T: llvm::ptr(), (|it| it as u64), (|it| it as *const T);
    [T: 'static] *mut T: llvm::ptr(), (|it| it as u64), (|it| it as *mut T);
}

macro_rules! tuples {
    ($(($($name:ident $place:tt),*))*) => {$(
        impl<$($name),*> Sealed for ($($name,)*) {}

        #[allow(unused_variables, reason = "the empty tuple has nothing to pass")]
        impl<$($name: Parameter),*> Parameters for ($($name,)*) {
            type Passed<'a> = ($($name::Passed<'a>,)*);

            fn fit(types: &[Type]) -> bool {
                types.len() == <[usize]>::len(&[$($place),*]) $(&& $name::fits(types[$place]))*
            }

            fn pass(values: Self::Passed<'_>, types: &[Type], frame: &mut Frame) -> Check {
                $($name::pass(values.$place, types[$place], frame)?;)*
                Ok(())
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple has nothing to take")]
        impl<$($name: Returned),*> Returns for ($($name,)*) {
            fn fit(types: &[Type]) -> bool {
                types.len() == <[usize]>::len(&[$($place),*]) $(&& $name::fits(types[$place]))*
            }

            unsafe fn take(types: &[Type], words: &mut dyn Iterator<Item = u64>, frame: &mut Frame) -> Self {
                // SAFETY: the caller promises the same, and each result takes its own words.
                ($(unsafe { <$name as Returned>::take(types[$place], words, frame) },)*)
            }
        }

        impl<R, $($name),*> Sealed for extern "C" fn($($name),*) -> R {}

        impl<R: ScalarOrUnit, $($name: Scalar),*> External for extern "C" fn($($name),*) -> R {
            fn ty() -> FunctionType {
                FunctionType::new(R::result_type(), <[Type]>::to_vec(&[$($name::ty()),*]))
            }

            fn address(self) -> usize {
                self as usize
            }
        }
    )*};
}

/// What an external function returns.
pub trait ScalarOrUnit {
    fn result_type() -> Type;
}

impl ScalarOrUnit for () {
    fn result_type() -> Type {
        llvm::void()
    }
}

impl<T: Scalar> ScalarOrUnit for T {
    fn result_type() -> Type {
        T::ty()
    }
}

tuples! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6) (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// A compiled function that takes the tuple `P` and returns `R`.
pub struct Function<'code, P, R> {
    signature: &'code super::Signature,
    wrapper: Wrapper,
    types: PhantomData<fn(P) -> R>,
}

impl<P, R> std::fmt::Debug for Function<'_, P, R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Function").field(self.signature).finish()
    }
}

impl Code {
    /// A function of the module, as in `code.function::<(&[f32], i32), f32>("name")`.
    ///
    /// # Errors
    /// There is no such function, or the types do not fit those that it has in the IR.
    pub fn function<P: Parameters, R: Returns>(&self, name: &str) -> Result<Function<'_, P, R>, Diagnostic> {
        let signature @ super::Signature { inputs, results, location, .. } = self.signature(name)?;
        if !P::fit(inputs) || !R::fit(results) {
            let (ty, params, result) =
                (Type::function(&inputs[..], &results[..]), std::any::type_name::<P>(), std::any::type_name::<R>());
            return Err(Diagnostic::new(format!(
                "`{name}` has the type {ty}, which does not fit {params} -> {result}"
            ))
            .at(location.clone()));
        }
        let count = inputs.iter().map(|ty| ty.rank().map_or(1, |rank| 3 + 2 * rank)).sum();
        let wrapper = self.wrapper(name, count).map_err(|error| error.at(location.clone()))?;
        Ok(Function { signature, wrapper, types: PhantomData })
    }
}

impl<P: Parameters, R: Returns> Function<'_, P, R> {
    /// Runs the function.
    ///
    /// # Errors
    /// An array does not have the shape of its memref or tensor. The function has not run then.
    ///
    /// # Safety
    /// Compiled code checks nothing, so the function must be as sound for these arguments as a C function would have to
    /// be: it stays within its buffers, keeps no pointer to them, and does not write to a memref that is lent with `&`.
    pub unsafe fn call(&self, arguments: P::Passed<'_>) -> Result<R, Diagnostic> {
        let mut frame = Frame::default();
        P::pass(arguments, &self.signature.inputs, &mut frame)
            .map_err(|error| error.at(self.signature.location.clone()))?;
        // SAFETY: `self` borrows the code, the types were checked against the IR, and the caller promises the rest.
        unsafe {
            let words = self.wrapper.call(&frame.words);
            let results = R::take(&self.signature.results, &mut words.into_iter(), &mut frame);
            frame.free_results();
            Ok(results)
        }
    }
}
