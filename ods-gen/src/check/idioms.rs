//! The words `function`, `call`, `global` and `global_ref`.
//!
//! Each names some fields of its op. It adds those that the op does not declare, and gives an op with no syntax the
//! usual one. That happens before the op is checked, so the added parts pass the same rules as any others.

use super::Checker;
use super::settings::{Settings, boolean, word};
use crate::checked::{
    Arity, AttrConstraint as A, AttrField, Call, FieldRef, Function, Global, GlobalRef, Op, Presence, Traits,
    TypeConstraint,
};
use crate::errors::Errors;
use crate::model::{Field, FieldKind, IDIOMS, Item, Origin, Setting};
use crate::names;
use crate::source::Text;
use crate::term::{Term, TermKind};

/// A field that an idiom needs.
struct Role {
    /// The option that gives it another name, or nothing.
    option: &'static str,
    /// Its usual name. With none, the op has it only if the option names it.
    name: &'static str,
    kind: FieldKind,
    /// Its constraint and its doc, where the idiom adds it.
    constraint: &'static str,
    doc: &'static str,
}

const fn attr(option: &'static str, name: &'static str, constraint: &'static str, doc: &'static str) -> Role {
    Role { option, name, kind: FieldKind::Attr, constraint, doc }
}

const SYM_NAME: Role = attr("", "sym_name", "symbol_name", "Its name.");
const VISIBILITY: Role = attr(
    "",
    "sym_visibility",
    "optional(string)",
    "Who may refer to it: `public`, as when this is absent, `private` or `nested`.",
);
const FUNCTION_TYPE: Role = attr("type", "function_type", "type(function)", "The types of its arguments and results.");
const ARG_ATTRS: Role = attr("", "arg_attrs", "optional(array(dictionary))", "The attributes of each argument.");
const RES_ATTRS: Role = attr("", "res_attrs", "optional(array(dictionary))", "The attributes of each result.");
const BODY: Role =
    Role { kind: FieldKind::Region, ..attr("body", "body", "any", "Its blocks. The first takes its arguments.") };
const CALLEE: Role = attr("callee", "callee", "symbol", "The function's name.");
const ARGS: Role = Role { kind: FieldKind::Operand, ..attr("args", "args", "variadic", "Its arguments.") };
const RESULTS: Role = Role { kind: FieldKind::Result, ..attr("", "results", "variadic", "What the callee returns.") };
const TYPE: Role = attr("type", "type", "type", "Its type.");
const INITIAL_VALUE: Role = attr("value", "", "optional(any)", "What it starts as, or `unit` if that is unspecified.");
const GLOBAL_NAME: Role = attr("name", "name", "symbol", "The global's name.");
const GLOBAL_VALUE: Role =
    Role { kind: FieldKind::Result, ..attr("value", "result", "any", "What has the global's type.") };

/// The unit attribute by which a function or a call forbids inlining.
const NO_INLINE: &str = "no_inline";

/// The idiom of an op, with its options.
pub(super) struct Idiom {
    key: Text,
    options: Vec<Setting>,
}

impl Idiom {
    /// The idiom that an op names, if any.
    pub fn read(settings: &Settings<'_>, errors: &mut Errors) -> Option<Self> {
        let is_off = |setting: &&Setting| matches!(&setting.values[..], [only] if boolean(only) == Some(false));
        let mut stated = IDIOMS.iter().filter_map(|key| settings.last(key)).filter(|setting| !is_off(setting));
        let setting = stated.next()?;
        for other in stated {
            errors.at(other.key.span, format!("an op cannot be both a `{}` and a `{}`", setting.key, other.key));
        }
        let mut options = Vec::new();
        for term in setting.values.iter().filter(|term| boolean(term).is_none()) {
            match Setting::from_term(term) {
                Some(option) => options.push(option),
                None => errors.at(term.span, format!("expected an option of `{}`, as in `key = value`", setting.key)),
            }
        }
        let idiom = Self { key: setting.key.clone(), options };
        let of_roles = idiom.roles().iter().map(|role| role.option).filter(|option| !option.is_empty());
        let others: &[&str] = match &*idiom.key {
            "call" => &["to"],
            "function" | "global" => &["loose"],
            "global_ref" => &["to", "outer"],
            _ => &[],
        };
        Settings::new(&idiom.options, &[&of_roles.collect::<Vec<_>>(), others], errors);
        Some(idiom)
    }

    fn roles(&self) -> &'static [Role] {
        match &*self.key {
            "function" => &[SYM_NAME, FUNCTION_TYPE, VISIBILITY, ARG_ATTRS, RES_ATTRS, BODY],
            "call" => &[CALLEE, ARGS, RESULTS],
            "global" => &[SYM_NAME, VISIBILITY, TYPE, INITIAL_VALUE],
            _ => &[GLOBAL_NAME, GLOBAL_VALUE],
        }
    }

    /// The name of the field that plays `role`, at the option that gives it or else at the idiom.
    fn name_of(&self, role: &Role, errors: &mut Errors) -> Option<Text> {
        let Some(term) = Settings::unchecked(&self.options).one(role.option, errors) else {
            return (!role.name.is_empty()).then(|| Text::new(role.name, self.key.span));
        };
        let name = word(term);
        if name.is_none() {
            errors.at(term.span, "expected the name of a field");
        }
        name
    }

    /// `item` with the fields that it leaves to the idiom, and with the usual format unless it has a syntax.
    pub fn complete(&self, item: &Item, errors: &mut Errors) -> Item {
        let mut added = Vec::new();
        for role in self.roles() {
            let Some(name) = self.name_of(role, errors) else { continue };
            // All results of a call are the callee's, whatever they are named.
            let plays_it =
                |field: &Field| is_named(field, &name) || role.name == RESULTS.name && field.kind == FieldKind::Result;
            if !item.fields.iter().any(plays_it) {
                let mut terms = Term::from_text(&Text::new(role.constraint, name.span), errors);
                // MLIR has a property only for what a `.td` file declares.
                if role.kind == FieldKind::Attr && item.origin != Origin::Written {
                    terms.extend(Term::from_text(&Text::new("discardable", name.span), errors));
                }
                let (kind, doc, span) = (role.kind, role.doc.to_owned(), name.span);
                added.push(Field { kind, name: Some(name), rust: None, span, doc, terms });
            }
        }
        let mut item = item.clone();
        item.fields.splice(..0, added);
        let has_syntax = item.settings.iter().any(|setting| matches!(&*setting.key, "format" | "parse" | "print"));
        if !has_syntax && !matches!(item.origin, Origin::Imported { .. }) {
            let format = Text::new(self.usual_format(&item, errors), self.key.span);
            let value = Term::new(TermKind::Str(format), self.key.span);
            item.settings.push(Setting::new(Text::new("format", self.key.span), vec![value]));
        }
        item
    }

    fn usual_format(&self, item: &Item, errors: &mut Errors) -> String {
        let mut name = |role| self.name_of(role, errors).map(|name| name.value).unwrap_or_default();
        match &*self.key {
            "function" => {
                format!("visibility($sym_visibility) $sym_name signature attr-dict-with-keyword (${}^)?", name(&BODY))
            }
            "call" => format!(
                "${} `(` ${args} `)` attr-dict `:` functional-type(${args}, results)",
                name(&CALLEE),
                args = name(&ARGS)
            ),
            "global" => match (name(&TYPE), name(&INITIAL_VALUE)) {
                (ty, value) if value.is_empty() => format!("visibility($sym_visibility) $sym_name `:` ${ty} attr-dict"),
                (ty, value) => {
                    format!("visibility($sym_visibility) $sym_name `:` typed-value(${ty}, ${value}) attr-dict")
                }
            },
            _ => {
                let (name, value) = (name(&GLOBAL_NAME), name(&GLOBAL_VALUE));
                match item.fields.iter().any(|field| field.kind == FieldKind::Operand && is_named(field, &value)) {
                    true => format!("${name} `=` ${value} `:` type(${value}) attr-dict"),
                    false => format!("${name} `:` type(${value}) attr-dict"),
                }
            }
        }
    }

    /// The traits that an op of this idiom has.
    pub fn traits(&self) -> Traits {
        match &*self.key {
            "function" => Traits::SYMBOL | Traits::ISOLATED,
            "global" => Traits::SYMBOL,
            _ => Traits::NONE,
        }
    }

    /// Finds the fields of the checked op, each of which must be fit for its role.
    pub fn link(&self, checker: &mut Checker<'_>, op: &mut Op) {
        let to = self.targets(checker);
        let mut fields = Fields { idiom: self, op, errors: checker.errors };
        let no_inline = fields.op.attrs.iter().position(|attr| attr.name == NO_INLINE && attr.is_unit());
        let mut idioms = (*fields.op.idioms).clone();
        match &*self.key {
            "function" => idioms.function = fields.function(no_inline),
            "call" => idioms.call = fields.call(to, no_inline),
            "global" => idioms.global = fields.global(),
            _ => idioms.global_ref = fields.global_ref(to),
        }
        *op.idioms = idioms;
    }

    /// The full names of the ops that `to` lists.
    fn targets(&self, checker: &mut Checker<'_>) -> Vec<String> {
        let mut names = Vec::new();
        for term in Settings::unchecked(&self.options).all("to") {
            match checker.op_ref(term).map(|op| op.name) {
                Some(None) => checker.errors.at(term.span, "expected an op's full name, as in \"func.func\""),
                name => names.extend(name.flatten()),
            }
        }
        names
    }
}

/// Whether a field that is not yet checked has this name, in the IR or in Rust.
fn is_named(field: &Field, name: &str) -> bool {
    let is_stated = |term: &Term| match &term.kind {
        TermKind::Assign(key, value) => &**key == "name" && word(value).is_some_and(|stated| &*stated == name),
        _ => false,
    };
    let in_rust = field.rust.as_ref().and_then(|rust| rust.ident.as_ref());
    field.name.as_deref() == Some(name)
        || in_rust.is_some_and(|ident| names::unescaped(ident) == name)
        || field.terms.iter().any(is_stated)
}

struct Fields<'a> {
    idiom: &'a Idiom,
    op: &'a Op,
    errors: &'a mut Errors,
}

impl Fields<'_> {
    /// What `fit` gives for the field that plays `role`. If that is nothing, the field should be `wanted`.
    fn find<T>(&mut self, role: &Role, wanted: &str, fit: impl Fn(&Op, FieldRef) -> Option<T>) -> Option<T> {
        let name = self.idiom.name_of(role, self.errors)?;
        let field = self.op.field_or_rust_name(&name)?;
        let found = fit(self.op, field);
        if found.is_none() {
            self.errors
                .at(self.op.names(field).1.place.0, format!("in a `{}`, `{name}` must be {wanted}", self.idiom.key));
        }
        found
    }

    fn attr(&mut self, role: &Role, is_required: bool, is_fit: fn(&A) -> bool) -> Option<usize> {
        let is_fit = |attr: &AttrField| {
            let has_presence = if is_required { matches!(attr.presence, Presence::Required) } else { attr.is_option() };
            has_presence && is_fit(attr.constraint.storage())
        };
        self.find(role, &format!("an attribute such as `{}`", role.constraint), |op, field| match field {
            FieldRef::Attr(index) if is_fit(&op.attrs[index]) => Some(index),
            _ => None,
        })
    }

    fn flag(&mut self, option: &str) -> bool {
        Settings::unchecked(&self.idiom.options).flag(option, self.errors)
    }

    fn symbol(&mut self) -> Option<()> {
        let name = self.attr(&SYM_NAME, true, |it| matches!(it, A::SymbolName | A::String));
        self.attr(&VISIBILITY, false, |it| matches!(it, A::String)).and(name).map(drop)
    }

    fn reference(&mut self, role: &Role) -> Option<usize> {
        self.attr(role, true, |it| matches!(it, A::FlatSymbolRef | A::SymbolRef))
    }

    fn function(&mut self, no_inline: Option<usize>) -> Option<Function> {
        let symbol = self.symbol();
        let is_function_type = |it: &A| matches!(it, A::Type(ty) if matches!(**ty, TypeConstraint::Function));
        let ty = self.attr(&FUNCTION_TYPE, true, is_function_type);
        // A derive cannot see into `Vec<DictionaryAttr>`.
        let is_list =
            |it: &A| matches!(it, A::Array(item) if matches!(**item, A::Dictionary)) || matches!(it, A::Declared(_));
        let (arg_attrs, res_attrs) = (self.attr(&ARG_ATTRS, false, is_list), self.attr(&RES_ATTRS, false, is_list));
        let body = self.find(&BODY, "one region", |op, field| match field {
            FieldRef::Region(index) if !op.regions[index].variadic => Some(index),
            _ => None,
        });
        let is_loose = Settings::unchecked(&self.idiom.options).flag("loose", self.errors);
        let (ty, arg_attrs, res_attrs, body) = (ty?, arg_attrs?, res_attrs?, body?);
        symbol.and(Some(Function { ty, arg_attrs, res_attrs, body, no_inline, is_loose }))
    }

    fn call(&mut self, to: Vec<String>, no_inline: Option<usize>) -> Option<Call> {
        let callee = self.reference(&CALLEE);
        let args = self.find(&ARGS, "an operand that is no list of lists or mixed list", |op, field| match field {
            FieldRef::Operand(index) => {
                let operand = &op.operands[index];
                (operand.statics.is_none() && !matches!(operand.arity, Arity::Nested { .. })).then_some(index)
            }
            _ => None,
        });
        Some(Call { callee: callee?, args: args?, to, no_inline })
    }

    fn global(&mut self) -> Option<Global> {
        let symbol = self.symbol();
        let ty = self.attr(&TYPE, true, |it| matches!(it, A::Type(_)));
        let value = self.attr(&INITIAL_VALUE, false, |_| true);
        let loose = self.flag("loose");
        symbol.and(Some(Global { ty: ty?, value, loose }))
    }

    fn global_ref(&mut self, to: Vec<String>) -> Option<GlobalRef> {
        let name = self.reference(&GLOBAL_NAME);
        let value =
            self.find(&GLOBAL_VALUE, "an operand or a result", |op, field| op.value_field(field).map(|_| field));
        let outer = self.flag("outer");
        Some(GlobalRef { name: name?, value: value?, to, outer })
    }
}
