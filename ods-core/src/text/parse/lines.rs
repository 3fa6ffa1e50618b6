//! Turns byte offsets into lines and columns.
//!
//! Every op needs a location, but counting lines in the lexer would slow each token and break
//! under rewinding. So line starts are found once, and each query resumes from the previous one.

use std::cell::{Cell, OnceCell};

#[derive(Default)]
pub(super) struct Lines {
    starts: OnceCell<Vec<usize>>,
    last: Cell<Place>,
}

/// Line and column count from zero; the column counts characters.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Lines {
    /// The line and the column of `offset`, counted from zero.
    pub(super) fn locate(&self, source: &str, offset: usize) -> (usize, usize) {
        let starts = self.starts.get_or_init(|| {
            let after_newlines = source.match_indices('\n').map(|(newline, _)| newline + 1);
            [0].into_iter().chain(after_newlines).chain([usize::MAX]).collect()
        });
        let last = self.last.get();
        let holds = |&line: &usize| starts[line] <= offset && offset < starts[line + 1];
        let line = (last.line..starts.len() - 1)
            .take(3)
            .find(holds)
            .unwrap_or_else(|| starts.partition_point(|&start| start <= offset) - 1);
        let characters = |from: usize, to: usize| source[from..to].chars().count();
        let column = if line != last.line {
            characters(starts[line], offset)
        } else if offset >= last.offset {
            last.column + characters(last.offset, offset)
        } else {
            last.column - characters(offset, last.offset)
        };
        self.last.set(Place { offset, line, column });
        (line, column)
    }
}
