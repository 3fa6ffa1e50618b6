//! The compiled functions of a module, and calls.

use ods_core::prelude::*;
use ods_core::{OpMap, SymbolTables};
use rustc_hash::FxHashMap;

use super::{Body, Compiler, Frame, Step};
use crate::data::memory::Claim;
use crate::{Datum, Function};

/// What is left of the nesting and the blocks that a call may use.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub depth: usize,
    pub blocks: u64,
}

type External = dyn Fn(Vec<Datum>, &mut Frame<'_>) -> Result<Vec<Datum>, Diagnostic>;

pub(super) enum Code {
    Defined {
        body: Body,
        /// The slots for words as a call starts, with the constants in them.
        words: Vec<u64>,
        objects: usize,
    },
    Declared(String),
}

/// Compiles an op, if it has a meaning. The engine is handed this, so that it knows no op's semantics.
type Semantics = fn(Op, &mut Compiler<'_>) -> Option<Result<Step, Diagnostic>>;

pub(crate) struct Program {
    pub(super) semantics: Semantics,
    /// Each function that was asked for. Those beyond `code` are still to be compiled.
    ops: Vec<Op>,
    functions: OpMap<Function>,
    code: Vec<(Code, Option<Type>)>,
    externals: FxHashMap<String, Box<External>>,
    pub(super) symbols: SymbolTables,
    pub(super) globals: OpMap<Datum>,
}

impl Program {
    pub fn new(semantics: Semantics) -> Self {
        let (ops, functions, code, externals, symbols, globals) = Default::default();
        Self { semantics, ops, functions, code, externals, symbols, globals }
    }

    pub fn function(&mut self, op: Op) -> Function {
        *self.functions.get_or_insert_with(op, || {
            self.ops.push(op);
            Function(op, self.ops.len() - 1)
        })
    }

    pub fn define(
        &mut self,
        name: String,
        function: impl Fn(Vec<Datum>, &mut Frame<'_>) -> Result<Vec<Datum>, Diagnostic> + 'static,
    ) {
        self.externals.insert(name, Box::new(function));
    }

    /// Compiles the functions that were asked for, and all that they can reach.
    pub fn compile(&mut self, ir: &Ir) {
        while let Some(&op) = self.ops.get(self.code.len()) {
            let code = match ir.regions(op).first().filter(|&&region| ir.entry_block(region).is_some()) {
                Some(&region) => Compiler::new(ir, self, op).finish(region),
                None => Code::Declared(ir.symbol_name(op).unwrap_or_default()),
            };
            let function = ir.schema(op).idioms.function.as_ref();
            self.code.push((code, function.map(|function| ir.attr_field_value(op, function.ty))));
        }
    }
}

/// About the stack that a call takes.
const CALL_BYTES: usize = 1024;

impl Frame<'_> {
    /// Calls a function, with slots of its own.
    pub fn call(&mut self, function: Function, arguments: Vec<Datum>) -> Result<Vec<Datum>, Diagnostic> {
        let (Function(op, index), program) = (function, self.program);
        ensure!(program.ops.get(index) == Some(&op), "the function is another interpreter's");
        let (code, ty) = &program.code[index];
        let results = match code {
            Code::Declared(name) => match program.externals.get(name) {
                Some(external) => external(arguments, self),
                None => bail!("`@{name}` has no body"),
            },
            Code::Defined { body, words, objects } => {
                let _claim = Claim::new(CALL_BYTES + size_of_val(&words[..]) + objects * size_of::<Datum>())
                    .map_err(|error| error.prefixed("cannot make one more call: "))?;
                let words = std::mem::replace(&mut self.words, words.clone());
                let objects = std::mem::replace(&mut self.objects, vec![Datum::Undefined; *objects]);
                let results = body.call(self, arguments);
                (self.words, self.objects) = (words, objects);
                results
            }
        }?;
        if let Some(types) = ty.and_then(Type::as_function).map(|ty| ty.results()) {
            ensure!(results.len() == types.len(), "expected {} results, found {}", types.len(), results.len());
            results.iter().zip(types).try_for_each(|(result, &ty)| result.check(ty))?;
        }
        Ok(results)
    }
}
