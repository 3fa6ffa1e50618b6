//! Ops as a Graphviz graph, laid out as by `mlir-opt --view-op-graph`.
//!
//! An op is a record with a port for each operand and result. A block, and an op with regions, is a cluster. Edges can
//! only join nodes, so each cluster has an invisible one, and its edges are clipped at its border.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Pass, PassContext, PassDef};
use crate::schema::OpSchema;
use crate::{Attr, Block, Diagnostics, DictionaryAttr, Ir, Name, Op, Value, ValueMap};

/// An array or a constant with more elements than this is shown as `[...]`.
const MOST_ELEMENTS: usize = 16;

/// Draws an op and all inside it in Graphviz's language. As a pass, it [prints](PassContext::print) that text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ViewOpGraph {
    /// The number of characters after which a type or an attribute is cut off.
    pub max_label_len: usize,
    /// Whether an op shows its attributes.
    pub attrs: bool,
    /// Whether a value shows its type.
    pub result_types: bool,
    /// Whether a solid edge leads from each value to its uses.
    pub data_flow_edges: bool,
    /// Whether a dashed edge leads from each op to the next in its block.
    pub control_flow_edges: bool,
}

impl Default for ViewOpGraph {
    fn default() -> Self {
        Self { max_label_len: 20, attrs: true, result_types: true, data_flow_edges: true, control_flow_edges: false }
    }
}

impl Pass for ViewOpGraph {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        context.print(self.graph(ir, op));
        Ok(())
    }
}

impl ViewOpGraph {
    /// The text of the graph of `op`.
    pub fn graph(&self, ir: &Ir, op: impl Into<Op>) -> String {
        let op = op.into();
        let mut kinds = FxHashMap::default();
        ir.walk_post_order(op, |op| {
            let next = kinds.len();
            kinds.entry(ir.schema(op)).or_insert(next);
        });
        let mut graph = Graph {
            ir,
            settings: self,
            names: ir.value_names(op),
            kinds,
            text: "digraph G {\n".to_owned(),
            depth: 1,
            nodes: 0,
            sources: ValueMap::new(),
            steps: Vec::new(),
            uses: Vec::new(),
        };
        graph.line("compound = true;");
        graph.op(op);
        graph.edges();
        graph.text + "}\n"
    }

    pub(super) fn definition() -> PassDef {
        let pass =
            PassDef::made_by("view-op-graph", "Print the ops as a Graphviz graph to standard error", |options| {
                let usual = Self::default();
                Ok(Self {
                    max_label_len: options.get("max-label-len")?.unwrap_or(usual.max_label_len),
                    attrs: options.flag("print-attrs", usual.attrs)?,
                    result_types: options.flag("print-result-types", usual.result_types)?,
                    data_flow_edges: options.flag("print-data-flow-edges", usual.data_flow_edges)?,
                    control_flow_edges: options.flag("print-control-flow-edges", usual.control_flow_edges)?,
                })
            });
        pass.option("max-label-len", "Cut types and attributes off after this many characters")
            .option("print-attrs", "Whether to show attributes")
            .option("print-result-types", "Whether to show the types of values")
            .option("print-data-flow-edges", "Whether to draw an edge from each value to its uses")
            .option("print-control-flow-edges", "Whether to draw an edge from each op to the next")
    }
}

#[derive(Clone, Copy)]
struct Node {
    number: usize,
    /// The cluster that it stands for, if it is the invisible node of one.
    cluster: Option<usize>,
}

struct Graph<'a> {
    ir: &'a Ir,
    settings: &'a ViewOpGraph,
    names: ValueMap<String>,
    /// A number for each kind of op, which picks its colour.
    kinds: FxHashMap<&'static OpSchema, usize>,
    text: String,
    depth: usize,
    nodes: usize,
    sources: ValueMap<Node>,
    steps: Vec<(Node, Node)>,
    /// These wait until all nodes are known, as a value may be used before it is defined.
    uses: Vec<(Value, Node)>,
}

impl Graph<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("  ", self.depth).chain([line, "\n"]));
    }

    fn node(&mut self, attributes: &str) -> Node {
        self.nodes += 1;
        self.line(&format!("v{} [{attributes}];", self.nodes));
        Node { number: self.nodes, cluster: None }
    }

    fn cluster(&mut self, label: &str, fill: impl FnOnce(&mut Self)) -> Node {
        self.nodes += 1;
        let cluster = self.nodes;
        self.line(&format!("subgraph cluster_{cluster} {{"));
        self.depth += 1;
        let anchor = self.node("label = \" \", shape = plain");
        self.line(&format!("label = \"{label}\";"));
        crate::grow(|| fill(self));
        self.depth -= 1;
        self.line("}");
        Node { cluster: Some(cluster), ..anchor }
    }

    fn block(&mut self, block: Block) {
        let ir = self.ir;
        for argument in ir.arguments(block) {
            let node = self.node(&format!("label = \"{}\", shape = Mrecord", self.definition(argument)));
            self.sources.insert(argument, node);
        }
        let nodes: Vec<Node> = ir.ops(block).map(|op| self.op(op)).collect();
        if self.settings.control_flow_edges {
            self.steps.extend(nodes.windows(2).map(|pair| (pair[0], pair[1])));
        }
    }

    fn op(&mut self, op: Op) -> Node {
        let ir = self.ir;
        let node = if ir.region_count(op) > 0 {
            self.cluster(&self.cluster_label(op), |graph| {
                for block in ir.regions(op).into_iter().flat_map(|region| ir.blocks(region)) {
                    graph.cluster("", |graph| graph.block(block));
                }
            })
        } else {
            let (hue, label) = (self.kinds[ir.schema(op)] as f64 / self.kinds.len() as f64, self.record_label(op));
            self.node(&format!(
                "fillcolor = \"{hue:.6} 0.3 0.95\", label = \"{label}\", shape = Mrecord, style = filled"
            ))
        };
        if self.settings.data_flow_edges {
            self.uses.extend(ir.operands(op).into_iter().map(|operand| (operand, node)));
        }
        for result in ir.results(op) {
            self.sources.insert(result, node);
        }
        node
    }

    fn edges(&mut self) {
        for (from, to) in std::mem::take(&mut self.steps) {
            self.edge((from, ""), (to, ""), "dashed");
        }
        for (value, user) in std::mem::take(&mut self.uses) {
            // A value from outside the drawn op has no node.
            if let Some(&source) = self.sources.get(value) {
                let port = self.port(value);
                self.edge((source, &format!(":res{port}:s")), (user, &format!(":arg{port}:n")), "solid");
            }
        }
    }

    fn edge(&mut self, from: (Node, &str), to: (Node, &str), style: &str) {
        let [tail, head] = [from, to]
            .map(|(node, port)| format!("v{}{}", node.number, if node.cluster.is_some() { "" } else { port }));
        let clipped = [("lhead", to.0), ("ltail", from.0)].into_iter();
        let clips: String =
            clipped.filter_map(|(end, node)| Some(format!("{end} = cluster_{}, ", node.cluster?))).collect();
        self.line(&format!("{tail} -> {head}[{clips}style = {style}];"));
    }

    fn name(&self, value: Value) -> &str {
        self.names.get(value).map_or("%", String::as_str)
    }

    fn port(&self, value: Value) -> String {
        self.name(value).replace(|character: char| !character.is_ascii_alphanumeric(), "_")
    }

    fn definition(&self, value: Value) -> String {
        let named = format!("<res{}> {}", self.port(value), escaped(self.name(value)));
        if self.settings.result_types {
            format!("{named} {}", self.cut(&self.ir.type_of(value).to_string()))
        } else {
            named
        }
    }

    fn record_label(&self, op: Op) -> String {
        let ir = self.ir;
        let row = |cells: Vec<String>| (!cells.is_empty()).then(|| format!("{{{}}}", cells.join("|")));
        let operand = |value| format!("<arg{}> {}", self.port(value), escaped(self.name(value)));
        let operands = row(ir.operands(op).into_iter().map(operand).collect());
        let results = row(ir.results(op).into_iter().map(|value| self.definition(value)).collect());
        let attrs = self.attr_lines(op);
        let middle = format!("{}\\l{}{attrs}", escaped(ir.op_name(op)), if attrs.is_empty() { "" } else { "\\l" });
        row([operands, Some(middle), results].into_iter().flatten().collect()).unwrap_or_default()
    }

    fn cluster_label(&self, op: Op) -> String {
        let mut label = escaped(self.ir.op_name(op));
        if self.settings.result_types {
            let types: Vec<String> = self.ir.result_types(op).iter().map(ToString::to_string).collect();
            label += &format!(" : ({})", self.cut(&types.join(", ")));
        }
        if self.settings.attrs {
            label += &format!("\\l{}", self.attr_lines(op));
        }
        label
    }

    fn attr_lines(&self, op: Op) -> String {
        if !self.settings.attrs {
            return String::new();
        }
        let (ir, discardable) = (self.ir, self.ir.discardable_attrs(op));
        let fields = ir.schema(op).attrs.iter().enumerate();
        let own = fields.filter_map(|(place, field)| Some((Name::new(field.name), ir.attr_field(op, place)?)));
        let all: DictionaryAttr = discardable.iter().map(|(name, attr)| (name, attr.clone())).chain(own).collect();
        all.iter().map(|(name, attr)| format!("{}: {}\\l", escaped(&name), self.attr(attr))).collect()
    }

    fn attr(&self, attr: &Attr) -> String {
        let is_large = |ty: crate::Type| ty.element_count().is_some_and(|count| count as usize > MOST_ELEMENTS);
        match (attr, attr.ty()) {
            (Attr::DenseElements(elements), _) if elements.is_splat() => escaped(&attr.to_string()),
            (Attr::DenseElements(_) | Attr::SparseElements(_) | Attr::DenseResource(_), Some(ty)) if is_large(ty) => {
                let rank = ty.rank().unwrap_or_default();
                escaped(&format!("{}...{} : {ty}", "[".repeat(rank), "]".repeat(rank)))
            }
            _ if attr.as_array().is_some_and(|items| items.len() > MOST_ELEMENTS) => "[...]".to_owned(),
            _ => self.cut(&attr.to_string()),
        }
    }

    /// It is cut before it is escaped, so that no escape is cut in two.
    fn cut(&self, text: &str) -> String {
        match text.char_indices().nth(self.settings.max_label_len) {
            Some((end, _)) => escaped(&text[..end]) + "...",
            None => escaped(text),
        }
    }
}

/// Text that a label shows as it is. A control character shows as its escape in MLIR, such as `\0A`.
fn escaped(text: &str) -> String {
    let mut label = String::with_capacity(text.len());
    for piece in crate::escaped::bytes_of(text).utf8_chunks() {
        let hex = |label: &mut String, bytes: &[u8]| {
            for byte in bytes {
                write!(label, "\\\\{byte:02X}").expect("a string takes any text");
            }
        };
        for character in piece.valid().chars() {
            match character {
                '\\' | '"' | '{' | '}' | '<' | '>' | '|' => label.extend(['\\', character]),
                '&' => label.push_str("&amp;"),
                _ if character.is_control() => hex(&mut label, character.encode_utf8(&mut [0; 4]).as_bytes()),
                _ => label.push(character),
            }
        }
        hex(&mut label, piece.invalid());
    }
    label
}
