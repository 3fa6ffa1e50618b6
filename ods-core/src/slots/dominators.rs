//! The dominator tree of a region, laid out so that a slot costs its own accesses and not the whole region.

use rustc_hash::FxHashSet;

use crate::{Block, BlockMap, Dominance, Ir, Region};

/// The number of a reachable block in a pre-order of the tree. What a block dominates comes right after it.
pub(super) type Place = usize;

pub(super) struct Dominators {
    pub blocks: Vec<Block>,
    places: BlockMap<Place>,
    /// The immediate dominator of each block. The entry has itself.
    pub parents: Vec<Place>,
    /// The first place after all that each block dominates.
    ends: Vec<Place>,
    /// For each block, those where a way from it first meets one that avoids it.
    frontiers: Vec<Vec<Place>>,
}

impl Dominators {
    pub fn new(ir: &Ir, region: Region) -> Self {
        let mut dominance = Dominance::new();
        let blocks = dominance.pre_order(ir, region);
        let mut places = BlockMap::new();
        for (place, &block) in blocks.iter().enumerate() {
            places.insert(block, place);
        }
        let parents: Vec<Place> =
            blocks.iter().map(|&block| dominance.immediate_dominator(ir, block).map_or(0, |it| places[it])).collect();
        let mut ends: Vec<Place> = (1..=blocks.len()).collect();
        for place in (1..blocks.len()).rev() {
            ends[parents[place]] = ends[parents[place]].max(ends[place]);
        }
        let mut frontiers = vec![Vec::new(); blocks.len()];
        for (place, &block) in blocks.iter().enumerate() {
            for mut above in ir.predecessors(block).into_iter().filter_map(|it| places.get(it).copied()) {
                // If it is listed already, the climb from another predecessor has passed here.
                while above != parents[place] && frontiers[above].last() != Some(&place) {
                    frontiers[above].push(place);
                    above = parents[above];
                }
            }
        }
        Self { blocks, places, parents, ends, frontiers }
    }

    /// An unreachable block has none.
    pub fn place(&self, block: Block) -> Option<Place> {
        self.places.get(block).copied()
    }

    pub fn dominates(&self, above: Place, below: Place) -> bool {
        (above..self.ends[above]).contains(&below)
    }

    /// The blocks below `home` where values that were written in different blocks can meet.
    pub fn meetings(&self, home: Place, mut writers: Vec<Place>) -> FxHashSet<Place> {
        let mut meetings = FxHashSet::default();
        while let Some(writer) = writers.pop() {
            let below = self.frontiers[writer].iter().filter(|&&it| it != home && self.dominates(home, it));
            writers.extend(below.filter(|&&it| meetings.insert(it)));
        }
        meetings
    }

    /// Prepares to find the nearest of some blocks above any other.
    pub fn nearest_of(&self, mut marked: Vec<Place>) -> Nearest {
        marked.sort_unstable();
        marked.dedup();
        let (mut stretches, mut open) = (Vec::new(), Vec::<Place>::new());
        for next in marked.into_iter().map(Some).chain([None]) {
            // Past all that a block dominates, the one around it counts again.
            while let Some(closed) = open.pop_if(|it| next.is_none_or(|next| self.ends[*it] <= next)) {
                stretches.push((self.ends[closed], open.last().copied()));
            }
            stretches.extend(next.map(|next| (next, Some(next))));
            open.extend(next);
        }
        Nearest(stretches)
    }
}

/// Stretches of places, each by its start, with the marked block that is nearest above all in it.
pub(super) struct Nearest(Vec<(Place, Option<Place>)>);

impl Nearest {
    /// The nearest marked block that is `place` or dominates it.
    pub fn above(&self, place: Place) -> Option<Place> {
        self.0[..self.0.partition_point(|&(start, _)| start <= place)].last()?.1
    }
}
