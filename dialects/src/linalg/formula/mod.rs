//! The formulas of named ops, from which their maps, loops and bodies follow.
//!
//! ```text
//! O[n, ow, c] max_signed= cast(I[n, ow * S0 + kw * D0, c]) over K[kw]
//! ```
//!
//! - The output stands on the left. `+=` or `FUNCTION=` combines its old element with the new one.
//! - Any other name is an input, and the op takes them in alphabetical order. One without indices is a scalar, and `[*]`
//!   is the current element at any rank. `over` adds an input that is not read.
//! - An index is a sum of loops, each of which may be scaled by a stride (`S0`, `S1`, ..) or a dilation (`D0`, ..).
//! - The loops are in the order of their first mention, unless `for a, b, c` at the end gives another. Those that do not
//!   index the output are reductions. As a value, a loop is its current step.
//! - The functions are `+`, `-`, `*` and the cases of [`ElementwiseKind`]. `cast` converts to the output's elements as the
//!   op says, `cast_signed` and `cast_unsigned` as they say, and a type such as `f64(x)` converts to that type.

mod parse;

use ods_core::prelude::*;

use super::{ElementwiseKind, IteratorType, TypeFn};

#[derive(Debug)]
pub(super) struct Formula {
    /// The inputs, and then the output.
    operands: Vec<Access>,
    loop_count: usize,
    value: Expr,
}

#[derive(Debug)]
enum Access {
    /// `[*]`.
    AnyRank,
    /// Each index is a sum.
    Indices(Vec<Vec<Term>>),
}

#[derive(Debug)]
struct Term {
    loop_: usize,
    scale: Scale,
}

#[derive(Clone, Copy, Debug)]
enum Scale {
    One,
    Stride(usize),
    Dilation(usize),
}

#[derive(Debug)]
enum Expr {
    Operand(usize),
    Loop(usize),
    Constant(Attr),
    Call(ElementwiseKind, Vec<Expr>),
    /// What is absent is the op's own `cast`, or the element type of its output.
    Cast(Option<TypeFn>, Option<Type>, Box<Expr>),
}

/// What the maps of one op depend on, beside its formula.
#[derive(Debug, Default)]
pub(super) struct Geometry {
    /// The rank of each operand.
    pub ranks: List<usize>,
    pub strides: Vec<i64>,
    pub dilations: Vec<i64>,
}

impl Formula {
    /// `O[*] = kind(A[*], ..)`.
    pub fn applying(kind: ElementwiseKind) -> Self {
        let operands = (0..=kind.arity()).map(|_| Access::AnyRank).collect();
        Self { operands, loop_count: 0, value: Expr::Call(kind, (0..kind.arity()).map(Expr::Operand).collect()) }
    }

    pub fn input_count(&self) -> usize {
        self.operands.len() - 1
    }

    fn output(&self) -> &Access {
        &self.operands[self.input_count()]
    }

    pub fn iterator_types(&self, output_rank: usize) -> Vec<IteratorType> {
        match self.output() {
            Access::AnyRank => vec![IteratorType::Parallel; output_rank],
            Access::Indices(indices) => {
                IteratorType::each(self.loop_count, |loop_| indices.iter().flatten().all(|term| term.loop_ != loop_))
            }
        }
    }

    pub fn indexing_maps(&self, geometry: &Geometry) -> Vec<AffineMap> {
        let loops = match self.output() {
            Access::AnyRank => geometry.ranks.last().copied().unwrap_or(0),
            Access::Indices(_) => self.loop_count,
        };
        let map = |(place, access): (usize, &Access)| match access {
            Access::AnyRank if geometry.ranks.get(place) == Some(&0) => AffineMap::new(loops, 0, []),
            Access::AnyRank => AffineMap::identity(loops),
            Access::Indices(indices) => AffineMap::new(loops, 0, indices.iter().map(|terms| geometry.index(terms))),
        };
        self.operands.iter().enumerate().map(map).collect()
    }

    /// Builds the new element of the output, from an element of each operand.
    pub fn build(&self, b: &mut Builder<'_>, elements: &[Value], cast: TypeFn) -> Result<Value, Diagnostic> {
        self.value.build(b, elements, cast)
    }
}

impl Geometry {
    fn index(&self, terms: &[Term]) -> AffineExpr {
        let factor = |scale| match scale {
            Scale::One => None,
            Scale::Stride(axis) => self.strides.get(axis).copied(),
            Scale::Dilation(axis) => self.dilations.get(axis).copied(),
        };
        let scaled = terms.iter().map(|term| AffineExpr::dim(term.loop_) * factor(term.scale).unwrap_or(1));
        scaled.reduce(|sum, term| sum + term).unwrap_or(AffineExpr::constant(0))
    }
}

impl Expr {
    fn build(&self, b: &mut Builder<'_>, elements: &[Value], cast: TypeFn) -> Result<Value, Diagnostic> {
        match self {
            Self::Operand(place) => Ok(elements[*place]),
            Self::Loop(loop_) => Ok(super::index(b, *loop_ as i64)),
            Self::Constant(value) => Ok(crate::arith::constant(b, value.clone())),
            Self::Call(function, arguments) => {
                let arguments =
                    arguments.iter().map(|it| it.build(b, elements, cast)).collect::<Result<Values, _>>()?;
                function.build(b, &arguments)
            }
            Self::Cast(function, ty, argument) => {
                let ty = ty.unwrap_or_else(|| b.type_of(elements[elements.len() - 1]));
                let argument = argument.build(b, elements, cast)?;
                function.unwrap_or(cast).build(b, argument, ty)
            }
        }
    }
}
