use super::*;

/// The blocks that can be reached from the entry without going through `avoided`.
fn reachable(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    seen
}

fn graph(edges: &[Vec<usize>]) -> (Ir, Region, Vec<Block>) {
    let mut ir = Ir::new();
    let (function, entry) = holder(&mut ir, &FUNCTION, TopLevel);
    let region = ir.region(function, 0);
    let blocks: Vec<Block> = [entry].into_iter().chain(edges[1..].iter().map(|_| ir.add_block(region, []))).collect();
    for (&block, targets) in blocks.iter().zip(edges) {
        branch(&mut ir, block, &Vec::from_iter(targets.iter().map(|&target| blocks[target])));
    }
    (ir, region, blocks)
}

#[test]
fn random_graphs_match_the_definition() {
    for seed in 0..600 {
        let random = &mut Random(seed);
        let all = Vec::from_iter(0..1 + random.below(24));
        let edges: Vec<Vec<usize>> = all.iter().map(|_| random.several(&all, 4)).collect();
        let ((ir, region, blocks), mut dominance) = (graph(&edges), Dominance::new());
        let is_reachable = reachable(&edges, None);
        let without: Vec<Vec<bool>> = all.iter().map(|&block| reachable(&edges, Some(block))).collect();
        let order = dominance.pre_order(&ir, region);
        let rank = |block: usize| order.iter().position(|&it| it == blocks[block]);
        for &below in &all {
            assert_eq!(dominance.is_reachable(&ir, blocks[below]), is_reachable[below]);
            assert_eq!(rank(below).is_some(), is_reachable[below]);
            for &above in &all {
                assert_eq!(dominance.block_dominates(&ir, blocks[above], blocks[below]), !without[above][below]);
            }
            let strict = all.iter().filter(|&&above| is_reachable[below] && above != below && !without[above][below]);
            let nearest =
                strict.inspect(|&&above| assert!(rank(above) < rank(below))).max_by_key(|&&above| rank(above));
            assert_eq!(dominance.immediate_dominator(&ir, blocks[below]), nearest.map(|&above| blocks[above]));
        }
    }
}

#[test]
fn a_long_chain_with_one_exit_needs_no_stack() {
    const EXIT: usize = 50_000;
    let edges: Vec<Vec<usize>> = (0..EXIT).map(|block| vec![block + 1, EXIT, block / 2]).chain([vec![]]).collect();
    let ((ir, _, blocks), mut dominance) = (graph(&edges), Dominance::new());
    assert_eq!(dominance.immediate_dominator(&ir, blocks[EXIT]), Some(blocks[0]));
    assert!(dominance.block_dominates(&ir, blocks[1], blocks[EXIT - 1]));
}

#[test]
fn values_reach_later_ops_and_their_regions() {
    for (schema, is_graph) in [(&FUNCTION, false), (&MODULE, true)] {
        let (mut ir, mut dominance) = (Ir::new(), Dominance::new());
        let (_, body) = holder(&mut ir, schema, TopLevel);
        let [first, second] = [(); 2].map(|()| plain(&mut ir, End(body), &[]));
        let region = ir.add_region(second);
        let block = ir.add_block(region, [Type::I1]);
        let (nested, last) = (plain(&mut ir, End(block), &[]), plain(&mut ir, End(body), &[]));
        let mut reaches = |value, op: Op| dominance.properly_dominates(&ir, value, op);
        assert!(reaches(first.first_result(), nested) && reaches(ir.argument(body, 0), nested));
        assert!(!reaches(nested.first_result(), last) && !reaches(ir.argument(block, 0), second));
        for op in [first, second, nested] {
            assert_eq!(reaches(second.first_result(), op), is_graph);
        }
        assert!(dominance.op_dominates(&ir, second, nested) && !dominance.op_dominates(&ir, nested, second));
    }
}
