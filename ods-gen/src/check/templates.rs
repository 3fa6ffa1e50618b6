//! Templates: what a family of ops shares.

use super::settings::{Settings, word};
use crate::errors::Errors;
use crate::model::{Item, Setting};
use crate::term::MAX_DEPTH;

/// The keys that are about one template, and so do not pass to what extends it.
const OWN_KEYS: [&str; 4] = ["extends", "handle", "summary", "description"];

/// `item` with all that its templates give it, and the places of those templates.
///
/// A template's fields come first. A field of the same name replaces one in its place.
pub(crate) fn flatten(item: &Item, templates: &[Item], errors: &mut Errors) -> (Item, Vec<usize>) {
    let mut ancestors = Vec::new();
    linearize(item, templates, &mut Vec::new(), &mut ancestors, errors);
    let mut flat = Item { settings: Vec::new(), fields: Vec::new(), ..item.clone() };
    for template in ancestors.iter().map(|&index| &templates[index]) {
        let passed_on = template.settings.iter().filter(|it| !OWN_KEYS.contains(&&*it.key));
        flat.settings.extend(passed_on.map(|it| Setting { inherited: true, ..it.clone() }));
        add_fields(&mut flat, template);
    }
    flat.settings.extend(item.settings.iter().filter(|it| it.key.value != "extends").cloned());
    add_fields(&mut flat, item);
    (flat, ancestors)
}

fn add_fields(flat: &mut Item, from: &Item) {
    let inherited = flat.fields.len();
    for field in &from.fields {
        let name = field.name.as_deref().filter(|name| !name.is_empty());
        match flat.fields[..inherited]
            .iter_mut()
            .find(|it| name.is_some() && it.name.as_deref() == name && it.kind == field.kind)
        {
            Some(replaced) => *replaced = field.clone(),
            None => flat.fields.push(field.clone()),
        }
    }
}

/// Lists each template that `item` extends once, after those that it extends itself.
fn linearize(item: &Item, templates: &[Item], open: &mut Vec<usize>, done: &mut Vec<usize>, errors: &mut Errors) {
    for term in Settings::unchecked(&item.settings).all("extends") {
        let Some(name) = word(term) else {
            errors.at(term.span, "expected the name of a template");
            continue;
        };
        match templates.iter().position(|it| it.name.as_deref() == Some(&*name)) {
            None => errors.unknown("template", &name, templates.iter().filter_map(|it| it.name.as_deref())),
            Some(index) if open.contains(&index) => {
                errors.at(name.span, format!("the template `{name}` extends itself"))
            }
            Some(_) if open.len() == MAX_DEPTH => {
                errors.at(name.span, format!("templates nest more than {MAX_DEPTH} deep"))
            }
            Some(index) if done.contains(&index) => {}
            Some(index) => {
                open.push(index);
                linearize(&templates[index], templates, open, done, errors);
                done.extend(open.pop());
            }
        }
    }
}
