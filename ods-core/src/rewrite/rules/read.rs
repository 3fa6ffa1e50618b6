//! The expressions and conditions of a rule. `None` means that there is no answer, and a rule never acts on that.

use super::bound::{Bound, only};
use super::run::Run;
use crate::schema::{RuleCondition as Condition, RuleExpr as Expr};
use crate::{Attr, Builder, Ir, Type, Values};

impl Run<'_> {
    pub(super) fn read(&self, ir: &Ir, expr: &Expr) -> Option<Bound> {
        let op = |slot: usize| self.slots[slot].op(ir);
        let values = |expr| self.read(ir, expr)?.values(ir);
        let ty = |expr| only(&self.read(ir, expr)?.types(ir)?);
        let number = |value: i64| Bound::Attr(Some(Attr::int(Type::I64, value)));
        Some(match *expr {
            Expr::Slot(slot) => self.slots[slot].clone(),
            Expr::Operands(slot, field) => Bound::Values(ir.operand_field(op(slot)?, field)),
            Expr::Results(slot, field) => Bound::Values(ir.result_field(op(slot)?, field)),
            Expr::Attr(slot, name) => {
                let op = op(slot)?;
                let field = ir.schema(op).attr_index(name)?;
                Bound::Attr(ir.attr_field(op, field).or_else(|| ir.schema(op).attrs[field].default_value()))
            }
            Expr::Item(list, place) => {
                let list = values(list)?;
                let place = if place < 0 { place + list.len() as i64 } else { place };
                Bound::Values((*list.get(usize::try_from(place).ok()?)?).into())
            }
            Expr::Rest(list) => Bound::Values(values(list)?.get(1..)?.into()),
            Expr::Joined(parts) => Bound::Values(self.read_values(ir, parts)?),
            Expr::TypesOf(typed) => Bound::Types(match self.read(ir, typed)? {
                Bound::Attr(attr) => attr?.ty()?.into(),
                values => values.types(ir)?,
            }),
            Expr::ElementOf(whole, or_self) => {
                let whole = ty(whole)?;
                // A dialect's type may have elements that we cannot see.
                let is_builtin = !whole.is_opaque() && whole.as_dialect().is_none();
                let fallback = if or_self { is_builtin.then_some(whole) } else { whole.complex_part() };
                Bound::Types(whole.element().or(fallback)?.into())
            }
            Expr::Rank(shaped) => number(ty(shaped)?.rank()? as i64),
            Expr::ElementCount(shaped) => {
                let of_attr = self.read(ir, shaped)?.attr().and_then(|attr| attr.ty());
                number(of_attr.or_else(|| ty(shaped))?.element_count()?)
            }
            Expr::Count(list) => number(match self.read(ir, list)? {
                Bound::Attr(attr) => crate::verify::item_count(&attr?)?,
                values => values.types(ir)?.len(),
            } as i64),
            // A rule only asks whether there is no use or one, so the count may stop there.
            Expr::Uses(list) => number(values(list)?.iter().flat_map(|&value| ir.uses(value)).take(2).count() as i64),
            Expr::Number(value) => number(value),
            Expr::Constant(constant) => {
                let constant = &self.rule.constants[constant];
                Bound::Attr(Some(constant.value.attr(&constant.constraint)?))
            }
            Expr::Type(place) => Bound::Types(self.rule.types[place].fixed_type()?.into()),
            Expr::Absent => Bound::Attr(None),
        })
    }

    pub(super) fn read_values(&self, ir: &Ir, parts: &[Expr]) -> Option<Values> {
        let mut all = Values::new();
        for part in parts {
            all.extend(self.read(ir, part)?.values(ir)?);
        }
        Some(all)
    }

    pub(super) fn holds(&self, b: &mut Builder<'_>, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::All(parts) => decided_by(false, parts.iter().map(|part| self.holds(b, part))),
            Condition::Any(choices) => decided_by(true, choices.iter().map(|choice| self.holds(b, choice))),
            Condition::Not(refused) => self.holds(b, refused).map(|holds| !holds),
            Condition::Equal(left, right) => {
                let (left, right) = (self.read(b, left)?, self.read(b, right)?);
                Some(match (&left, &right) {
                    (Bound::Types(_), _) | (_, Bound::Types(_)) => left.types(b) == right.types(b),
                    (Bound::Attr(left), Bound::Attr(right)) => left == right,
                    _ => left.values(b) == right.values(b),
                })
            }
            Condition::Present(subject) => Some(self.read(b, subject)?.values(b).is_none_or(|it| !it.is_empty())),
            Condition::HasType(types, constraint) => {
                let types = self.read(b, types)?.types(b)?;
                decided_by(false, types.iter().map(|&ty| self.rule.types[*constraint].decides(ty)))
            }
            Condition::Meets(attr, constraint) => self.rule.attrs[*constraint].decides(&self.read(b, attr)?.attr()?),
            Condition::IsInteger(subject, value) => {
                self.scalar_is(b, subject, |it| matches!(it, Attr::Integer(_)) && it.as_i64() == Some(*value))
            }
            Condition::IsFloat(subject, value) => {
                let is_it =
                    |it: &Attr| matches!(it, Attr::Float(float) if *float == crate::FloatAttr::new(float.ty(), *value));
                self.scalar_is(b, subject, |it| is_it(it) || *value == 0.0 && is_negative_zero(it))
            }
            Condition::IsSplat(attr) => match self.read(b, attr)?.attr()? {
                Attr::DenseElements(elements) => Some(elements.is_splat()),
                _ => None,
            },
            Condition::DefinedBy(value, names) => {
                Some(self.read(b, value)?.op(b).is_some_and(|op| names.contains(&b.op_name(op))))
            }
            Condition::Call(call) => self.call(b, call).ok()?.first()?.attr()?.as_bool(),
        }
    }

    /// Whether an attribute or a constant is, or is a splat of, a scalar that `is_wanted` accepts.
    fn scalar_is(&self, ir: &Ir, subject: &Expr, is_wanted: impl Fn(&Attr) -> bool) -> Option<bool> {
        let attr = match self.read(ir, subject)? {
            Bound::Attr(attr) => attr,
            values => ir.constant(values.value(ir)?),
        };
        Some(match attr {
            Some(Attr::DenseElements(elements)) => elements.splat_value().as_ref().is_some_and(is_wanted),
            scalar => scalar.as_ref().is_some_and(is_wanted),
        })
    }
}

fn is_negative_zero(attr: &Attr) -> bool {
    matches!(attr, Attr::Float(float) if *float == crate::FloatAttr::new(float.ty(), -0.0))
}

/// `||` if `decisive` is true, and `&&` if it is false. It stops where C++ would.
fn decided_by(decisive: bool, answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}
