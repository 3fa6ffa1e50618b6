//! The sections that list what a file has: strings, dialects, the names of ops, and the sizes of other items.

use super::cursor::{Cursor, Decoded};
use crate::format::{section, since};

/// An attribute or a type.
pub(super) struct EntrySize {
    pub dialect: u64,
    pub size: u64,
    /// Whether it is in its dialect's own encoding, and not text.
    pub is_encoded: bool,
}

/// How many of the entries are attributes, and all entries. The others are types.
pub(super) fn entry_sizes(mut c: Cursor<'_>) -> Decoded<(usize, Vec<EntrySize>)> {
    let (attrs, types, mut entries) = (c.count()?, c.count()?, Vec::new());
    while !c.is_done() {
        let dialect = c.unsigned()?;
        for _ in 0..c.count()? {
            let (size, is_encoded) = c.flagged()?;
            entries.push(EntrySize { dialect, size, is_encoded });
        }
    }
    if entries.len() != attrs + types {
        return Err(
            c.error(format_args!("{attrs} attributes and {types} types should have sizes, and {} do", entries.len()))
        );
    }
    Ok((attrs, entries))
}

pub(super) struct ResourceGroup {
    /// Whether `owner` is the number of a tool's name, and not of a dialect.
    pub is_external: bool,
    pub owner: u64,
    pub entries: Vec<ResourceSize>,
}

pub(super) struct ResourceSize {
    pub key: u64,
    pub size: u64,
    pub kind: u8,
}

pub(super) fn resource_groups(mut c: Cursor<'_>) -> Decoded<Vec<ResourceGroup>> {
    let (external, mut groups) = (c.count()?, Vec::new());
    while !c.is_done() || groups.len() < external {
        let owner = c.unsigned()?;
        let entry = |c: &mut Cursor<'_>| Ok(ResourceSize { key: c.unsigned()?, size: c.unsigned()?, kind: c.byte()? });
        let entries = (0..c.count()?).map(|_| entry(&mut c)).collect::<Decoded<_>>()?;
        groups.push(ResourceGroup { is_external: groups.len() < external, owner, entries });
    }
    Ok(groups)
}

/// The lengths come last to first, and count a zero byte after each string.
pub(super) fn strings(mut c: Cursor<'_>) -> Decoded<Vec<&[u8]>> {
    let lengths: Vec<u64> = (0..c.count()?).map(|_| c.unsigned()).collect::<Decoded<_>>()?;
    let string = |&length: &u64| Ok(c.bytes(length)?.split_last().ok_or_else(|| c.error("a string has no end"))?.1);
    let strings = lengths.iter().rev().map(string).collect::<Decoded<_>>()?;
    c.expect_done("the strings").map(|()| strings)
}

pub(super) fn properties(mut c: Cursor<'_>) -> Decoded<Vec<Cursor<'_>>> {
    if c.is_done() {
        return Ok(Vec::new());
    }
    let all = (0..c.count()?).map(|_| c.unsigned().and_then(|size| c.part(size))).collect::<Decoded<_>>()?;
    c.expect_done("the properties").map(|()| all)
}

pub(super) struct DialectName<'a> {
    pub name: &'a [u8],
    pub version: Option<Cursor<'a>>,
}

pub(super) struct OpName<'a> {
    pub dialect: usize,
    pub name: &'a [u8],
    /// Whether the writer knew the op, and so laid out its properties by its definition.
    pub was_registered: bool,
}

pub(super) fn dialects<'a>(
    mut c: Cursor<'a>,
    strings: &[&'a [u8]],
    version: u64,
) -> Decoded<(Vec<DialectName<'a>>, Vec<OpName<'a>>)> {
    let flagged_name = |c: &mut Cursor<'a>, flag_since: u64| {
        let (name, flag) = if version >= flag_since { c.flagged()? } else { (c.unsigned()?, false) };
        Decoded::Ok((*c.pick(strings, name, "string")?, flag))
    };
    let (mut dialects, mut ops) = (Vec::new(), Vec::new());
    for _ in 0..c.count()? {
        let (name, has_version) = flagged_name(&mut c, since::DIALECT_VERSIONS)?;
        dialects
            .push(DialectName { name, version: has_version.then(|| c.section(section::DIALECT_VERSION)).transpose()? });
    }
    if version >= since::OPTIONAL_LOCATIONS {
        c.count()?;
    }
    while !c.is_done() {
        let dialect = c.unsigned()?;
        c.pick(&dialects, dialect, "dialect")?;
        for _ in 0..c.count()? {
            let (name, was_registered) = flagged_name(&mut c, since::PROPERTIES)?;
            ops.push(OpName { dialect: dialect as usize, name, was_registered });
        }
    }
    Ok((dialects, ops))
}
