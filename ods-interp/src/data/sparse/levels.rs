//! From a list of entries to the arrays of each level, and back.

use std::ops::Range;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::{LevelFormat, LevelType};

use super::{Entries, Entry, Format, Storage};
use crate::data::{Datum, MemRef, Tensor};

/// The arrays of one level. Those that its format lacks are empty.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub positions: Tensor,
    pub coordinates: Tensor,
}

/// An array of unsigned numbers, which must fit in its elements.
fn array(
    what: &str,
    element: Type,
    numbers: impl ExactSizeIterator<Item = usize> + Clone,
) -> Result<Tensor, Diagnostic> {
    let array = Tensor::from_words(&[numbers.len()], element, numbers.clone().map(|number| number as u64))?;
    match numbers.enumerate().find(|&(at, number)| array.word(at) != number as u64) {
        Some((_, number)) => bail!("the {what} {number} does not fit in the encoding's {element}"),
        None => Ok(array),
    }
}

impl Level {
    pub fn empty(format: &Format) -> Result<Self, Diagnostic> {
        let (positions, coordinates) = (format.encoding.pos_type(), format.encoding.crd_type());
        Ok(Self { positions: Tensor::zeroed(&[0], positions)?, coordinates: Tensor::zeroed(&[0], coordinates)? })
    }

    /// The positions under one of the level before.
    pub fn under(&self, format: LevelFormat, size: usize, parent: usize) -> Result<Range<usize>, Diagnostic> {
        let position = |at: usize| -> Result<usize, Diagnostic> {
            ensure!(at < self.positions.len(), "a level has only {} positions", self.positions.len());
            Ok(self.positions.word(at) as usize)
        };
        let range = match format {
            LevelFormat::Dense | LevelFormat::Batch => return Ok(parent * size..(parent + 1) * size),
            LevelFormat::Singleton => parent..parent + 1,
            LevelFormat::LooseCompressed => position(2 * parent)?..position(2 * parent + 1)?,
            _ => position(parent)?..position(parent + 1)?,
        };
        let is_inside = range.start <= range.end && range.end <= self.coordinates.len();
        ensure!(
            is_inside,
            "the positions {range:?} do not lie in the {} coordinates of a level",
            self.coordinates.len()
        );
        Ok(range)
    }
}

/// Sorted entries, as they are taken through the levels.
struct Packer<'a> {
    format: &'a Format,
    entries: Vec<&'a Entry>,
    /// The position of each in the latest level.
    places: Vec<usize>,
    /// The number of positions in that.
    count: usize,
}

impl Packer<'_> {
    fn pack(&mut self, level: usize) -> Result<Level, Diagnostic> {
        let (encoding, size, empty) = (&self.format.encoding, self.format.sizes[level], Level::empty(self.format)?);
        let format = encoding.lvl_types[level].format;
        if !format.has_coordinates() {
            self.count = self.count.checked_mul(size).ok_or("out of memory: the dense levels are too large")?;
            let entries = self.places.iter_mut().zip(&self.entries);
            entries.for_each(|(place, (coordinates, _))| *place = *place * size + coordinates[level] as usize);
            return Ok(empty);
        }

        // Entries share a position if they do in the singleton levels that follow, too.
        let is_singleton = |later: &&LevelType| later.format == LevelFormat::Singleton;
        let through = level + encoding.lvl_types[level + 1..].iter().take_while(is_singleton).count();
        let (mut parents, mut coordinates, mut previous) = (Vec::new(), Vec::new(), None);
        for (place, (entry, _)) in self.places.iter_mut().zip(&self.entries) {
            if previous.replace(&entry[..=through]) != Some(&entry[..=through]) {
                parents.push(*place);
                coordinates.push(entry[level] as usize);
            }
            *place = coordinates.len() - 1;
        }
        let start = |parent| parents.partition_point(|&other| other < parent);
        let (ty, count) = (encoding.pos_type(), std::mem::replace(&mut self.count, coordinates.len()));
        let positions = match format {
            LevelFormat::Singleton => empty.positions,
            LevelFormat::LooseCompressed => {
                array("position", ty, (0..count.saturating_mul(2)).map(|at| start(at.div_ceil(2))))?
            }
            _ => array("position", ty, (0..count.saturating_add(1)).map(start))?,
        };
        Ok(Level { positions, coordinates: array("coordinate", encoding.crd_type(), coordinates.iter().copied())? })
    }
}

impl Storage {
    /// Stores entries that have level coordinates. Of two for one place, the first counts.
    pub fn pack(format: Rc<Format>, element: Type, mut entries: Entries) -> Result<Self, Diagnostic> {
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        let entries: Vec<_> = entries.chunk_by(|first, second| first.0 == second.0).map(|same| &same[0]).collect();
        let mut packer = Packer { format: &format, places: vec![0; entries.len()], entries, count: 1 };
        let levels = (0..format.sizes.len()).map(|level| packer.pack(level)).collect::<Result<_, _>>()?;
        let mut values = Tensor::zeroed(&[packer.count], element)?;
        packer.places.iter().zip(packer.entries).try_for_each(|(&place, (_, value))| values.set(place, value))?;
        Ok(Self { format, levels, values: MemRef::from_tensor(&values)? })
    }

    /// The entries, with their level coordinates.
    pub fn unpack(&self) -> Result<Entries, Diagnostic> {
        let mut entries = Entries::default();
        // Nothing bounds the dense levels above an empty one, as they take no memory.
        if self.format.sizes.contains(&0) && self.values.shape() == [0] {
            return Ok(entries);
        }
        self.visit(&mut Vec::new(), 0, None, &mut |coordinates, value| entries.push(coordinates.to_vec(), value))?;
        Ok(entries)
    }

    /// The value that is stored at these level coordinates.
    pub fn find(&self, coordinates: &[i64]) -> Result<Option<Datum>, Diagnostic> {
        let mut found = None;
        self.visit(&mut Vec::new(), 0, Some(coordinates), &mut |_, value| {
            found.get_or_insert(value);
            Ok(())
        })?;
        Ok(found)
    }

    /// Calls `each` for the entries under a position, or for those of them that have the `wanted` coordinates.
    fn visit(
        &self,
        prefix: &mut Vec<i64>,
        parent: usize,
        wanted: Option<&[i64]>,
        each: &mut dyn FnMut(&[i64], Datum) -> Check,
    ) -> Check {
        let depth = prefix.len();
        let Some(level) = self.levels.get(depth) else { return each(prefix, self.values.load([parent as i64])?) };
        let (ty, size) = (self.format.encoding.lvl_types[depth], self.format.sizes[depth]);
        let mut range = level.under(ty.format, size, parent)?;
        let (start, is_stored) = (range.start, ty.format.has_coordinates());
        let coordinate = |at: usize| if is_stored { level.coordinates.word(at) as i64 } else { (at - start) as i64 };
        if let Some(wanted) = wanted.filter(|_| ty.is_ordered) {
            range.start = first_not(range.clone(), |at| coordinate(at) < wanted[depth]);
            range.end = first_not(range.clone(), |at| coordinate(at) <= wanted[depth]);
        }
        for at in range.filter(|&at| wanted.is_none_or(|wanted| coordinate(at) == wanted[depth])) {
            ensure!(
                (coordinate(at) as usize) < size,
                "the coordinate {} is beyond its level of {size}",
                coordinate(at)
            );
            prefix.push(coordinate(at));
            ods_core::grow(|| self.visit(prefix, at, wanted, each))?;
            prefix.pop();
        }
        Ok(())
    }
}

/// The first place in `range` for which `holds` does not, where it holds for a prefix.
fn first_not(mut range: Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if holds(middle) { range.start = middle + 1 } else { range.end = middle }
    }
    range.start
}
