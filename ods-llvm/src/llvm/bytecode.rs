//! Debug info and loop annotations in bytecode: a number for the kind, and then the parameters in their order.

use ods_bytecode::{Encoding, Reader, Writer};
use ods_core::prelude::*;
use ods_core::reflect::Instance;
use ods_core::schema::{AttrConstraint, AttrField, DefSchema, Presence};
use ods_core::{AttrDef, IntegerAttr, StringAttr};

use super::dwarf::Vocabulary;
use super::*;

/// In the order of their numbers.
const KINDS: [&DefSchema; 19] = [
    DiBasicType::SCHEMA,
    DiCompileUnit::SCHEMA,
    DiCompositeType::SCHEMA,
    DiDerivedType::SCHEMA,
    DiOperation::SCHEMA,
    DiExpression::SCHEMA,
    DiFile::SCHEMA,
    DiGlobalVariable::SCHEMA,
    DiGlobalVariableExpression::SCHEMA,
    DiImportedEntity::SCHEMA,
    DiLabel::SCHEMA,
    DiLexicalBlock::SCHEMA,
    DiLexicalBlockFile::SCHEMA,
    DiLocalVariable::SCHEMA,
    DiNamespace::SCHEMA,
    DiSubprogram::SCHEMA,
    DiSubrange::SCHEMA,
    DiSubroutineType::SCHEMA,
    LoopAnnotation::SCHEMA,
];

/// The encoding that MLIR gives this dialect, for [`Bytecode::with`](ods_bytecode::Bytecode::with).
#[derive(Clone, Copy, Debug)]
pub struct LlvmEncoding;

/// How a parameter is stored.
enum Form {
    Attr,
    OptionalAttr,
    Bool,
    String,
    Number(Type),
    OptionalNumber(Type),
    Enum(&'static ods_core::schema::EnumSchema),
    /// The number of a DWARF name, or 0.
    Dwarf(&'static Vocabulary),
    /// Of attributes, or of numbers of this type.
    List(Option<Type>),
    /// MLIR leaves it out. An attribute that has it is stored as text.
    Missing,
}

fn number_type(constraint: &AttrConstraint) -> Option<Type> {
    if let AttrConstraint::Integer(ty) = constraint.storage() { ty.fixed_type() } else { None }
}

fn form(schema: &DefSchema, place: usize, param: &AttrField) -> Form {
    let is_optional = matches!(param.presence, Presence::Optional);
    if let Some(vocabulary) = Vocabulary::of(param.constraint) {
        return Form::Dwarf(vocabulary);
    }
    match (param.constraint.storage(), number_type(param.constraint)) {
        _ if schema == DiCompileUnit::SCHEMA && place + 1 == schema.params.len() => Form::Missing,
        (_, Some(ty)) if is_optional => Form::OptionalNumber(ty),
        (_, Some(ty)) => Form::Number(ty),
        _ if is_optional => Form::OptionalAttr,
        (AttrConstraint::Bool, _) => Form::Bool,
        (AttrConstraint::String, _) => Form::String,
        (AttrConstraint::Enum(cases), _) => Form::Enum(cases),
        (AttrConstraint::Array(item), _) => Form::List(number_type(item)),
        _ => Form::Attr,
    }
}

fn forms(schema: &'static DefSchema) -> impl Iterator<Item = Form> {
    schema.params.iter().enumerate().map(|(place, param)| form(schema, place, param))
}

impl Encoding for LlvmEncoding {
    fn dialect(&self) -> &'static str {
        LlvmDialect::NAME
    }

    fn read_attr(&self, r: &mut Reader<'_, '_>) -> Result<Attr, Diagnostic> {
        ensure!(
            r.registry().dialect(LlvmDialect::NAME) == Some(LlvmDialect::SCHEMA),
            "the bundled `llvm` is not loaded"
        );
        let kind = r.unsigned()?;
        let &schema = KINDS.get(kind as usize).ok_or_else(|| format!("no attribute of `llvm` is of kind {kind}"))?;
        let params: Vec<_> = forms(schema).map(|form| read(&form, r)).collect::<Result<_, _>>()?;
        Ok(Attr::Dialect(Instance::new(schema, params)))
    }

    fn write_attr(&self, attr: &Attr, w: &mut Writer<'_, '_>) -> Option<()> {
        let instance = attr.as_dialect()?;
        w.unsigned(KINDS.iter().position(|&kind| kind == instance.schema())? as u64);
        forms(instance.schema()).zip(instance.params()).try_for_each(|(form, param)| write(&form, param.as_ref(), w))
    }
}

fn number_of(ty: Type, number: u64) -> Result<Attr, Diagnostic> {
    let attr = Some(IntegerAttr::from_u64(ty, number)).filter(|attr| attr.to_u64() == Some(number));
    Ok(attr.ok_or_else(|| format!("{number} does not fit in {ty}"))?.into())
}

fn read(form: &Form, r: &mut Reader<'_, '_>) -> Result<Option<Attr>, Diagnostic> {
    Ok(Some(match *form {
        Form::Missing => return Ok(None),
        Form::OptionalAttr => return r.optional_attr(),
        Form::OptionalNumber(ty) => {
            let flagged = r.unsigned()?;
            return (flagged & 1 == 1).then(|| number_of(ty, flagged >> 1)).transpose();
        }
        Form::Dwarf(vocabulary) => match r.unsigned()? {
            0 => return Ok(None),
            number => {
                vocabulary.name(number).ok_or_else(|| format!("{number:#x} is no known {}", vocabulary.prefix))?.into()
            }
        },
        Form::Attr => r.attr()?,
        Form::Bool => r.bool()?.into(),
        Form::String => r.string()?.into(),
        Form::Number(ty) => number_of(ty, r.unsigned()?)?,
        Form::Enum(cases) => cases.attr(r.unsigned()?),
        Form::List(_) if !r.bool()? => Attr::array([] as [Attr; 0]),
        Form::List(Some(ty)) => Attr::array(r.list(|r| number_of(ty, r.unsigned()?))?),
        Form::List(None) => Attr::array(r.list(|r| Ok(r.optional_attr()?.ok_or("an item of a list is missing")?))?),
    }))
}

fn write(form: &Form, param: Option<&Attr>, w: &mut Writer<'_, '_>) -> Option<()> {
    let number = |attr: &Attr| attr.as_integer()?.to_u64();
    match (form, param) {
        (Form::Missing, None) => w,
        (Form::OptionalAttr, _) => w.optional_attr(param),
        (Form::OptionalNumber(_) | Form::Dwarf(_), None) => w.unsigned(0),
        (Form::Missing, _) | (_, None) => return None,
        (Form::OptionalNumber(_), Some(param)) => w.unsigned(number(param)? << 1 | 1),
        (Form::Dwarf(vocabulary), Some(param)) => w.unsigned(vocabulary.number(param.as_str()?).filter(|&it| it != 0)?),
        (Form::Attr, Some(param)) => w.attr(param),
        (Form::Bool, Some(param)) => w.bool(param.as_bool()?),
        (Form::String, Some(param)) => w.string(StringAttr::from_attr(param)?.bytes()),
        (Form::Number(_), Some(param)) => w.unsigned(number(param)?),
        (Form::Enum(cases), Some(param)) => w.unsigned(cases.value_of(param)?),
        (Form::List(ty), Some(param)) => match param.as_array()? {
            [] => w.bool(false),
            items if ty.is_some() => {
                w.bool(true).list(items.iter().map(number).collect::<Option<Vec<_>>>()?, Writer::unsigned)
            }
            items => w.bool(true).list(items, |w, item| w.optional_attr(Some(item))),
        },
    };
    Some(())
}
