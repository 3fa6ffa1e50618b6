//! Constraints in IRDL. Each becomes the tightest one there that accepts all that it does.

use ods_core::schema::{AttrConstraint as A, DefSchema, DialectSchema, EnumStorage, TypeConstraint as T};
use ods_core::{Attr, Type};

use super::irdl_names::{is_declarable, symbol};

const FLOATS: &str = "f16 bf16 tf32 f32 f64 f80 f128 f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3FN f8E4M3FNUZ \
    f8E4M3B11FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU";
const TENSORS: &[&str] = &["!builtin.tensor", "!builtin.unranked_tensor"];
const MEMREFS: &[&str] = &["!builtin.memref", "!builtin.unranked_memref"];
const VECTORS: &[&str] = &["!builtin.vector"];
const DENSE: &[&str] = &["#builtin.dense_int_or_fp_elements", "#builtin.dense_string_elements"];

/// A constraint of IRDL.
#[derive(Clone, PartialEq)]
enum Form {
    Any,
    /// `irdl.is` or `irdl.base`, with its operand.
    Leaf(String),
    AnyOf(Vec<Form>),
    AllOf(Vec<Form>),
}

impl Form {
    fn is(value: impl std::fmt::Display) -> Self {
        Self::Leaf(format!("irdl.is {value}"))
    }

    fn bases(names: &[&str]) -> Self {
        Self::any_of(names.iter().map(|name| Self::Leaf(format!("irdl.base \"{name}\""))))
    }

    fn any_of(choices: impl IntoIterator<Item = Self>) -> Self {
        let flat = choices.into_iter().flat_map(|it| if let Self::AnyOf(inner) = it { inner } else { vec![it] });
        match distinct(flat) {
            all if all.contains(&Self::Any) => Self::Any,
            mut only if only.len() == 1 => only.remove(0),
            all => Self::AnyOf(all),
        }
    }

    fn all_of(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = distinct(parts.into_iter().filter(|part| *part != Self::Any));
        if parts.len() > 1 { Self::AllOf(parts) } else { parts.pop().unwrap_or(Self::Any) }
    }
}

fn distinct(forms: impl Iterator<Item = Form>) -> Vec<Form> {
    let mut kept = Vec::new();
    for form in forms {
        if !kept.contains(&form) {
            kept.push(form);
        }
    }
    kept
}

/// Whether a parameter's text is that of an attribute, if maybe of another type.
pub(super) fn prints_in_full(constraint: &A) -> bool {
    match constraint.storage() {
        A::Type(ty) => !matches!(ty, T::Def(_) | T::FixedDef(_) | T::Instance(..) | T::And([T::Def(_), ..])),
        other => !matches!(other, A::Enum(_) | A::Def(_) | A::Array(_) | A::DenseArray(_) | A::SymbolName | A::Unit),
    }
}

/// The ops inside one item of IRDL, and what they do not say.
pub(super) struct Body<'d> {
    dialect: &'d DialectSchema,
    pub lines: Vec<String>,
    pub lacks: Vec<String>,
    /// Cleared when a constraint becomes a looser one.
    is_exact: bool,
}

impl<'d> Body<'d> {
    pub fn new(dialect: &'d DialectSchema) -> Self {
        Self { dialect, lines: Vec::new(), lacks: Vec::new(), is_exact: true }
    }

    pub fn lacking(dialect: &'d DialectSchema, what: &str) -> Self {
        Self { lacks: vec![what.to_owned()], ..Self::new(dialect) }
    }

    pub fn lack(&mut self, what: impl Into<String>) {
        self.lacks.push(what.into());
    }

    pub fn list(&mut self, open: &str, items: &[String], close: &str) {
        self.lines.extend((!items.is_empty()).then(|| format!("{open}{}{close}", items.join(", "))));
    }

    /// Adds an op, and gives the name of its result.
    pub fn define(&mut self, op: &str) -> String {
        let name = format!("%{}", self.lines.len());
        self.lines.push(format!("{name} = {op}"));
        name
    }

    /// No part is shared, as each is a variable that keeps the first value it meets.
    fn variable(&mut self, form: &Form) -> String {
        let mut operands = |parts: &[Form]| parts.iter().map(|part| self.variable(part)).collect::<Vec<_>>().join(", ");
        let op = match form {
            Form::Any => "irdl.any".to_owned(),
            Form::Leaf(op) => op.clone(),
            Form::AnyOf(choices) => format!("irdl.any_of({})", operands(choices)),
            Form::AllOf(parts) => format!("irdl.all_of({})", operands(parts)),
        };
        self.define(&op)
    }

    fn noting(
        &mut self,
        name: &str,
        constraint: &impl std::fmt::Display,
        convert: impl FnOnce(&mut Self) -> Form,
    ) -> Form {
        self.is_exact = true;
        let form = convert(self);
        if !self.is_exact {
            self.lack(format!("{}that `{name}` is {constraint}", if form == Form::Any { "" } else { "in full, " }));
        }
        form
    }

    /// The variable for some fields that have one type.
    pub fn value(&mut self, fields: Vec<(String, &T)>) -> String {
        let form = Form::all_of(fields.into_iter().map(|(name, it)| self.noting(&name, it, |body| body.of_type(it))));
        self.variable(&form)
    }

    pub fn attr(&mut self, name: &str, constraint: &A) -> String {
        let form = self.noting(name, constraint, |body| body.of_attr(constraint));
        self.variable(&form)
    }

    /// A number is printed without its type, so MLIR gives it the widest.
    pub fn param(&mut self, name: &str, constraint: &A) -> String {
        let form = self.noting(name, constraint, |body| match constraint.storage() {
            A::Enum(_) | A::SymbolName => body.loosely(Form::Any),
            _ => body.of_attr(constraint),
        });
        self.variable(&form)
    }

    fn loosely(&mut self, form: Form) -> Form {
        self.is_exact = false;
        form
    }

    /// The kinds of `bases`, of which IRDL cannot see the inside.
    fn holding(&mut self, bases: &[&str], is_anything: bool) -> Form {
        self.is_exact &= is_anything;
        Form::bases(bases)
    }

    fn declared(&mut self, def: &DefSchema) -> Form {
        match def.dialect == self.dialect.name && is_declarable(self.dialect, def) {
            true => Form::Leaf(format!("irdl.base {}::{}", symbol(def.dialect), symbol(def.name))),
            false => self.loosely(Form::Any),
        }
    }

    fn of_type(&mut self, constraint: &T) -> Form {
        let is_any = |inner: &T| matches!(inner, T::Any);
        let is_builtin = |ty: &Type| !ty.to_string().contains(['!', '#']);
        let has_usual = matches!(constraint, T::Usually(_))
            || matches!(constraint, T::And(parts) if parts.iter().any(|part| matches!(part, T::Usually(_))));
        if let Some(ty) = constraint.fixed_type().filter(|ty| is_builtin(ty) && !has_usual) {
            return Form::is(ty);
        }
        match constraint {
            T::Any | T::Usually(_) => Form::Any,
            T::Integer => Form::bases(&["!builtin.integer"]),
            T::Signless | T::Signed | T::Unsigned => self.holding(&["!builtin.integer"], false),
            T::Float => Form::any_of(FLOATS.split(' ').map(Form::is)),
            T::Function => Form::bases(&["!builtin.function"]),
            T::Complex(part) => self.holding(&["!builtin.complex"], is_any(part)),
            T::Tuple(member) => self.holding(&["!builtin.tuple"], is_any(member)),
            T::Tensor(element) => self.holding(TENSORS, is_any(element)),
            T::MemRef(element) => self.holding(MEMREFS, is_any(element)),
            T::Vector(element) => self.holding(VECTORS, is_any(element)),
            T::Shaped(element) => self.holding(&[TENSORS, MEMREFS, VECTORS].concat(), is_any(element)),
            T::Like(element) => {
                Form::any_of([self.of_type(element), self.holding(&[TENSORS, VECTORS].concat(), is_any(element))])
            }
            T::Ranked => Form::bases(&[TENSORS[0], MEMREFS[0], VECTORS[0]]),
            T::Def(def) | T::FixedDef(def) => self.declared(def),
            T::Instance(def, _) => {
                let form = self.declared(def);
                self.loosely(form)
            }
            T::Or(choices) => Form::any_of(choices.iter().map(|choice| self.of_type(choice))),
            T::And(parts) => Form::all_of(parts.iter().map(|part| self.of_type(part))),
            _ => self.loosely(Form::Any),
        }
    }

    fn of_attr(&mut self, constraint: &A) -> Form {
        let is_any = |inner: &T| matches!(inner, T::Any);
        match constraint {
            A::Any => Form::Any,
            A::Unit => Form::bases(&["#builtin.unit"]),
            A::Bool => Form::any_of([true, false].map(Form::is)),
            A::Integer(ty) => self.holding(&["#builtin.integer"], is_any(ty)),
            A::Float(ty) => self.holding(&["#builtin.float"], is_any(ty)),
            A::String | A::SymbolName => Form::bases(&["#builtin.string"]),
            A::SymbolRef => Form::bases(&["#builtin.symbol_ref"]),
            A::FlatSymbolRef => self.holding(&["#builtin.symbol_ref"], false),
            A::Type(ty) => match self.of_type(ty) {
                Form::Any => Form::bases(&["#builtin.type"]),
                form => form,
            },
            A::Array(item) => self.holding(&["#builtin.array"], matches!(item, A::Any)),
            A::DenseArray(_) => self.holding(&["#builtin.dense_array"], false),
            A::Dense(ty) => self.holding(DENSE, is_any(ty)),
            A::Dictionary => Form::bases(&["#builtin.dictionary"]),
            A::AffineMap => Form::bases(&["#builtin.affine_map"]),
            A::IntegerSet => Form::bases(&["#builtin.integer_set"]),
            A::Enum(schema) if matches!(schema.storage, EnumStorage::Integer(_)) => match schema.separator {
                None => Form::any_of(schema.cases.iter().map(|case| Form::is(schema.attr(case.value)))),
                Some(_) => self.holding(&["#builtin.integer"], false),
            },
            A::Def(def) => self.declared(def),
            A::And([A::String, A::OneOf(names)]) => Form::any_of(names.iter().map(|&name| Form::is(Attr::from(name)))),
            A::Or(choices) => Form::any_of(choices.iter().map(|choice| self.of_attr(choice))),
            A::And(parts) => Form::all_of(parts.iter().map(|part| self.of_attr(part))),
            _ => self.loosely(Form::Any),
        }
    }
}
