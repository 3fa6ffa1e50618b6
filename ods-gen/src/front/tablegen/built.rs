//! The types that C++ builds, as the `builderCall` of a buildable type does.

use super::cpp::{self, Token, Tokens};
use super::predicate::Kind;
use super::rule::Rule;
use super::{Context, Importer, known};

/// The class and the arguments of `$_builder.getType<Class>(..)` or `Class::get(context, ..)`.
fn construction(tokens: Tokens<'_>) -> Option<((&str, bool), Vec<Tokens<'_>>)> {
    let mut call = cpp::call(tokens)?;
    match (call.receiver, call.name, call.template) {
        (Some([Token::Name("$_builder", _)]), "getType", &[Token::Name(class, is_absolute)]) => {
            Some(((class, is_absolute), call.arguments))
        }
        (Some([Token::Name("$_builder", _)]), "getIntegerType", []) => Some((("IntegerType", true), call.arguments)),
        (None, name, []) => {
            let is_context =
                |it: &Tokens<'_>| matches!(it, [Token::Name("$_ctxt", _)]) || cpp::getter(it, "getContext").is_some();
            call.arguments.retain(|argument| !is_context(argument));
            Some(((name.strip_suffix("::get")?, call.is_absolute), call.arguments))
        }
        _ => None,
    }
}

impl<'a> Importer<'a> {
    /// The constraint that only the built type meets.
    pub(super) fn built(&mut self, tokens: Tokens<'_>, context: Context<'a>) -> Option<Rule> {
        match self.builtin_spelling(tokens, context) {
            Some(spelling) if spelling.contains('<') => Some(Rule::call("fixed", Rule::Str(spelling))),
            Some(scalar) => Some(Rule::word(scalar)),
            None => {
                let (class, arguments) = construction(cpp::unwrapped(tokens))?;
                self.resolve(class, context)?;
                self.instance(class, &arguments, context)
            }
        }
    }

    fn builtin_spelling(&mut self, tokens: Tokens<'_>, context: Context<'a>) -> Option<String> {
        let tokens = cpp::unwrapped(tokens);
        let Some((class, arguments)) = construction(tokens) else {
            let call = cpp::call(tokens).filter(|call| matches!(call.receiver, Some([Token::Name("$_builder", _)])))?;
            return known::scalar_named(call.name.strip_prefix("get")?.strip_suffix("Type")?);
        };
        if self.resolve(class, context).is_some() {
            return None;
        }
        Some(match (class.0, &arguments[..]) {
            (class, []) => known::scalar_class(class)?.to_owned(),
            ("IntegerType", [width, sign @ ..]) => {
                let prefix = match sign {
                    [] | [[Token::Name("IntegerType::Signless", _)]] => "i",
                    [[Token::Name("true" | "IntegerType::Signed", _)]] => "si",
                    [[Token::Name("false" | "IntegerType::Unsigned", _)]] => "ui",
                    _ => return None,
                };
                format!("{prefix}{}", cpp::integer(width).filter(|width| (0..1 << 24).contains(width))?)
            }
            ("ComplexType", [part]) => format!("complex<{}>", self.builtin_spelling(part, context)?),
            (class @ ("VectorType" | "RankedTensorType" | "MemRefType"), [shape, element]) => {
                let sizes = cpp::integers(shape).or_else(|| Some(vec![cpp::integer(shape)?]))?;
                let sizes: String =
                    sizes.iter().map(|size| (*size > 0).then(|| format!("{size}x"))).collect::<Option<_>>()?;
                let kind = self.class((class, true), Kind::Type, context)?;
                format!("{}<{sizes}{}>", kind.head_word(), self.builtin_spelling(element, context)?)
            }
            _ => return None,
        })
    }
}
