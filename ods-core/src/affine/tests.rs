use crate::test_support::{Random, assert_mlir_prints};
use crate::{AffineConstraint, AffineExpr, AffineMap, Attr, IntegerSet};

const D0: AffineExpr = AffineExpr::dim(0);
const D1: AffineExpr = AffineExpr::dim(1);
const S0: AffineExpr = AffineExpr::symbol(0);
const DIMS: [i64; 2] = [-7, 12];
const SYMBOLS: [i64; 2] = [5, 3];

/// An expression, its text before simplification, and its value at `DIMS` and `SYMBOLS`.
#[derive(Clone)]
struct Sample(AffineExpr, String, Option<i64>);

fn sample(random: &mut Random, depth: u32, with_dims: bool) -> Sample {
    if depth == 0 || random.below(8) == 0 {
        let at = random.below(2) as usize;
        return match random.below(if with_dims { 7 } else { 4 }) {
            0..=2 => {
                let value = [0, 1, -1, 2, 2, -2, 3, 4, 4, -4, 6, 8][random.below(12) as usize];
                Sample(value.into(), value.to_string(), Some(value))
            }
            3 => Sample(AffineExpr::symbol(at), format!("s{at}"), Some(SYMBOLS[at])),
            _ => Sample(AffineExpr::dim(at), format!("d{at}"), Some(DIMS[at])),
        };
    }
    let lhs = sample(random, depth - 1, with_dims);
    let factor_depth = if random.below(5) == 0 { depth - 1 } else { 0 };
    let factor = sample(random, factor_depth, false);
    match random.below(10) {
        0..=2 => combine(&lhs, "+", &sample(random, depth - 1, with_dims)),
        3 => combine(&lhs, "-", &sample(random, depth - 1, with_dims)),
        4 => combine(&lhs, "*", &factor),
        5 => combine(&factor, "*", &lhs),
        6 => {
            let rounded = combine(&combine(&lhs, "floordiv", &factor), "*", &factor);
            let longer = combine(&sample(random, 1, with_dims), "+", &lhs);
            combine(if random.below(2) == 0 { &lhs } else { &longer }, "-", &rounded)
        }
        choice => combine(&lhs, ["floordiv", "ceildiv", "mod"][choice as usize - 7], &factor),
    }
}

fn combine(Sample(a, a_text, x): &Sample, op: &str, Sample(b, b_text, y): &Sample) -> Sample {
    let (expr, value): (_, fn(i64, i64) -> Option<i64>) = match op {
        "+" => (a + b, i64::checked_add),
        "-" => (a - b, i64::checked_sub),
        "*" => (a * b, i64::checked_mul),
        "floordiv" => (a.floor_div(b), |x, y| (y > 0).then(|| x.div_euclid(y))),
        "ceildiv" => (a.ceil_div(b), |x, y| (y > 0).then(|| -(-x).div_euclid(y))),
        _ => (a % b, |x, y| (y > 0).then(|| x.rem_euclid(y))),
    };
    Sample(expr, format!("({a_text} {op} {b_text})"), x.zip(*y).and_then(|(x, y)| value(x, y)))
}

#[test]
fn simplification_keeps_the_value() {
    let mut random = Random(3);
    for _ in 0..3000 {
        if let Sample(expr, text, value @ Some(_)) = sample(&mut random, 4, true) {
            assert_eq!(expr.evaluate(&DIMS, &SYMBOLS), value, "{text}");
            assert_eq!(expr.simplify().evaluate(&DIMS, &SYMBOLS), value, "{text}");
        }
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_simplifies_the_same() {
    let mut random = Random(4);
    let cases = (0..40_000).map(|index| {
        let Sample(expr, text, _) = sample(&mut random, 1 + index % 4, true);
        let map = Attr::from(AffineMap::new(2, 2, [expr]));
        (format!("affine_map<(d0, d1)[s0, s1] -> ({text})>"), map.to_string())
    });
    assert_mlir_prints(&Vec::from_iter(cases));
}

#[test]
fn building_simplifies() {
    assert_eq!(D1 + D0, D0 + D1);
    assert_eq!(D0 + 2 + D1 + 3, D0 + D1 + 5);
    assert_eq!(D0 * 2 - D0, D0);
    assert_eq!(D0 - D0.floor_div(4) * 4, D0 % 4);
    assert_eq!(D0 - D0.floor_div(S0) * S0, D0 % S0);
    assert_eq!((D0 * 6 + D1) % 3, D1 % 3);
    assert_eq!((D0 + D1 + D0 - D1 * 2).simplify(), D0 * 2 - D1);
    assert_eq!(((D0 * 2 + D1 * 2) % 4).simplify().evaluate(&[1, 2], &[]), Some(2));
}

#[test]
fn what_has_no_value_stays_unfolded() {
    let (min, max) = (AffineExpr::constant(i64::MIN), AffineExpr::constant(i64::MAX));
    for expr in [&max + 1, &max * 2, -&min, min.floor_div(-1), max.ceil_div(0), &max % 0, &min % -2] {
        assert_eq!(expr.as_constant(), None);
        assert_eq!(expr.simplify().evaluate(&[], &[]), None);
    }
    assert_eq!((D0 * i64::MIN).floor_div(-1).evaluate(&[1], &[]), None);
}

#[test]
fn a_deep_expression_fits_the_stack() {
    let deep = || (0..5000).fold(D0, |expr, _| (expr + D1).floor_div(2));
    assert!(deep() == deep());
    assert_eq!(deep().replace(&[D1], &[]).simplify().evaluate(&[0, 9], &[]), Some(9));
}

#[test]
fn maps_invert_and_compose() {
    let projection = AffineMap::projection(3, [2, 0]);
    assert!(projection.is_projected_permutation() && !projection.is_permutation());
    assert!(!AffineMap::permutation([0, 0]).is_projected_permutation());
    assert!(AffineMap::minor_identity(3, 2).is_minor_identity());
    assert_eq!(projection.inverse_permutation(), None);
    let repeated = AffineMap::new(2, 0, [D1, D0 + D1, D0, D1]);
    assert_eq!(repeated.inverse_permutation(), Some(AffineMap::projection(4, [2, 0])));

    let (outer, inner) = (AffineMap::new(1, 1, [D0 * S0]), AffineMap::new(2, 1, [D1 + S0]));
    assert_eq!(outer.compose(&inner).unwrap().evaluate(&[0, 1], &[10, 2]), Some(vec![30]));
    assert_eq!(inner.compose(&outer), None);
    assert!(Attr::from(AffineMap::new(1, 0, [D1])).check().is_err());
}

#[test]
fn a_set_holds_the_points_that_meet_every_constraint() {
    let constraints = [AffineConstraint::non_negative(S0 - D0), AffineConstraint::zero(D0 % 2)];
    let set = IntegerSet::new(1, 1, constraints);
    assert_eq!([2, 3, 6].map(|d| set.contains(&[d], &[4]).unwrap()), [true, false, false]);
}
