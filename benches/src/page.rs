//! `docs/performance.md` is the only store of figures, so sections can be rerun one at a time.

use std::fs;

use anyhow::{Context, Result};

use crate::bench::repository;
use crate::chart;

const PAGE: &str = "docs/performance.md";

/// Replaces what stands between `<!-- NAME -->` and `<!-- end -->`.
pub fn replace(name: &str, tables: &str) -> Result<()> {
    let (page, start, end) = (fs::read_to_string(repository(PAGE))?, format!("<!-- {name} -->"), "<!-- end -->");
    let (before, rest) = page.split_once(&start).with_context(|| format!("{PAGE} has no `{start}`"))?;
    let (_, after) = rest.split_once(end).with_context(|| format!("{PAGE} has no `{end}` after `{start}`"))?;
    Ok(fs::write(repository(PAGE), format!("{before}{start}\n{tables}\n{end}{after}"))?)
}

pub fn redraw_chart() -> Result<()> {
    let page = fs::read_to_string(repository(PAGE))?;
    Ok(fs::write(repository("docs/performance.svg"), chart::draw(&page)?)?)
}
