//! The pieces that spell an attribute, an operand or a whole region in a way of their own.

use super::Checker;
use crate::checked::{Arity, AttrConstraint as A, AttrField, BoundRegion, FieldRef, FormatPart, Piece, Rest, Select};
use crate::format::syntax::{Kind, Node};

impl Checker<'_> {
    /// The piece of the directive `word`.
    pub(super) fn value_piece(&mut self, word: &str, node: &Node) -> Option<Piece> {
        let mut attr = |wanted, is_fit: fn(&A) -> bool| {
            let [attr] = self.report.arguments(node, &format!("{word}($attribute)"))?;
            self.attr_that(attr, wanted, |attr| is_fit(attr.constraint.storage()))
        };
        match word {
            "keyword" => attr("a string or an enum", |it| matches!(it, A::String | A::OneOf(_)) || it.item().is_some())
                .map(Piece::Keyword),
            "pairs" => attr("dense elements", |it| matches!(it, A::Dense(_) | A::Elements(_))).map(Piece::Pairs),
            "unbracketed" => {
                attr("an attribute that is kept as text", |it| matches!(it, A::Named(name) if name.contains('.')))
                    .map(Piece::Unbracketed)
            }
            "mixed" => self.separate_mixed_list(node),
            "word" => self.word(node),
            "again" => self.again(node),
            "reduction" => self.reduction(node),
            "argument-pairs" => {
                let [region] = self.report.arguments(node, "argument-pairs($region)")?;
                let region = self.single_region(region)?;
                match self.bind_rest(region, Rest::Typed, node)? {
                    0 => Some(Piece::ArgumentPairs(region)),
                    _ => self.report.at(&node.place, "the pairs must name all arguments of this region"),
                }
            }
            "same-arguments" => self.same_arguments(node),
            _ => self.argument_names(node),
        }
    }

    fn separate_mixed_list(&mut self, node: &Node) -> Option<Piece> {
        let [values, numbers] = self.report.arguments(node, "mixed($values, $numbers)")?;
        let operands = self.operand_list(values)?;
        if self.op.operands[operands].arity != Arity::Variadic {
            return self.report.at(&values.place, "expected a variadic operand");
        }
        self.show(FormatPart::Operands(Select::Field(operands)), values);
        let is_fit = |attr: &AttrField| matches!(attr.constraint.storage(), A::DenseArray(ty) if ty == "i64");
        Some(Piece::MixedEntries(operands, self.attr_that(numbers, "a `dense_array(i64)`", is_fit)?))
    }

    fn word(&mut self, node: &Node) -> Option<Piece> {
        let arguments = if let Kind::Call(_, arguments) = &node.kind { &arguments[..] } else { &[] };
        let (mut parts, mut attrs) = (Vec::new(), Vec::new());
        for pair in arguments.chunks(2) {
            let [Node { kind: Kind::Literal(part), .. }, attr] = pair else { break };
            if part.chars().all(|c| c.is_ascii_alphabetic() || c == '_') {
                parts.push(part.clone());
                attrs.push(self.attr_that(attr, "an integer", |it| matches!(it.constraint.storage(), A::Integer(_)))?);
            }
        }
        if parts.is_empty() || 2 * parts.len() != arguments.len() {
            return self.report.at(&node.place, "expected letters and integers in turn, as in word(`e`, $a, `m`, $b)");
        }
        Some(Piece::Word(parts, attrs))
    }

    fn again(&mut self, node: &Node) -> Option<Piece> {
        let [operand] = self.report.arguments(node, "again($operand)")?;
        let field = self.operand_list(operand)?;
        if self.op.operands[field].arity != Arity::Single
            || !self.shown.contains(&FormatPart::Operands(Select::Field(field)))
        {
            return self.report.at(&operand.place, "expected one operand that stands earlier in the format");
        }
        Some(Piece::Again(field))
    }

    fn reduction(&mut self, node: &Node) -> Option<Piece> {
        let [region, operand] = self.report.arguments(node, "reduction($region, $operand)")?;
        let (region, operands) = (self.single_region(region)?, self.operand_list(operand)?);
        if self.op.implicit_terminator.is_none() {
            return self.report.at(&node.place, "a `reduction` needs an `implicit_terminator` to end its body with");
        }
        self.show(FormatPart::Regions(Select::Field(region)), node);
        Some(Piece::Reduction(region, operands))
    }

    fn same_arguments(&mut self, node: &Node) -> Option<Piece> {
        let [region, other] = self.report.arguments(node, "same-arguments($region, $other)")?;
        let (region, model) = (self.single_region(region)?, self.single_region(other)?);
        let bound = self.format.bound_regions.iter().find(|bound| bound.region == model).cloned();
        let is_fit = |bound: &BoundRegion| {
            matches!(bound.rest, Rest::Bindings(_)) && !self.is_shown(FormatPart::Regions(Select::Field(model)))
        };
        let Some(bound) = bound.filter(is_fit) else {
            return self
                .report
                .at(&other.place, "expected a region that stands later, and whose `bindings` stand earlier");
        };
        if self.bind_rest(region, bound.rest.clone(), node)? > 0 {
            return self.report.at(&node.place, "the format has named some arguments of this region already");
        }
        self.format.bound_regions.iter_mut().find(|it| it.region == region)?.singles = bound.singles;
        Some(Piece::SameArguments(region, model))
    }

    fn argument_names(&mut self, node: &Node) -> Option<Piece> {
        let (op, [names, region]) = (self.op, self.report.arguments(node, "argument-names($attribute, $region)")?);
        let attr = self.field_that(names, "an optional array", |field| match field {
            FieldRef::Attr(at)
                if op.attrs[at].is_option() && matches!(op.attrs[at].constraint.storage(), A::Array(_)) =>
            {
                Some(at)
            }
            _ => None,
        })?;
        let region = self.single_region(region)?;
        if !self.shown.contains(&FormatPart::AttrDict) || self.is_shown(FormatPart::Regions(Select::Field(region))) {
            return self.report.at(&node.place, "this must stand after `attr-dict` and before the region");
        }
        Some(Piece::ArgumentNames(attr, region))
    }
}
