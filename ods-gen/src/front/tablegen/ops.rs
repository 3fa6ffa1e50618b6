//! Ops.

use ods_tablegen::Record;

use super::attrs::Spelling;
use super::cpp::{self, Token};
use super::fields::{self, Slot};
use super::overlay::Overlaid;
use super::rule::Rule;
use super::{CPP_SYNTAX, CPP_VERIFIER, Context, Importer, filled, set};
use crate::model::{FieldKind, Item, Origin};

/// An op, while it is read.
pub(super) struct Draft<'a> {
    pub record: Record<'a>,
    pub context: Context<'a>,
    /// Its full name.
    pub name: String,
    pub item: Item,
    /// The keys that `build.rs` or an overlay gives it, and the C++ that an overlay covers.
    pub hooks: Vec<&'a str>,
    pub slots: Vec<Slot<'a>>,
    pub traits: Vec<&'static str>,
    pub effects: Vec<Rule>,
    pub has_effects: bool,
    /// The relations so far, each with its word and its two slots.
    pub links: Vec<(&'static str, usize, usize)>,
    pub notes: Vec<String>,
    /// Whether its format may leave out types that only C++ knows.
    pub builds_types_in_cpp: bool,
    /// What else its format needs.
    pub syntax_needs: Option<String>,
    pub overlaid: Overlaid<'a>,
    /// Whether it is a function with no field beside the usual ones, and so has the usual syntax.
    pub is_plain_function: bool,
}

impl Draft<'_> {
    /// Notes some C++, unless the hook of this key was supplied in its place.
    pub fn note_unless(&mut self, hook: &str, what: &str) {
        if !self.hooks.contains(&hook) {
            self.notes.push(what.to_owned());
        }
    }

    pub fn of_kind(&self, kind: FieldKind) -> impl Iterator<Item = &Slot<'_>> {
        self.slots.iter().filter(move |slot| slot.kind == kind)
    }
}

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, index: usize) {
        let entry = &self.catalog.ops[index];
        let (record, context, name) =
            (entry.record, entry.context, format!("{}.{}", entry.context.dialect, entry.name));
        let mut item = super::named_item(entry.name, &entry.rust_name, self.span(record.span()), super::doc(record));
        set(&mut item, "short_form", Rule::text(&entry.short_form));
        item.listed_interfaces = super::extras::listed_interfaces(record);
        let hooks = self.hooks(&name, &mut item);
        let (slots, traits, effects, links, notes) = Default::default();
        let mut op = Draft {
            record,
            context,
            name,
            item,
            hooks,
            slots,
            traits,
            effects,
            has_effects: false,
            links,
            notes,
            builds_types_in_cpp: false,
            syntax_needs: None,
            overlaid: Overlaid::default(),
            is_plain_function: false,
        };
        self.find_overlaid(&mut op);
        self.add_fields(&mut op);
        self.recognize_function(&mut op);
        self.recognize_call(&op);
        if record.bit("hasVerifier") == Some(true) {
            op.note_unless("verify", CPP_VERIFIER);
        }
        if record.bit("hasRegionVerifier") == Some(true) {
            op.note_unless("verify_regions", "its C++ verifier of regions");
        }
        self.add_traits(&mut op);
        if record.record("opDialect").and_then(|dialect| dialect.bit("usePropertiesForAttributes")) == Some(false) {
            op.traits.push("no_properties");
        }
        self.check_groups(&op);
        op.item.origin = Origin::Imported { has_cpp_types: op.builds_types_in_cpp };
        if let Err(reason) = self.choose_syntax(&mut op) {
            op.notes.push(reason);
        }

        let Draft { mut item, slots, traits, effects, mut notes, name, overlaid, .. } = op;
        notes.dedup();
        item.fields = fields::finished(slots);
        set(&mut item, "traits", Rule::List(traits.into_iter().map(Rule::word).collect()));
        set(&mut item, "effects", Rule::List(effects));
        set(&mut item, "unchecked", Rule::List(notes.into_iter().map(Rule::Str).collect()));
        if let Some(dialect) = default_dialect(record) {
            set(&mut item, "default_dialect", Rule::Str(dialect));
        }
        self.overlay(&name, &overlaid, &mut item, context);
        self.dialect(context.dialect).file.ops.push(item);
    }

    /// A rule that only C++ knows, unless a verifier was supplied for `code`.
    pub(super) fn left_to_cpp(&mut self, op: &mut Draft<'a>, what: &str, code: &str) {
        let is_overlaid = self.is_overlaid(op, code);
        match self.supplied.function(code) {
            Some(function) => set(&mut op.item, "verify", Rule::text(function)),
            None if is_overlaid => {}
            None => op.notes.push(format!("{what} `{}`", code.split_whitespace().collect::<Vec<_>>().join(" "))),
        }
    }

    /// Several groups and nothing that tells them apart. Our own definitions would get segments.
    fn check_groups(&mut self, op: &Draft<'a>) {
        for (kind, noun, sized) in [(FieldKind::Operand, "operand", "Operand"), (FieldKind::Result, "result", "Result")]
        {
            let is_sized = |name: &&str| *name == format!("{noun}_segments") || *name == format!("equal_{noun}s");
            if op.of_kind(kind).filter(|slot| slot.arity.is_some()).count() > 1 && !op.traits.iter().any(is_sized) {
                let traits = format!("`AttrSized{sized}Segments` or `SameVariadic{sized}Size`");
                self.errors
                    .at(op.item.span, format!("the groups of {noun}s of `{}` are ambiguous: add {traits}", op.name));
            }
        }
    }

    /// Gives the op its format, or says what that lacks.
    pub(super) fn add_syntax(&mut self, op: &mut Draft<'a>) -> Result<(), String> {
        if op.hooks.contains(&"parse") || op.hooks.contains(&"print") {
            return Ok(());
        }
        let supplied = self.supplied.format(&op.name);
        let Some(format) = supplied.or(op.record.string("assemblyFormat")) else {
            return if op.record.bit("hasCustomAssemblyFormat") == Some(true) {
                Err(CPP_SYNTAX.into())
            } else {
                Ok(())
            };
        };
        let (format, directive) = self.expanded(format, op.context.dialect, &op.slots);
        let format = format.as_str();
        op.overlaid.directive = directive;
        self.missing_directives(format).map_or(Ok(()), Err)?;
        let format = match (supplied, &op.syntax_needs) {
            (Some(_), _) => format.to_owned(),
            (None, Some(need)) => return Err(format!("its syntax, which needs {need}")),
            (None, None) => respelled(format, &op.slots)?,
        };
        self.set_format(&mut op.item, op.record, &format);
        Ok(())
    }
}

/// A format in which each attribute is written so that we print it as MLIR does.
fn respelled(format: &str, slots: &[Slot<'_>]) -> Result<String, String> {
    let mut format = format.to_owned();
    for Slot { name, spelling, .. } in slots.iter().filter(|slot| slot.spelling != Spelling::Plain) {
        let Some(place) = crate::format::plain_variable(&format, name) else { continue };
        let is_anchor = format[place.end..].trim_start().starts_with('^');
        let end = if is_anchor { place.end + format[place.end..].find('^').unwrap_or(0) + 1 } else { place.end };
        let anchor = if is_anchor { "^" } else { "" };
        let replacement = match spelling {
            Spelling::Qualified => format!("qualified(${name}){anchor}"),
            Spelling::Named(keyword) => format!("`{keyword}` `` `<` ${name}{anchor} `>`"),
            Spelling::Property => format!("property(${name}){anchor}"),
            Spelling::Some => format!("some(${name}){anchor}"),
            _ => return Err(format!("its syntax, as C++ spells `{name}`")),
        };
        format.replace_range(place.start..end, &replacement);
    }
    Ok(format)
}

/// The `"name"` of `getDefaultDialect() { return "name"; }`.
fn default_dialect(op: Record<'_>) -> Option<String> {
    cpp::string(cpp::unwrapped(&returned_by(op, "getDefaultDialect")?))
}

/// What a method in an op's `extraClassDeclaration` returns, if that is all that it does.
pub(super) fn returned_by<'a>(op: Record<'a>, method: &str) -> Option<Vec<Token<'a>>> {
    let (_, rest) = filled(op, "extraClassDeclaration")?.split_once(&format!("{method}("))?;
    let (_, rest) = rest.split_once(')')?;
    match &cpp::tokens(&rest[..=rest.find('}')?])?[..] {
        [Token::Brace(body)] if body.first() == Some(&Token::Name("return", false)) => Some(body[1..].to_vec()),
        _ => None,
    }
}
