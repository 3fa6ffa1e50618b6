//! The reference of a dialect, as Markdown.

use ods_core::schema::{
    Arity, AttrField, DefKind, DefSchema, DefSyntax, DialectAttr, DialectSchema, Effects, EnumSchema, EnumStorage,
    FieldRef, OpSchema, OpSyntax, Presence, ValueField,
};
use ods_gen::Unchecked;

use super::syntax;
use super::wording::{field_name, has_rust_rules, relation, words};

/// The reference of a dialect: each op, type, attribute and enum, with its syntax and its rules.
pub fn markdown(dialect: &DialectSchema) -> String {
    markdown_with(dialect, &[])
}

/// The same for a loaded dialect, whose schema lacks what is `left_out`.
pub(crate) fn markdown_with(dialect: &DialectSchema, left_out: &[Unchecked]) -> String {
    let mut page = Page { blocks: Vec::new(), left_out };
    page.block(format!("# The {} dialect", code(dialect.name)));
    page.doc(dialect.doc);
    if !dialect.ops.is_empty() {
        let mut ops = dialect.ops.to_vec();
        ops.sort_by_key(|op| op.name);
        page.block("## Ops");
        let summary = |op: &OpSchema| prose(op.doc.split("\n\n").next().unwrap_or_default());
        page.table(
            ["Op", "Summary"],
            ops.iter().map(|op| [format!("[{}](#{})", code(op.name), anchor(op.name)), summary(op)]),
        );
        if ops.iter().any(|op| matches!(op.syntax, OpSyntax::Format(_))) {
            page.block("In syntax, `$name` stands for a field, and `⟦..⟧` for what may be left out.");
        }
        ops.iter().for_each(|op| page.op(op));
    }
    if !dialect.types.is_empty() {
        page.block("## Types");
        dialect.types.iter().for_each(|def| page.def(def));
    }
    if !dialect.attrs.is_empty() {
        page.block("## Attributes");
    }
    for attr in dialect.attrs {
        match attr {
            DialectAttr::Def(def) => page.def(def),
            DialectAttr::Enum(schema) => page.enumeration(schema),
        }
    }
    let kept_as_text = left_out.iter().filter(|note| note.what.ends_with("kept as text"));
    let others: Vec<String> = kept_as_text.map(|note| format!("- {}", code(&note.item))).collect();
    if !others.is_empty() {
        page.block("## Types and attributes whose syntax is left to code");
        page.block(others.join("\n"));
    }
    page.blocks.join("\n\n") + "\n"
}

struct Page<'a> {
    blocks: Vec<String>,
    left_out: &'a [Unchecked],
}

const FIELD_COLUMNS: [&str; 4] = ["Field", "Kind", "Is", "Description"];

impl Page<'_> {
    fn block(&mut self, text: impl Into<String>) {
        self.blocks.push(text.into());
    }

    /// Users' Markdown. Its headings rank below ours, and nothing that it opens stays open.
    fn doc(&mut self, doc: &str) {
        let mut open: Option<&str> = None;
        let mut lines = Vec::new();
        for line in doc.trim().lines() {
            let text = line.trim_start();
            let marker = ['`', '~'].map(|c| &text[..text.len() - text.trim_start_matches(c).len()]);
            let fence = marker.into_iter().find(|run| run.len() >= 3);
            lines.push(match (open, fence) {
                (None, Some(run)) if !text[run.len()..].contains('`') => {
                    open = fence;
                    text.to_owned()
                }
                (None, _) if text.starts_with('#') && text.trim_start_matches('#').starts_with(' ') => {
                    format!("#### {}", prose(text.trim_start_matches(['#', ' '])))
                }
                (None, _) => prose(line),
                (Some(opener), _) if fence == Some(text.trim_end()) && text.starts_with(opener) => {
                    open = None;
                    text.to_owned()
                }
                (Some(_), _) => line.to_owned(),
            });
        }
        lines.extend(open.map(str::to_owned));
        self.blocks.extend((!lines.is_empty()).then(|| lines.join("\n")));
    }

    fn fenced(&mut self, text: &str) {
        let fence = "`".repeat(longest_run(text).max(2) + 1);
        self.block(format!("{fence}text\n{text}\n{fence}"));
    }

    /// A table with no empty column, or nothing if it has no rows.
    fn table<const N: usize>(&mut self, head: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let rows: Vec<[String; N]> = rows.collect();
        let columns: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        let line = |row: &[String; N]| {
            let cell =
                |&column: &usize| row[column].split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
            format!("| {} |", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        if !rows.is_empty() {
            let top = [line(&head.map(str::to_owned)), format!("|{}", "---|".repeat(columns.len()))];
            self.block(top.into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n"));
        }
    }

    fn op(&mut self, op: &OpSchema) {
        self.block(format!("### {}", code(op.name)));
        self.doc(op.doc);
        match op.syntax {
            OpSyntax::Format(format) => self.fenced(&format!("{}{}", op.name, syntax::of_op(op, format.elements))),
            OpSyntax::Generic => {}
            _ => self.block("Its syntax is written in Rust."),
        }
        let name = |field| code(&field_name(op, field));
        let values = |fields: &'static [ValueField], kind: &'static str, of: fn(usize) -> FieldRef| {
            fields.iter().enumerate().map(move |(place, field)| {
                let relations = field.relations.iter().map(|it| relation(op, it));
                let stated =
                    Some(field.constraint.to_string()).filter(|it| it != "any type" || field.relations.is_empty());
                let is =
                    stated.into_iter().chain(relations).chain(effects(field.effects)).collect::<Vec<_>>().join("; ");
                [name(of(place)), with_arity(kind, field.arity), prose(&is), prose(field.doc)]
            })
        };
        let plural = |kind, is_variadic| with_arity(kind, if is_variadic { Arity::Variadic } else { Arity::Single });
        let regions = op.regions.iter().enumerate().map(|(place, region)| {
            let blocks = region.blocks.iter().map(|bounds| match (bounds.min.max(0), bounds.max) {
                (1, 1) => "1 block".to_owned(),
                (min, i64::MAX) => format!("{min} or more blocks"),
                (min, max) if min == max => format!("{min} blocks"),
                (min, max) => format!("{min} to {max} blocks"),
            });
            let blocks = blocks.collect::<Vec<_>>().join(" or ");
            [name(FieldRef::Region(place)), plural("region", region.variadic), blocks, prose(region.doc)]
        });
        let successors = op.successors.iter().enumerate().map(|(place, successor)| {
            let passed = successor.args.map(|args| format!("passed {}", name(FieldRef::Operand(args))));
            [
                name(FieldRef::Successor(place)),
                plural("successor", successor.variadic),
                passed.unwrap_or_default(),
                prose(successor.doc),
            ]
        });
        let attrs = op.attrs.iter().map(|attr| attr_row(attr, if attr.property { "property" } else { "attribute" }));
        let inputs = values(op.operands, "operand", FieldRef::Operand).chain(attrs);
        self.table(
            FIELD_COLUMNS,
            inputs.chain(values(op.results, "result", FieldRef::Result)).chain(regions).chain(successors),
        );

        let facts = [
            ("Traits", words(op.traits.names())),
            ("Effects", words(op.effects.names())),
            ("Parent", op.parents.iter().map(|parent| code(parent)).collect()),
            ("Implicit terminator", op.implicit_terminator.iter().map(|it| code(it.name)).collect()),
            ("Left to code", self.left_to_code(op.name)),
        ];
        let facts =
            facts.iter().filter(|(_, all)| !all.is_empty()).map(|(what, all)| format!("- {what}: {}", all.join(", ")));
        let facts: Vec<String> =
            facts.chain(has_rust_rules(op).then(|| "- It has further rules in Rust.".into())).collect();
        self.blocks.extend((!facts.is_empty()).then(|| facts.join("\n")));
    }

    fn left_to_code(&self, item: &str) -> Vec<String> {
        let notes = self.left_out.iter().filter(|note| note.item == item);
        notes.map(|note| prose(&note.what.replace(char::is_control, " "))).collect()
    }

    fn def(&mut self, def: &DefSchema) {
        let name = format!("{}{}.{}", if def.kind == DefKind::Type { '!' } else { '#' }, def.dialect, def.name);
        self.block(format!("### {}", code(&name)));
        self.doc(def.doc);
        match def.syntax {
            DefSyntax::Format(format) if format.elements.is_empty() => {}
            DefSyntax::Format(format) => self.fenced(&(name + &syntax::of_def(def.params, format.elements))),
            _ => self.block("Its syntax is written in Rust."),
        }
        self.table(FIELD_COLUMNS, def.params.iter().map(|param| attr_row(param, "parameter")));
    }

    fn enumeration(&mut self, schema: &EnumSchema) {
        let EnumSchema { dialect, name, .. } = schema;
        let value = schema.separator.map_or("$case".to_owned(), |separator| format!("$flag{separator}.."));
        let (title, syntax) = match schema.storage {
            EnumStorage::Integer(ty) => (schema.rust_name.to_owned(), format!("$value : {ty}")),
            EnumStorage::Bare => (format!("#{dialect}.{name}"), format!("#{dialect}<{name} {value}>")),
            _ => (format!("#{dialect}.{name}"), format!("#{dialect}.{name}<{value}>")),
        };
        self.block(format!("### {}", code(&title)));
        self.doc(schema.doc);
        self.fenced(&syntax);
        let head = [if schema.separator.is_some() { "Flag" } else { "Case" }, "In Rust", "Value", "Description"];
        self.table(
            head,
            schema
                .cases
                .iter()
                .map(|case| [code(case.keyword), code(case.name), case.value.to_string(), prose(case.doc)]),
        );
    }
}

fn attr_row(field: &AttrField, kind: &str) -> [String; 4] {
    let arity = if matches!(field.presence, Presence::Required) { Arity::Single } else { Arity::Optional };
    let default = field.default_value().map(|value| format!("; by default {}", code(&value.to_string())));
    let is = prose(&field.constraint.to_string()) + &default.unwrap_or_default();
    [code(field.name), with_arity(kind, arity), is, prose(field.doc)]
}

fn with_arity(kind: &str, arity: Arity) -> String {
    match arity {
        Arity::Single => kind.to_owned(),
        Arity::Optional => format!("optional {kind}"),
        Arity::Variadic => format!("{kind}s"),
        _ => format!("lists of {kind}s"),
    }
}

fn effects(effects: Effects) -> Option<String> {
    (effects != Effects::NONE).then(|| format!("effects: {}", words(effects.names()).join(", ")))
}

fn longest_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Any text as inline code.
fn code(text: &str) -> String {
    let text = if text.is_empty() { "\"\"".to_owned() } else { text.replace(char::is_control, " ") };
    let ticks = "`".repeat(longest_run(&text) + 1);
    let space = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A line of Markdown in which `tensor<f32>` is no HTML.
fn prose(line: &str) -> String {
    let has_closed_spans = line.matches('`').count().is_multiple_of(2);
    let part = |(place, part): (usize, &str)| match has_closed_spans && place % 2 == 1 {
        true => part.to_owned(),
        false => part.replace('<', "&lt;"),
    };
    line.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || "_- ".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
