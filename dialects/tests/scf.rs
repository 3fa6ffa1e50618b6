use ods_core::prelude::*;
use ods_dialects::support::loops::LoopLike;
use ods_dialects::{arith, func, scf};

/// The ops of a function of an `index`, an `i1` and an `f32`, which must verify.
fn built(body: impl FnOnce(&mut Builder<'_>, Value, Value, Value) -> Values) -> String {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let function = func::func(b, "f", [Type::INDEX, Type::I1, Type::F32], |b, it| body(b, it[0], it[1], it[2]));
    b.verify(function).unwrap();
    b.display(function).to_string()
}

#[test]
fn plain_bounds_take_the_type_of_the_others() {
    let text = built(|b, _, _, x| {
        let upper = arith::constant(b, 9_i32);
        scf::for_loop(b, 0, upper, 2, [x], |b, _, carried| arith::negf(b, carried[0]))
    });
    assert!(text.contains("scf.for %arg3 = %c0_i32 to %c9_i32 step %c2_i32 iter_args(%arg4 = %arg2)"), "{text}");
}

#[test]
fn a_nest_carries_values_through_each_loop() {
    let text = built(|b, n, _, x| scf::loop_nest(b, [0, 0], [n, n], [1, 1], [x], |b, _, it| arith::negf(b, it[0])));
    assert!(text.contains("iter_args(%arg6 = %arg4)") && text.contains("arith.negf %arg6"), "{text}");
    let text = built(|b, _, _, x| scf::loop_nest(b, [], [], [], [x], |b, _, it| arith::negf(b, it[0])));
    assert!(text.contains("scf.execute_region -> f32"), "{text}");
}

#[test]
fn result_types_follow_from_the_bodies() {
    let text = built(|b, n, c, x| {
        scf::if_then(b, c, |_| ());
        scf::forall(b, [0], [n], [1], [], |_, _, _| ());
        scf::parallel(b, [0], [n], [1], |_, _| ());
        let chosen = scf::if_else(b, c, |_| [x, n], |b| [arith::negf(b, x), n]);
        let last = scf::while_loop(b, [x], |_, it| (c, [n, it[0]]), |_, it| it[1]);
        let case = scf::index_switch(b, n, [1, 5], |b, case| arith::constant(b, case.unwrap_or(-1)));
        let sum = scf::parallel_reduce(b, [0], [n], [1], [x], |_, _| x, |b, _, x, y| arith::addf(b, x, y));
        [chosen[1], last[0], case[0], sum[0]].into()
    });
    assert!(text.contains("-> (index, index, i64, f32) {"), "{text}");
}

#[test]
fn a_body_that_fails_leaves_no_op() {
    let text = built(|b, n, c, x| {
        let refuse = || -> Result<Value, Diagnostic> { bail!("not here") };
        let looped = scf::for_loop(b, n, n, n, [x], |b, _, _| scf::if_else(b, c, |_| Ok(x), |_| refuse()));
        assert_eq!(looped.unwrap_err().message(), "not here");
        assert!(scf::while_loop(b, [x], |_, _| Ok((refuse()?, [x])), |_, _| Ok(x)).is_err());
        assert!(scf::loop_nest(b, [n, n], [n, n], [n, n], [x], |_, _, _| refuse()).is_err());
        assert!(scf::parallel_reduce(b, [n], [n], [n], [x], |_, _| Ok(x), |_, _, _, _| refuse()).is_err());
        x.into()
    });
    assert!(!text.contains("scf."), "{text}");
}

#[test]
fn terminators_are_located_at_the_call_of_the_builder() {
    built(|b, n, _, x| {
        let (results, line) = (scf::for_loop(b, n, n, n, [x], |_, _, _| x), line!());
        let op = b.defining_op(results[0]).unwrap();
        for op in b.descendants(op).chain([op]) {
            assert_eq!(b.location(op).position().map(|it| (it.0, it.1)), Some((file!(), line)));
        }
        results
    });
}

#[test]
fn loops_know_their_trip_counts() {
    built(|b, n, _, x| {
        let mut count = |lower: [i64; 2], upper: ods_dialects::support::mixed::MixedList| {
            let op = scf::parallel(b, lower, upper, [3, 1], |_, _| ());
            b.interface::<dyn LoopLike>(op).unwrap().trip_count(b)
        };
        assert_eq!(count([-1, 0], [6, 2].into()), Some(6));
        assert_eq!(count([0, 0], [n, n].into()), None);
        assert_eq!(count([0, 5], ods_dialects::support::mixed::mixed![n, 2]), Some(0));
        assert_eq!(count([i64::MIN, 0], [i64::MAX, 4].into()), None);
        x.into()
    });
}

/// The printer cannot tell at a glance that such a terminator is the implicit one, so it has the parser read a trial.
#[test]
fn branches_that_reuse_a_name_hide_their_terminators() {
    let text = "func.func @f(%c: i1, %i: i32, %x: f32) {
      scf.if %c {
        %0 = arith.addi %i, %i : i32
        %1 = arith.muli %0, %0 : i32
      } else {
        %0 = arith.addf %x, %x : f32
        %1 = arith.mulf %0, %0 : f32
      }
      return
    }";
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), text).unwrap();
    let before = ir.display(module).to_string();
    ir.walk_mut(module, |ir, op| {
        ir.set_attr(op, "test.passing", true);
        ir.remove_attr(op, "test.passing");
    });
    assert_eq!(ir.display(module).to_string(), before);
    assert!(!before.contains("scf.yield"));
}
