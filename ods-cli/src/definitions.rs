//! The definition files that a command is given.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use clap::Args;
use ods_core::Registry;
use ods_core::rewrite::Patterns;

use crate::load::{self, Build, Error, Unchecked};
use crate::report::{Stop, say};

#[derive(Args, Debug)]
pub(crate) struct Folders {
    /// Look in this folder for the files that a definition includes
    #[arg(short = 'I', value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// Add what this TOML file says to the `.td` files
    #[arg(long = "overlay", value_name = "FILE")]
    overlays: Vec<PathBuf>,
}

impl Folders {
    pub fn has_overlays(&self) -> bool {
        !self.overlays.is_empty()
    }

    pub fn build(&self, files: &[PathBuf]) -> Build {
        let mut build = Build::new();
        for folder in &self.folders {
            build.include(folder);
        }
        for file in files {
            build.file(file);
        }
        for overlay in &self.overlays {
            build.overlay(overlay);
        }
        build
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        say(&format!("{error}\n"));
        Self::Failed
    }
}

/// With more causes than this, a dialect gets just one note.
const MOST_NOTES: usize = 12;
/// A note names so many items, and counts the rest.
const MOST_NAMED: usize = 5;
/// The list fills its lines up to this width.
const WIDTH: usize = 100;

/// Loads dialects, with one note for each kind of Rust or C++ that they lack. Returns their rules.
pub(crate) fn register(definitions: &Build, registry: &mut Registry) -> Result<Patterns, Stop> {
    let (mut rules, mut noted) = (Vec::new(), Vec::new());
    for dialect in load::dialects(definitions, registry)? {
        rules.extend(dialect.rules);
        if by_cause(&dialect.unchecked).len() <= MOST_NOTES {
            noted.extend(dialect.unchecked);
            continue;
        }
        let items: HashSet<&str> = dialect.unchecked.iter().map(|note| &*note.item).collect();
        let (count, name) = (items.len(), dialect.schema.name);
        say(&format!("note: {count} items of '{name}' are not fully checked; see `ods gen --emit unchecked`\n"));
    }
    say_unchecked(&noted);
    let mut patterns = Patterns::new();
    patterns.add_rules(rules, registry).map_err(Stop::with)?;
    Ok(patterns)
}

pub(crate) fn say_unchecked(unchecked: &[Unchecked]) {
    for (cause, items) in by_cause(unchecked) {
        let named: Vec<String> = items.iter().take(MOST_NAMED).map(|item| format!("'{item}'")).collect();
        let rest =
            if items.len() > MOST_NAMED { format!(" and {} more", items.len() - MOST_NAMED) } else { String::new() };
        say(&format!("note: not checked in {}{rest}: {cause}\n", named.join(", ")));
    }
}

/// Each cause on a line of its own, and below it the items that have it.
pub(crate) fn list_unchecked(unchecked: &[Unchecked]) -> String {
    let mut list = String::new();
    for (cause, items) in by_cause(unchecked) {
        let mut line = cause;
        for (place, item) in items.into_iter().enumerate() {
            line += if place == 0 { ":" } else { "," };
            if place == 0 || line.len() + item.len() + " '',".len() > WIDTH {
                list += &std::mem::replace(&mut line, "\n   ".to_owned());
            }
            line += &format!(" '{item}'");
        }
        list += &(line + "\n");
    }
    list
}

/// Each cause once, with its items. The commonest comes first.
fn by_cause(unchecked: &[Unchecked]) -> Vec<(String, Vec<&str>)> {
    let (mut groups, mut places, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
    for note in unchecked {
        for cause in causes(&note.what) {
            let place = *places.entry(cause.clone()).or_insert_with(|| {
                groups.push((cause, Vec::new()));
                groups.len() - 1
            });
            if seen.insert((place, &note.item)) {
                groups[place].1.push(&*note.item);
            }
        }
    }
    groups.sort_by_key(|(_, items)| std::cmp::Reverse(items.len()));
    groups
}

/// A syntax that needs several directives has each of them for a cause.
fn causes(what: &str) -> Vec<String> {
    let (Some(start), Some(end)) = (what.find("`custom<"), what.rfind(">`")) else { return vec![what.to_owned()] };
    let Some(directives) = what.get(start..end + 2) else { return vec![what.to_owned()] };
    directives.split(", ").map(|directive| [&what[..start], directive, &what[end + 2..]].concat()).collect()
}

/// One line for each item.
pub(crate) fn by_item(unchecked: &[Unchecked]) -> Vec<String> {
    let line = |notes: &[Unchecked]| {
        let parts: Vec<&str> = notes.iter().map(|note| note.what.as_str()).collect();
        format!("'{}': {}", notes[0].item, parts.join("; "))
    };
    unchecked.chunk_by(|a, b| a.item == b.item).map(line).collect()
}
