//! The arguments of an entry block, where an op's syntax names them before the region.

use super::{OpParser, Operand, Operands};
use crate::text::parse::TrailingLocation;
use crate::text::{Parsed, Position};
use crate::{DictionaryAttr, Type, Types, Values};

/// An argument that was read before its region. It needs a type by the time that is read.
#[derive(Clone)]
pub struct Argument {
    /// Its type, if the text or the op's parser has given one.
    pub ty: Option<Type>,
    /// The attributes that follow its type.
    pub attrs: DictionaryAttr,
    pub(super) name: Option<Operand>,
    pub(super) position: Position,
    pub(super) location: Option<TrailingLocation>,
}

impl std::fmt::Debug for Argument {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Argument").field("position", &self.position).field("ty", &self.ty).finish_non_exhaustive()
    }
}

impl Argument {
    /// The same argument with this type.
    #[must_use]
    pub fn typed(self, ty: Type) -> Self {
        Self { ty: Some(ty), ..self }
    }

    /// Where it was read.
    pub fn position(&self) -> Position {
        self.position
    }
}

/// An argument with the name of an operand, for [`OpParser::shadowing_region`].
impl From<Operand> for Argument {
    fn from(name: Operand) -> Self {
        Self { ty: None, attrs: DictionaryAttr::default(), name: Some(name), position: name.position(), location: None }
    }
}

/// The arguments and results of a function, as [`OpParser::signature`] reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature {
    /// The arguments, to read the body with.
    pub arguments: Vec<Argument>,
    /// The function type.
    pub ty: Type,
    /// The attributes of each argument, unless none has any.
    pub argument_attrs: Option<Vec<DictionaryAttr>>,
    /// The attributes of each result, unless none has any.
    pub result_attrs: Option<Vec<DictionaryAttr>>,
}

impl OpParser<'_> {
    /// The name that the text gives an argument, without its `%`.
    pub(crate) fn name_of(&self, argument: &Argument) -> Option<&str> {
        argument.name.map(|name| &name.name(self.source)[1..])
    }

    /// Reads `%name`, then `: type` and `loc(..)` if they are there.
    pub fn argument(&mut self) -> Parsed<Argument> {
        let name = self.value_name()?;
        let ty = if self.eat(":") { Some(self.ty()?) } else { None };
        Ok(Argument { ty, location: self.trailing_location()?, ..name.into() })
    }

    /// Reads `%name`, then `loc(..)` if it is there. A `:` after it is left.
    pub fn untyped_argument(&mut self) -> Parsed<Argument> {
        let name = self.value_name()?;
        Ok(Argument { location: self.trailing_location()?, ..name.into() })
    }

    /// Reads `%name: type` or a type alone, then `{attributes}` and `loc(..)` if they are there.
    pub fn argument_with_attrs(&mut self) -> Parsed<Argument> {
        let position = self.position();
        let name = if self.at_operand() { Some(self.value_name()?) } else { None };
        if name.is_some() {
            self.expect(":")?;
        }
        let (ty, attrs) = self.type_with_attrs()?;
        Ok(Argument { ty: Some(ty), attrs, name, position, location: self.trailing_location()? })
    }

    fn type_with_attrs(&mut self) -> Parsed<(Type, DictionaryAttr)> {
        let ty = self.ty()?;
        Ok((ty, if self.at("{") { self.dictionary()? } else { DictionaryAttr::default() }))
    }

    /// Reads `(%a = %x, %b = %y)`. [`resolve_assignments`](Self::resolve_assignments) types both sides.
    pub fn assignments(&mut self) -> Parsed<(Vec<Argument>, Operands)> {
        let pairs = self.delimited("(", ")", |p| {
            let argument = p.untyped_argument()?;
            p.expect("=")?;
            Ok((argument, p.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// Resolves the right sides of assignments, and gives the left sides the same types.
    pub fn resolve_assignments(
        &mut self,
        arguments: &mut [Argument],
        operands: &[Operand],
        types: &[Type],
    ) -> Parsed<Values> {
        arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = Some(ty));
        self.resolve_all(operands, types)
    }

    /// Reads `(%a: type {attributes}, ..) -> (type {attributes}, ..)`. The arguments have names
    /// either all or none, and the results may be left out.
    pub fn signature(&mut self) -> Parsed<Signature> {
        let arguments = self.delimited("(", ")", Self::argument_with_attrs)?;
        if let Some(odd) = arguments.iter().find(|argument| argument.name.is_some() != arguments[0].name.is_some()) {
            return Err(self.error_at(odd.position, "either all arguments have names, or none"));
        }
        let results = match self.eat("->") {
            true if self.at("(") => self.delimited("(", ")", Self::type_with_attrs)?,
            true => vec![(self.ty()?, DictionaryAttr::default())],
            false => Vec::new(),
        };
        let inputs: Types = arguments.iter().filter_map(|argument| argument.ty).collect();
        let outputs: Types = results.iter().map(|&(ty, _)| ty).collect();
        Ok(Signature {
            ty: Type::function(inputs, outputs),
            argument_attrs: unless_all_empty(arguments.iter().map(|argument| &argument.attrs)),
            result_attrs: unless_all_empty(results.iter().map(|(_, attrs)| attrs)),
            arguments,
        })
    }
}

fn unless_all_empty<'a>(all: impl Iterator<Item = &'a DictionaryAttr> + Clone) -> Option<Vec<DictionaryAttr>> {
    all.clone().any(|attrs| !attrs.is_empty()).then(|| all.cloned().collect())
}
