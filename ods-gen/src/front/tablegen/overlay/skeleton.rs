//! Writes an overlay that has a place for all that is still missing.
//!
//! Whatever would state something is a comment, so the skeleton is a valid overlay that changes nothing.

use std::fmt::Write;

use super::{Overlays, Section};
use crate::checked::{Arity, Dialect, Op, OpSyntax};
use crate::report::Unchecked;

/// A TOML string.
fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn comment(text: &str) -> String {
    format!("# {}\n", text.replace(char::is_control, " "))
}

/// A format that suits the op's fields, to start from.
fn plain_format(op: &Op) -> String {
    let mut parts = Vec::new();
    let is_divided = op.operands.iter().filter(|it| it.arity != Arity::Single).count() > 1;
    if is_divided && op.operands.iter().all(|it| !it.name.is_empty()) {
        parts.extend(op.operands.iter().map(|it| format!("`(` ${} `)`", it.name)));
    } else if !op.operands.is_empty() {
        parts.push("operands".to_owned());
    }
    parts.extend((!op.successors.is_empty()).then(|| "successors".to_owned()));
    parts.extend((!op.regions.is_empty()).then(|| "regions".to_owned()));
    parts.push("attr-dict".to_owned());
    if !op.operands.is_empty() || !op.results.is_empty() {
        parts.push("`:` functional-type(operands, results)".to_owned());
    }
    parts.join(" ")
}

impl Overlays {
    /// The skeleton for dialects that were read with these overlays, each with what it does not check.
    pub fn skeleton(&self, dialects: &[(&Dialect, Vec<Unchecked>)]) -> String {
        let names: Vec<String> = dialects.iter().map(|(dialect, _)| quoted(&dialect.header.name)).collect();
        let mut text = comment("What the `.td` files leave to C++. Say what an entry means, and remove its `#`.");
        _ = writeln!(text, "dialects = [{}]", names.join(", "));
        let notes: Vec<&Unchecked> = dialects.iter().flat_map(|(_, notes)| notes).collect();
        let mut causes = Vec::new();
        for (section, title) in
            [(Section::Directives, "directives"), (Section::Predicates, "predicates"), (Section::Traits, "traits")]
        {
            let entries = self.causes(section, &notes, &mut causes);
            if !entries.is_empty() {
                _ = write!(text, "\n[{title}]\n{entries}");
            }
        }
        for (dialect, notes) in dialects {
            let is_own = |note: &&Unchecked| !causes.iter().any(|cause| note.what.contains(cause));
            let own: Vec<&Unchecked> = notes.iter().filter(is_own).collect();
            let mut items: Vec<&str> = own.iter().map(|note| &*note.item).collect();
            items.sort_unstable();
            items.dedup();
            for item in items {
                let whats: Vec<&str> = own.iter().filter(|note| note.item == item).map(|note| &*note.what).collect();
                text.push_str(&item_entry(dialect, item, &whats));
            }
        }
        text
    }

    /// An entry for each piece of C++ that some of `notes` name. Their words for it are added to `causes`.
    fn causes(&self, section: Section, notes: &[&Unchecked], causes: &mut Vec<String>) -> String {
        let (mut text, mut seen) = (String::new(), Vec::new());
        for key in self.asked.borrow().get(&section).into_iter().flatten() {
            let (cause, value) = match section {
                Section::Directives => (format!("`custom<{}>`", key.split('(').next().unwrap_or_default()), "\"\""),
                Section::Predicates if notes.iter().any(|it| it.what.contains(&format!("`{key}` gives"))) => {
                    (format!("`{key}`"), "\"same\"")
                }
                Section::Predicates => (format!("`{key}`"), "\"any\""),
                _ => (format!("`{key}`"), "{ traits = [] }"),
            };
            // One entry serves all calls of a directive that have as many arguments.
            let kind = (cause.clone(), key.matches(',').count());
            let mut users: Vec<&str> = notes.iter().filter(|it| it.what.contains(&cause)).map(|it| &*it.item).collect();
            users.dedup();
            if users.is_empty() || seen.contains(&kind) {
                continue;
            }
            let more = if users.len() > 1 { format!(" and {} more", users.len() - 1) } else { String::new() };
            text.push_str(&comment(&format!("{} = {value}  # in {}{more}", quoted(key), users[0])));
            seen.push(kind);
            causes.push(cause);
        }
        text
    }
}

fn item_entry(dialect: &Dialect, item: &str, whats: &[&str]) -> String {
    let prefix = format!("{}.", dialect.header.name);
    let (section, name) = match (item.strip_prefix('!'), item.strip_prefix('#')) {
        (Some(name), _) => ("types", name),
        (_, Some(name)) => ("attrs", name),
        _ => ("ops", item),
    };
    let list: String = whats.iter().map(|what| comment(&format!("Not checked: {what}"))).collect();
    let Some(short) = name.strip_prefix(&prefix) else { return format!("\n{}{list}", comment(item)) };
    let mut text = format!("\n{list}{}", comment(&format!("[{section}.{}]", quoted(name))));
    if whats.iter().any(|what| what.contains("its syntax") || what.contains("kept as text")) {
        let op = dialect.ops.iter().find(|op| section == "ops" && op.name == short);
        let format = op.filter(|op| matches!(op.syntax, OpSyntax::Generic)).map(plain_format);
        text.push_str(&comment(&format!("format = {}", quoted(format.as_deref().unwrap_or("`<` params `>`")))));
    }
    text
}
