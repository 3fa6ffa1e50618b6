//! Reads the text of a pipeline.

use super::options::end_of_item;
use super::{Passes, Pipeline};
use crate::{Diagnostic, Location};

/// Pipelines are cloned and dropped by recursion.
const MAX_DEPTH: usize = 1000;

struct Reader<'a> {
    passes: &'a Passes,
    text: &'a str,
    rest: &'a str,
}

pub(super) fn parse(passes: &Passes, text: &str) -> Result<Pipeline, Diagnostic> {
    let mut reader = Reader { passes, text, rest: text.trim_start() };
    let anchor = reader.name();
    if anchor.is_empty() || !reader.eat('(') {
        return Err(reader.error("a pipeline starts with the op that it runs on, as in `builtin.module(cse)`"));
    }
    let pipeline = reader.nested(anchor, 0)?;
    if reader.rest.is_empty() { Ok(pipeline) } else { Err(reader.error("expected the end of the pipeline")) }
}

impl<'a> Reader<'a> {
    fn error(&self, error: impl Into<Diagnostic>) -> Diagnostic {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&it| it != '\n').count());
        error.into().at(Location::file("<pipeline>", line as u32, column as u32 + 1))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn name(&mut self) -> &'a str {
        self.take(self.rest.find(|it: char| it.is_whitespace() || "(){},".contains(it)).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest.starts_with(token) && !self.take(1).is_empty()
    }

    /// Reads the steps, from after the `(` to after the `)`.
    fn nested(&mut self, anchor: &str, depth: usize) -> Result<Pipeline, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("pipelines nest at most {MAX_DEPTH} deep")));
        }
        let anchors = Vec::from_iter((anchor != "any").then(|| anchor.to_owned()));
        let mut pipeline = Pipeline { anchors, steps: Vec::new() };
        while !self.eat(')') {
            if !pipeline.is_empty() && !self.eat(',') {
                return Err(self.error("expected `,` or `)`"));
            }
            let start = Reader { ..*self };
            pipeline = match self.name() {
                "" => return Err(self.error("expected the name of a pass or of an op")),
                name if self.eat('(') => pipeline.nest(crate::grow(|| self.nested(name, depth + 1))?),
                name => pipeline.then(self.pass(name).map_err(|error| start.error(error))?),
            };
        }
        Ok(pipeline)
    }

    fn pass(&mut self, name: &str) -> Result<Pipeline, Diagnostic> {
        let Some(pass) = self.passes.get(name) else {
            let hint = suggestion(name, self.passes.iter().map(|pass| pass.name()));
            return Err(format!("there is no pass `{name}`{hint}").into());
        };
        if !self.eat('{') {
            return pass.pipeline("");
        }
        let options = self.take(end_of_item(self.rest, |character| character == '}')?);
        if self.eat('}') { pass.pipeline(options) } else { Err("the options have no closing `}`".into()) }
    }
}

/// The end of a message about a misspelt name.
pub(super) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let scored = known.map(|known| (strsim::normalized_damerau_levenshtein(name, known), known));
    let best = scored.filter(|&(likeness, _)| likeness >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, known)| format!("; did you mean `{known}`?")).unwrap_or_default()
}
