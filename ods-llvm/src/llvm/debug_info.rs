//! The kinds of debug info.

use ods_core::prelude::*;
use ods_core::schema::DefSchema;
use ods_core::{AttrDef, LocationKind};

use super::*;

const TYPES: &[&DefSchema] = &[
    DiNullType::SCHEMA,
    DiBasicType::SCHEMA,
    DiDerivedType::SCHEMA,
    DiCompositeType::SCHEMA,
    DiStringType::SCHEMA,
    DiSubroutineType::SCHEMA,
];

const LOCAL_SCOPES: &[&DefSchema] = &[DiSubprogram::SCHEMA, DiLexicalBlock::SCHEMA, DiLexicalBlockFile::SCHEMA];

const OTHER_SCOPES: &[&DefSchema] = &[
    DiFile::SCHEMA,
    DiCompileUnit::SCHEMA,
    DiCompositeType::SCHEMA,
    DiNamespace::SCHEMA,
    DiModule::SCHEMA,
    DiCommonBlock::SCHEMA,
];

const OTHER_NODES: &[&DefSchema] = &[
    DiLocalVariable::SCHEMA,
    DiGlobalVariable::SCHEMA,
    DiImportedEntity::SCHEMA,
    DiLabel::SCHEMA,
    DiAnnotation::SCHEMA,
    DiSubrange::SCHEMA,
    DiGenericSubrange::SCHEMA,
];

fn is_among(attr: &Attr, kinds: &[&DefSchema]) -> bool {
    attr.as_dialect().is_some_and(|instance| kinds.contains(&instance.schema()))
}

pub(super) fn is_type(attr: &Attr) -> bool {
    is_among(attr, TYPES)
}

/// Whether `attr` is a function or a part of one.
pub(crate) fn is_local_scope(attr: &Attr) -> bool {
    is_among(attr, LOCAL_SCOPES)
}

pub(super) fn is_scope(attr: &Attr) -> bool {
    is_local_scope(attr) || is_among(attr, OTHER_SCOPES)
}

pub(crate) fn is_node(attr: &Attr) -> bool {
    is_type(attr) || is_scope(attr) || is_among(attr, OTHER_NODES)
}

pub(super) fn empty_expression() -> Attr {
    DiExpression { operations: Vec::new() }.into()
}

/// The `#llvm.di_subprogram` that the location of a function names.
pub(crate) fn subprogram_of(ir: &Ir, function: FuncOp) -> Option<Attr> {
    let mut pending = vec![ir.location(function)];
    let mut seen = std::collections::HashSet::new();
    while let Some(location) = pending.pop() {
        let inner = match location.kind() {
            LocationKind::Fused { metadata: Some(scope), .. } if is_among(scope, &[DiSubprogram::SCHEMA]) => {
                return Some(scope.clone());
            }
            LocationKind::Fused { locations, .. } => locations,
            LocationKind::Name { child, .. } | LocationKind::CallSite { callee: child, .. } => {
                std::slice::from_ref(child)
            }
            _ => &[],
        };
        pending.extend(inner.iter().rev().filter(|&it| seen.insert(it.clone())).cloned());
    }
    None
}
