//! Whether types and attributes are valid in themselves.
//!
//! A parser refuses those that are not, but constructors cannot fail, so `vector<0xf32>` can be
//! built. Each distinct type is looked at once.

use rustc_hash::FxHashMap;

use super::describe::counted;
use super::fields::{Subject, check_attr};
use crate::schema::{DefKind, Presence};
use crate::{Attr, Check, Diagnostic, EnumAttr, Instance, Part, Type, TypeKind, ensure};

const FEW_PARTS: usize = 32;

impl Instance {
    /// Checks the parameters against their constraints, and then runs the definition's `verify`.
    pub fn verify(&self) -> Check {
        self.check_params()?;
        self.run_verify()
    }

    fn check_params(&self) -> Check {
        let fields = self.schema().params;
        let params = self.params();
        let check = || {
            let (wanted, found) = (fields.len(), params.len());
            ensure!(found == wanted, "should have {}, but has {found}", counted(wanted, "parameter"));
            fields.iter().zip(params).try_for_each(|(field, param)| {
                let has_default = matches!(field.presence, Presence::Default(_));
                ensure!(param.is_some() || !has_default, "parameter `{}` is missing", field.name);
                check_attr("parameter", field, param.as_ref())
            })?;
            crate::text::format::check_rows(self.schema(), params)
        };
        check().map_err(|fault| self.blame(fault))
    }

    fn run_verify(&self) -> Check {
        self.schema().verify.map_or(Ok(()), |verify| verify(self).map_err(|fault| self.blame(fault)))
    }

    #[cold]
    fn blame(&self, fault: Diagnostic) -> Diagnostic {
        let schema = self.schema();
        let (sigil, noun) = if schema.kind == DefKind::Type { ('!', "type") } else { ('#', "attribute") };
        fault.prefixed(&format!("'{sigil}{}.{}' {noun} ", schema.dialect, schema.name))
    }
}

fn instance_in(part: Part<'_>) -> Option<&Instance> {
    match part {
        Part::Type(ty) => ty.as_dialect(),
        Part::Attr(Attr::Dialect(instance)) => Some(instance),
        _ => None,
    }
}

/// All that can be checked of one part with no Rust function of a dialect's.
fn check_part(part: Part<'_>) -> Check {
    match (part, instance_in(part)) {
        (_, Some(instance)) => instance.check_params(),
        (Part::Type(ty), _) => ty.check(),
        (Part::Attr(Attr::Enum(EnumAttr { schema, value })), _) => {
            ensure!(schema.admits(*value), "{value} is not a value of #{}.{}", schema.dialect, schema.name);
            Ok(())
        }
        (Part::Attr(attr), _) => attr.check(),
        _ => Ok(()),
    }
}

/// Whether `part` is valid, has fewer parts than `budget`, and needs no function of a dialect's. Most are like that,
/// and finding it out allocates nothing.
fn is_plainly_valid(part: Part<'_>, budget: &mut usize) -> bool {
    if *budget == 0 || instance_in(part).is_some() {
        return false;
    }
    *budget -= 1;
    let mut holds = true;
    part.for_each_child(|child| holds = holds && is_plainly_valid(child, budget));
    holds && check_part(part).is_ok()
}

/// Inner parts go first, as a message about a part shows those inside it.
fn check_whole(whole: Part<'_>) -> Check {
    if is_plainly_valid(whole, &mut { FEW_PARTS }) {
        return Ok(());
    }
    let parts: Vec<Part<'_>> = whole.walk().collect();
    parts.iter().rev().try_for_each(|&part| check_part(part))?;
    // A dialect's function runs only once all the parameters that it could read are sound.
    parts.iter().rev().filter_map(|&part| instance_in(part)).try_for_each(Instance::run_verify)
}

/// A fault, and whether it was met before, in the same type.
pub(super) struct Invalid {
    pub fault: Diagnostic,
    pub is_repeat: bool,
}

impl Invalid {
    fn prefixed(self, prefix: &str) -> Self {
        Self { fault: self.fault.prefixed(prefix), ..self }
    }
}

#[derive(Default)]
pub(super) struct Validity {
    known: FxHashMap<Type, Check>,
}

impl Validity {
    #[inline(always)]
    fn check_type(&mut self, ty: Type) -> Result<(), Invalid> {
        match ty.kind() {
            // The usual scalars cannot be invalid, and are not worth a look-up.
            TypeKind::Index | TypeKind::Float(_) => Ok(()),
            TypeKind::Integer(integer) if integer.width <= 64 => Ok(()),
            _ => self.look_up(ty),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, ty: Type) -> Result<(), Invalid> {
        let mut is_repeat = true;
        let outcome = self.known.entry(ty).or_insert_with(|| {
            is_repeat = false;
            check_whole(Part::Type(ty))
        });
        outcome.clone().map_err(|fault| Invalid { fault, is_repeat })
    }

    /// Checks the types of operands, results or arguments, as `noun` says.
    #[inline]
    pub fn check_types(&mut self, noun: &str, types: impl Iterator<Item = Type>) -> Result<(), Invalid> {
        for (place, ty) in types.enumerate() {
            self.check_type(ty)
                .map_err(|invalid| invalid.prefixed(&format!("{noun} #{place} has an invalid type: ")))?;
        }
        Ok(())
    }

    #[inline]
    fn check_attr(&mut self, name: &str, attr: &Attr) -> Result<(), Invalid> {
        let new = |fault| Invalid { fault, is_repeat: false };
        let outcome = match attr {
            // These hold other attributes, which must all be walked.
            Attr::Array(_) | Attr::Dictionary(_) | Attr::Distinct(_) | Attr::Dialect(_) | Attr::Location(_) => {
                check_whole(Part::Attr(attr)).map_err(new)
            }
            _ => {
                // Any other holds at most a type, whose verdict may be known already.
                let ty = attr.as_type().or(attr.ty());
                let of_type = ty.map_or(Ok(()), |ty| self.check_type(ty));
                of_type.and_then(|()| check_part(Part::Attr(attr)).map_err(new))
            }
        };
        outcome.map_err(|invalid| invalid.prefixed(&format!("attribute `{name}` is invalid: ")))
    }

    /// Checks the op's types and attributes.
    #[inline]
    pub fn check_op(&mut self, subject: &Subject<'_>) -> Result<(), Invalid> {
        let Subject { ir, op, schema, .. } = *subject;
        self.check_types("operand", subject.operands.types.iter().copied())?;
        self.check_types("result", subject.results.types.iter().copied())?;
        for (field, attr) in schema.attrs.iter().zip(subject.attrs) {
            attr.as_ref().map_or(Ok(()), |attr| self.check_attr(field.name, attr))?;
        }
        if !schema.registered
            && let Some(properties) = ir.properties(op)
        {
            self.check_attr("properties", &properties)?;
        }
        ir.discardable_attrs(op).iter().try_for_each(|(name, attr)| self.check_attr(&name, attr))
    }
}
