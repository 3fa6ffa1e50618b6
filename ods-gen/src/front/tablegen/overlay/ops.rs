//! What overlays say of ops.

use super::merge::has_word;
use super::{Overlaid, Section};
use crate::front::tablegen::ops::Draft;
use crate::front::tablegen::{Importer, cpp, traits};
use crate::model::{IDIOMS, Origin};
use crate::term::TermKind;

/// The interfaces whose rules a key of ours states.
const STATED_BY: [(&str, &str); 3] =
    [("FunctionOpInterface", "function"), ("CallableOpInterface", "function"), ("RegionBranchOpInterface", "flow")];

impl<'a> Importer<'a> {
    /// Finds the entries for an op. What they cover counts as supplied.
    pub(in crate::front::tablegen) fn find_overlaid(&mut self, op: &mut Draft<'a>) {
        let dialect = op.context.dialect;
        op.overlaid = self.overlays.of_item(Section::Ops, &op.name, op.record, dialect);
        if self.overlays.entries.is_empty() {
            return;
        }
        for record in traits::flattened(op.record) {
            if let Some(name) = record.string("cppInterfaceName").or(record.string("trait")) {
                self.overlays.of_trait(cpp::bare(name).0, dialect, &mut op.overlaid);
            }
        }
        op.hooks.extend(op.overlaid.keys());
    }

    /// Whether the op has the rules of a trait, an interface or a condition without its C++.
    pub(in crate::front::tablegen) fn is_overlaid(&mut self, op: &mut Draft<'a>, name: &str) -> bool {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let has_entry = self.overlays.of_trait(&name, op.context.dialect, &mut op.overlaid);
        let is_stated = STATED_BY.iter().any(|&(interface, key)| interface == name && op.has_key(key));
        has_entry || is_stated || op.overlaid.covers(&name)
    }

    /// Gives the op the strongest format that it has, or says what that lacks.
    pub(in crate::front::tablegen) fn choose_syntax(&mut self, op: &mut Draft<'a>) -> Result<(), String> {
        let dialect = op.context.dialect;
        self.note_directives(op.record.string("assemblyFormat").unwrap_or_default(), dialect);
        let is_in_rust = op.hooks.contains(&"parse") || op.hooks.contains(&"print");
        let given = op.overlaid.last("format").filter(|_| !is_in_rust && self.supplied.format(&op.name).is_none());
        // An entry for many ops leaves a format that works alone.
        if given.is_none_or(|(_, is_exact)| !is_exact) {
            let own = self.add_syntax(op);
            if let Some(setting) = op.item.settings.iter_mut().find(|it| &*it.key == "format") {
                if let (Some(span), TermKind::Str(text)) = (op.overlaid.directive, &mut setting.values[0].kind) {
                    (text.span, text.offset) = (span, None);
                }
                return own;
            }
            let is_idiom = |key: &&str| op.overlaid.last(key).is_some() && op.has_key(key);
            if given.is_none() && (is_in_rust || !(op.is_plain_function || IDIOMS.iter().any(is_idiom))) {
                return own;
            }
        }
        if let Some((setting, _)) = given {
            let format = self.given_format(setting, dialect)?;
            op.item.settings.push(format);
        }
        // With no format, the checker gives it the usual one of its idiom.
        op.item.origin = Origin::Overlaid;
        Ok(())
    }
}

impl Overlaid<'_> {
    /// Whether an entry gives the attribute `name` a value for when it is left out.
    pub fn has_default(&self, name: &str) -> bool {
        self.fields().any(|field| field.name.as_deref() == Some(name) && has_word(field, &["default", "fallback"]))
    }
}

impl Draft<'_> {
    /// Whether an overlay, or else the importer, has set `key` to something other than `false`.
    pub fn has_key(&self, key: &str) -> bool {
        let own = || self.item.settings.iter().find(|it| &*it.key == key);
        let setting = self.overlaid.last(key).map(|(setting, _)| setting).or_else(own);
        setting.is_some_and(|it| it.values.first().and_then(|value| value.name()).is_none_or(|it| &*it != "false"))
    }
}
