//! The rules for an op.

use ods_vocabulary::Shorthands;
use proc_macro2::Ident;

use super::field::Links;
use super::idioms::Idiom;
use super::settings::{Settings, boolean, naming_keys, word};
use super::traits::Stated;
use super::{Checker, flow, inference, links, rust_names};
use crate::checked::{Element, FieldRef, Hooks, Interface, Op, OpSyntax, Piece, Sizing, Traits};
use crate::errors::{Errors, Fault};
use crate::model::{FieldKind, Item, Origin};
use crate::names;
use crate::source::{Span, Text};

pub(super) const KEYS: &[&str] = &[
    "traits",
    "effects",
    "parent",
    "implicit_terminator",
    "default_dialect",
    "format",
    "parse",
    "print",
    "verify",
    "verify_regions",
    "verify_symbols",
    "infer",
    "complete",
    "implied_attrs",
    "fold",
    "canonicalize",
    "names",
    "interfaces",
    "formula",
    "short_form",
    "unchecked",
    "function",
    "call",
    "global",
    "global_ref",
    "flow",
    "hands_on",
];

/// Where each field of an op was declared.
pub(super) struct Places(Vec<(FieldRef, Span)>);

impl Places {
    pub fn of(&self, field: FieldRef) -> Span {
        self.0.iter().find(|(it, _)| *it == field).unwrap_or(&self.0[0]).1
    }
}

/// An item's name in the IR and in Rust. `suffix` is left off a Rust name to make the other.
pub(super) fn item_names(
    checker: &mut Checker<'_>,
    item: &Item,
    settings: &Settings<'_>,
    suffix: &str,
) -> (Text, Ident) {
    let stated = settings.text("name", checker.errors).or(item.name.clone());
    let name = stated.unwrap_or_else(|| {
        let rust = item.ident.as_ref().map(names::unraw).unwrap_or_default();
        Text::new(names::snake(rust.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(&rust)), item.span)
    });
    let ident = item.ident.clone().unwrap_or_else(|| {
        let given = settings.text("rust_name", checker.errors).map(|given| checker.rust_name(&given));
        names::ident(&given.unwrap_or_else(|| names::camel(&name) + suffix), item.span.tokens())
    });
    (name, ident)
}

pub(crate) fn check_op(checker: &mut Checker<'_>, item: &Item) -> Op {
    let errors_at_start = checker.errors.list.len();
    let idiom = Idiom::read(&Settings::unchecked(&item.settings), checker.errors);
    let completed = idiom.as_ref().map(|idiom| idiom.complete(item, checker.errors));
    let is_idiom_sound = checker.errors.list.len() == errors_at_start;
    let item = completed.as_ref().unwrap_or(item);
    let settings = Settings::new(&item.settings, &[KEYS, naming_keys(item)], checker.errors);
    let (name, ident) = item_names(checker, item, &settings, "");
    if name.is_empty() || name.contains('\0') {
        checker.errors.at(name.span, "an op needs a name");
    }
    let handle = names::joined("", &ident, "Op");
    let traits = Stated::read(&settings, checker.errors);
    let formula = settings.text("formula", checker.errors).map(|it| it.trim().to_owned()).unwrap_or_default();
    let mut op = Op {
        owner: checker.owner(item, &settings),
        short_form: short_form(checker, &settings, &name),
        own_short_form: None,
        is_typed: true,
        name: name.value,
        builder: names::joined("", &handle, "Builder"),
        doc: with_formula(settings.doc(&item.doc, checker.errors), &formula),
        formula,
        operands: Vec::new(),
        results: Vec::new(),
        attrs: Vec::new(),
        regions: Vec::new(),
        successors: Vec::new(),
        order: Vec::new(),
        operand_sizing: Sizing::Fixed,
        result_sizing: Sizing::Fixed,
        traits: traits.with_implied(settings.has("implicit_terminator"))
            | idiom.as_ref().map_or(Traits::NONE, Idiom::traits),
        effects: settings.effects(checker.errors),
        parents: settings.all("parent").into_iter().filter_map(|term| checker.op_ref(term)).collect(),
        implicit_terminator: settings.one("implicit_terminator", checker.errors).and_then(|term| checker.op_ref(term)),
        default_dialect: settings.text("default_dialect", checker.errors).map(|it| it.value).unwrap_or_default(),
        idioms: Box::default(),
        syntax: OpSyntax::Generic,
        hooks: hooks(checker, &settings, &handle),
        interfaces: checker
            .hooks(&settings, "interfaces", &handle)
            .into_iter()
            .map(|path| Interface { path, handle: handle.clone() })
            .collect(),
        listed_interfaces: item.listed_interfaces.clone(),
        unchecked: settings
            .all("unchecked")
            .into_iter()
            .filter_map(|term| checker.string(term))
            .map(|it| it.value)
            .collect(),
        ident,
        handle,
    };
    let errors_before = checker.errors.list.len();
    let (places, links) = add_fields(checker, item, &mut op);
    rust_names::name_the_unnamed(&mut op, item);
    rust_names::check_distinct(checker.errors, &op, &places);
    for (field, links) in links {
        links::link(checker, &mut op, field, links, &places);
    }
    if let Some(idiom) = &idiom {
        idiom.link(checker, &mut op);
    }
    flow::check_flow(checker, &settings, &mut op);
    op.operand_sizing = traits.operand_sizing(&op, checker.errors);
    op.result_sizing = traits.result_sizing(&op, checker.errors);
    check_variadic_is_last(checker, &op, &places);
    traits.check_can_hold(&op, checker.errors);
    check_implicit_terminator(checker, &op, &settings);
    inference::check_cycles(checker.errors, &op, &places);
    inference::plan_results(&mut op);
    rust_names::check_generated(checker.errors, &op, &places);
    if traits.place_of(Shorthands::NAMED_RESULTS).is_some() {
        op.results.iter_mut().filter(|it| it.hint.is_empty()).for_each(|it| it.hint.clone_from(&it.name));
    }
    op.unchecked.splice(..0, checker.gaps.drain(..));
    op.idioms.folds_mixed = links::folds_mixed(&op);
    let fields_are_sound = is_idiom_sound && checker.errors.list.len() == errors_before;
    op.syntax = syntax(checker, &settings, &mut op, item.origin, fields_are_sound);
    op
}

fn with_formula(doc: String, formula: &str) -> String {
    if formula.is_empty() { doc } else { format!("{doc}\n\n```text\n{formula}\n```").trim_start().to_owned() }
}

fn short_form(checker: &mut Checker<'_>, settings: &Settings<'_>, name: &Text) -> Option<Ident> {
    let stated = match settings.one("short_form", checker.errors) {
        Some(term) if boolean(term) == Some(false) => return None,
        Some(term) if boolean(term).is_none() => word(term).or_else(|| checker.string(term)),
        _ => None,
    };
    let spelling = stated.map_or_else(|| names::snake(name), |stated| checker.rust_name(&stated));
    Some(names::ident(&spelling, name.span.tokens()))
}

fn hooks(checker: &mut Checker<'_>, settings: &Settings<'_>, handle: &Ident) -> Hooks {
    Hooks {
        verify: checker.hooks(settings, "verify", handle),
        verify_regions: checker.hooks(settings, "verify_regions", handle),
        verify_symbols: checker.hook(settings, "verify_symbols", handle),
        infer: checker.hook(settings, "infer", handle),
        complete: checker.hook(settings, "complete", handle),
        implied_attrs: checker.hook(settings, "implied_attrs", handle),
        fold: checker.hook(settings, "fold", handle),
        canonicalize: checker.hooks(settings, "canonicalize", handle),
        names: checker.hook(settings, "names", handle),
    }
}

fn add_fields(checker: &mut Checker<'_>, item: &Item, op: &mut Op) -> (Places, Vec<(FieldRef, Links)>) {
    fn push<F>(fields: &mut Vec<F>, field: F) -> usize {
        fields.push(field);
        fields.len() - 1
    }
    let mut all_links = Vec::new();
    for field in &item.fields {
        let (place, links) = match field.kind {
            FieldKind::Operand => {
                let (checked, links) = checker.value_field(field);
                (FieldRef::Operand(push(&mut op.operands, checked)), links)
            }
            FieldKind::Result => {
                let (checked, links) = checker.value_field(field);
                (FieldRef::Result(push(&mut op.results, checked)), links)
            }
            FieldKind::Successor => {
                let (checked, links) = checker.successor_field(field);
                (FieldRef::Successor(push(&mut op.successors, checked)), links)
            }
            FieldKind::Region => {
                (FieldRef::Region(push(&mut op.regions, checker.region_field(field))), Links::default())
            }
            FieldKind::Attr | FieldKind::Case => {
                let (checked, is_discardable) = checker.op_attr_field(field);
                op.idioms.discardable.extend(is_discardable.then_some(op.attrs.len()));
                (FieldRef::Attr(push(&mut op.attrs, checked)), Links::default())
            }
        };
        op.order.push(place);
        all_links.push((place, links));
    }
    let places = op.order.iter().copied().zip(item.fields.iter().map(|field| field.span));
    (Places(places.collect()), all_links)
}

/// Regions and successors have no segment sizes, so a variadic group takes all the rest.
fn check_variadic_is_last(checker: &mut Checker<'_>, op: &Op, places: &Places) {
    let regions =
        op.regions.iter().enumerate().rev().skip(1).map(|(i, it)| (FieldRef::Region(i), it.variadic, "region"));
    let successors = op
        .successors
        .iter()
        .enumerate()
        .rev()
        .skip(1)
        .map(|(i, it)| (FieldRef::Successor(i), it.variadic, "successor"));
    for (field, _, kind) in regions.chain(successors).filter(|(_, variadic, _)| *variadic) {
        checker
            .errors
            .at(places.of(field), format!("these groups are ambiguous: only the last {kind} can be variadic"));
    }
}

fn check_implicit_terminator(checker: &mut Checker<'_>, op: &Op, settings: &Settings<'_>) {
    let Some((terminator, span)) = op.implicit_terminator.as_ref().zip(settings.span("implicit_terminator")) else {
        return;
    };
    if op.regions.is_empty() {
        checker.errors.at(span, "an op with an implicit terminator needs a region");
    } else if terminator.path.is_none() && checker.file.is_none() {
        checker.errors.at(span, "name the terminator's struct, as it has to be built");
    }
}

/// A format is read only if the fields are sound, since its mistakes would follow from theirs.
fn syntax(
    checker: &mut Checker<'_>,
    settings: &Settings<'_>,
    op: &mut Op,
    origin: Origin,
    fields_are_sound: bool,
) -> OpSyntax {
    match custom_syntax(checker, settings, &op.handle) {
        Some((parse, print)) => OpSyntax::Custom { parse, print },
        None => match settings.text("format", checker.errors).filter(|_| fields_are_sound) {
            Some(format) => op_format(checker.errors, &format, op, origin),
            None => OpSyntax::Generic,
        },
    }
}

/// An imported op does without a format that is right for MLIR, but that we cannot follow.
fn op_format(errors: &mut Errors, text: &Text, op: &mut Op, origin: Origin) -> OpSyntax {
    let mut mistakes = Errors::default();
    let format = crate::format::check_op(text, op, &mut mistakes);
    if let Origin::Imported { has_cpp_types } = origin
        && let Some(reason) = mistakes.excuse(|it| it == Fault::Limit || it == Fault::Uninferred && has_cpp_types)
    {
        op.unchecked.push(format!("its syntax, as {reason}"));
        return OpSyntax::Generic;
    }
    for mistake in mistakes.list {
        // The format, or a directive in it, may be an overlay's, and so one for many ops.
        let is_shared = origin == Origin::Overlaid || origin != Origin::Written && text.offset.is_none();
        let context = if is_shared { format!("in `{}`, ", op.name) } else { String::new() };
        errors.at(mistake.span, context + &mistake.message);
    }
    op.idioms.result_name = format.all_elements().into_iter().find_map(|element| match element {
        Element::Piece(Piece::ResultName(attr) | Piece::ImpliedName(attr)) => Some(*attr),
        _ => None,
    });
    OpSyntax::Format(format)
}

/// The `parse` and `print` functions, unless a `format` overrides them.
pub(super) fn custom_syntax(
    checker: &mut Checker<'_>,
    settings: &Settings<'_>,
    this: &Ident,
) -> Option<(proc_macro2::TokenStream, proc_macro2::TokenStream)> {
    let functions = [settings.last("parse"), settings.last("print")];
    let stated = functions.iter().flatten().next()?;
    match settings.last("format") {
        Some(format) if !format.inherited && !stated.inherited => {
            checker.errors.at(stated.key.span, "give either a `format`, or `parse` and `print`");
        }
        Some(_) if settings.is_later("format", &stated.key) => return None,
        _ if functions.iter().any(Option::is_none) => {
            checker.errors.at(stated.key.span, "`parse` and `print` come together")
        }
        _ => {}
    }
    checker.hook(settings, "parse", this).zip(checker.hook(settings, "print", this))
}
