// Rules that `rewrite!` cannot read.

use ods::rewrite;

rewrite! { no_op: x => x }
rewrite! { field_first: add(scale = 1, x, y) => x }
rewrite! { text: add(x, "one") => x }
rewrite! { no_replacement: add(x, y) => }

fn main() {}
