//! What an instruction tells the optimizer: aliasing, branch weights, and how to treat a loop.

use ods_core::IntegerAttr;
use ods_core::prelude::*;

use super::Writer;
use super::body::Body;
use super::metadata::{Node, string};
use crate::llvm::*;

/// The discardable attribute that holds one or several `#llvm.mmra_tag`.
const MMRA: &str = "llvm.mmra";

impl Writer<'_> {
    /// The node of a scope or a domain. One whose `id` is a string is the same in every module.
    fn scope_node(&self, id: &Attr, rest: impl IntoIterator<Item = String>) -> Node {
        match id.as_str() {
            Some(name) => self.tuple([string(name)].into_iter().chain(rest)),
            None => self.unique_tuple(rest),
        }
    }

    pub(super) fn alias_scopes(&self, scopes: Vec<AliasScope>) -> Node {
        let node = |scope: AliasScope| {
            let AliasScopeDomain { id, description } = &scope.domain;
            let domain =
                self.node_for(scope.domain.clone(), || self.scope_node(id, description.as_deref().map(string)));
            let rest = [domain.to_string()].into_iter().chain(scope.description.as_deref().map(string));
            self.node_for(scope.clone(), || self.scope_node(&scope.id, rest))
        };
        self.tuple(scopes.into_iter().map(node))
    }

    fn access_group(&self, group: AccessGroup) -> Node {
        self.node_for(group, || self.node("distinct !{}".into()))
    }

    fn source_type(&self, attr: Attr) -> Node {
        self.node_for(attr.clone(), || match (attr.cast::<TbaaType>(), attr.cast::<TbaaRoot>().and_then(|it| it.id)) {
            (Some(TbaaType { id, members }), _) => {
                let members =
                    members.into_iter().map(|it| format!("{}, i64 {}", self.source_type(it.type_desc), it.offset));
                self.tuple([string(&id)].into_iter().chain(members))
            }
            (None, Some(root)) => self.tuple([string(&root)]),
            (None, None) => self.unique_tuple([]),
        })
    }

    fn access_tag(&self, tag: &TbaaTag) -> Node {
        let types = [&tag.base_type, &tag.access_type].map(|ty| self.source_type(ty.clone().into()).to_string());
        self.tuple(types.into_iter().chain([format!("i64 {}", tag.offset)]).chain(tag.constant.then(|| "i64 1".into())))
    }

    fn memory_model_tags(&self, attr: &Attr) -> Node {
        let node = |tag: MmraTag| self.tuple([string(&tag.prefix), string(&tag.suffix)]);
        match (attr.cast::<MmraTag>(), attr.cast::<Vec<MmraTag>>()) {
            (Some(tag), _) => node(tag),
            (None, Some(tags)) => self.tuple(tags.into_iter().map(node)),
            (None, None) => self.fault(format_args!("should have `#llvm.mmra_tag`s as its `{MMRA}`")),
        }
    }
}

impl Body<'_> {
    /// The kind and the node of each hint of `op`.
    pub(super) fn hints(&self, op: Op) -> Vec<(&'static str, Node)> {
        let (w, ir) = (self.w, self.ir);
        let mut hints = Vec::new();
        if let Some(op) = ir.cast::<AliasingOp>(op) {
            self.aliasing(op, &mut hints);
        }
        let load = ir.cast::<LoadOp>(op);
        let transfer = ir.cast::<TransferOp>(op);
        if transfer.is_some_and(|it| it.nontemporal(ir))
            || ir.cast::<IntrMaskedLoadOp>(op).is_some_and(|it| it.nontemporal(ir))
        {
            hints.push(("nontemporal", w.tuple(["i32 1"])));
        }
        if transfer.is_some_and(|it| it.invariant_group(ir)) {
            hints.push(("invariant.group", w.node("!{}".into())));
        }
        if load.is_some_and(|it| it.invariant(ir)) {
            hints.push(("invariant.load", w.node("!{}".into())));
        }
        let promise =
            load.and_then(|it| it.dereferenceable(ir)).or_else(|| ir.cast::<IntToPtrOp>(op)?.dereferenceable(ir));
        if let Some(Dereferenceable { bytes, may_be_null }) = promise {
            let kind = if may_be_null { "dereferenceable_or_null" } else { "dereferenceable" };
            hints.push((kind, w.tuple([format!("i64 {bytes}")])));
        }
        if let Some(weights) =
            ir.cast::<WeightedOp>(op).and_then(|it| it.branch_weights(ir)).filter(|it| !it.is_empty())
        {
            let weights = weights.into_iter().map(|weight| format!("i32 {weight}"));
            hints.push(("prof", w.tuple([string("branch_weights")].into_iter().chain(weights))));
        }
        if let Some(annotation) = ir.cast::<LatchOp>(op).and_then(|it| it.loop_annotation(ir)) {
            hints.push(("llvm.loop", self.loop_node(annotation.into())));
        }
        hints.extend(ir.discardable_attrs(op).get(MMRA).map(|tags| ("mmra", w.memory_model_tags(tags))));
        hints
    }

    fn aliasing(&self, op: AliasingOp, hints: &mut Vec<(&'static str, Node)>) {
        let (w, ir) = (self.w, self.ir);
        // LLVM takes one tag. With none, an access may alias any type.
        if let Some([tag]) = op.tbaa(ir).as_deref() {
            hints.push(("tbaa", w.access_tag(tag)));
        }
        for (kind, scopes) in [("alias.scope", op.alias_scopes(ir)), ("noalias", op.noalias_scopes(ir))] {
            hints.extend(scopes.filter(|scopes| !scopes.is_empty()).map(|scopes| (kind, w.alias_scopes(scopes))));
        }
        let groups: Vec<Node> = op.access_groups(ir).into_iter().flatten().map(|group| w.access_group(group)).collect();
        match groups[..] {
            [] => {}
            [group] => hints.push(("llvm.access.group", group)),
            _ => hints.push(("llvm.access.group", w.tuple(groups))),
        }
    }

    /// Its locations belong to this function, so the node is not shared with another.
    fn loop_node(&self, attr: Attr) -> Node {
        let key = Attr::array([attr.clone(), Attr::of(self.function.sym_name(self.ir))]);
        self.w.node_for(key, || {
            let Some(annotation) = attr.cast::<LoopAnnotation>() else { return Node::default() };
            let ends = [&annotation.start_loc, &annotation.end_loc].into_iter().flatten();
            let mut options = LoopOptions { body: self, nodes: ends.filter_map(|it| self.location(it)).collect() };
            options.add_all(annotation);
            self.w.unique_tuple(options.nodes.iter().map(Node::to_string))
        })
    }
}

/// The nodes of one loop. Each method adds one, if the annotation has that option.
struct LoopOptions<'a> {
    body: &'a Body<'a>,
    nodes: Vec<Node>,
}

impl LoopOptions<'_> {
    fn add(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        self.nodes.push(self.body.w.tuple([string(&format!("llvm.{name}"))].into_iter().chain(values)));
    }

    fn mark(&mut self, name: &str, is_set: Option<bool>) {
        if is_set == Some(true) {
            self.add(name, []);
        }
    }

    fn truth(&mut self, name: &str, value: Option<bool>) {
        if let Some(value) = value {
            self.add(name, [format!("i1 {value}")]);
        }
    }

    fn count(&mut self, name: &str, value: Option<IntegerAttr>) {
        if let Some(value) = value {
            self.add(name, [format!("i32 {}", value.to_big())]);
        }
    }

    fn followups<const N: usize>(&mut self, step: &str, followups: [(&str, Option<Attr>); N]) {
        for (name, annotation) in followups {
            if let Some(annotation) = annotation {
                self.add(&format!("loop.{step}.followup_{name}"), [self.body.loop_node(annotation).to_string()]);
            }
        }
    }

    fn unrolling(&mut self, step: &str, disable: Option<bool>, count: Option<IntegerAttr>) {
        self.mark(&format!("loop.{step}.disable"), disable);
        self.mark(&format!("loop.{step}.enable"), disable.map(|it| !it));
        self.count(&format!("loop.{step}.count"), count);
    }

    fn add_all(&mut self, all: LoopAnnotation) {
        self.mark("loop.disable_nonforced", all.disable_nonforced);
        self.mark("loop.mustprogress", all.must_progress);
        self.count("loop.isvectorized", all.is_vectorized.map(|it| IntegerAttr::new(Type::I32, it.into())));
        if let Some(it) = all.vectorize {
            self.truth("loop.vectorize.enable", it.disable.map(|it| !it));
            self.truth("loop.vectorize.predicate.enable", it.predicate_enable);
            self.truth("loop.vectorize.scalable.enable", it.scalable_enable);
            self.count("loop.vectorize.width", it.width);
            let rest =
                [("vectorized", it.followup_vectorized), ("epilogue", it.followup_epilogue), ("all", it.followup_all)];
            self.followups("vectorize", rest);
        }
        self.count("loop.interleave.count", all.interleave.map(|it| it.count));
        if let Some(it) = all.unroll {
            self.unrolling("unroll", it.disable, it.count);
            self.mark("loop.unroll.runtime.disable", it.runtime_disable);
            self.mark("loop.unroll.full", it.full);
            let rest =
                [("unrolled", it.followup_unrolled), ("remainder", it.followup_remainder), ("all", it.followup_all)];
            self.followups("unroll", rest);
        }
        if let Some(it) = all.unroll_and_jam {
            self.unrolling("unroll_and_jam", it.disable, it.count);
            let rest = [
                ("outer", it.followup_outer),
                ("inner", it.followup_inner),
                ("remainder_outer", it.followup_remainder_outer),
                ("remainder_inner", it.followup_remainder_inner),
                ("all", it.followup_all),
            ];
            self.followups("unroll_and_jam", rest);
        }
        if let Some(it) = all.licm {
            self.mark("licm.disable", it.disable);
            self.mark("loop.licm_versioning.disable", it.versioning_disable);
        }
        if let Some(it) = all.distribute {
            self.truth("loop.distribute.enable", it.disable.map(|it| !it));
            let rest = [
                ("coincident", it.followup_coincident),
                ("sequential", it.followup_sequential),
                ("fallback", it.followup_fallback),
                ("all", it.followup_all),
            ];
            self.followups("distribute", rest);
        }
        if let Some(it) = all.pipeline {
            self.truth("loop.pipeline.disable", it.disable);
            self.count("loop.pipeline.initiationinterval", it.initiationinterval);
        }
        self.count("loop.peeled.count", all.peeled.and_then(|it| it.count));
        self.mark("loop.unswitch.partial.disable", all.unswitch.and_then(|it| it.partial_disable));
        if !all.parallel_accesses.is_empty() {
            let w = self.body.w;
            self.add(
                "loop.parallel_accesses",
                all.parallel_accesses.into_iter().map(|it| w.access_group(it).to_string()),
            );
        }
    }
}
