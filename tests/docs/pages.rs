//! No example escapes the compiler, and no page or link gets lost.

use std::path::{Path, PathBuf};

/// The files with this extension in a folder of the repository and below it, each with its text.
fn texts(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    let mut folders = vec![PathBuf::from(folder)];
    while let Some(folder) = folders.pop() {
        for entry in root().join(&folder).read_dir().unwrap().map(Result::unwrap) {
            let path = folder.join(entry.file_name());
            if entry.file_type().unwrap().is_dir() {
                let is_ours = entry.file_name() != "target" && !entry.file_name().to_string_lossy().starts_with('.');
                folders.extend(is_ours.then_some(path));
            } else if path.extension().is_some_and(|found| found == extension) {
                let text = read(&path);
                found.push((path, text));
            }
        }
    }
    assert!(!found.is_empty(), "`{folder}` has no such files");
    found
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

fn pages() -> Vec<(PathBuf, String)> {
    let mut pages = texts("docs", "md");
    pages.extend(["README.md", "CONTRIBUTING.md"].map(|name| (name.into(), read(name.as_ref()))));
    pages
}

/// The path as a link writes it.
fn link_to(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Splits a page into the lines outside its code blocks, and the info string of each block, such as `rust,no_run`.
fn prose_and_fences(page: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut prose, mut fences) = (Vec::new(), Vec::new());
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some(info) = line.trim_start().strip_prefix("```") {
            fences.push(info);
            lines.find(|line| line.trim() == "```");
        } else {
            prose.push(line);
        }
    }
    (prose, fences)
}

/// The anchor that GitHub gives a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    Some(title.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect())
}

#[test]
fn no_example_is_ignored() {
    let doc_comments = |source: &str| -> String {
        let comments = source.lines().map(str::trim_start);
        let text = comments.filter_map(|line| line.strip_prefix("///").or_else(|| line.strip_prefix("//!")));
        text.flat_map(|line| [line, "\n"]).collect()
    };
    let sources = texts("", "rs").into_iter().map(|(path, source)| (path, doc_comments(&source)));
    for (path, text) in pages().into_iter().chain(sources) {
        let is_ignored = prose_and_fences(&text).1.iter().any(|info| info.contains("ignore"));
        assert!(!is_ignored, "{} has an example that is not compiled; `no_run` compiles it", path.display());
    }
}

#[test]
fn each_page_with_rust_is_a_doctest() {
    let included = read("tests/src/pages.rs".as_ref());
    for (path, text) in pages() {
        // Rustdoc takes a block with no language for Rust.
        let has_rust = prose_and_fences(&text).1.iter().any(|info| info.is_empty() || info.starts_with("rust"));
        // The tutorial's blocks are the files of `examples/tutorial`, whose test compares them.
        if has_rust && !path.ends_with("tutorial.md") {
            let page = link_to(&path);
            assert!(included.contains(&format!("\"../../{page}\"")), "add {page} to tests/src/pages.rs");
        }
    }
}

#[test]
fn the_readme_lists_each_page() {
    let readme = read("README.md".as_ref());
    let (_, table) = readme.split_once("| Page | Topic |").expect("the README has a table of pages");
    for page in texts("docs", "md").iter().map(|(path, _)| link_to(path)) {
        assert!(table.contains(&format!("({page})")), "add {page} to the README's table");
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let prose = prose_and_fences(&text).0.join("\n");
        // What looks like a link inside backticks, such as `a[i](x)`, has no file's name or anchor in it.
        let targets = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        let is_local = |target: &&str| target.contains(['.', '#', '/']) && !target.contains([':', ' ', '%', '`']);
        for target in targets.filter(is_local) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let has_heading =
                || prose_and_fences(&read(&file)).0.into_iter().filter_map(anchor).any(|found| found == heading);
            if !root().join(&file).exists() || !heading.is_empty() && !has_heading() {
                broken.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}
