//! What the greedy driver does around patterns.

use ods_core::Diagnostics;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, Greedy, Patterns};
use ods_dialects::{arith, scf};

use super::{assert_reads_as, parse};

const SUM: &str = r#"func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = arith.addi %x, %y : i32 loc("sum")
  return %0 : i32
}"#;

fn add_to_or(op: arith::AddIOp, b: &mut Builder<'_>) -> Rewrite {
    let or = arith::ori(b, op.lhs(b), op.rhs(b));
    b.replace(op, or);
    Ok(())
}

fn or_to_add(op: arith::OrIOp, b: &mut Builder<'_>) -> Rewrite {
    let sum = arith::addi(b, op.lhs(b), op.rhs(b));
    b.replace(op, sum);
    Ok(())
}

#[test]
fn patterns_that_do_not_converge_are_named() {
    let (mut ir, module) = parse(SUM);
    let error = Greedy::new(Patterns::new().add(add_to_or).add(or_to_add)).max_rewrites(50).run(&mut ir, module);
    let wanted = "rewriting did not converge in 50 steps; these still apply: `add_to_or`, `or_to_add`; \
                  the last op rewritten was 'arith.addi'";
    let error = error.unwrap_err();
    assert_eq!(error.message(), wanted);
    // The op's own location has no line, so its function's is given.
    assert_eq!(error.location().and_then(Location::position).unwrap().1, 1);
    ir.verify(module).unwrap();
}

#[test]
fn each_driver_gives_the_line_that_does_not_converge() {
    let (mut ir, module) = parse(&SUM.replace(r#"loc("sum")"#, ""));
    let mut patterns = Patterns::new();
    patterns.add(add_to_or).add(or_to_add);
    let greedy = Greedy::new(&patterns).max_rewrites(1).run(&mut ir, module).unwrap_err();
    let conversion = Conversion::new().add_all(&patterns).run(&mut ir, module).unwrap_err();
    assert!(greedy.message().ends_with("'arith.ori'"), "{greedy}");
    assert!(conversion[0].message().contains("the last op rewritten was 'arith."), "{conversion}");
    for error in [&greedy, &conversion[0]] {
        assert_eq!(error.location().and_then(Location::position).unwrap().1, 2);
    }
}

#[test]
fn minus_one_is_all_ones_at_every_width() {
    rewrite! {
        and_ones: arith::andi(x, -1) => x;
        or_ones: arith::ori(_, -1) => -1;
    }
    let ones =
        [("i1", "true"), ("i2", "-1 : i2"), ("i128", "-1 : i128"), ("vector<2xi1>", "dense<true> : vector<2xi1>")];
    let others = [("i1", "false"), ("i2", "1 : i2")];
    for (ty, constant) in ones.into_iter().chain(others) {
        let start = format!("func.func @f(%x: {ty}) -> ({ty}, {ty}) {{ %c = arith.constant {constant}\n");
        let end = format!(": {ty}, {ty} }}");
        let text = format!("{start} %0 = arith.andi %x, %c : {ty} %1 = arith.ori %x, %c : {ty} return %0, %1 {end}");
        let (mut ir, module) = parse(&text);
        Greedy::new(Patterns::new().add(and_ones).add(or_ones)).fold(false).run(&mut ir, module).unwrap();
        let wanted = if ones.contains(&(ty, constant)) { format!("{start} return %x, %c {end}") } else { text };
        assert_reads_as(&ir, module, &wanted);
    }
}

#[test]
fn new_ops_have_the_location_of_the_matched_one() {
    let (mut ir, module) = parse(SUM);
    assert!(Greedy::new(Patterns::new().add(add_to_or)).run(&mut ir, module).unwrap());
    let or = ir.descendants(module).find(|&op| ir.is::<arith::OrIOp>(op)).unwrap();
    assert_eq!(ir.location(or), Location::named("sum", Location::UNKNOWN));
    assert!(!Greedy::new(Patterns::new().add(add_to_or)).run(&mut ir, module).unwrap());
}

#[test]
fn a_decline_takes_back_what_was_built_and_gives_its_reason() {
    fn builds_and_declines(op: arith::AddIOp, b: &mut Builder<'_>) -> Rewrite {
        let x = op.lhs(b);
        let kept = scf::for_loop(b, 0, x, 1, [x], |b, i, _| arith::muli(b, i, x));
        let results = scf::for_loop(b, 0, x, 1, kept, |b, i, _| {
            ensure!(b.type_of(i).is_index(), "it does not count with `index`");
            Ok(i)
        })?;
        b.replace(op, results);
        Ok(())
    }
    let ((mut ir, module), mut declines) = (parse(SUM), Diagnostics::default());
    let changed = Greedy::new(Patterns::new().add(builds_and_declines)).explain(&mut declines).run(&mut ir, module);
    assert!(!changed.unwrap());
    assert_reads_as(&ir, module, SUM);
    let reasons: Vec<&str> = declines.iter().map(Diagnostic::message).collect();
    assert_eq!(reasons, ["`builds_and_declines` declined 'arith.addi': it does not count with `index`"]);
}

#[test]
fn a_decline_after_a_change_is_the_fault_of_the_pattern() {
    fn changes_and_declines(op: arith::AddIOp, b: &mut Builder<'_>) -> Rewrite {
        op.set_rhs(b, op.lhs(b));
        bail!("too late")
    }
    let (mut ir, module) = parse(SUM);
    let error = Greedy::new(Patterns::new().add(changes_and_declines)).run(&mut ir, module).unwrap_err();
    assert_eq!(error.message(), "the pattern `changes_and_declines` declined after it had changed an op: too late");
}

#[test]
fn patterns_for_one_op_come_before_those_for_any() {
    let any_to_xor = |op: Op, b: &mut Builder<'_>| {
        let sum = b.cast::<arith::AddIOp>(op).ok_or("it is no sum")?;
        let xor = arith::xori(b, sum.lhs(b), sum.rhs(b));
        b.replace(op, xor);
        Ok(())
    };
    let (mut ir, module) = parse(SUM);
    Greedy::new(Patterns::new().add(any_to_xor).add(add_to_or)).run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, &SUM.replace("addi", "ori"));
}
