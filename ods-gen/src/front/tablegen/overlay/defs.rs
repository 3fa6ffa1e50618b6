//! What overlays say of types and attributes.

use ods_tablegen::Record;

use super::{Overlaid, Section};
use crate::errors::did_you_mean;
use crate::front::tablegen::catalog::DefEntry;
use crate::front::tablegen::predicate::Kind;
use crate::front::tablegen::{Context, Importer};
use crate::model::{Field, Item, Setting};
use crate::names;

/// Whether an entry's field stands for the parameter `name`, which it may spell in snake case.
fn is_param(field: &Field, name: &str) -> bool {
    field.name.as_deref().is_some_and(|given| given == name || given == names::snake(name))
}

impl Overlaid<'_> {
    /// What an entry gives in place of the parameter `name`.
    pub fn param(&self, name: &str) -> Option<Field> {
        self.fields().filter(|field| is_param(field, name)).last().cloned()
    }

    /// Whether the entries' parameters take the place of all that the `.td` file has.
    pub fn has_all_params(&self) -> bool {
        self.covers("params")
    }

    /// Gives a type or an attribute the entries' parameters, if those are all that it has.
    pub(super) fn add_params(&self, to: &mut Item) {
        for field in self.fields().filter(|_| self.has_all_params()) {
            match to.fields.iter_mut().find(|known| known.name.as_deref() == field.name.as_deref()) {
                Some(known) => *known = field.clone(),
                None => to.fields.push(field.clone()),
            }
        }
    }
}

impl<'a> Importer<'a> {
    /// Finds the entries for a type or an attribute.
    pub(in crate::front::tablegen) fn overlaid_def(&mut self, def: &DefEntry<'a>) -> Overlaid<'a> {
        let section = if def.kind == Kind::Type { Section::Types } else { Section::Attrs };
        let (name, dialect) = (def.full_name().unwrap_or_default(), def.context.dialect);
        self.note_directives(def.record.string("assemblyFormat").unwrap_or_default(), dialect);
        let overlaid = self.overlays.of_item(section, &name, def.record, dialect);
        let params = def.record.dag("parameters").into_iter().flat_map(|dag| dag.args());
        let params: Vec<&str> = params.filter_map(|param| param.name).collect();
        for field in overlaid.fields().filter(|_| !overlaid.has_all_params()) {
            if !params.iter().any(|param| is_param(field, param)) {
                let given = field.name.as_deref().unwrap_or_default();
                let hint = did_you_mean(given, params.iter().copied());
                let hint = if hint.is_empty() { "; to give it others, add `covers = [\"params\"]`" } else { &hint };
                self.errors.at(field.span, format!("`{name}` has no parameter `{given}`{hint}"));
            }
        }
        overlaid
    }

    /// The format that an overlay gives, unless it is for many items and this one has its `own`.
    pub(in crate::front::tablegen) fn overlaid_def_format(
        &mut self,
        overlaid: &Overlaid<'a>,
        own: Option<&str>,
        context: Context<'_>,
    ) -> Result<Option<Setting>, String> {
        let Some((setting, is_exact)) = overlaid.last("format") else { return Ok(None) };
        let own = own.filter(|_| !is_exact).map(|own| self.expanded(own, context.dialect, &[]).0);
        if own.is_some_and(|own| self.missing_directives(&own).is_none()) {
            return Ok(None);
        }
        self.given_format(setting, context.dialect).map(Some)
    }

    /// Reports a parameter that an overlay's format cannot spell.
    pub(in crate::front::tablegen) fn report_cpp_param(&mut self, format: &Setting, record: Record<'_>, param: &str) {
        let problem = format!("the C++ type of `{param}` in `{}` is not known", record.name());
        self.errors.at(format.key.span, format!("{problem}: say what it is under `params`"));
    }
}
