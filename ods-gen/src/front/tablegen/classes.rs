//! What the name of a C++ class stands for: one of our items, a name in the IR, or a builtin kind.

use super::catalog::{Class, DefEntry};
use super::cpp::{self, Tokens};
use super::defs::Form;
use super::known::{self, Bundled};
use super::predicate::Kind;
use super::rule::Rule;
use super::{Context, Importer, filled};

/// A name as [`cpp::Token::Name`] holds it.
pub(super) type Name<'t> = (&'t str, bool);

impl<'a> Importer<'a> {
    /// Whether generated code can name the items of a dialect that was imported too.
    pub(super) fn is_reachable(&self, dialect: &str) -> bool {
        self.catalog.is_own(dialect) || self.externs.contains(&dialect) && !crate::build::BUNDLED.contains(&dialect)
    }

    pub(super) fn item(&mut self, dialect: &str, rust_name: &str, context: Context<'_>) -> Rule {
        let other = (dialect != context.dialect).then(|| dialect.to_owned());
        if let (Some(other), Some(user)) = (&other, self.dialects.get_mut(context.dialect))
            && !user.uses.contains(other)
        {
            user.uses.push(other.clone());
        }
        Rule::Item(other, rust_name.to_owned())
    }

    /// The full name of the class that `name` is here, if it is one of a dialect.
    pub(super) fn resolve(&self, name: Name<'_>, context: Context<'_>) -> Option<String> {
        context.candidates(name).find(|class| {
            self.catalog.class(class).is_some()
                || self.bundled(class).is_some()
                || known::handwritten_type(class).is_some()
                || class == known::LLVM_POINTER
        })
    }

    pub(super) fn bundled(&self, class: &str) -> Option<(&'static str, &'static str, Bundled)> {
        known::bundled_class(class).filter(|(dialect, ..)| !self.catalog.is_own(dialect))
    }

    /// The constraint that `isa<name>` is.
    pub(super) fn class(&mut self, name: Name<'_>, kind: Kind, context: Context<'a>) -> Option<Rule> {
        let Some(class) = self.resolve(name, context) else {
            let builtin = if kind == Kind::Type { known::type_class } else { known::attr_class };
            let rule = Rule::of(builtin(name.0).filter(|_| kind != Kind::Number)?);
            return Some(if name.0 == "ShapedType" { self.with_dialects_shapes(rule, context) } else { rule });
        };
        let fixed = |item| Rule::call("fixed", item);
        if let Some((dialect, rust_name, bundled)) = self.bundled(&class) {
            let is_type = matches!(bundled, Bundled::PlainType | Bundled::Type);
            let item = (is_type == (kind == Kind::Type)).then(|| self.item(dialect, rust_name, context))?;
            return Some(match bundled {
                Bundled::PlainType => fixed(item),
                Bundled::Flags => Rule::call("flags", item),
                _ => item,
            });
        }
        let named = |name: &str| Rule::call("named", Rule::text(name));
        match (self.catalog.class(&class), kind) {
            (Some(Class::Def(index)), _) if self.catalog.defs[index].kind == kind => self.def_rule(index, context),
            (Some(Class::EnumAttr(index)), Kind::Attr) => self.integer_enum(index, context),
            (None, Kind::Type) if class == known::LLVM_POINTER => Some(match self.is_reachable("llvm") {
                true if !self.catalog.is_own("llvm") => self.item("llvm", "LLVMPointerType", context),
                _ => named("llvm.ptr"),
            }),
            (None, Kind::Type) => known::handwritten_type(&class).map(|name| fixed(Rule::text(format!("!{name}")))),
            _ => None,
        }
    }

    /// The constraint of `isa<name>` for a class that has no record. If that is a type or an attribute of the dialect
    /// at hand, C++ defines it, and so the dialect has more of those than we see.
    pub(super) fn unknown_class(&mut self, name: Name<'_>, context: Context<'a>) -> Rule {
        let (namespace, class) = name.0.rsplit_once("::").unwrap_or(("", name.0));
        let is_of_the_dialect = match name.1 {
            true => !namespace.is_empty() && namespace == context.namespace,
            false => context.namespace.ends_with(namespace),
        };
        if is_of_the_dialect
            && (class.ends_with("Type") || class.ends_with("Attr"))
            && self.resolve(name, context).is_none()
        {
            self.catalog.with_unknown_classes.insert(context.dialect);
        }
        self.unknown(&format!("isa<{}>($_self)", name.0))
    }

    fn def_rule(&mut self, index: usize, context: Context<'a>) -> Option<Rule> {
        let (form, def) = (self.form(index), self.catalog.defs[index].clone());
        if form == Form::Text || !self.is_reachable(def.context.dialect) {
            let name = def.full_name()?;
            let has_body = filled(def.record, "assemblyFormat").is_some() || form == Form::Text;
            return Some(match def.kind {
                Kind::Type if !has_body => Rule::call("fixed", Rule::text(format!("!{name}"))),
                _ => Rule::call("named", Rule::text(name)),
            });
        }
        let item = self.item(def.context.dialect, &def.rust_name, context);
        Some(match form {
            Form::Plain if def.kind == Kind::Type => Rule::call("fixed", item),
            Form::Enum { is_flags: true, .. } => Rule::call("flags", item),
            _ => item,
        })
    }

    /// The types of the dialect at hand that are declared to be shaped.
    pub(super) fn shaped_defs(&self, context: Context<'a>) -> impl Iterator<Item = &DefEntry<'a>> {
        let is_shaped = |record: ods_tablegen::Record<'_>| record.string("cppInterfaceName") == Some("ShapedType");
        let defs = self.catalog.defs.iter().filter(move |def| def.context.dialect == context.dialect);
        defs.filter(move |def| super::records(def.record, "traits").any(is_shaped))
    }

    /// `builtin`, or one of those.
    fn with_dialects_shapes(&self, builtin: Rule, context: Context<'a>) -> Rule {
        let named = self.shaped_defs(context).filter_map(|def| Some(Rule::call("named", Rule::text(def.full_name()?))));
        Rule::any([builtin].into_iter().chain(named))
    }

    /// The one type that `Class::get(context, arguments)` is.
    pub(super) fn instance(&mut self, class: Name<'_>, arguments: &[Tokens<'_>], context: Context<'a>) -> Option<Rule> {
        let rule = self.class(class, Kind::Type, context)?;
        let params = self.param_names(class, context);
        let value = |&tokens: &Tokens<'_>| {
            cpp::integer(tokens).map(|number| Rule::Int(number.into())).or_else(|| cpp::string(tokens).map(Rule::Str))
        };
        let values: Vec<Rule> = arguments.iter().map(value).collect::<Option<_>>()?;
        match (&rule, &values[..]) {
            (_, []) if rule.head_word() == "fixed" => Some(rule),
            (Rule::Item(..), [_, ..]) if params.len() == values.len() => {
                Some(Rule::Call("fixed".to_owned(), [rule].into_iter().chain(values).collect()))
            }
            (_, &[Rule::Int(space)]) if self.resolve(class, context)? == known::LLVM_POINTER => {
                Some(Rule::call("fixed", Rule::text(format!("!llvm.ptr<{space}>").replace("<0>", ""))))
            }
            _ => None,
        }
    }

    /// The constraint that `cast<Class>(..).getter() == value` is, if the class has no other parameter.
    pub(super) fn with_only_param(
        &mut self,
        class: Name<'_>,
        getter: &str,
        value: Tokens<'_>,
        context: Context<'a>,
    ) -> Option<Rule> {
        let [param] = self.param_names(class, context)[..] else { return None };
        let is_its_getter = getter.strip_prefix("get")?.eq_ignore_ascii_case(&param.replace('_', ""));
        is_its_getter.then(|| self.instance(class, &[value], context))?
    }

    fn param_names(&self, class: Name<'_>, context: Context<'_>) -> Vec<&'a str> {
        let class = self.resolve(class, context).unwrap_or_default();
        match self.catalog.class(&class) {
            Some(Class::Def(index)) => {
                let params = self.catalog.defs[index].record.dag("parameters");
                params.into_iter().flat_map(|dag| dag.args()).map(|param| param.name.unwrap_or_default()).collect()
            }
            _ if class == known::LLVM_POINTER => vec!["addressSpace"],
            _ => Vec::new(),
        }
    }

    /// `rule`, arranged so that a format leaves out the name of a type or an attribute just where
    /// MLIR does: where the C++ class of the constraint is that of the item.
    pub(super) fn spelled_as(&mut self, rule: Rule, class: Option<&str>, kind: Kind, context: Context<'a>) -> Rule {
        let class = class.map(cpp::bare).filter(|&class| self.resolve(class, context).is_some());
        let is_item = |rule: &Rule| match rule.head() {
            Rule::Item(..) => true,
            Rule::Call(word, arguments) => word == "flags" || word == "fixed" && arguments.len() > 1,
            _ => false,
        };
        match class.and_then(|class| self.class(class, kind, context)) {
            Some(item) if is_item(&item) => Rule::all([item, rule]),
            _ if is_item(&rule) => Rule::Or(vec![rule]),
            _ => rule,
        }
    }

    /// The full name of the op of a class.
    pub(super) fn op_named(&self, class: &str, context: Context<'_>) -> Option<String> {
        context.candidates(cpp::bare(class)).find_map(|class| match self.catalog.class(&class) {
            Some(Class::Op(index)) => {
                let op = &self.catalog.ops[index];
                Some(format!("{}.{}", op.context.dialect, op.name))
            }
            _ => known::bundled_op(&class).map(str::to_owned),
        })
    }
}
