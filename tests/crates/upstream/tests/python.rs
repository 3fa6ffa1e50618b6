//! Holds the generated builders and accessors against those of `mlir-tblgen -gen-python-op-bindings`.
//!
//! Each difference that is let through here is listed in `docs/tablegen.md`.

use std::collections::HashMap;

use ods_core::schema::{Arity, OpSchema};
use ods_tests::{mlir_tool, pipe};
use quote::ToTokens;
use syn::{FnArg, ImplItem, Item, Stmt};

use crate::{DIALECTS, Imported, assert_none, roots};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holds {
    One,
    Maybe,
    Many,
}

/// What one generator gives an op. Names are [`plain`].
#[derive(Default)]
struct Api {
    parameters: Vec<String>,
    /// Keyword arguments, or the methods of the builder.
    options: Vec<String>,
    getters: Vec<(String, Holds)>,
}

/// A name without the case and the underscores that each language gives it.
fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn holds(ty: &str, lists: &[&str], maybe: &str) -> Holds {
    match lists.iter().any(|list| ty.contains(list)) {
        true => Holds::Many,
        false if ty.contains(maybe) => Holds::Maybe,
        false => Holds::One,
    }
}

fn python_class(class: &str) -> Option<(String, Api)> {
    let name = class.split_once("\n  OPERATION_NAME = \"")?.1.split('"').next()?;
    let signature = class.split_once("\n  def __init__(self, ")?.1.split("):\n").next()?;
    let (positional, keywords) = signature.split_once("*, ")?;
    let names = |list: &str| list.split_terminator(", ").map(|it| plain(it.trim_end_matches("=None"))).collect();
    let getter = |text: &str| {
        let (name, ty) = text.lines().next()?.split_once("(self)")?;
        Some((plain(name), holds(ty, &["OpOperandList", "OpResultList", "RegionSequence"], "_Optional[")))
    };
    let getters = class.split("\n  @builtins.property\n  def ").skip(1).map(getter).collect::<Option<_>>()?;
    let options = names(keywords.strip_suffix("loc=None, ip=None")?);
    Some((name.to_owned(), Api { parameters: names(positional), options, getters }))
}

fn python(dialect: &Imported) -> HashMap<String, Api> {
    let mut ops = HashMap::new();
    for root in &dialect.roots {
        let mut command = mlir_tool("mlir-tblgen");
        command.args(["-gen-python-op-bindings", "-bind-dialect", &dialect.name]).arg(root);
        let code = pipe(command.arg("-I").arg(roots::include_folder()).arg("-I").arg(root.parent().unwrap()), "");
        ops.extend(code.unwrap().split("\n@_ods_cext.register_operation").filter_map(python_class));
    }
    ops
}

/// The public methods of each generated type, in order.
fn methods(code: &str) -> Vec<(String, Vec<syn::Signature>)> {
    let statements = syn::parse_file(code).unwrap().items.into_iter().flat_map(|item| match item {
        Item::Const(hidden) if let syn::Expr::Block(body) = *hidden.expr.clone() => body.block.stmts,
        _ => Vec::new(),
    });
    let of_type = |statement| match statement {
        Stmt::Item(Item::Impl(block)) if block.trait_.is_none() => {
            let signature = |item| if let ImplItem::Fn(method) = item { Some(method.sig) } else { None };
            let name = block.self_ty.to_token_stream().into_iter().next()?.to_string();
            Some((name, block.items.into_iter().filter_map(signature).collect()))
        }
        _ => None,
    };
    statements.filter_map(of_type).collect()
}

fn rust(dialect: &Imported) -> HashMap<String, Api> {
    let generated = dialect.build.generate().unwrap().into_iter().find(|it| it.dialect == dialect.name).unwrap();
    let types = methods(&generated.rust);
    let name = |method: &syn::Signature| plain(&method.ident.to_string());
    let api = |(handle, methods): &(String, Vec<syn::Signature>)| {
        let builder = methods.iter().find(|method| method.ident == "builder")?;
        let parameter = |input: &FnArg| plain(input.to_token_stream().to_string().split(' ').next().unwrap());
        let (_, options) = types.iter().find(|(ty, _)| *ty == format!("{handle}Builder"))?;
        let is_getter = |it: &&syn::Signature| {
            it.inputs.len() == 2 && it.inputs[1].to_token_stream().to_string() == "ir : & __c :: Ir"
        };
        let getters = methods.iter().filter(is_getter).filter(|method| method.ident != "fields").map(|method| {
            let ty = method.output.to_token_stream().to_string();
            (name(method), holds(&ty, &["List <"], "Option <"))
        });
        Some(Api {
            parameters: builder.inputs.iter().map(parameter).collect(),
            options: options.iter().filter(|method| method.ident != "build").map(name).collect(),
            getters: getters.collect(),
        })
    };
    let apis: Vec<Api> = types.iter().filter_map(api).collect();
    assert_eq!(apis.len(), generated.ops.len());
    generated.ops.into_iter().zip(apis).collect()
}

/// An op, and what is known of its fields by their plain names.
struct Op<'a> {
    schema: &'a OpSchema,
    dialect: &'a Imported,
}

impl Op<'_> {
    fn attr(&self, name: &str) -> Option<(usize, &ods_core::schema::AttrField)> {
        self.schema.attrs.iter().enumerate().find(|(_, attr)| plain(attr.name) == name)
    }

    /// A native property, which only we have, or the sizes of a list of lists, which only Python has.
    fn is_one_sided(&self, name: &str) -> bool {
        let holds_sizes = |sizes| self.schema.operands.iter().any(|field| field.arity == Arity::Nested { sizes });
        self.attr(name).is_some_and(|(place, attr)| attr.property || holds_sizes(place))
    }

    fn is_input(&self, name: &str) -> bool {
        let mut others =
            self.schema.operands.iter().map(|it| it.name).chain(self.schema.successors.iter().map(|it| it.name));
        (self.attr(name).is_some() || others.any(|it| plain(it) == name)) && !self.is_one_sided(name)
    }

    /// The names of inputs, with `?` for each operand that has none.
    fn inputs<'n>(&self, names: &'n [String]) -> Vec<&'n str> {
        let is_unnamed =
            |name: &str| matches!(name.trim_end_matches(char::is_numeric), "genarg" | "operand" | "operands");
        let shown =
            |name: &'n String| if self.is_input(name) { Some(&**name) } else { is_unnamed(name).then_some("?") };
        names.iter().filter_map(shown).collect()
    }

    fn compare(&self, ours: &Api, theirs: &Api) -> Result<(), String> {
        let results = self.schema.results;
        let they_infer = theirs.options.last().is_some_and(|last| last == "results");
        let their_results = if they_infer { 0 } else { results.len() };
        let their_options = &theirs.options[..theirs.options.len() - usize::from(they_infer)];
        let is_type = |name: &&String| {
            let stem = name.trim_end_matches(char::is_numeric);
            (stem.ends_with("type") || stem.ends_with("types")) && !self.is_input(name)
        };
        let our_results = ours.parameters.iter().take_while(is_type).count();
        let their_inputs = theirs.parameters.get(their_results..).ok_or("Python takes too few result types")?;
        same("parameters", &self.inputs(&ours.parameters[our_results..]), &self.inputs(their_inputs))?;
        same("options", &self.inputs(&ours.options), &self.inputs(their_options))?;

        let result_types: Vec<_> = ours.parameters.iter().chain(&ours.options).filter(is_type).collect();
        same("result types", &result_types.len(), &results.len())?;
        let mut named = results.iter().map(|it| plain(it.name));
        if !result_types[..our_results].iter().all(|ours| named.any(|name| ours.starts_with(&name))) {
            return Err(format!("the result types are {result_types:?}"));
        }
        if our_results > their_results && self.dialect.is_fully_checked(self.schema.name) {
            return Err(format!("only Python infers {result_types:?}"));
        }
        self.compare_getters(ours, theirs)
    }

    /// Python has its getters kind by kind, and we have them as declared.
    fn compare_getters(&self, ours: &Api, theirs: &Api) -> Result<(), String> {
        let OpSchema { operands, attrs, results, regions, .. } = self.schema;
        let kinds: [Vec<&str>; 4] = [
            operands.iter().map(|it| it.name).collect(),
            attrs.iter().map(|it| it.name).collect(),
            results.iter().map(|it| it.name).collect(),
            regions.iter().map(|it| it.name).collect(),
        ];
        let is_of = |kind: &[&str], name: &str| kind.iter().any(|it| plain(it) == name) && !self.is_one_sided(name);
        let sorted = kinds.iter().flat_map(|kind| ours.getters.iter().filter(move |(name, _)| is_of(kind, name)));
        let their_getters = theirs.getters.iter().filter(|(name, _)| !self.is_one_sided(name));
        let settled = |(name, holds): &(String, Holds)| {
            // Our getter gives the default of an attribute that is not set.
            let has_default = self.attr(name).is_some_and(|(_, attr)| attr.default_value().is_some());
            let lacks_default =
                self.dialect.notes(self.schema.name).any(|it| plain(it) == format!("the c++ default of `{name}`"));
            (name.clone(), if has_default || lacks_default { Holds::One } else { *holds })
        };
        same("getters", &sorted.map(settled).collect::<Vec<_>>(), &their_getters.map(settled).collect())
    }
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: &T, theirs: &T) -> Result<(), String> {
    if ours == theirs { Ok(()) } else { Err(format!("the {what} are {ours:?}, and in Python {theirs:?}")) }
}

#[test]
#[ignore = "needs MLIR"]
fn builders_and_accessors_agree_with_the_python_bindings() {
    let mut failures = Vec::new();
    for dialect in DIALECTS.iter() {
        let (ours, theirs) = (rust(dialect), python(dialect));
        assert_eq!(ours.len(), theirs.len(), "the number of ops in {}", dialect.name);
        for &schema in dialect.loaded.schema.ops {
            let outcome = Op { schema, dialect }.compare(&ours[schema.name], &theirs[schema.name]);
            failures.extend(outcome.err().map(|why| format!("{}: {why}", schema.name)));
        }
    }
    assert_none(&failures);
}
