//! The life of a record: it inherits, has its fields set, and is completed.

use smallvec::SmallVec;

use super::Resolver;
use super::operators::Folded;
use crate::error::{Fallible, Fault, fail};
use crate::loc::Loc;
use crate::store::{Check, FieldData, Kind, Op, Rec, RecordData, RecordKind, Store, Sym, Type, Val};

/// The value of a template argument, given or by default.
#[derive(Clone, Copy)]
pub(crate) struct Argument {
    pub variable: Sym,
    pub value: Val,
    pub loc: Loc,
}

impl Store {
    pub fn type_of_def(&mut self, record: Rec) -> Type {
        self.record_type(&self[record].parents.clone())
    }

    pub fn def_value(&mut self, record: Rec) -> Fallible<Val> {
        let ty = self.type_of_def(record);
        self.make(Kind::Def(record), ty, &[])
    }

    fn next_anonymous_symbol(&mut self) -> Fallible<Sym> {
        loop {
            let name = self.intern(&format!("anonymous_{}", self.anonymous_count))?;
            self.anonymous_count += 1;
            if !self.defs.contains_key(&name) {
                return Ok(name);
            }
        }
    }

    pub fn next_anonymous_name(&mut self) -> Fallible<Val> {
        let name = self.next_anonymous_symbol()?;
        self.make(Kind::AnonymousName(name), Type::STRING, &[])
    }

    /// Adds a field. If the record has one of that name, it keeps its type and takes the value.
    pub fn declare_field(&mut self, record: Rec, field: FieldData) -> Fallible<usize> {
        if let Some(index) = self.find_field(record, field.name)? {
            self.set_field(record, index, field.value, field.loc)?;
            return Ok(index);
        }
        self[record].fields.push(field);
        Ok(self[record].fields.len() - 1)
    }

    pub fn set_field(&mut self, record: Rec, index: usize, value: Val, loc: Loc) -> Fallible<()> {
        let FieldData { name, ty, .. } = self[record].fields[index];
        let Some(value) = self.coerce_for_field(value, ty, loc)? else {
            fail!(at loc, "field `{}` has type `{}`, and cannot hold {}", self.text(name), self.type_name(ty), self.describe(value));
        };
        let field = &mut self[record].fields[index];
        (field.value, field.loc) = (value, loc);
        Ok(())
    }

    pub fn resolve_record(&mut self, record: Rec, resolver: &mut Resolver) -> Fallible<()> {
        self.budget.work(1 + (self[record].fields.len() + self[record].checks.len()) / 4)?;
        self[record].name = self.resolve(self[record].name, resolver)?;
        for index in 0..self[record].fields.len() {
            let FieldData { value, loc, .. } = self[record].fields[index];
            let resolved = self.resolve(value, resolver).map_err(|fault| fault.at(loc))?;
            if resolved != value {
                self.set_field(record, index, resolved, loc)?;
            }
        }
        for index in 0..self[record].checks.len() {
            self[record].checks[index] = self.resolve_check(self[record].checks[index], resolver)?;
        }
        Ok(())
    }

    pub fn resolve_check(&mut self, check: Check, resolver: &mut Resolver) -> Fallible<Check> {
        let condition = check.condition.map(|condition| self.resolve(condition, resolver)).transpose()?;
        Ok(Check { condition, message: self.resolve(check.message, resolver)?, loc: check.loc })
    }

    pub fn run_check(&mut self, check: Check) -> Fallible<()> {
        let Check { condition, message, loc } = check;
        let Some(condition) = condition else {
            let Some(text) = self.as_text(message).map(str::to_owned) else {
                fail!(at loc, "`dump` needs a string, found {}", self.describe(message));
            };
            self.budget.allocate(size_of::<(Loc, String)>() + text.len())?;
            self.dumps.push((loc, text));
            return Ok(());
        };
        match (self.as_int(condition), self.as_text(message)) {
            (Some(0), Some(text)) => fail!(at loc, "assertion failed: {text}"),
            (Some(0), None) => fail!(at loc, "assertion failed: {}", self.quote(message)),
            (Some(_), _) => Ok(()),
            (None, _) => {
                fail!(at loc, "the condition of an `assert` must be a known number, found {}", self.describe(condition))
            }
        }
    }

    /// Makes `class` a parent of `record`. `loc` is the mention of the class.
    pub fn inherit(&mut self, record: Rec, class: Rec, arguments: &[Argument], loc: Loc) -> Fallible<()> {
        if record == class || self[class].ancestors.contains(&record) {
            fail!(at loc, "class {} cannot inherit from itself", self.quote_name(record));
        }
        if self[record].ancestors.contains(&class) {
            fail!(at loc, "{} already inherits from {}", self.quote_name(record), self.quote_name(class));
        }
        let name = match self[record].name_variable {
            Some(variable) => self.variable(variable, Type::STRING)?,
            None => self[record].name,
        };
        self.copy_class(record, class, arguments, Some(name))
            .map_err(|fault| self.while_instantiating(fault, class, loc))
    }

    fn while_instantiating(&self, fault: Box<Fault>, class: Rec, loc: Loc) -> Box<Fault> {
        fault.note(loc, format!("while instantiating class {}", self.quote_name(class)))
    }

    fn copy_class(&mut self, record: Rec, class: Rec, arguments: &[Argument], name: Option<Val>) -> Fallible<()> {
        self.budget.allocate(self[class].content_bytes())?;
        let mut fields = self[class].fields.clone();
        // A field that only passes an argument on got its value where the argument was written.
        for field in &mut fields {
            if let Kind::Variable(variable) = self.node(field.value).kind
                && let Some(argument) = arguments.iter().find(|argument| argument.variable == variable)
            {
                field.loc = argument.loc;
            }
        }
        let mut ancestors = [&self[class].ancestors[..], &[class]].concat();
        if self[record].parents.is_empty() && self[record].fields.is_empty() {
            (self[record].fields, self[record].ancestors) = (fields, ancestors);
        } else {
            for field in fields {
                self.declare_field(record, field)?;
            }
            self.budget.work(ancestors.len() * self[record].ancestors.len() / 32)?;
            ancestors.retain(|ancestor| !self[record].ancestors.contains(ancestor));
            self[record].ancestors.extend(ancestors);
        }
        let checks = self[class].checks.clone();
        self[record].checks.extend(checks);
        self[record].parents.push(class);
        let bindings = arguments.iter().map(|argument| (argument.variable, argument.value));
        let mut resolver = Resolver::new(Some(record), bindings.chain(self[class].name_variable.zip(name)));
        self.resolve_record(record, &mut resolver)
    }

    /// `Class<values>`, where `keys` has the position or the name of each value.
    pub(super) fn fold_instantiate(&mut self, class: Rec, keys: Val, values: &[Val], loc: Loc) -> Folded {
        for &value in values {
            if self.has_free_variable(value, &|_| true)? {
                return Ok(None);
            }
        }
        let key = (class, keys, self.list(Type::UNSET, values)?);
        if let Some(&def) = self.instances.get(&key) {
            return Ok(Some(def));
        }
        let mut arguments = SmallVec::<[Argument; 8]>::new();
        self.budget.work(self[class].params.len() * values.len() / 32)?;
        for (position, param) in self[class].params.iter().enumerate() {
            let is_for_param =
                |&key: &Val| self.as_int(key) == Some(position as i64) || self.as_symbol(key) == Some(param.name);
            let (value, loc) = match self.items(keys).iter().position(is_for_param) {
                Some(index) => (values[index], loc),
                None => (param.default.unwrap_or(Val::UNSET), param.loc),
            };
            arguments.push(Argument { variable: param.variable, value, loc });
        }
        let def =
            self.instantiate(class, &arguments, loc).map_err(|fault| self.while_instantiating(fault, class, loc))?;
        self.instances.insert(key, def);
        Ok(Some(def))
    }

    fn instantiate(&mut self, class: Rec, arguments: &[Argument], loc: Loc) -> Fallible<Val> {
        let name = self.next_anonymous_symbol()?;
        let name_value = self.string_of(name, false)?;
        let record = self.add_record(RecordData::new(RecordKind::AnonymousDef, name_value, loc))?;
        // As in llvm-tblgen, `NAME` has no value here, and fields may stay unresolved.
        self.copy_class(record, class, arguments, None)?;
        self.resolve_record(record, &mut Resolver::completing(record, None))?;
        self.publish(record, name)?;
        self.def_value(record)
    }

    /// Completes the record of a `def` or a `defm`, and makes it visible.
    pub fn define(&mut self, record: Rec) -> Fallible<()> {
        self.complete(record).map_err(|fault| self.while_defining(fault, record, usize::MAX))
    }

    /// Notes the first `count` of the places that led to `record`.
    pub fn while_defining(&self, mut fault: Box<Fault>, record: Rec, count: usize) -> Box<Fault> {
        for (index, &loc) in self[record].locs.iter().enumerate().take(count) {
            let role = if index == 0 { "in the definition of" } else { "in the `defm` that makes" };
            fault = fault.note(loc, format!("{role} {}", self.quote_name(record)));
        }
        fault
    }

    fn complete(&mut self, record: Rec) -> Fallible<()> {
        let renaming = match self.kind(self[record].name) {
            Kind::AnonymousName(name) if self.defs.contains_key(&name) => Some((name, self.next_anonymous_symbol()?)),
            _ => None,
        };
        self.resolve_record(record, &mut Resolver::completing(record, renaming))?;
        let Some(name) = self.as_symbol(self[record].name) else {
            fail!("the name of a record must be a known string, found {}", self.describe(self[record].name));
        };
        if let Some(&earlier) = self.defs.get(&name) {
            let fault = Fault::new(format!("record {} is already defined", self.quote_name(record)));
            return Err(fault.at(self[record].locs[0]).note(self[earlier].locs[0], "the first definition is here"));
        }
        for field in self[record].fields.iter().filter(|field| !field.is_lax) {
            if let Some(part) = self.unsettled_part(field.value) {
                fail!(at field.loc, "field `{}` of {} cannot be resolved: {}", self.text(field.name), self.quote_name(record), self.explain(part));
            }
        }
        self.publish(record, name)
    }

    /// What keeps a field from being final. Its bits may refer to other fields, as in an encoding.
    fn unsettled_part(&self, value: Val) -> Option<Val> {
        if self.node(value).is_concrete {
            return None;
        }
        if !matches!(self.kind(value), Kind::Bits) {
            return Some(value);
        }
        let whole = |&bit: &Val| {
            if matches!(self.kind(bit), Kind::Op(Op::Bit(_), _)) { self.items(bit)[0] } else { bit }
        };
        let is_unsettled = |&part: &Val| !self.node(part).is_concrete && !matches!(self.kind(part), Kind::Variable(_));
        self.items(value).iter().map(whole).find(is_unsettled)
    }

    fn explain(&self, unsettled: Val) -> String {
        match (self.kind(unsettled), self.items(unsettled)) {
            (Kind::Op(Op::Element | Op::Slice, _), &[list, index])
                if self.as_list(list).is_some() && self.node(index).is_concrete =>
            {
                format!("index {} is outside a list of {} elements", self.quote(index), self.items(list).len())
            }
            (Kind::Op(Op::Cast, _), &[value]) if self.node(value).is_concrete => {
                format!("{} does not fit in `{}`", self.quote(value), self.type_name(self.type_of(unsettled)))
            }
            _ => format!("{} depends on something unset, or on itself", self.quote(unsettled)),
        }
    }

    fn publish(&mut self, record: Rec, name: Sym) -> Fallible<()> {
        self.defs.insert(name, record);
        self.def_order.push(record);
        std::mem::take(&mut self[record].checks).into_iter().try_for_each(|check| self.run_check(check))
    }
}
