//! Regions whose entry arguments a format names before them.

use super::Checker;
use crate::checked::{Arity, BoundRegion, FieldRef, FormatPart, Piece, Rest, Select, Typed};
use crate::format::syntax::Node;

impl Checker<'_> {
    pub(super) fn single_region(&mut self, node: &Node) -> Option<usize> {
        let op = self.op;
        self.field_that(node, "one region", |field| match field {
            FieldRef::Region(index) if !op.regions[index].variadic => Some(index),
            _ => None,
        })
    }

    /// `argument($region, $field)`
    pub(super) fn argument_piece(&mut self, node: &Node) -> Option<Piece> {
        let (op, [region, model]) = (self.op, self.report.arguments(node, "argument($region, $field)")?);
        let region = self.single_region(region);
        let is_single = |field: &FieldRef| op.value_field(*field).is_some_and(|it| it.arity == Arity::Single);
        let model = self
            .field_that(model, "one operand or result, whose type the argument has", |it| Some(it).filter(is_single));
        let (region, model) = (region?, model?);
        let singles = &mut self.open_binding(region, node)?.singles;
        singles.push(model);
        Some(Piece::Argument(region, singles.len() - 1))
    }

    /// `bindings($region, $operands)`
    pub(super) fn bindings(&mut self, node: &Node) -> Option<Piece> {
        let (op, [region, list]) = (self.op, self.report.arguments(node, "bindings($region, $operands)")?);
        let region = self.single_region(region);
        let operands = self.field_that(list, "a variadic operand", |field| match field {
            FieldRef::Operand(index) if op.operands[index].arity == Arity::Variadic && !op.is_mixed(field) => {
                Some(index)
            }
            _ => None,
        });
        let (region, operands) = (region?, operands?);
        self.show(FormatPart::Operands(Select::Field(operands)), list);
        Some(Piece::Bindings(region, self.bind_rest(region, Rest::Bindings(operands), node)?, operands))
    }

    /// Says how the last arguments of a region are named, and gives the place of the first of those.
    pub(super) fn bind_rest(&mut self, region: usize, rest: Rest, node: &Node) -> Option<usize> {
        let bound = self.open_binding(region, node)?;
        bound.rest = rest;
        Some(bound.singles.len())
    }

    /// What is known of a region that can still be given arguments.
    fn open_binding(&mut self, region: usize, node: &Node) -> Option<&mut BoundRegion> {
        let name = &self.op.regions[region].name;
        if self.is_shown(FormatPart::Regions(Select::Field(region))) {
            return self.report.at(&node.place, format!("the arguments of `{name}` must stand before `${name}`"));
        }
        let all = &mut self.format.bound_regions;
        let place = all.iter().position(|bound| bound.region == region).unwrap_or(all.len());
        if place == all.len() {
            all.push(BoundRegion { region, singles: Vec::new(), rest: Rest::None, is_optional: false });
        }
        if !matches!(all[place].rest, Rest::None) {
            return self.report.at(&node.place, format!("the format has named all arguments of `{name}` already"));
        }
        Some(&mut all[place])
    }

    /// Notes that the format shows these regions at `node`.
    pub(super) fn reach_regions(&mut self, select: Select, node: &Node) {
        let Select::Field(region) = select else { return self.forbid_bound_regions(select, node) };
        if let Some(bound) = self.format.bound_regions.iter_mut().find(|bound| bound.region == region) {
            bound.is_optional = self.in_group;
            self.shown_before_region.push((region, node.place.clone(), self.shown.len()));
        }
    }

    /// Only `$region` gives a region the arguments that were named for it.
    pub(super) fn forbid_bound_regions(&mut self, select: Select, node: &Node) {
        let is_selected = |bound: &&BoundRegion| select == Select::All || select == Select::Field(bound.region);
        if let Some(bound) = self.format.bound_regions.iter().find(is_selected) {
            let name = &self.op.regions[bound.region].name;
            self.report.error(
                &node.place,
                format!("the format names the arguments of `{name}`, so it must show it as `${name}`"),
            );
        }
    }

    /// The parser needs the types of a region's arguments before it reads the region.
    pub(super) fn check_bound_types(&mut self) {
        for (region, place, count) in std::mem::take(&mut self.shown_before_region) {
            let Some(bound) = self.format.bound_regions.iter().find(|bound| bound.region == region) else { continue };
            let bindings =
                if let Rest::Bindings(operands) = bound.rest { Some(FieldRef::Operand(operands)) } else { None };
            let mut models = bound.singles.iter().copied().chain(bindings);
            if let Some(late) = models.find(|&field| !self.is_typed_by(field, &self.shown[..count])) {
                let name = self.op.names(late).0;
                let message =
                    format!("the arguments of this region need the type of `{name}`: show it before the region");
                self.report.error(&place, message);
            }
        }
    }

    /// Whether the types of a field are known once the parts `shown` are read.
    fn is_typed_by(&self, field: FieldRef, shown: &[FormatPart]) -> bool {
        let has = |typed: fn(Select) -> Typed, index| {
            [Select::Field(index), Select::All].into_iter().any(|it| shown.contains(&FormatPart::Types(typed(it))))
        };
        let is_counted = match field {
            FieldRef::Operand(index) => shown.contains(&FormatPart::Operands(Select::Field(index))),
            _ => true,
        };
        match (field, self.format.inferred.iter().find(|step| step.field == field)) {
            (_, Some(step)) => is_counted && step.source.as_ref().is_none_or(|it| self.is_typed_by(it.source, shown)),
            (FieldRef::Operand(index), None) => is_counted && has(Typed::Operands, index),
            (FieldRef::Result(index), None) => shown.contains(&FormatPart::Types(Typed::Results(Select::Field(index)))),
            (FieldRef::Attr(index), None) => shown.contains(&FormatPart::Attr(index)),
            _ => false,
        }
    }
}
