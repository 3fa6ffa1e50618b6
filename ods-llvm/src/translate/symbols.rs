//! Functions, globals, aliases and ifuncs.

use std::fmt::Write;

use ods_core::prelude::*;

use super::Writer;
use super::attributes::convention;
use super::body::Body;
use super::constants::Constant;
use super::metadata::{Node, string};
use super::text::{address_space, identifier, listed, quoted, when};
use crate::llvm::*;

fn unnamed_addr(kind: impl Into<Option<UnnamedAddr>>) -> String {
    kind.into().filter(|&kind| kind != UnnamedAddr::None).map(|kind| format!(" {}", kind.keyword())).unwrap_or_default()
}

fn is_cast_or_offset(expression: &str) -> bool {
    ["bitcast", "getelementptr", "addrspacecast", "inttoptr"].iter().any(|opcode| expression.starts_with(opcode))
}

impl Writer<'_> {
    /// `@name`, for a symbol of the module.
    pub(super) fn address(&self, name: &str) -> String {
        match self.symbols.get(name) {
            Some(symbol) if self.ir.is::<LinkedOp>(symbol) => identifier('@', name),
            _ => {
                self.fault(format_args!("refers to `@{name}`, which is not a function or a global of the llvm dialect"))
            }
        }
    }

    /// The name that `op` defines. Another would not link, so one that LLVM cannot take is a fault.
    pub(super) fn defined_name(&self, sigil: char, name: &str) -> String {
        if name.is_empty() || name.contains('\0') {
            return self.fault("has a name that is empty or has a zero byte, which LLVM cannot take");
        }
        identifier(sigil, name)
    }

    /// The linkage, unless it is `external`, and the words that follow it.
    fn linkage(&self, op: LinkedOp, linkage: Linkage) -> String {
        let mut text = if linkage == Linkage::External { String::new() } else { format!(" {}", linkage.keyword()) };
        text += when(op.dso_local(self.ir), " dso_local");
        // No other module sees a local symbol, and LLVM refuses a visibility on one.
        let visibility = op.visibility(self.ir);
        if visibility != Visibility::Default && !matches!(linkage, Linkage::Internal | Linkage::Private) {
            _ = write!(text, " {}", visibility.keyword());
        }
        text
    }

    /// The section, the comdat and the alignment, each after `lead`.
    fn placement(&self, op: PlacedOp, lead: &str) -> String {
        let ir = self.ir;
        let mut text = op.section(ir).map(|name| format!("{lead} section {}", quoted(&name))).unwrap_or_default();
        text.extend(op.comdat(ir).map(|selector| format!("{lead} comdat({})", identifier('$', selector.leaf()))));
        text + &self.alignment(lead, op.alignment(ir))
    }

    pub(super) fn global(&self, op: GlobalOp) -> String {
        let ir = self.ir;
        let (ty, linkage) = (op.global_type(ir), op.linkage(ir));
        let given =
            op.value(ir).map(|it| self.constant(&it, ty)).or_else(|| Some(self.initializer(op.initializer(ir))?.0));
        let value = match linkage {
            Linkage::External => given,
            Linkage::ExternWeak => None,
            Linkage::Common => given.or(Some(Constant::Zero)),
            _ => given.or(Some(Constant::Undef)),
        };
        let words = [
            when(value.is_none() && linkage == Linkage::External, " external"),
            &self.linkage(op.into(), linkage),
            when(op.thread_local(ir), " thread_local"),
            &unnamed_addr(op.unnamed_addr(ir)),
            &address_space(op.addr_space(ir) as u32),
            when(op.externally_initialized(ir), " externally_initialized"),
            if op.constant(ir) { " constant" } else { " global" },
        ];
        let value = value.map_or_else(|| self.ty(ty).to_string(), |value| self.typed_constant(&value, ty));
        let name = self.defined_name('@', &op.sym_name(ir));
        let mut text = format!("{name} ={} {value}{}", words.concat(), self.placement(op.into(), ","));
        text.extend(op.dbg_exprs(ir).into_iter().flatten().map(|it| format!(", !dbg {}", self.global_variable(it))));
        text + &self.listed_attrs(op.target_specific_attrs(ir)) + "\n"
    }

    pub(super) fn alias(&self, op: AliasOp) -> String {
        let ir = self.ir;
        let target = match self.initializer(op.initializer(ir)) {
            // LLVM reads no type before these.
            Some((Constant::Expression(text), _)) if is_cast_or_offset(&text) => text.to_string(),
            Some((address @ Constant::Expression(_), ty)) => self.typed_constant(&address, ty),
            _ => self.fault("should return an address that comes from a symbol"),
        };
        let (name, ty) = (self.defined_name('@', &op.sym_name(ir)), self.ty(op.alias_type(ir)));
        let words = self.linkage(op.into(), op.linkage(ir)) + when(op.thread_local(ir), " thread_local");
        format!("{name} ={words}{} alias {ty}, {target}\n", unnamed_addr(op.unnamed_addr(ir)))
    }

    pub(super) fn ifunc(&self, op: IFuncOp) -> String {
        let ir = self.ir;
        let (name, ty) = (self.defined_name('@', &op.sym_name(ir)), self.ty(op.i_func_type(ir)));
        let words = self.linkage(op.into(), op.linkage(ir)) + &unnamed_addr(op.unnamed_addr(ir));
        format!("{name} ={words} ifunc {ty}, {} {}\n", self.ty(op.resolver_type(ir)), self.address(&op.resolver(ir)))
    }

    pub(super) fn function(&self, op: FuncOp, out: &mut String) {
        let ir = self.ir;
        let (ty, attrs, is_defined) = (op.function_type(ir), op.arg_attrs(ir), !op.is_declaration(ir));
        let param = |(place, &ty): (usize, &Type)| {
            let name = if is_defined { format!(" %{place}") } else { String::new() };
            format!("{}{}{name}", self.ty(ty), self.parameter_attrs(attrs.as_deref(), place))
        };
        let params = listed(ty.params.iter().enumerate().map(param).chain(ty.is_variadic.then(|| "...".into())));
        let mut head = [
            self.linkage(op.into(), op.linkage(ir)),
            convention(op.convention(ir)),
            self.parameter_attrs(op.res_attrs(ir).as_deref(), 0),
            format!(" {} {}({params})", self.ty(ty.result), self.defined_name('@', &op.sym_name(ir))),
            unnamed_addr(op.unnamed_addr(ir)),
            self.function_attrs(op),
            self.placement(op.into(), ""),
        ]
        .concat();
        head.extend(op.garbage_collector(ir).map(|name| format!(" gc {}", quoted(&name))));

        let subprogram = self.attach_subprogram(op);
        let nodes = subprogram.map(|node| ("dbg", node)).into_iter().chain(self.function_hints(op));
        let nodes: String = nodes.map(|(kind, node)| format!(" !{kind} {node}")).collect();
        if !is_defined {
            _ = writeln!(out, "\ndeclare{nodes}{head}");
            return;
        }
        head.extend(op.personality(ir).map(|name| format!(" personality ptr {}", self.address(&name))));
        _ = writeln!(out, "\ndefine{head}{nodes} {{");
        Body::new(self, op, subprogram).write(out);
        out.push_str("}\n");
    }

    /// The count of a profile, and what OpenCL says of a kernel.
    fn function_hints(&self, op: FuncOp) -> Vec<(&'static str, Node)> {
        let ir = self.ir;
        let sizes = |sizes: Vec<i32>| self.tuple(sizes.into_iter().map(|size| format!("i32 {size}")));
        let count = |count| self.tuple([string("function_entry_count"), format!("i64 {count}")]);
        let hint = |it: VecTypeHint| {
            self.tuple([format!("{} undef", self.ty(it.hint)), format!("i32 {}", u8::from(it.is_signed))])
        };
        let hints = [
            ("prof", op.function_entry_count(ir).filter(|_| !op.is_declaration(ir)).map(count)),
            ("vec_type_hint", op.vec_type_hint(ir).map(hint)),
            ("work_group_size_hint", op.work_group_size_hint(ir).map(sizes)),
            ("reqd_work_group_size", op.reqd_work_group_size(ir).map(sizes)),
            ("intel_reqd_sub_group_size", op.intel_reqd_sub_group_size(ir).map(|size| sizes(vec![size]))),
        ];
        hints.into_iter().filter_map(|(kind, node)| Some((kind, node?))).collect()
    }
}
