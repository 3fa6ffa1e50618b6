//! The attributes and native properties of ops, and their defaults.

use ods_tablegen::Record;

use super::catalog::Class;
use super::cpp::{self, Code, Token, Tokens};
use super::predicate::Kind;
use super::rule::Rule;
use super::{Context, Importer, enums, filled, known, records};

/// How many attributes may wrap each other.
const MAX_WRAPPERS: usize = 16;

/// How a format has to write `$name` for us to print what MLIR does.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Spelling {
    #[default]
    Plain,
    /// With its type.
    Qualified,
    /// As `keyword<value>`.
    Named(String),
    /// With `none` for its absence, and with no types in its lists.
    Property,
    /// As `none` or `some<value>`.
    Some,
    /// Only C++ knows.
    Unknown,
}

/// An attribute or a property of an op.
#[derive(Default)]
pub(super) struct Stored {
    pub rule: Option<Rule>,
    pub is_optional: bool,
    /// `default = ..`, `fallback = ..` and `property`.
    pub settings: Vec<Rule>,
    pub spelling: Spelling,
    pub lacks_its_default: bool,
}

/// A record, and those that it wraps in turn.
fn layers<'a>(record: Record<'a>, field: &'static str) -> impl Iterator<Item = Record<'a>> + Clone {
    std::iter::successors(Some(record), move |outer| outer.record(field)).take(MAX_WRAPPERS)
}

/// Whether C++ asks for the zero of a type: `{}` or `Type()`.
pub(super) fn is_zeroed(tokens: Tokens<'_>) -> bool {
    match tokens {
        [Token::Brace(inner)] | [Token::Name(..), Token::Angle(_), Token::Brace(inner) | Token::Paren(inner)] => {
            inner.is_empty()
        }
        [Token::Name(name, _), Token::Brace(inner) | Token::Paren(inner)] => {
            let is_type = name.rsplit("::").next().is_some_and(|last| last.starts_with(char::is_uppercase));
            inner.is_empty() && is_type
        }
        _ => false,
    }
}

/// The value that a literal of C++ gives a field of this constraint.
pub(super) fn value(rule: &Rule, tokens: Tokens<'_>) -> Option<Rule> {
    let tokens = cpp::unwrapped(tokens);
    let number = || cpp::integer(tokens).or(is_zeroed(tokens).then_some(0));
    let inner = rule.head().unary().map(|(_, inner)| inner);
    let items = |item: &Rule| {
        let items = cpp::list(tokens).or(is_zeroed(tokens).then(Vec::new))?;
        items.into_iter().map(|tokens| value(item, tokens)).collect::<Option<_>>().map(Rule::List)
    };
    match (rule.head_word(), tokens) {
        ("bool", [Token::Name(flag @ ("true" | "false"), _)]) => Some(Rule::word(*flag)),
        ("bool", _) => Some(Rule::word((number()? != 0).to_string())),
        ("integer", _) if matches!(inner?, Rule::Call(_, arguments) if arguments.is_empty()) => {
            let is_unsigned = inner?.head_word().starts_with("ui");
            let width: u32 = inner?.head_word().trim_start_matches(['u', 's', 'i']).parse().unwrap_or(64);
            let number = i128::from(number()?);
            Some(Rule::Int(if is_unsigned && number < 0 { number + (1 << width.min(64)) } else { number }))
        }
        ("float", _) => number().map(|integer| integer as f64).or_else(|| cpp::float(tokens)).map(Rule::Float),
        ("string" | "symbol_name", _) => cpp::string(tokens).or(is_zeroed(tokens).then(String::new)).map(Rule::Str),
        ("symbol" | "symbol_ref", _) => cpp::string(tokens).map(Rule::Str),
        ("dictionary", _) if is_zeroed(tokens) => Some(Rule::call("attr", Rule::text("{}"))),
        ("array", _) => items(inner?),
        ("dense_array", _) => items(&match inner?.head_word() {
            "i1" => Rule::word("bool"),
            element => Rule::call(if element.starts_with('f') { "float" } else { "integer" }, inner?.clone()),
        }),
        ("dense", _) => {
            let is_flat = inner?.implies(&|part| *part == Rule::call("rank", Rule::Range(1, 1)));
            let (_, element) = inner?.head().unary().filter(|_| is_flat)?;
            items(&Rule::call("integer", element.clone()))
        }
        _ => None,
    }
}

/// The one integer type that a constraint on elements leaves, without the kinds that it implies.
fn narrowed(rule: Rule) -> Rule {
    let is_scalar =
        |it: &Rule| matches!(it, Rule::Call(word, _) if word == "index" || word.ends_with(char::is_numeric));
    let kinds = [Rule::of("integer | index"), Rule::word("float")];
    match rule {
        Rule::And(parts) if parts.iter().any(is_scalar) => {
            Rule::all(parts.into_iter().filter(|it| !kinds.contains(it)))
        }
        Rule::And(parts) => Rule::And(parts.into_iter().map(narrowed).collect()),
        Rule::Call(word, inner) if word == "integer" && inner == [Rule::word("i1")] => Rule::word("bool"),
        Rule::Call(word, inner) if word == "dense" || word == "shaped" => {
            Rule::Call(word, inner.into_iter().map(narrowed).collect())
        }
        other => other,
    }
}

impl<'a> Importer<'a> {
    pub(super) fn attr(&mut self, record: Record<'a>, context: Context<'a>) -> Stored {
        let rule = self.attr_rule(record, context, 0);
        let base = layers(record, "baseAttr").last().unwrap_or(record);
        let spelling = if base.is_a("EnumAttrInfo") && enums::cases(base).is_none() {
            Spelling::Unknown
        } else if record.record("valueType").is_none() && matches!(rule.head_word(), "integer" | "float") {
            Spelling::Qualified
        } else {
            Spelling::Plain
        };
        let mut stored = Stored { spelling, is_optional: record.bit("isOptional") == Some(true), ..Stored::default() };
        if rule.head_word() == "unit" {
            stored.is_optional = false;
        } else if let Some(default) = filled(record, "defaultValue") {
            let tokens = cpp::tokens(default).unwrap_or_default();
            let value = self.literal(record, &rule, &tokens, context);
            let key = if stored.is_optional { "fallback" } else { "default" };
            (stored.is_optional, stored.lacks_its_default) = (value.is_none(), value.is_none());
            stored.settings.extend(value.map(|value| Rule::set(key, value)));
        }
        Stored { rule: Some(rule), ..stored }
    }

    /// The constraint of an attribute or a property.
    pub(super) fn stored_rule(&mut self, record: Record<'a>, context: Context<'a>) -> Option<Rule> {
        if record.is_a("Property") { self.property(record, context) } else { self.attr(record, context) }.rule
    }

    /// The value that a literal of C++ gives an attribute or a property whose constraint is `rule`.
    pub(super) fn literal(
        &mut self,
        record: Record<'a>,
        rule: &Rule,
        tokens: Tokens<'_>,
        context: Context<'a>,
    ) -> Option<Rule> {
        let base = layers(record, if record.is_a("Property") { "baseProperty" } else { "baseAttr" }).last()?;
        let is_item = matches!(rule.head(), Rule::Item(..)) || rule.head_word() == "flags";
        if is_item { self.item_value(base, tokens, context) } else { value(rule, tokens) }
    }

    /// The default of an enum, or of an attribute whose one parameter is an enum.
    fn item_value(&mut self, attr: Record<'a>, tokens: Tokens<'_>, context: Context<'a>) -> Option<Rule> {
        let of_param = || {
            let attr = match self.catalog.class(&self.resolve(cpp::bare(attr.string("storageType")?), context)?)? {
                Class::Def(index) => self.catalog.defs[index].record,
                _ => return None,
            };
            let [param] = attr.dag("parameters")?.args().collect::<Vec<_>>()[..] else { return None };
            let name = cpp::bare(param.value.as_str().or_else(|| param.value.as_record()?.string("cppType"))?);
            let namespace = cpp::bare(attr.string("cppNamespace")?).0;
            let index = match self.resolve(name, Context { namespace, ..context }) {
                Some(class) if let Some(Class::Enum(index)) = self.catalog.class(&class) => index,
                _ => self.catalog.nested_enum(namespace, name.0)?,
            };
            Some(self.catalog.enums[index].record)
        };
        let of_enum = Some(attr).filter(|it| it.is_a("EnumInfo")).or(attr.record("enum")).or_else(of_param)?;
        enums::value(of_enum, cpp::unwrapped(tokens))
    }

    fn attr_rule(&mut self, record: Record<'a>, context: Context<'a>, depth: usize) -> Rule {
        let predicate = |record: Record<'a>| record.record("predicate");
        let base = record.record("baseAttr").filter(|_| depth < MAX_WRAPPERS);
        let item = record.record("elementAttr").filter(|_| depth < MAX_WRAPPERS);
        let of_enum = self.catalog.enum_of(record).filter(|_| record.bit("genSpecializedAttr") == Some(false));
        match (base, item) {
            (Some(base), _) if predicate(base) == predicate(record) => return self.attr_rule(base, context, depth + 1),
            (Some(base), _) if record.is_a("ConfinedAttr") => {
                let base = self.attr_rule(base, context, depth + 1);
                let limits = records(record, "attrConstraints").map(|limit| self.attr_limit(limit, context));
                return Rule::all([base].into_iter().chain(limits));
            }
            // Its own predicate would not know an enum, nor a symbol's name.
            (None, Some(item)) if record.is_a("TypedArrayAttrBase") && item.is_a("EnumAttrInfo") => {
                return Rule::call("array", self.attr_rule(item, context, depth + 1));
            }
            _ if record.name() == "SymbolNameAttr" => return Rule::word("symbol_name"),
            _ if let Some(rule) = of_enum.and_then(|index| self.integer_enum(index, context)) => return rule,
            _ => {}
        }
        let stated = self.predicate(record, Kind::Attr, context);
        // The accessors of C++ cast to the storage type, and give a number the value type.
        let storage = record.string("storageType").map(cpp::bare).filter(|&it| self.resolve(it, context).is_none());
        let storage = storage.and_then(|(class, _)| known::attr_class(class)).map_or(Rule::ANY, Rule::of);
        let built = record.record("valueType").and_then(|ty| cpp::tokens(filled(ty, "builderCall")?));
        let number = match (storage.head_word(), built.and_then(|tokens| self.built(&tokens, context))) {
            (word @ ("integer" | "float"), Some(ty)) if stated.has_gap() => Rule::call(word, ty),
            _ => Rule::ANY,
        };
        let storage = if stated.has_gap() { storage } else { Rule::ANY };
        let rule = narrowed(Rule::all([storage, number, stated]));
        self.spelled_as(rule, record.string("storageType"), Kind::Attr, context)
    }

    fn attr_limit(&mut self, limit: Record<'a>, context: Context<'a>) -> Rule {
        match limit.is_a("DenseArrayStrictlySorted") {
            true => Rule::word("increasing"),
            false => self.predicate(limit, Kind::Attr, context),
        }
    }

    pub(super) fn property(&mut self, record: Record<'a>, context: Context<'a>) -> Stored {
        let base = layers(record, "baseProperty").last().unwrap_or(record);
        let storage = cpp::tokens(base.string("storageType").unwrap_or_default()).unwrap_or_default();
        let (is_optional, storage) = match &storage[..] {
            [Token::Name("std::optional", _), Token::Angle(inner)] if base.is_a("OptionalProp") => (true, &inner[..]),
            whole => (false, whole),
        };
        let of_enum = base.record("enum");
        let is_standard = ["IntProp", "_cls_StringProp", "IntArrayProp", "EnumProp"].iter().any(|it| base.is_a(it));
        let rule = match of_enum {
            _ if base.is_a("_cls_UnitProp") => Some(Rule::word("unit")),
            Some(_) if base.bit("storeInCustomAttribute") == Some(true) => {
                base.record("attrForm").map(|attr| self.attr_rule(attr, context, 0))
            }
            Some(of_enum) => self.catalog.enum_of(of_enum).and_then(|index| self.integer_enum(index, context)),
            None if is_standard || is_optional || base.is_a("ArrayProp") => {
                plain_property(storage, base.is_a("IntArrayProp"))
            }
            None => None,
        };
        let printer = base.string("printer").unwrap_or_default();
        let spelling = match (&rule, filled(base, "mnemonic")) {
            (Some(Rule::Call(word, _)), _) if word == "unit" => Spelling::Plain,
            (None, _) => Spelling::Unknown,
            // The storage of a unit inside another property passes for a `bool`, but its text is its own.
            _ if printer.contains("unit_absent") => Spelling::Unknown,
            _ if is_optional && printer.contains("some<") => Spelling::Some,
            _ if is_optional || base.is_a("ArrayProp") && !is_standard => Spelling::Property,
            _ if !is_standard || base.bit("storeInCustomAttribute") == Some(true) => Spelling::Unknown,
            (_, Some(keyword)) => Spelling::Named(keyword.to_owned()),
            (_, None) => Spelling::Plain,
        };
        let mut rule = rule.unwrap_or_else(|| self.unknown(&Code(storage).to_string()));
        if record.record("predicate") != base.record("predicate") || of_enum.is_none() {
            let kind = if rule.head_word() == "integer" && !is_optional { Kind::Number } else { Kind::Attr };
            rule = Rule::all([rule, self.predicate(record, kind, context)]);
        }
        let mut stored = Stored { spelling, is_optional, settings: vec![Rule::word("property")], ..Stored::default() };
        if let Some(default) = filled(record, "defaultValue").filter(|_| !is_optional && rule.head_word() != "unit") {
            let tokens = cpp::tokens(default).unwrap_or_default();
            match of_enum.map_or_else(|| value(&rule, &tokens), |of_enum| enums::value(of_enum, &tokens)) {
                Some(value) => stored.settings.push(Rule::set("default", value)),
                None => stored.lacks_its_default = true,
            }
        }
        Stored { rule: Some(rule), ..stored }
    }
}

/// The attribute that MLIR converts a number, a string or a list of them to.
fn plain_property(storage: Tokens<'_>, is_dense: bool) -> Option<Rule> {
    let [Token::Name("SmallVector", _), Token::Angle(item)] = storage else {
        // The sign is not kept.
        return Some(Rule::of(&known::plain_value(&Code(storage).to_string())?.replace("(ui", "(i")));
    };
    let item = plain_property(item, false)?;
    Some(if is_dense { Rule::call("dense_array", item.unary()?.1.clone()) } else { Rule::call("array", item) })
}
