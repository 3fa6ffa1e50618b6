// Rules that `rewrite!` cannot read.

use ods::rewrite;

rewrite! { no_op: x => x }
rewrite! { field_first: add(scale = 1, x, y) => x }
rewrite! { text: add(x, "one") => x }
rewrite! { no_replacement: add(x, y) => }
rewrite! { dot: add(split(x).high, y) => x }
rewrite! { place: add(x, y) => add(split(x)#1, y) }
rewrite! { root: split(x)#high => x }

fn main() {}
