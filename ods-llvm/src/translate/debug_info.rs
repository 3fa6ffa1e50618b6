//! The nodes of debug info.
//!
//! An attribute cannot refer to itself, so the IR cuts each cycle at a `recId`. Here that id names a node, which is
//! reserved when the id is first seen. All attributes with one id describe one node, so the first gives its text.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use ods_core::prelude::*;

use super::Writer;
use super::metadata::{Node, string};
use super::text::{listed, number, quoted, when};
use crate::llvm::*;

#[derive(Default)]
pub(super) struct DebugTable {
    by_id: HashMap<Attr, Node>,
    /// The nodes with an id whose text is written, or being written.
    defined: HashSet<Node>,
    /// The function that each scope or variable is in.
    pub subprograms: HashMap<Node, Node>,
    /// The subprograms that a function has.
    pub attached: HashSet<Node>,
    /// Their text lists their globals, so it is written last.
    units: Vec<(Node, DiCompileUnit)>,
    /// Each global variable, and its compile unit if its scope leads to one.
    globals: Vec<(Node, Option<Node>)>,
}

/// The text of one node, field by field. A field that is absent or zero is left out.
struct Record<'a> {
    w: &'a Writer<'a>,
    head: &'static str,
    fields: Vec<String>,
}

impl Record<'_> {
    fn with(mut self, name: &str, value: impl Display) -> Self {
        self.fields.push(format!("{name}: {value}"));
        self
    }

    fn word(self, name: &str, value: Option<impl Display>) -> Self {
        if let Some(value) = value { self.with(name, value) } else { self }
    }

    fn count(self, name: &str, value: impl Into<u64>) -> Self {
        self.word(name, Some(value.into()).filter(|&value| value != 0))
    }

    fn string(self, name: &str, value: impl Into<Option<String>>) -> Self {
        self.word(name, value.into().filter(|text| !text.is_empty()).as_deref().map(quoted))
    }

    fn link(self, name: &str, attr: Option<impl Into<Attr>>) -> Self {
        let text = attr.map(|attr| self.w.debug_operand(attr.into()));
        self.word(name, text)
    }

    /// A link that LLVM wants to see even if it leads nowhere.
    fn needed_link(self, name: &str, attr: Option<impl Into<Attr>>) -> Self {
        self.link(name, Some(attr.map_or_else(|| DiNullType.into(), Into::<Attr>::into)))
    }

    fn links(self, name: &str, attrs: Vec<Attr>) -> Self {
        let tuple = (!attrs.is_empty()).then(|| self.w.debug_tuple(attrs));
        self.word(name, tuple)
    }

    fn tag(self, tag: Option<String>) -> Self {
        self.with("tag", tag.as_deref().unwrap_or("0"))
    }

    fn place(self, file: Option<DiFile>, line: u32) -> Self {
        self.link("file", file).count("line", line)
    }

    fn text(self) -> String {
        format!("{}({})", self.head, listed(self.fields))
    }

    fn node(self) -> Node {
        self.w.node(self.text())
    }
}

/// `!DIExpression(DW_OP_plus_uconst, 8)`
pub(super) fn expression(expression: &DiExpression) -> String {
    let words = expression.operations.iter().flat_map(|DiOperation { opcode, arguments }| {
        let arguments = arguments.iter().enumerate().map(|(place, &it)| dwarf::argument_text(opcode, place, it));
        [opcode.clone()].into_iter().chain(arguments)
    });
    format!("!DIExpression({})", listed(words))
}

impl Writer<'_> {
    fn record(&self, head: &'static str) -> Record<'_> {
        Record { w: self, head, fields: Vec::new() }
    }

    /// A node, or something that is written in place.
    fn debug_operand(&self, attr: Attr) -> String {
        match &attr {
            Attr::Integer(_) => number(&attr),
            _ if attr.cast() == Some(DiNullType) => "null".into(),
            _ if let Some(steps) = attr.cast() => expression(&steps),
            _ => self.debug_node(attr).to_string(),
        }
    }

    fn debug_tuple(&self, attrs: Vec<Attr>) -> Node {
        self.tuple(attrs.into_iter().map(|attr| self.debug_operand(attr)))
    }

    pub(super) fn debug_node(&self, attr: impl Into<Attr>) -> Node {
        let attr = attr.into();
        self.node_for(attr.clone(), || {
            let node = self.debug_type(&attr).or_else(|| self.debug_scope(&attr)).or_else(|| self.debug_entity(&attr));
            node.unwrap_or_else(|| self.fault(format_args!("has {attr} where debug info should be")))
        })
    }

    /// The node that these ids name, and whether the caller is to define it.
    fn identified(&self, ids: &[&Option<Attr>], is_reference: bool) -> (Node, bool) {
        let ids = ids.iter().copied().flatten();
        let table = &mut *self.debug_info.borrow_mut();
        let node = ids.clone().find_map(|id| table.by_id.get(id).copied()).unwrap_or_else(|| self.reserve());
        table.by_id.extend(ids.map(|id| (id.clone(), node)));
        (node, !is_reference && table.defined.insert(node))
    }

    /// Makes the node of something in `scope`, and notes the function that it is in.
    fn local(&self, scope: Attr, record: Record<'_>) -> Node {
        let scope = self.debug_node(scope);
        let node = record.with("scope", scope).node();
        let subprograms = &mut self.debug_info.borrow_mut().subprograms;
        if let Some(&subprogram) = subprograms.get(&scope) {
            subprograms.insert(node, subprogram);
        }
        node
    }

    fn debug_type(&self, attr: &Attr) -> Option<Node> {
        let record = if let Some(it) = attr.cast::<DiBasicType>() {
            let record = self.record("!DIBasicType").word("tag", it.tag).string("name", it.name);
            record.count("size", it.size_in_bits).word("encoding", it.encoding)
        } else if let Some(it) = attr.cast::<DiDerivedType>() {
            // The attribute has no flags, and LLVM takes this tag only with that one.
            let flags = (it.tag.as_deref() == Some("DW_TAG_variable")).then_some("DIFlagStaticMember");
            (self.record("!DIDerivedType").tag(it.tag).string("name", it.name).needed_link("baseType", it.base_type))
                .count("size", it.size_in_bits)
                .count("align", it.align_in_bits)
                .count("offset", it.offset_in_bits)
                .word("dwarfAddressSpace", it.dwarf_address_space)
                .word("flags", flags)
                .link("extraData", it.extra_data)
        } else if let Some(it) = attr.cast::<DiStringType>() {
            (self.record("!DIStringType").word("tag", it.tag).string("name", it.name))
                .link("stringLength", it.string_length)
                .link("stringLengthExpression", it.string_length_exp)
                .link("stringLocationExpression", it.string_location_exp)
                .count("size", it.size_in_bits)
                .count("align", it.align_in_bits)
                .word("encoding", it.encoding)
        } else if let Some(it) = attr.cast::<DiSubroutineType>() {
            self.record("!DISubroutineType").word("cc", it.calling_convention).with("types", self.debug_tuple(it.types))
        } else if let Some(it) = attr.cast::<DiSubrange>() {
            let record = self.record("!DISubrange").link("count", it.count).link("lowerBound", it.lower_bound);
            record.link("upperBound", it.upper_bound).link("stride", it.stride)
        } else if let Some(it) = attr.cast::<DiGenericSubrange>() {
            let record =
                self.record("!DIGenericSubrange").link("count", it.count).link("lowerBound", Some(it.lower_bound));
            record.link("upperBound", it.upper_bound).link("stride", Some(it.stride))
        } else {
            return attr.cast().map(|composite| self.composite(composite));
        };
        Some(record.node())
    }

    fn composite(&self, it: DiCompositeType) -> Node {
        let (node, is_new) = self.identified(&[&it.rec_id], it.is_rec_self);
        if !is_new {
            return node;
        }
        let is_array = it.tag.as_deref() == Some("DW_TAG_array_type");
        let record = (self.record("!DICompositeType").tag(it.tag).string("name", it.name))
            .link("scope", it.scope)
            .place(it.file, it.line)
            .link("baseType", it.base_type)
            .count("size", it.size_in_bits)
            .count("align", it.align_in_bits)
            .count("flags", it.flags.bits())
            .links("elements", it.elements)
            .link("dataLocation", it.data_location)
            .link("associated", it.associated)
            .link("allocated", it.allocated)
            .link("rank", it.rank);
        self.define(node, format!("{}{}", when(!is_array, "distinct "), record.text()))
    }

    fn debug_scope(&self, attr: &Attr) -> Option<Node> {
        Some(if let Some(it) = attr.cast::<DiLexicalBlock>() {
            self.local(
                it.scope,
                self.record("distinct !DILexicalBlock").place(it.file, it.line).count("column", column(it.column)),
            )
        } else if let Some(it) = attr.cast::<DiLexicalBlockFile>() {
            let record = self.record("distinct !DILexicalBlockFile").link("file", it.file);
            self.local(it.scope, record.with("discriminator", it.discriminator))
        } else if let Some(it) = attr.cast::<DiFile>() {
            self.record("!DIFile").with("filename", quoted(&it.name)).with("directory", quoted(&it.directory)).node()
        } else if let Some(it) = attr.cast::<DiCompileUnit>() {
            let (node, is_new) = self.identified(&[&Some(it.id.clone())], false);
            self.debug_info.borrow_mut().units.extend(is_new.then_some((node, it)));
            node
        } else if let Some(it) = attr.cast::<DiNamespace>() {
            let record = self.record("!DINamespace").string("name", it.name).needed_link("scope", it.scope);
            record.with("exportSymbols", it.export_symbols).node()
        } else if let Some(it) = attr.cast::<DiModule>() {
            (self.record("!DIModule").needed_link("scope", it.scope).with("name", quoted(&it.name.unwrap_or_default())))
                .string("configMacros", it.config_macros)
                .string("includePath", it.include_path)
                .string("apinotes", it.apinotes)
                .place(it.file, it.line)
                .with("isDecl", it.is_decl)
                .node()
        } else if let Some(it) = attr.cast::<DiCommonBlock>() {
            let record = self.record("!DICommonBlock").link("scope", Some(it.scope)).link("declaration", it.decl);
            record.string("name", it.name).place(it.file, it.line).node()
        } else {
            self.subprogram(attr.cast()?)
        })
    }

    fn subprogram(&self, it: DiSubprogram) -> Node {
        let (node, is_new) = self.identified(&[&it.rec_id, &it.id], it.is_rec_self);
        self.debug_info.borrow_mut().subprograms.insert(node, node);
        if !is_new {
            return node;
        }
        let is_definition = it.subprogram_flags.contains(DiSubprogramFlag::Definition);
        let record = (self.record(if is_definition { "distinct !DISubprogram" } else { "!DISubprogram" }))
            .string("name", it.name)
            .string("linkageName", it.linkage_name)
            .link("scope", it.scope)
            .place(it.file, it.line)
            .link("type", it.type_)
            .count("scopeLine", it.scope_line)
            .with("spFlags", it.subprogram_flags.bits())
            .link("unit", it.compile_unit)
            .links("retainedNodes", it.retained_nodes)
            .links("annotations", it.annotations);
        self.define(node, record.text())
    }

    fn debug_entity(&self, attr: &Attr) -> Option<Node> {
        Some(if let Some(it) = attr.cast::<DiLocalVariable>() {
            let record = (self.record("!DILocalVariable").string("name", it.name).count("arg", it.arg))
                .place(it.file, it.line)
                .link("type", it.type_)
                .count("flags", it.flags.bits())
                .count("align", it.align_in_bits);
            self.local(it.scope, record)
        } else if let Some(it) = attr.cast::<DiLabel>() {
            let record = self.record("!DILabel").with("name", quoted(&it.name.unwrap_or_default()));
            self.local(it.scope, record.needed_link("file", it.file).with("line", it.line))
        } else if let Some(it) = attr.cast::<DiGlobalVariable>() {
            (self.record("distinct !DIGlobalVariable").string("name", it.name).string("linkageName", it.linkage_name))
                .link("scope", it.scope)
                .place(Some(it.file), it.line)
                .link("type", Some(it.type_))
                .with("isLocal", it.is_local_to_unit)
                .with("isDefinition", it.is_defined)
                .count("align", it.align_in_bits)
                .node()
        } else if let Some(it) = attr.cast::<DiImportedEntity>() {
            (self.record("!DIImportedEntity").tag(it.tag).string("name", it.name))
                .link("scope", Some(it.scope))
                .link("entity", Some(it.entity))
                .place(it.file, it.line)
                .links("elements", it.elements)
                .node()
        } else {
            let DiAnnotation { name, value } = attr.cast()?;
            self.tuple([string(&name), string(&value)])
        })
    }

    /// The node that a global has, which its compile unit lists too.
    pub(super) fn global_variable(&self, it: DiGlobalVariableExpression) -> Node {
        self.node_for(it.clone(), || {
            let unit = it.var.scope.clone().and_then(unit_around).map(|unit| self.debug_node(unit));
            let steps = it.expr.unwrap_or(DiExpression { operations: Vec::new() });
            let node =
                self.record("!DIGlobalVariableExpression").link("var", Some(it.var)).link("expr", Some(steps)).node();
            self.debug_info.borrow_mut().globals.push((node, unit));
            node
        })
    }

    /// Writes the compile units, now that all else is known. The first takes the globals that name none.
    pub(super) fn compile_units(&self) -> Vec<Node> {
        let units = self.debug_info.borrow_mut().units.split_off(0);
        let nodes: Vec<Node> = units.iter().map(|unit| unit.0).collect();
        let mut globals: HashMap<Option<Node>, Vec<Node>> = HashMap::new();
        for &(global, unit) in &self.debug_info.borrow().globals {
            globals.entry(unit.or(nodes.first().copied())).or_default().push(global);
        }
        for (node, it) in units {
            let emission = match it.emission_kind {
                DiEmissionKind::None => "NoDebug",
                DiEmissionKind::Full => "FullDebug",
                other => other.keyword(),
            };
            let record = (self.record("distinct !DICompileUnit").with("language", it.source_language))
                .link("file", Some(it.file))
                .string("producer", it.producer)
                .with("isOptimized", it.is_optimized)
                .string("splitDebugFilename", it.split_debug_filename)
                .with("emissionKind", emission)
                .word("globals", globals.remove(&Some(node)).map(|globals| self.tuple(globals)))
                .with("nameTableKind", it.name_table_kind.keyword());
            self.define(node, record.text());
        }
        nodes
    }
}

/// LLVM keeps 16 bits of a column, and takes 0 for one that is not known.
pub(super) fn column(number: u32) -> u16 {
    number.try_into().unwrap_or(0)
}

fn unit_around(mut scope: Attr) -> Option<DiCompileUnit> {
    loop {
        if let Some(subprogram) = scope.cast::<DiSubprogram>() {
            return subprogram.compile_unit;
        }
        let outer = (scope.cast::<DiModule>().and_then(|it| it.scope))
            .or_else(|| scope.cast::<DiNamespace>()?.scope)
            .or_else(|| scope.cast::<DiCommonBlock>().map(|it| it.scope))
            .or_else(|| scope.cast::<DiLexicalBlock>().map(|it| it.scope));
        match outer {
            Some(outer) => scope = outer,
            None => return scope.cast(),
        }
    }
}
