//! The single conditions that predicates are made of.

use super::cpp::{self, Code, Token, Tokens};
use super::predicate::{Kind, Root, Scope};
use super::rule::Rule;
use super::{Importer, known};

/// An expression may look this many levels into its subject.
const MAX_STEPS: usize = 8;

/// Something inside the subject of a predicate, such as the element type of an attribute's type.
struct Part<'t> {
    /// The way there: the words that wrap a constraint on it, from the outside in.
    steps: Vec<Step>,
    kind: Kind,
    /// The class that it was cast to, as [`Token::Name`] holds it.
    class: (&'t str, bool),
    /// Whether it is a builtin shaped type.
    is_shaped: bool,
}

enum Step {
    Inside(&'static str),
    Item(i64),
    ElementOrSelf,
}

impl<'t> Part<'t> {
    fn then(mut self, step: Step, kind: Kind) -> Option<Self> {
        self.steps.push(step);
        (self.steps.len() <= MAX_STEPS).then_some(Self { kind, class: ("", false), is_shaped: false, ..self })
    }

    /// The constraint on the subject that `rule` is on this part.
    fn meets(&self, rule: Rule) -> Rule {
        self.steps.iter().rev().fold(rule, |rule, step| match *step {
            Step::Inside(word) => Rule::call(word, rule),
            Step::Item(place) => Rule::Call("item".to_owned(), vec![Rule::Int(place.into()), rule]),
            Step::ElementOrSelf => {
                Rule::any([Rule::all([Rule::of("!shaped(any)"), rule.clone()]), Rule::call("shaped", rule)])
            }
        })
    }
}

fn part<'t>(tokens: Tokens<'t>, scope: Scope<'_, 't>) -> Option<Part<'t>> {
    // A chain of calls nests without brackets.
    if tokens.len() > 8 * MAX_STEPS {
        return None;
    }
    let root = || Part { steps: Vec::new(), kind: scope.kind, class: ("", false), is_shaped: scope.is_shaped };
    match (tokens, scope.root) {
        ([Token::Name(name, _)], Root::Variable(variable)) => return (*name == variable).then(root),
        (_, Root::TypeOf(value)) if cpp::getter(tokens, "getType") == Some(value) => return Some(root()),
        ([list @ .., Token::Square(place)], _) => {
            let list = part(list, scope).filter(|list| list.class.0 == "ArrayAttr")?;
            return list.then(Step::Item(cpp::integer(place).filter(|&place| place >= 0)?), Kind::Attr);
        }
        _ => {}
    }
    if let Some(([Token::Name(class, is_absolute)], operand)) = cpp::applied(tokens, "cast") {
        let part = part(operand, scope)?;
        let is_shaped =
            part.is_shaped || (*class != "ShapedType" || !scope.has_own_shapes) && known::is_shaped_class(class);
        return Some(Part { class: (class, *is_absolute), is_shaped, ..part });
    }
    let call = cpp::call(tokens)?;
    if let (None, "getElementTypeOrSelf", &[operand]) = (call.receiver, call.name, &call.arguments[..]) {
        let is_value = matches!(scope.root, Root::TypeOf(value) if value == operand);
        let whole = if is_value { root() } else { part(operand, scope).filter(|it| it.kind == Kind::Type)? };
        let step = if whole.is_shaped { Step::Inside("shaped") } else { Step::ElementOrSelf };
        // Each of these doubles the constraint.
        return whole
            .steps
            .iter()
            .all(|it| !matches!(it, Step::ElementOrSelf))
            .then(|| whole.then(step, Kind::Type))?;
    }
    let whole = part(call.receiver.filter(|_| call.arguments.is_empty())?, scope)?;
    let word = match (whole.kind, whole.class.0, call.name) {
        (Kind::Type, "ComplexType", "getElementType") => "complex",
        (Kind::Type, _, "getElementType") if whole.is_shaped => "shaped",
        (Kind::Attr, "TypeAttr", "getValue") => "type",
        (Kind::Attr, "IntegerAttr", "getType") => "integer",
        (Kind::Attr, "FloatAttr", "getType") => "float",
        (Kind::Attr, "StringAttr" | "TypedAttr", "getType") => "typed",
        (Kind::Attr, class, "getType") if class.ends_with("ElementsAttr") && known::attr_class(class).is_some() => {
            return Some(Part { is_shaped: true, ..whole.then(Step::Inside("elements"), Kind::Type)? });
        }
        _ => return None,
    };
    whole.then(Step::Inside(word), Kind::Type)
}

fn shaped_part<'t>(tokens: Tokens<'t>, scope: Scope<'_, 't>) -> Option<Part<'t>> {
    part(tokens, scope).filter(|part| part.is_shaped)
}

/// The dense array that `x.asArrayRef()` views.
fn dense_array<'t>(tokens: Tokens<'t>, scope: Scope<'_, 't>) -> Option<Part<'t>> {
    let array = part(cpp::getter(tokens, "asArrayRef")?, scope)?;
    known::attr_class(array.class.0)?.starts_with("dense_array(i").then_some(array)
}

/// A number that a constraint can bound: its word, and for `dim` the dimension.
struct Measure<'t>(Part<'t>, &'static str, Option<i64>);

impl Measure<'_> {
    fn within(&self, ranges: impl IntoIterator<Item = (i64, i64)>) -> Rule {
        let Self(part, word, place) = self;
        let ranges = Rule::any(ranges.into_iter().map(|(min, max)| Rule::Range(min, max)));
        let place = place.map(|place| Rule::Int(place.into()));
        part.meets(Rule::Call((*word).to_owned(), place.into_iter().chain([ranges]).collect()))
    }
}

fn measure<'t>(tokens: Tokens<'t>, scope: Scope<'_, 't>) -> Option<Measure<'t>> {
    let shape = |tokens| shaped_part(cpp::getter(tokens, "getShape")?, scope);
    match tokens {
        [Token::Name(..)] => {
            return Some(Measure(part(tokens, scope).filter(|it| it.kind == Kind::Number)?, "range", None));
        }
        [sizes @ .., Token::Square(place)] => return Some(Measure(shape(sizes)?, "dim", Some(cpp::integer(place)?))),
        _ => {}
    }
    let call = cpp::call(tokens)?;
    let receiver = call.receiver?;
    let of_class = |tokens, class| part(tokens, scope).filter(|part| part.class.0 == class);
    Some(match (call.name, &call.arguments[..]) {
        ("getRank", []) => Measure(shaped_part(receiver, scope)?, "rank", None),
        ("getNumElements", []) => Measure(shaped_part(receiver, scope)?, "count", None),
        ("getDimSize", &[place]) => {
            let from_end = match cpp::chain(place, "+").as_deref() {
                Some(&[rank, offset]) if cpp::getter(rank, "getRank") == Some(receiver) => cpp::integer(offset),
                _ => None,
            };
            let place = from_end.filter(|&offset| offset < 0).or(cpp::integer(place).filter(|&place| place >= 0))?;
            Measure(shaped_part(receiver, scope)?, "dim", Some(place))
        }
        ("getInt" | "getSInt", []) => Measure(of_class(receiver, "IntegerAttr")?, "range", None),
        ("getSExtValue", []) => Measure(of_class(cpp::getter(receiver, "getValue")?, "IntegerAttr")?, "range", None),
        ("getWidth", []) => {
            Measure(of_class(receiver, "IntegerType").or(of_class(receiver, "FloatType"))?, "width", None)
        }
        ("getIntOrFloatBitWidth", []) => {
            Measure(part(receiver, scope).filter(|it| it.kind == Kind::Type)?, "width", None)
        }
        ("size", []) if let Some(shaped) = shape(receiver) => Measure(shaped, "rank", None),
        ("size", []) => {
            let is_list = |class: &str| {
                class == "DenseArrayAttr" || known::attr_class(class).is_some_and(|it| it.contains("array("))
            };
            Measure(part(receiver, scope).filter(|list| is_list(list.class.0))?, "len", None)
        }
        _ => return None,
    })
}

/// `measure < 3` and its kin.
fn bounded(left: Tokens<'_>, operator: &str, right: Tokens<'_>, scope: Scope<'_, '_>) -> Option<Rule> {
    let (measure, limit) = (measure(left, scope)?, cpp::integer(right)?);
    let (min, max) = match operator {
        "==" => (limit, limit),
        ">=" => (limit, i64::MAX),
        ">" => (limit.checked_add(1)?, i64::MAX),
        // In C++ a dynamic size is below every limit.
        _ if measure.1 == "dim" => return None,
        "<=" => (i64::MIN, limit),
        _ => (i64::MIN, limit.checked_sub(1)?),
    };
    Some(measure.within([(min, max)]))
}

impl<'a> Importer<'a> {
    /// The constraint of a condition that has no `&&`, `||` or `!`, if it is a known one.
    pub(super) fn leaf<'t>(&mut self, tokens: Tokens<'t>, scope: Scope<'a, 't>) -> Option<Rule> {
        for operator in ["==", "!=", ">=", "<=", ">", "<"] {
            match (cpp::chain(tokens, operator).as_deref(), operator) {
                (Some(&[left, right]), "==") => return self.equality(left, right, scope),
                (Some(&[left, right]), "!=") => return self.equality(left, right, scope).map(Rule::negated),
                (Some(&[left, right]), _) => return bounded(left, operator, right, scope),
                _ => {}
            }
        }
        if let [function @ .., Token::Paren(argument)] = tokens
            && let Some((parameter, body)) = cpp::lambda(function)
        {
            let part = part(cpp::unwrapped(argument), scope)?;
            return Some(part.meets(self.condition(body, scope.inner(parameter, part.kind))));
        }
        if let Some((classes, operand)) = cpp::applied(tokens, "isa") {
            let part = part(operand, scope)?;
            let choices = cpp::split(classes, ",").into_iter().map(|class| {
                let [Token::Name(name, is_absolute)] = *class else { return None };
                let known = self.class((name, is_absolute), part.kind, scope.context);
                Some(known.unwrap_or_else(|| self.unknown_class((name, is_absolute), scope.context)))
            });
            return Some(part.meets(Rule::any(choices.collect::<Option<Vec<_>>>()?)));
        }
        let call = cpp::call(tokens)?;
        match call.receiver {
            Some(receiver) => method(receiver, &call, scope),
            None => self.function(&call, scope),
        }
    }

    fn equality<'t>(&mut self, left: Tokens<'t>, right: Tokens<'t>, scope: Scope<'a, 't>) -> Option<Rule> {
        if let Some(rule) = bounded(left, "==", right, scope) {
            return Some(rule);
        }
        let call = cpp::call(left).filter(|call| call.arguments.is_empty())?;
        let part = part(call.receiver?, scope)?;
        let rule = match (part.class.0, call.name) {
            (_, "getShape") if part.is_shaped => {
                let sizes = cpp::integers(right)?;
                let exactly = |size: i64| Rule::Range(size, size);
                let dim = |(place, &size)| Rule::Call("dim".to_owned(), vec![Rule::Int(place), exactly(size)]);
                let rank = Rule::call("rank", exactly(sizes.len() as i64));
                Rule::all([rank].into_iter().chain((0..).zip(&sizes).map(dim)))
            }
            ("StringAttr", "getValue") if part.kind == Kind::Attr => {
                Rule::all([Rule::word("string"), Rule::call("one_of", Rule::text(cpp::string(right)?))])
            }
            _ if part.kind == Kind::Type => self.with_only_param(part.class, call.name, right, scope.context)?,
            _ => return None,
        };
        Some(part.meets(rule))
    }

    fn function<'t>(&mut self, call: &cpp::Call<'t>, scope: Scope<'a, 't>) -> Option<Rule> {
        Some(match (call.name, &call.arguments[..]) {
            ("all_of", &[items, test]) => {
                let (parameter, body) = cpp::lambda(test)?;
                let of_class = |tokens, class| part(tokens, scope).filter(|part| part.class.0 == class);
                let (list, word, kind) = if let Some(members) = cpp::getter(items, "getTypes") {
                    (of_class(members, "TupleType")?, "tuple", Kind::Type)
                } else if let Some(array) = dense_array(items, scope) {
                    (array, "each", Kind::Number)
                } else {
                    (of_class(items, "ArrayAttr")?, "array", Kind::Attr)
                };
                list.meets(Rule::call(word, self.condition(body, scope.inner(parameter, kind))))
            }
            ("is_sorted", &[items]) => dense_array(items, scope)?.meets(Rule::word("non_decreasing")),
            ("is_contained", &[flags, [Token::Name("true", _)]]) => {
                let vector = cpp::getter(cpp::getter(flags, "drop_back")?, "getScalableDims")?;
                let last = Rule::call("scalable_dim", Rule::Int(-1));
                let only_others = Rule::all([last.negated(), Rule::word("scalable")]);
                shaped_part(vector, scope)?.meets(Rule::any([Rule::of("scalable_dims(2..)"), only_others]))
            }
            ("is_contained", &[allowed, number]) => {
                measure(number, scope)?.within(cpp::integers(allowed)?.into_iter().map(|value| (value, value)))
            }
            ("isOpaqueTypeWithName", &[ty, dialect, name]) => {
                let spelling = format!("!{}<{}>", cpp::string(dialect)?, cpp::string(name)?);
                part(ty, scope).filter(|it| it.kind == Kind::Type)?.meets(Rule::call("fixed", Rule::text(spelling)))
            }
            // One Rust function then serves wherever the C++ one is applied.
            (name, &[operand]) if call.template.is_empty() && matches!(scope.root, Root::Variable(_)) => {
                part(operand, scope)?.meets(self.unknown(&format!("{name}($_self)")))
            }
            _ => return None,
        })
    }
}

fn method<'t>(receiver: Tokens<'t>, call: &cpp::Call<'t>, scope: Scope<'_, 't>) -> Option<Rule> {
    let value = || part(cpp::getter(receiver, "getValue")?, scope).filter(|it| it.class.0 == "IntegerAttr");
    let ty = || part(receiver, scope).filter(|part| part.kind == Kind::Type);
    let range = |min, max| Rule::call("range", Rule::Range(min, max));
    Some(match (call.name, &call.arguments[..]) {
        ("isNegative", []) => value()?.meets(range(0, i64::MAX).negated()),
        ("isNonNegative", []) => value()?.meets(range(0, i64::MAX)),
        ("isStrictlyPositive", []) => value()?.meets(range(1, i64::MAX)),
        ("isPowerOf2", []) => value()?.meets(Rule::word("power_of_two")),
        ("isIdentity", []) => {
            shaped_part(cpp::getter(receiver, "getLayout")?, scope)?.meets(Rule::word("identity_layout"))
        }
        ("back", []) => shaped_part(cpp::getter(receiver, "getScalableDims")?, scope)?
            .meets(Rule::call("scalable_dim", Rule::Int(-1))),
        ("hasTrait", []) if Code(call.template).to_string() == "ValueSemantics" => {
            ty()?.meets(Rule::of("tensor(any) | vector(any)"))
        }
        (name, []) if let Some(test) = known::shape_test(name) => shaped_part(receiver, scope)?.meets(Rule::word(test)),
        (name, []) if let Some(test) = known::type_test(name) => ty()?.meets(Rule::of(test)),
        (name, []) => ty()?.meets(Rule::word(known::scalar_named(name.strip_prefix("is")?)?)),
        (name, &[width]) => {
            let width = cpp::integer(width).filter(|width| (0..1 << 24).contains(width))?;
            ty()?.meets(match known::type_test(name)? {
                "signless" => Rule::word(format!("i{width}")),
                "signed" => Rule::word(format!("si{width}")),
                "unsigned" => Rule::word(format!("ui{width}")),
                kind @ ("integer" | "float") => {
                    Rule::all([Rule::word(kind), Rule::call("width", Rule::Range(width, width))])
                }
                _ => return None,
            })
        }
        _ => return None,
    })
}
