//! The folders of `src` import each other one way only. This reads the sources, so the features do not matter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// For each folder, the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() { children(path).flat_map(|child| files(&child)).collect() } else { vec![path.to_owned()] }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// The words and the punctuation of the lines that are no comments.
fn tokens<'a>(text: &'a str, comment: &str) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    for mut rest in text.lines().map(str::trim).filter(|line| !line.starts_with(comment)) {
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let (token, after) = rest.split_at(if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) });
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

/// The first name of each path in a `use` tree: `a` and `c` for `{a::{b, d}, c}`.
fn heads<'a>(tree: &[&'a str]) -> Vec<&'a str> {
    if tree.first() != Some(&"{") {
        return tree.first().copied().into_iter().collect();
    }
    let (mut heads, mut depth) = (Vec::new(), 0);
    for pair in tree.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        if depth == 0 {
            break;
        }
        if depth == 1 && matches!(pair[0], "{" | ",") && pair[1] != "}" {
            heads.push(pair[1]);
        }
    }
    heads
}

/// The items of the crate's root that a module `depth` levels below it names.
fn named_at_root<'a>(tokens: &[&'a str], depth: usize) -> Vec<&'a str> {
    let upwards = ["super", "::"].repeat(depth);
    let roots: [&[&str]; 3] = [&["crate", "::"], &["ods_dialects", "::"], &upwards];
    let tree_at = |start: usize| roots.iter().find_map(|root| tokens[start..].strip_prefix(*root));
    (0..tokens.len()).filter_map(tree_at).flat_map(heads).collect()
}

fn imports() -> Imports {
    let folders: BTreeSet<String> = children(&src()).map(|path| stem(&path)).collect();
    let mut imports = Imports::new();
    for path in children(&src()) {
        let own = stem(&path);
        let own_files = files(&path);
        let mut named = BTreeSet::new();
        for file in &own_files {
            let text = std::fs::read_to_string(file).unwrap();
            let is_definition = file.extension().is_some_and(|extension| extension == "toml");
            let tokens = tokens(&text, if is_definition { "#" } else { "//" });
            let depth = file.strip_prefix(src()).unwrap().iter().count() - usize::from(stem(file) == "mod");
            // What is at the root and is no folder is defined in `lib.rs`.
            let home = |name: &str| if folders.contains(name) { name.to_owned() } else { "lib".to_owned() };
            named.extend(named_at_root(&tokens, depth).into_iter().map(home));

            // A definition and `lib.rs` write `arith::x` with no `crate::`. A file of the folder hides that name.
            if is_definition || own == "lib" {
                let starts = tokens.windows(3).filter(|it| it[0] != "::" && it[2] == "::").map(|it| it[1]);
                let is_hidden = |name: &str| children(&path).any(|child| stem(&child) == name);
                named.extend(starts.filter(|&name| folders.contains(name) && !is_hidden(name)).map(str::to_owned));
            }
        }
        named.remove(&own);
        imports.insert(own, named);
    }
    imports
}

/// One of the shortest chains of imports that lead from `start` back to it.
fn circle_through<'a>(imports: &'a Imports, start: &'a str) -> Option<Vec<&'a str>> {
    let mut chains = std::collections::VecDeque::from([vec![start]]);
    let mut reached = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        for next in imports[chain[chain.len() - 1]].iter().filter(|&next| reached.insert(next)) {
            let longer = [&chain[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            chains.push_back(longer);
        }
    }
    None
}

#[test]
fn no_folder_is_in_an_import_circle() {
    let imports = imports();
    let circles = imports.keys().filter_map(|folder| circle_through(&imports, folder));
    let circles: Vec<String> = circles.map(|circle| circle.join(" -> ")).collect();
    assert!(circles.is_empty(), "move what these share to the one that is imported:\n{}", circles.join("\n"));
}

#[test]
fn one_import_against_the_order_is_a_circle() {
    let mut imports = imports();
    // `scf` names `cf` in Rust, and `math` names `arith` in its definition.
    for (user, used) in [("scf", "cf"), ("math", "arith")] {
        imports.get_mut(used).unwrap().insert(user.to_owned());
        assert_eq!(circle_through(&imports, user), Some(vec![user, used, user]));
    }
}

#[test]
fn each_spelling_of_an_import_counts() {
    let text = "use crate::{a::{x, y}, b,};
                // use crate::comment;
                use super::sibling;
                fn f() { super::super::c::g($crate::d::H, ods_dialects::e::I) }";
    assert_eq!(named_at_root(&tokens(text, "//"), 2), ["a", "b", "c", "d", "e"]);
}

#[test]
fn no_module_allows_dead_code() {
    for file in files(&src()) {
        let text = std::fs::read_to_string(&file).unwrap();
        let tokens = tokens(&text, "//");
        // An attribute is for a whole module if it is an inner one, or if the item that follows is a `mod`.
        for at in (0..tokens.len()).filter(|&at| tokens[at] == "dead_code") {
            let is_inner = tokens[..at].rsplit(|&token| token == "#").next().is_some_and(|it| it.starts_with(&["!"]));
            let mut item = tokens[at..].iter().take_while(|&&token| token != "{" && token != ";");
            let is_for_module = is_inner || item.any(|&token| token == "mod");
            assert!(!is_for_module, "{} allows dead code: give each helper the features that use it", file.display());
        }
    }
}
