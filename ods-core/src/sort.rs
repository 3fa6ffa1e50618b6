//! A stable sort that is compiled once.
//!
//! Each use of a slice's own `sort` compiles some fifty functions anew. Nearly all lists here are short, and
//! sharing one sort saves about 3% of this crate's debug build.

use std::cmp::Ordering;

/// The longest list that is sorted by insertion.
const SHORT: usize = 16;

/// As `<[T]>::sort_by_key`.
#[inline]
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `<[T]>::sort_by`.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        let partners = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
        for (at, partner) in partners.into_iter().enumerate() {
            items.swap(at, partner);
        }
        return;
    }
    for mut at in 1..items.len() {
        while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// For each place in turn, the place to swap it with so that the items end up sorted.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    let (mut item_at, mut place_of) = (order.clone(), order.clone());
    order.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        let (partner, displaced) = (place_of[order[at]], item_at[at]);
        (order[at], item_at[partner], place_of[displaced]) = (partner, displaced, partner);
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort_on_short_and_long_lists_with_ties() {
        for len in 0..100usize {
            let mut items: Vec<(usize, usize)> = (0..len).map(|at| ((at * at * 31 + len) % 13, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            super::by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
