//! The rules for a whole file, which unlike a derive sees all the items of its dialect.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::op::item_names;
use super::rust_names::RENAME;
use super::scope::{FileScope, Local};
use super::settings::Settings;
use super::{Checker, attr_constraint, check_def, check_enum, check_header, check_op, templates, type_constraint};
use crate::checked::{Def, DefKind, Dialect, Enum, EnumStorage, Family, FieldRef, Interface, Op, Owner, Parts};
use crate::errors::Errors;
use crate::model::{File, Item};
use crate::names;
use crate::source::Span;
use crate::term::{Term, TermKind};

/// Checks a file that starts at `start`. `modules` are the Rust modules of other dialects.
pub(crate) fn check_file(
    checker: &mut Checker<'_>,
    file: &File,
    start: Span,
    modules: &BTreeMap<String, TokenStream>,
) -> Option<Dialect> {
    let Some(dialect) = &file.dialect else {
        checker.errors.at(start, "a definition needs a `[dialect]` with its `name`");
        return None;
    };
    let owner = Owner { path: TokenStream::new(), name: None };
    let constraints = named_constraints(checker, file);
    checker.file =
        Some(FileScope { owner, items: BTreeMap::new(), ops: BTreeMap::new(), constraints, modules: modules.clone() });
    let mut header = check_header(checker, dialect);
    let owner = Owner { path: header.ident.to_token_stream(), name: Some(header.name.clone()) };
    checker.file.as_mut()?.owner = owner;
    let enums: Vec<Enum> = file.enums.iter().map(|item| check_enum(checker, item)).collect();
    declare_items(checker, file, &enums);

    let def_items =
        || file.types.iter().map(|it| (it, DefKind::Type)).chain(file.attrs.iter().map(|it| (it, DefKind::Attr)));
    let defs: Vec<Def> = def_items().map(|(item, kind)| check_def(checker, item, kind)).collect();
    let flattened: Vec<_> = file.ops.iter().map(|op| templates::flatten(op, &file.templates, checker.errors)).collect();
    let mut ops: Vec<Op> = flattened.iter().map(|(item, _)| check_op(checker, item)).collect();

    name_own_short_forms(&mut ops);

    let mut taken = Taken::default();
    taken.claim("the Rust type", &header.ident, dialect, checker.errors);
    for (op, item) in ops.iter().zip(&file.ops) {
        let rust_types = [&op.ident, &op.handle, &op.builder];
        let _ = taken.claim("the op", &op.name, item, checker.errors)
            && rust_types.into_iter().all(|it| taken.claim("the Rust type", it, item, checker.errors))
            && op.short_form.iter().all(|it| taken.claim("the Rust function", it, item, checker.errors));
        header.ops.push(op.ident.to_token_stream());
    }
    for (def, (item, kind)) in defs.iter().zip(def_items()) {
        let (what, list) =
            if kind == DefKind::Type { ("the type", &mut header.types) } else { ("the attribute", &mut header.attrs) };
        let _ = taken.claim(what, &def.name, item, checker.errors)
            && taken.claim("the Rust type", &def.ident, item, checker.errors);
        list.push(def.ident.to_token_stream());
    }
    for (def, item) in enums.iter().zip(&file.enums) {
        let _ = (matches!(def.storage, EnumStorage::Integer(_))
            || taken.claim("the attribute", &def.name, item, checker.errors))
            && taken.claim("the Rust type", &def.ident, item, checker.errors);
        header.attrs.push(def.ident.to_token_stream());
    }
    let mut families = BTreeMap::new();
    for (index, template) in file.templates.iter().enumerate() {
        taken.claim("the template", &template.name.as_deref().unwrap_or_default(), template, checker.errors);
        let members = (0..ops.len()).filter(|&op| flattened[op].1.contains(&index)).collect();
        if let Some(family) = family(checker, template, &file.templates, members, &ops) {
            taken.claim("the Rust type", &family.handle, template, checker.errors);
            families.insert(index, family);
        }
    }
    for ((op, item), (_, ancestors)) in ops.iter_mut().zip(&file.ops).zip(&flattened) {
        share_interfaces(checker, op, item, ancestors.iter().filter_map(|at| families.get(at)));
    }
    let spans: Vec<Span> = def_items().map(|(item, _)| item.span).collect();
    Some(Dialect {
        core: checker.core.clone(),
        header,
        ops,
        families: families.into_values().collect(),
        defs: in_dependency_order(defs, &spans, checker.errors),
        enums,
        left_out: Vec::new(),
        is_imported: false,
        extras: Default::default(),
    })
}

fn named_constraints(checker: &mut Checker<'_>, file: &File) -> BTreeMap<String, Term> {
    let mut named = BTreeMap::new();
    for (name, term) in &file.constraints {
        let mut terms = checker.code(term);
        let term = if terms.len() == 1 { terms.remove(0) } else { Term::new(TermKind::And(terms), term.span) };
        if type_constraint::is_word(name)
            || attr_constraint::is_word(name)
            || named.insert(name.value.clone(), term).is_some()
        {
            checker.errors.at(name.span, format!("there is a constraint `{name}` already"));
        } else if !name.starts_with(char::is_lowercase) || names::any_ident(name).is_none() {
            checker.errors.at(name.span, "the name of a constraint is one word that starts in lower case");
        }
    }
    named
}

/// Makes the file's items known by name, before any of them is checked.
fn declare_items(checker: &mut Checker<'_>, file: &File, enums: &[Enum]) {
    // Each item reports its own mistakes later.
    let names = |item: &Item| {
        item_names(&mut Checker::new(&mut Errors::default()), item, &Settings::unchecked(&item.settings), "")
    };
    let Some(scope) = &mut checker.file else { return };
    scope.ops = file.ops.iter().map(names).map(|(name, ident)| (name.value, ident)).collect();
    let types = file.types.iter().map(|item| (names(item).1, Local::Type { has_params: !item.fields.is_empty() }));
    let attrs = file.attrs.iter().map(|item| (names(item).1, Local::Attr));
    let enums = enums.iter().map(|def| {
        let cases = def.cases.iter().flat_map(|case| [case.keyword.clone(), case.ident.to_string()]).collect();
        (def.ident.clone(), Local::Enum { flags: def.separator.is_some(), cases })
    });
    scope.items = types.chain(attrs).chain(enums).map(|(ident, local)| (ident.to_string(), local)).collect();
}

/// The names in use, each with the item that has it.
#[derive(Default)]
struct Taken(BTreeMap<(&'static str, String), String>);

impl Taken {
    /// Whether the name was free.
    fn claim(&mut self, what: &'static str, name: &impl ToString, item: &Item, errors: &mut Errors) -> bool {
        let (name, claimant) = (name.to_string(), item.name.as_deref().unwrap_or("dialect"));
        let Some(other) = self.0.insert((what, name.clone()), claimant.to_owned()) else { return true };
        match what.contains("Rust") {
            true if claimant == other => {
                errors.at(item.span, format!("another `{other}` needs {what} `{name}` too; {RENAME}"))
            }
            true => errors.at(item.span, format!("`{claimant}` and `{other}` both need {what} `{name}`; {RENAME}")),
            false => errors.at(item.span, format!("{what} `{name}` is declared twice")),
        }
        false
    }
}

/// The handle that a template asks for.
fn family(
    checker: &mut Checker<'_>,
    template: &Item,
    templates: &[Item],
    members: Vec<usize>,
    ops: &[Op],
) -> Option<Family> {
    let (flat, _) = templates::flatten(template, templates, checker.errors);
    let settings =
        Settings::new(&flat.settings, &[super::op::KEYS, &["handle", "summary", "description"]], checker.errors);
    let name = settings.text("handle", checker.errors)?;
    let handle = Ident::new(&checker.rust_name(&name), name.span.tokens());
    let Some(first) = members.first().map(|&index| &ops[index]) else {
        checker.errors.at(name.span, "no op extends this template, so its handle could stand for nothing");
        return None;
    };
    let mut fields = Vec::new();
    for name in flat.fields.iter().filter_map(|field| field.name.as_ref().filter(|name| !name.is_empty())) {
        let field = first.field(name)?;
        // An op may extend several templates, so their attributes cannot all come first.
        let is_placed =
            |own: &FieldRef| *own == field || matches!((own, field), (FieldRef::Attr(_), FieldRef::Attr(_)));
        let differs =
            |op: &&Op| op.field(name).filter(is_placed).is_none_or(|own| signature(op, own) != signature(first, field));
        if let Some(other) = members.iter().map(|&index| &ops[index]).find(differs) {
            let problem =
                format!("`{name}` has another place or Rust type in `{}` than in `{}`", other.name, first.name);
            checker.errors.at(name.span, format!("{problem}, so `{handle}` cannot have it"));
        }
        fields.push(field);
    }
    let interfaces = checker.hooks(&Settings::unchecked(&template.settings), "interfaces", &handle);
    Some(Family { handle, doc: settings.doc("", checker.errors), members, fields, interfaces })
}

/// An interface that an op only inherits is implemented by the widest of its families that has it.
fn share_interfaces<'f>(
    checker: &mut Checker<'_>,
    op: &mut Op,
    item: &Item,
    families: impl Iterator<Item = &'f Family> + Clone,
) {
    let own = checker.hooks(&Settings::unchecked(&item.settings), "interfaces", &op.handle);
    for Interface { path, handle } in &mut op.interfaces {
        let is_among = |paths: &[TokenStream]| paths.iter().any(|it| it.to_string() == path.to_string());
        if let Some(family) = families.clone().find(|family| is_among(&family.interfaces) && !is_among(&own)) {
            handle.clone_from(&family.handle);
        }
    }
}

/// All that the accessors of a field depend on.
fn signature(op: &Op, field: FieldRef) -> String {
    let shape = match field {
        FieldRef::Attr(index) => {
            let (attr, ty) = (&op.attrs[index], &op.attrs[index].rust_type);
            format!(
                "{} {} {}",
                quote!(#ty),
                attr.is_option(),
                matches!(attr.presence, crate::checked::Presence::Required)
            )
        }
        FieldRef::Region(index) => op.regions[index].variadic.to_string(),
        FieldRef::Successor(index) => op.successors[index].variadic.to_string(),
        _ => format!("{:?}", op.value_field(field).map(|it| (std::mem::discriminant(&it.arity), it.statics.is_some()))),
    };
    format!("{} {shape}", op.names(field).1.ident)
}

/// Sorts types and attributes so that each comes after those that its parameters name.
fn in_dependency_order(defs: Vec<Def>, spans: &[Span], errors: &mut Errors) -> Vec<Def> {
    let places: BTreeMap<String, usize> =
        defs.iter().enumerate().map(|(at, def)| (def.ident.to_string(), at)).collect();
    let needs = |def: &Def| -> Vec<usize> {
        let own =
            def.params.iter().flat_map(|param| param.constraint.items()).filter(|it| it.dialect == def.owner.name);
        own.filter_map(|it| places.get(&it.rust_name).copied()).collect()
    };
    let needs: Vec<Vec<usize>> = defs.iter().map(needs).collect();
    let mut waiting: Vec<Option<Def>> = defs.into_iter().map(Some).collect();
    let mut sorted = Vec::new();
    while let Some(ready) =
        (0..needs.len()).find(|&at| waiting[at].is_some() && needs[at].iter().all(|&need| waiting[need].is_none()))
    {
        sorted.extend(waiting[ready].take());
    }
    if let Some((at, def)) = waiting.iter().enumerate().find_map(|(at, def)| Some((at, def.as_ref()?))) {
        errors.at(
            spans[at],
            format!(
                "the parameters of `{}` lead back to a definition that holds them; constrain one by `named(\"..\")`",
                def.name
            ),
        );
    }
    sorted
}

/// An op without a short form keeps its usual name for `rewrite!`, unless another op has that name.
fn name_own_short_forms(ops: &mut [Op]) {
    let mut taken: BTreeSet<Ident> = ops.iter().filter_map(|op| op.short_form.clone()).collect();
    for op in ops.iter_mut().filter(|op| op.short_form.is_none()) {
        let name = names::ident(&names::snake(&op.name), op.ident.span());
        op.own_short_form = taken.insert(name.clone()).then_some(name);
    }
}
