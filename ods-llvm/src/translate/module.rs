//! The whole text: the target, what stands in the module, and the metadata that has a name.

use std::collections::HashMap;
use std::fmt::Write;

use ods_core::prelude::*;

use super::Writer;
use super::metadata::{Node, string};
use super::text::{listed, number, quoted};
use crate::llvm::*;

/// Without this flag, LLVM drops all debug info.
const DEBUG_VERSION: &str = "Debug Info Version";

/// The pieces of the text, as the ops of the module add to them.
#[derive(Default)]
struct Sections {
    comdats: String,
    selection_kinds: HashMap<String, SelectionKind>,
    globals: String,
    functions: String,
    constructors: Vec<String>,
    destructors: Vec<String>,
    linker_options: Vec<Node>,
    flags: Vec<ModuleFlag>,
}

impl Writer<'_> {
    pub(super) fn module(&self, module: Op) -> String {
        let ir = self.ir;
        let mut sections = Sections::default();
        let blocks = ir.regions(module).into_iter().flat_map(|region| ir.blocks(region));
        for op in blocks.flat_map(|block| ir.ops(block)) {
            self.current.set(op);
            self.add(op, &mut sections);
        }
        self.current.set(module);
        for (name, entries) in [("ctors", &sections.constructors), ("dtors", &sections.destructors)] {
            if !entries.is_empty() {
                let (len, entries) = (entries.len(), listed(entries));
                _ = writeln!(
                    sections.globals,
                    "@llvm.global_{name} = appending global [{len} x {{ i32, ptr, ptr }}] [{entries}]"
                );
            }
        }
        let (target, named) =
            (self.target(module), self.named_metadata(module, sections.flags, sections.linker_options));
        let (types, nodes) = (self.types.borrow(), self.metadata.borrow());
        if !nodes.is_complete() {
            return self.fault("has debug info with a `recId` that only references have");
        }
        let functions = sections.functions.trim_start();
        let all = [
            &target,
            &types.definitions,
            &sections.comdats,
            &sections.globals,
            functions,
            &named,
            &nodes.definitions(),
        ];
        all.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn add(&self, op: Op, sections: &mut Sections) {
        let ir = self.ir;
        if let Some(op) = ir.cast(op) {
            self.function(op, &mut sections.functions);
        } else if let Some(op) = ir.cast(op) {
            sections.globals += &self.global(op);
        } else if let Some(op) = ir.cast(op) {
            sections.globals += &self.alias(op);
        } else if let Some(op) = ir.cast(op) {
            sections.globals += &self.ifunc(op);
        } else if let Some(op) = ir.cast::<ComdatOp>(op) {
            ir.descendants(op)
                .filter_map(|inner| ir.cast(inner))
                .for_each(|selector| self.add_comdat(selector, sections));
        } else if let Some(op) = ir.cast::<GlobalCtorsOp>(op) {
            sections.constructors.extend(self.function_list(op.ctors(ir), op.priorities(ir), op.data(ir)));
        } else if let Some(op) = ir.cast::<GlobalDtorsOp>(op) {
            sections.destructors.extend(self.function_list(op.dtors(ir), op.priorities(ir), op.data(ir)));
        } else if let Some(op) = ir.cast::<LinkerOptionsOp>(op) {
            sections.linker_options.push(self.tuple(op.options(ir).iter().map(|option| string(option))));
        } else if let Some(op) = ir.cast::<ModuleFlagsOp>(op) {
            sections.flags.extend(op.flags(ir));
        } else if is_of_llvm(ir, op) {
            self.fault("cannot stand outside a function in LLVM")
        } else {
            self.refuse_foreign_op()
        }
    }

    /// LLVM has one table for all selectors.
    fn add_comdat(&self, selector: ComdatSelectorOp, sections: &mut Sections) {
        self.current.set(selector.into());
        let (name, kind) = (selector.sym_name(self.ir), selector.comdat(self.ir));
        match sections.selection_kinds.insert(name.clone(), kind) {
            None => _ = writeln!(sections.comdats, "{} = comdat {}", self.defined_name('$', &name), kind.keyword()),
            Some(_) => self.fault("has the name of a selector in another 'llvm.comdat'"),
        }
    }

    fn function_list(&self, functions: Vec<String>, priorities: Vec<i32>, data: Vec<Attr>) -> Vec<String> {
        let entry = |((function, priority), data): ((String, i32), Attr)| {
            let data = self.typed_constant(&self.constant(&data, ptr()), ptr());
            format!("{{ i32, ptr, ptr }} {{ i32 {priority}, ptr {}, {data} }}", self.address(&function))
        };
        functions.into_iter().zip(priorities).zip(data).map(entry).collect()
    }

    /// The strings that the module has under `name`.
    fn strings(&self, module: Op, name: &str) -> Vec<String> {
        let Some(attr) = self.ir.attr(module, name) else { return Vec::new() };
        (attr.cast().or_else(|| Some(vec![attr.cast()?])).or_else(|| Some(attr.cast::<DependentLibraries>()?.libs)))
            .unwrap_or_else(|| self.fault(format_args!("should have a string or strings as its `{name}`")))
    }

    fn target(&self, module: Op) -> String {
        let layout = layout_text(self.ir, module).unwrap_or_else(|reason| self.fault(reason.message()));
        let mut text = layout.map(|layout| format!("target datalayout = {}\n", quoted(&layout))).unwrap_or_default();
        text.extend(self.strings(module, TARGET_TRIPLE).first().map(|it| format!("target triple = {}\n", quoted(it))));
        text.extend(self.strings(module, "llvm.module_asm").iter().map(|it| format!("module asm {}\n", quoted(it))));
        text
    }

    fn named_metadata(&self, module: Op, mut flags: Vec<ModuleFlag>, linker_options: Vec<Node>) -> String {
        let units = self.compile_units();
        let is_for_msvc = self.strings(module, TARGET_TRIPLE).iter().any(|triple| triple.contains("windows-msvc"));
        for (key, value, is_needed) in [(DEBUG_VERSION, 3, true), ("CodeView", 1, is_for_msvc)] {
            let has_debug_info = !units.is_empty() || !self.debug_info.borrow().subprograms.is_empty();
            if is_needed && has_debug_info && flags.iter().all(|flag| flag.key != key) {
                flags.push(ModuleFlag {
                    behavior: FlagBehavior::Warning,
                    key: key.into(),
                    value: Attr::int(Type::I32, value),
                });
            }
        }
        let each = |name| self.strings(module, name).iter().map(|text| self.tuple([string(text)])).collect();
        let lists: [(&str, Vec<Node>); 6] = [
            ("dbg.cu", units),
            ("module.flags", flags.iter().map(|flag| self.flag(flag)).collect()),
            ("linker.options", linker_options),
            ("ident", each("llvm.ident")),
            ("commandline", each("llvm.commandline")),
            ("dependent-libraries", each("llvm.dependent_libraries")),
        ];
        let lists = lists.into_iter().filter(|(_, nodes)| !nodes.is_empty());
        lists.map(|(name, nodes)| format!("!llvm.{name} = !{{{}}}\n", listed(nodes))).collect()
    }

    fn flag(&self, ModuleFlag { behavior, key, value }: &ModuleFlag) -> Node {
        let value = if let Some(text) = value.cast::<String>() {
            string(&text)
        } else if let Some(counts) = value.cast::<Vec<CallCount>>() {
            let end = |name: Option<String>| {
                name.map_or_else(|| "null".into(), |name| format!("ptr {}", self.address(&name)))
            };
            self.tuple(counts.into_iter().map(|it| self.tuple([end(it.from), end(it.to), format!("i64 {}", it.count)])))
                .to_string()
        } else if let Some(summary) = value.cast() {
            self.profile_summary(summary).to_string()
        } else {
            // LLVM reads its own flags as `i32`, whatever type the attribute has.
            let value = value.as_integer().map(|it| it.to_big()).unwrap_or_default();
            format!("{} {value}", if value.bits() <= 32 { "i32" } else { "i64" })
        };
        self.tuple([format!("i32 {}", behavior.value()), string(key), value])
    }

    fn profile_summary(&self, it: ProfileSummary) -> Node {
        let count = |count: u64| Some(format!("i64 {count}"));
        let cut_off = |it: ProfileCutOff| {
            self.tuple([u64::from(it.cut_off), it.min_count, it.num_counts.into()].into_iter().filter_map(count))
        };
        let entries = [
            ("ProfileFormat", Some(string(it.format.keyword()))),
            ("TotalCount", count(it.total_count)),
            ("MaxCount", count(it.max_count)),
            ("MaxInternalCount", count(it.max_internal_count)),
            ("MaxFunctionCount", count(it.max_function_count)),
            ("NumCounts", count(it.num_counts)),
            ("NumFunctions", count(it.num_functions)),
            ("IsPartialProfile", it.is_partial_profile.and_then(count)),
            (
                "PartialProfileRatio",
                it.partial_profile_ratio.map(|it| format!("double {}", number(&it.convert(Type::F64).into()))),
            ),
            ("DetailedSummary", Some(self.tuple(it.detailed_summary.into_iter().map(cut_off)).to_string())),
        ];
        self.tuple(entries.into_iter().filter_map(|(name, value)| Some(self.tuple([string(name), value?]))))
    }
}
