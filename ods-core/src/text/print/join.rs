//! Printing the parts of one text apart, and joining them to what a single printer would have written.

use super::aliases::{Candidate, Filler, Hole, Visit};
use super::{EXPANSION_LIMIT, Printer};

impl Printer {
    /// An empty printer for one of `count` parts that follow this text.
    pub(crate) fn part(&self, count: usize) -> Self {
        let mut part = Self { max_elements: self.max_elements, ..Self::default() };
        part.aliases.enabled = self.aliases.enabled;
        // Together the parts stay well within what is left of the limit.
        let left = EXPANSION_LIMIT.saturating_sub(self.outermost_end.saturating_sub(self.allowance));
        part.withheld = EXPANSION_LIMIT - left / (2 * count);
        part
    }

    /// Appends the parts, and returns true. If they come near the limit on expansion, it does nothing: only one printer
    /// can tell whether that is passed.
    pub(crate) fn join(&mut self, parts: Vec<Self>) -> bool {
        let mut payloads = self.printed_payloads.clone();
        let is_free = |part: &Self| !part.overflowed && part.printed_payloads.iter().all(|&it| payloads.insert(it));
        if !parts.iter().all(is_free) {
            return false;
        }
        self.printed_payloads = payloads;
        self.out.reserve(parts.iter().map(|part| part.out.len()).sum());
        parts.into_iter().for_each(|part| self.append(part));
        true
    }

    fn append(&mut self, part: Self) {
        let expansion = |p: &Self| p.outermost_end as isize - p.allowance as isize;
        let expansion = expansion(self) + expansion(&part);
        let places = self.adopt_candidates(&part);
        let start = self.out.len();
        self.out.push_str(&part.out);
        self.holes.extend(part.holes.iter().map(|hole| moved(hole, start + hole.offset, &places)));
        let visits = part.aliases.visits.iter().map(|&visit| Visit { candidate: places[visit.candidate], ..visit });
        self.aliases.visits.extend(visits);
        self.taken_distinct_numbers.extend(part.taken_distinct_numbers);
        self.outermost_end = self.total_length();
        self.allowance = self.outermost_end.saturating_add_signed(-expansion);
    }

    /// Adds the candidates for aliases that are new here, and returns the place here of each of the part's.
    fn adopt_candidates(&mut self, part: &Self) -> Vec<usize> {
        let mut values: Vec<_> = part.aliases.indices.iter().collect();
        // A candidate comes after those that it names.
        values.sort_unstable_by_key(|&(_, index)| index);
        let (own, mut places) = (&mut self.aliases, Vec::with_capacity(values.len()));
        for (value, &index) in values {
            let place = *own.indices.entry(value.clone()).or_insert_with(|| {
                let candidate = &part.aliases.candidates[index];
                let (text, holes) = (own.text.len(), own.holes.len());
                own.text.push_str(&part.aliases.text[candidate.text.clone()]);
                let move_hole = |hole| moved(hole, hole.offset - candidate.text.start + text, &places);
                own.holes.extend(part.aliases.holes[candidate.holes.clone()].iter().map(move_hole));
                own.candidates.push(Candidate {
                    stem: candidate.stem.clone(),
                    text: text..own.text.len(),
                    holes: holes..own.holes.len(),
                    children: candidate.children.iter().map(|&child| places[child]).collect(),
                    ..*candidate
                });
                own.candidates.len() - 1
            });
            places.push(place);
        }
        places
    }
}

fn moved(hole: &Hole, offset: usize, places: &[usize]) -> Hole {
    let filler = match hole.filler {
        Filler::Alias(index) => Filler::Alias(places[index]),
        Filler::InnerLocation(index) => Filler::InnerLocation(places[index]),
        ref other => other.clone(),
    };
    Hole { offset, filler }
}
