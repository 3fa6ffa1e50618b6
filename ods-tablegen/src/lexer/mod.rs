//! Turns a root file and its includes into one stream of tokens. An `include` is textual, and may
//! stand anywhere, so the parser never sees one.

mod cursor;
mod preprocessor;
mod token;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use self::cursor::Cursor;
use self::preprocessor::{Conditions, Macros};
pub(crate) use self::token::{Keyword, Token};
use crate::error::{Fallible, fail};
use crate::limits::MAX_INCLUDE_DEPTH;
use crate::loc::Loc;
use crate::source::{Inclusion, SourceFile, Sources};
use crate::store::Store;

/// The cost of finding a file, in steps of evaluation.
const STEPS_PER_INCLUDE: usize = 500;

struct OpenFile {
    file: usize,
    cursor: Cursor,
    conditions: Conditions,
    macros_on_entry: usize,
}

impl OpenFile {
    fn new(sources: &mut Sources, file: usize, from: Option<Loc>, macros: &Macros) -> Self {
        let inclusion = sources.inclusions.len() as u32;
        sources.inclusions.push(Inclusion { file, from });
        let text = sources.files[file].text.clone();
        let cursor = Cursor { text, position: 0, inclusion, at_line_start: true };
        Self { file, cursor, conditions: Conditions::default(), macros_on_entry: macros.len() }
    }
}

pub(crate) struct Lexer<'a> {
    pub sources: &'a mut Sources,
    include_dirs: &'a [PathBuf],
    macros: Macros,
    by_canonical_path: FxHashMap<PathBuf, usize>,
    current: OpenFile,
    includers: Vec<OpenFile>,
}

impl<'a> Lexer<'a> {
    /// Starts at the only file in `sources`.
    pub fn new(sources: &'a mut Sources, include_dirs: &'a [PathBuf], defines: &[String]) -> Self {
        let macros = defines.iter().cloned().collect();
        let current = OpenFile::new(sources, 0, None, &macros);
        let root = sources.files[0].path().canonicalize();
        let by_canonical_path = root.into_iter().map(|path| (path, 0)).collect();
        Self { sources, include_dirs, macros, by_canonical_path, current, includers: Vec::new() }
    }

    pub fn next(&mut self, store: &mut Store) -> Fallible<(Token, Loc)> {
        loop {
            let OpenFile { cursor, conditions, .. } = &mut self.current;
            conditions.skip_to_token(cursor, &mut self.macros)?;
            let start = cursor.position;
            if cursor.at_end() {
                match self.includers.pop() {
                    Some(includer) => self.current = includer,
                    None => return Ok((Token::End, cursor.loc_from(start))),
                }
                continue;
            }
            let token = store.budget.work(1).and_then(|()| cursor.token(store));
            let loc = cursor.loc_from(start);
            match token.map_err(|fault| fault.at(loc))? {
                Token::Name(name) if store.text(name) == "include" => self.include(store)?,
                token => return Ok((token, loc)),
            }
        }
    }

    fn include(&mut self, store: &mut Store) -> Fallible<()> {
        let cursor = &mut self.current.cursor;
        cursor.skip_trivia()?;
        let start = cursor.position;
        if cursor.peek(0) != b'"' {
            fail!(at cursor.loc_from(start), "expected a file name in quotes after `include`");
        }
        cursor.at_line_start = false;
        let name = cursor.string(store).map(|name| store.text(name).to_owned());
        let loc = cursor.loc_from(start);
        name.and_then(|name| self.enter(&name, loc, store)).map_err(|fault| fault.at(loc))
    }

    fn enter(&mut self, name: &str, from: Loc, store: &mut Store) -> Fallible<()> {
        let path = self.find(name)?;
        let file = self.read_once(&path, store)?;
        store.budget.work(STEPS_PER_INCLUDE + self.sources.files[file].text.len() / 16)?;
        // Macros are never undefined, so with no new one the file would come back here again.
        let repeats = |open: &OpenFile| open.file == file && open.macros_on_entry == self.macros.len();
        if self.includers.iter().chain([&self.current]).any(repeats) {
            fail!("include cycle: \"{name}\" includes itself; guard it with `#ifndef` and `#define`");
        }
        if self.includers.len() == MAX_INCLUDE_DEPTH {
            fail!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}");
        }
        let opened = OpenFile::new(self.sources, file, Some(from), &self.macros);
        self.includers.push(std::mem::replace(&mut self.current, opened));
        Ok(())
    }

    fn find(&mut self, name: &str) -> Fallible<PathBuf> {
        let mut folders = vec![Path::new("")];
        folders.extend(self.include_dirs.iter().map(PathBuf::as_path));
        let beside = self.sources.files[self.current.file].path().parent();
        folders.extend(beside.filter(|folder| !folders.contains(folder)));
        for path in folders.iter().map(|folder| folder.join(name)) {
            if path.is_file() {
                return Ok(path);
            }
            self.sources.passed_over.insert(path);
        }
        let others: String = folders[1..].iter().map(|folder| format!(", {}", folder.display())).collect();
        fail!("cannot find the include \"{name}\"; searched the current folder{others}")
    }

    fn read_once(&mut self, path: &Path, store: &mut Store) -> Fallible<usize> {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(&file) = self.by_canonical_path.get(&canonical) {
            return Ok(file);
        }
        let source = SourceFile::read(path)?;
        store.budget.allocate(source.text.len())?;
        let file = self.sources.files.len();
        self.sources.files.push(source);
        self.by_canonical_path.insert(canonical, file);
        Ok(file)
    }
}
