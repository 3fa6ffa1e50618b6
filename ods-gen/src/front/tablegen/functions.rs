//! Functions and calls, as far as MLIR's interfaces for them say what they are.

use ods_tablegen::Record;

use super::fields::Slot;
use super::ops::Draft;
use super::rule::Rule;
use super::{Importer, traits};
use crate::model::{FieldKind, IDIOMS, Setting};
use crate::source::Text;

const FUNCTION: &str = "FunctionOpInterface";

/// The attributes of a function: each name, the word of its constraint, and whether it is optional.
const FUNCTION_ATTRS: [(&str, &[&str], bool); 5] = [
    ("sym_name", &["symbol_name", "string"], false),
    ("function_type", &["type"], false),
    ("sym_visibility", &["string"], true),
    ("arg_attrs", &["array"], true),
    ("res_attrs", &["array"], true),
];

fn lists(op: Record<'_>, interface: &str) -> bool {
    traits::flattened(op).iter().any(|it| it.string("cppInterfaceName") == Some(interface))
}

/// Whether an attribute is what MLIR's functions have under its name. It is `None` for any other name.
fn is_standard(slot: &Slot<'_>) -> Option<bool> {
    let &(_, words, is_optional) = FUNCTION_ATTRS.iter().find(|(name, ..)| *name == slot.name)?;
    let holds_the_usual = slot
        .rule
        .head()
        .unary()
        .is_none_or(|(word, inner)| *inner == Rule::word(if word == "type" { "function" } else { "dictionary" }));
    let is_plain = slot.arity.is_some() == is_optional && slot.extras.is_empty();
    Some(words.contains(&slot.rule.head_word()) && holds_the_usual && is_plain)
}

fn only<'s, 'a>(mut slots: impl Iterator<Item = &'s Slot<'a>>) -> Option<&'s Slot<'a>> {
    slots.next().filter(|slot| slots.next().is_none() && !slot.name.is_empty())
}

impl Draft<'_> {
    fn set_idiom(&mut self, key: &str, options: &[(&'static str, Rule)]) {
        let span = self.item.span;
        let options = options.iter().map(|(key, value)| Rule::set(key, value.clone()).term(span));
        self.item.settings.push(Setting::new(Text::new(key, span), options.collect()));
    }

    /// The name of its body, if it has the fields of a function and leaves their rules to the interface.
    fn function_body(&self) -> Option<String> {
        let attrs = || self.of_kind(FieldKind::Attr);
        let has = |name| attrs().any(|slot| slot.name == name);
        let has_own_rules = ["verifyBody", "verifyType"]
            .iter()
            .any(|method| self.record.string("extraClassDeclaration").is_some_and(|code| code.contains(method)));
        let is_isolated =
            traits::flattened(self.record).iter().any(|it| it.string("trait") == Some("IsIsolatedFromAbove"));
        let body = only(self.of_kind(FieldKind::Region)).filter(|body| body.arity.is_none())?;
        let has_fields = has("sym_name") && has("function_type") && attrs().all(|it| is_standard(it) != Some(false));
        (has_fields && is_isolated && !has_own_rules).then(|| body.name.to_owned())
    }
}

impl<'a> Importer<'a> {
    /// Makes the op a `function`, if it is one.
    pub(super) fn recognize_function(&mut self, op: &mut Draft<'a>) {
        if lists(op.record, FUNCTION) {
            self.follow_interface(op);
        }
        // C++ writes the name of a function as `@f`, even where the `.td` file declares a plain string.
        if op.has_key("function") && op.record.string("assemblyFormat").is_none() {
            let is_name = |slot: &&mut Slot<'_>| slot.name == "sym_name" && slot.rule.head_word() == "string";
            op.slots.iter_mut().filter(is_name).for_each(|slot| slot.rule = Rule::word("symbol_name"));
        }
    }

    fn follow_interface(&mut self, op: &mut Draft<'a>) {
        let is_decided = IDIOMS.iter().any(|key| op.hooks.contains(key));
        if let Some(body) = op.function_body().filter(|_| !is_decided) {
            // The interface says nothing of returns: those of `async.func` have other types than its results.
            op.set_idiom("function", &[("body", Rule::Str(body)), ("loose", Rule::word("true"))]);
            // Any other field needs a place in the text, which only its C++ knows.
            let is_usual = |slot: &Slot<'_>| slot.kind == FieldKind::Region || is_standard(slot) == Some(true);
            let has_cpp_syntax =
                op.record.bit("hasCustomAssemblyFormat") == Some(true) && op.record.string("assemblyFormat").is_none();
            op.is_plain_function = has_cpp_syntax && op.slots.iter().all(is_usual);
        }
        let all_are_known = self.functions.entry(op.context.dialect).or_insert(true);
        *all_are_known &= op.has_key("function");
    }

    /// Notes the op as a `call`, if it checks its callee and has just one field for that and for its arguments.
    pub(super) fn recognize_call(&mut self, op: &Draft<'a>) {
        let is_reference = |slot: &&Slot<'_>| matches!(slot.rule.head_word(), "symbol" | "symbol_ref");
        let callee = only(op.of_kind(FieldKind::Attr).filter(is_reference));
        let callee = callee.filter(|slot| slot.arity.is_none() && slot.extras.is_empty());
        let args = only(op.of_kind(FieldKind::Operand)).filter(|slot| slot.arity == Some("variadic"));
        if let Some((callee, args)) = callee.zip(args)
            && op.of_kind(FieldKind::Result).count() == 1
            && lists(op.record, "CallOpInterface")
            && lists(op.record, "SymbolUserOpInterface")
            && !IDIOMS.iter().any(|key| op.hooks.contains(key))
        {
            let options = [("callee", callee.name), ("args", args.name)];
            let options = options.map(|(key, name)| Rule::set(key, Rule::text(name)).term(op.item.span));
            let call = Setting::new(Text::new("call", op.item.span), options.into());
            let place = self.dialect(op.context.dialect).file.ops.len();
            self.calls.push((op.context.dialect, place, call));
        }
    }

    /// A call must find a function, so calls are stated only in a dialect whose functions are all known.
    pub(super) fn state_calls(&mut self) {
        for (dialect, place, call) in std::mem::take(&mut self.calls) {
            if self.functions.get(dialect) == Some(&true) {
                self.dialect(dialect).file.ops[place].settings.push(call);
            }
        }
    }
}
