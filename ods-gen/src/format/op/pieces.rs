//! The directives that MLIR lacks: which fields each may show.

use super::{Checker, Sequence};
use crate::checked::{
    Arity, AttrConstraint as A, AttrField, Element, FieldRef, FormatPart, Piece, Presence, Rest, Select, Typed,
};
use crate::format::ambiguity::{AttrClass, ShapeKind, Token};
use crate::format::syntax::{Kind, Node};

impl Checker<'_> {
    pub(super) fn is_piece(&self, node: &Node) -> bool {
        match &node.kind {
            Kind::Member(..) | Kind::Each(..) | Kind::CommaList(_) => true,
            Kind::Variable(name) => self.find_field(name).is_some_and(|field| self.op.is_mixed(field)),
            _ => node.directive().is_some_and(|name| Piece::WORDS.contains(&name)),
        }
    }

    /// Whether an attribute holds the numbers of a mixed list, or is shown parameter by parameter.
    pub(super) fn is_part_of_a_piece(&self, attr: usize) -> bool {
        self.format.split_attrs.contains(&attr) || self.op.operands.iter().any(|it| it.statics == Some(attr))
    }

    pub(super) fn add_piece(&mut self, node: &Node, to: &mut Sequence) {
        // The clauses of a `comma-list` change the spacing as they are read.
        let before = self.spacing;
        let Some(piece) = self.piece(node) else { return };
        self.spacing = before;
        let is_delicate = matches!(
            piece,
            Piece::Each(..)
                | Piece::CommaList(_)
                | Piece::Infer(..)
                | Piece::MixedEntries(..)
                | Piece::Keyword(_)
                | Piece::Pairs(_)
                | Piece::Unbracketed(_)
                | Piece::Word(..)
                | Piece::Reduction(..)
                | Piece::ArgumentPairs(_)
                | Piece::ArgumentNames(..)
        );
        self.format.has_delicate_pieces |= is_delicate;
        let may_be_in_group = is_delicate
            || matches!(
                piece,
                Piece::Again(_)
                    | Piece::Arguments(..)
                    | Piece::Property(_)
                    | Piece::SomeProperty(_)
                    | Piece::Mixed(_)
                    | Piece::ParenMixed(_)
                    | Piece::Shape(_)
                    | Piece::Param(..)
                    | Piece::Bindings(..)
            );
        if self.in_group && !may_be_in_group {
            let name = node.directive().unwrap_or_default();
            self.report.error(&node.place, format!("`{name}` cannot be in an optional part"));
        }
        let optional = |token: &str| ShapeKind::Optional(Token::Literal(token.to_owned()));
        let (has_space, shape) = match piece {
            Piece::Implied(_)
            | Piece::ImpliedName(_)
            | Piece::Infer(..)
            | Piece::SameArguments(..)
            | Piece::ArgumentNames(..) => {
                return to.elements.push(Element::Piece(piece));
            }
            Piece::Mixed(_) => (self.spacing.value(), ShapeKind::One(Token::Attr(AttrClass::Kind("array".to_owned())))),
            Piece::RequiredAttrDict => (self.pass_dictionary(), ShapeKind::One(Token::Unknown)),
            Piece::Signature | Piece::ArgumentPairs(_) => {
                // It clings to the name before it, and ends as a value does.
                let has_space = self.spacing.literal("(");
                self.spacing.value();
                (has_space, ShapeKind::One(Token::Unknown))
            }
            // These bring their own space.
            Piece::AttrDictWithDefaults | Piece::AttrDictWithCases => {
                (self.pass_dictionary(), ShapeKind::Optional(Token::AttrDict))
            }
            Piece::ArrowTypes(_) | Piece::ArrowParenTypes(_) => (self.pass_dictionary(), optional("->")),
            Piece::Visibility(_) => (self.pass_dictionary(), optional("private")),
            Piece::ResultName(_) => (self.pass_dictionary(), optional("name")),
            Piece::AlsoAttrDict | Piece::AlsoPropDict => (false, ShapeKind::Optional(Token::Unknown)),
            _ => (self.spacing.value(), ShapeKind::One(Token::Unknown)),
        };
        self.format.has_delicate_pieces |= matches!(
            piece,
            Piece::Visibility(_)
                | Piece::ResultName(_)
                | Piece::Param(..)
                | Piece::TypedValue(..)
                | Piece::Property(_)
                | Piece::SomeProperty(_)
        );
        to.push(has_space, Element::Piece(piece), shape, node);
    }

    /// Passes what brings its own space, and says that none is to be added.
    fn pass_dictionary(&mut self) -> bool {
        self.spacing.dictionary();
        false
    }

    fn piece(&mut self, node: &Node) -> Option<Piece> {
        let is_string = |attr: &AttrField| matches!(attr.constraint.storage(), A::String);
        Some(match node.directive() {
            None if let Kind::Each(row, is_one) = &node.kind => self.each(node, row, *is_one)?,
            None if let Kind::CommaList(clauses) = &node.kind => {
                Piece::CommaList(self.clauses(node, clauses, &mut Vec::new()))
            }
            None if let Kind::Member(attr, param) = &node.kind => self.param(node, attr, param)?,
            None => Piece::Mixed(self.mixed_list(node)?),
            Some("parens") => Piece::ParenMixed(self.only(node, "parens($list)", Self::mixed_list)?),
            Some("shape") => Piece::Shape(self.only(node, "shape($sizes)", |this, sizes| {
                this.attr_that(sizes, "a `dense_array(i64)` that is not optional", |attr| {
                    !attr.is_option() && matches!(attr.constraint.storage(), A::DenseArray(ty) if ty == "i64")
                })
            })?),
            Some("visibility") => Piece::Visibility(self.only(node, "visibility($attribute)", |this, attr| {
                this.attr_that(attr, "an optional string", |attr| attr.is_option() && is_string(attr))
            })?),
            Some("property") => Piece::Property(self.only(node, "property($attribute)", |this, attr| {
                this.attr_that(attr, "an attribute that is no `unit`", |attr| !attr.is_unit())
            })?),
            Some("some") => Piece::SomeProperty(self.only(node, "some($attribute)", |this, attr| {
                this.attr_that(attr, "an optional attribute", AttrField::is_option)
            })?),
            Some("typed-value") => self.typed_value(node)?,
            Some("result-name") => {
                let attr = self.name_of_result(node, "result-name")?;
                self.show(FormatPart::Attr(attr), node);
                Piece::ResultName(attr)
            }
            Some("implied-name") if !self.shown.contains(&FormatPart::AttrDict) => {
                return self.report.at(&node.place, "this must stand after `attr-dict`");
            }
            Some("implied-name") => Piece::ImpliedName(self.name_of_result(node, "implied-name")?),
            Some("same-or-functional-type") => self.same_or_functional_type(node)?,
            Some("arrow-types") => Piece::ArrowTypes(self.only(node, "arrow-types($field)", Self::types)?),
            Some("arrow-paren-types") => {
                Piece::ArrowParenTypes(self.only(node, "arrow-paren-types($field)", Self::types)?)
            }
            Some("signature") => self.signature(node)?,
            Some("argument") => self.argument_piece(node)?,
            Some("bindings") => self.bindings(node)?,
            Some("arguments") => {
                let region = self.only(node, "arguments($region)", Self::single_region)?;
                Piece::Arguments(region, self.bind_rest(region, Rest::Typed, node)?)
            }
            Some("implied") => self.implied(node)?,
            Some("also") => self.only(node, "also(attr-dict)", |this, inner| match inner.directive() {
                Some("attr-dict") => Some(Piece::AlsoAttrDict),
                Some("prop-dict") => Some(Piece::AlsoPropDict),
                _ => this.report.at(&inner.place, "expected `attr-dict` or `prop-dict`"),
            })?,
            Some("infer") => self.infer(node)?,
            Some(dictionary) if dictionary.starts_with("attr-dict") => {
                self.show(FormatPart::AttrDict, node);
                match dictionary {
                    "attr-dict-with-cases" => Piece::AttrDictWithCases,
                    "attr-dict-always" => Piece::RequiredAttrDict,
                    _ => Piece::AttrDictWithDefaults,
                }
            }
            Some(word) => self.value_piece(word, node)?,
        })
    }

    /// What `read` gives for the one argument of a directive.
    fn only<T>(&mut self, node: &Node, usage: &str, read: impl FnOnce(&mut Self, &Node) -> Option<T>) -> Option<T> {
        let [argument] = self.report.arguments(node, usage)?;
        read(self, argument)
    }

    /// What `fit` gives for the field that `node` names. If that is nothing, the field should be `wanted`.
    pub(super) fn field_that<T>(
        &mut self,
        node: &Node,
        wanted: &str,
        fit: impl FnOnce(FieldRef) -> Option<T>,
    ) -> Option<T> {
        let Kind::Variable(name) = &node.kind else {
            return self.report.at(&node.place, format!("expected {wanted}, as in `$name`"));
        };
        fit(self.field(name, node)?).or_else(|| self.report.at(&node.place, format!("`{name}` must be {wanted}")))
    }

    /// Shows an attribute, which must be `wanted`.
    pub(super) fn attr_that(
        &mut self,
        node: &Node,
        wanted: &str,
        is_fit: impl Fn(&AttrField) -> bool,
    ) -> Option<usize> {
        let op = self.op;
        let attr = self.field_that(node, wanted, |field| match field {
            FieldRef::Attr(index) if is_fit(&op.attrs[index]) => Some(index),
            _ => None,
        })?;
        self.show(FormatPart::Attr(attr), node);
        Some(attr)
    }

    /// Shows the types that `node` stands for.
    fn types(&mut self, node: &Node) -> Option<Typed> {
        let typed = self.typed(node)?;
        if matches!(self.arity(FormatPart::Types(typed)), Arity::Nested { .. }) {
            return self.report.at(&node.place, "the types of a list of lists are shown by `type(..)`");
        }
        self.show(FormatPart::Types(typed), node);
        Some(typed)
    }

    fn mixed_list(&mut self, node: &Node) -> Option<usize> {
        let op = self.op;
        let (operands, statics) = self.field_that(node, "a mixed list", |field| match field {
            FieldRef::Operand(index) => Some((index, op.operands[index].statics?)),
            _ => None,
        })?;
        let is_repeat = self.is_shown(FormatPart::Operands(Select::Field(operands)));
        self.show(FormatPart::Operands(Select::Field(operands)), node);
        if !is_repeat {
            self.show(FormatPart::Attr(statics), node);
        }
        Some(operands)
    }

    /// The attribute of `$name.parameter`: a declared one, or one that holds a declared type.
    pub(super) fn split_attr(&mut self, node: &Node, name: &str) -> Option<usize> {
        let is_declared = |it: &A| matches!(it, A::Declared(_)) || matches!(it, A::Type(ty) if ty.item().is_some());
        match self.field(name, node)? {
            FieldRef::Attr(index)
                if is_declared(self.op.attrs[index].constraint.storage())
                    && matches!(self.op.attrs[index].presence, Presence::Required) =>
            {
                Some(index)
            }
            _ => self.report.at(&node.place, format!("`{name}` must be a required attribute that a dialect declares")),
        }
    }

    pub(super) fn param(&mut self, node: &Node, name: &str, param: &str) -> Option<Piece> {
        let attr = self.split_attr(node, name)?;
        if !self.format.split_attrs.contains(&attr) {
            self.show(FormatPart::Attr(attr), node);
            self.format.split_attrs.push(attr);
        }
        if self.shown_params.contains(&(attr, param.to_owned())) {
            self.report.error(&node.place, format!("the format has shown `${name}.{param}` already"));
        }
        self.shown_params.push((attr, param.to_owned()));
        Some(Piece::Param(attr, param.to_owned()))
    }

    fn typed_value(&mut self, node: &Node) -> Option<Piece> {
        let [ty, value] = self.report.arguments(node, "typed-value($type, $value)")?;
        // A derive cannot see that `Type` is one.
        let is_type = |it: &A| matches!(it, A::Type(_)) || it.item().is_some_and(|it| it.rust_name == "Type");
        let ty = self.attr_that(ty, "a required type attribute", |attr| {
            matches!(attr.presence, Presence::Required) && is_type(attr.constraint.storage())
        });
        let value = self.attr_that(value, "an optional attribute", AttrField::is_option);
        Some(Piece::TypedValue(ty?, value?))
    }

    /// The string that the directive `word` names the first result after.
    fn name_of_result(&mut self, node: &Node, word: &str) -> Option<usize> {
        let op = self.op;
        let is_fit = |attr: &AttrField| {
            matches!(attr.constraint.storage(), A::String)
                && matches!(attr.presence, Presence::Required | Presence::Optional)
        };
        let attr = self.only(node, &format!("{word}($attribute)"), |this, attr| {
            this.field_that(attr, "a string with no default", |field| match field {
                FieldRef::Attr(index) if is_fit(&op.attrs[index]) => Some(index),
                _ => None,
            })
        })?;
        let is_named_otherwise = op.hooks.names.is_some() || op.results.iter().any(|it| !it.hint.is_empty());
        if op.results.is_empty() || is_named_otherwise {
            return self
                .report
                .at(&node.place, format!("`{word}` needs a result that no `hint` or `names` function names"));
        }
        Some(attr)
    }

    fn same_or_functional_type(&mut self, node: &Node) -> Option<Piece> {
        // All operands by their names, as a custom directive has them, are `operands`.
        let all_operands =
            Node { kind: Kind::Word("operands".to_owned()), place: node.place.clone(), is_anchor: false };
        let is_operand = |(place, node): (usize, &Node)| matches!(&node.kind, Kind::Variable(name) if self.find_field(name) == Some(FieldRef::Operand(place)));
        let arguments = match &node.kind {
            Kind::Call(_, arguments)
                if let [inputs @ .., results] = &arguments[..]
                    && inputs.len() == self.op.operands.len().max(2)
                    && inputs.iter().enumerate().all(is_operand) =>
            {
                [&all_operands, results]
            }
            _ => self.report.arguments::<2>(node, "same-or-functional-type(inputs, results)")?.each_ref(),
        };
        let [inputs, results] = arguments.map(|argument| {
            let typed = self.types(argument)?;
            // With one type for all, only the names say how many operands there are.
            let is_named = |field| matches!(field, FieldRef::Operand(it) if self.is_shown(FormatPart::Operands(Select::Field(it))));
            if matches!(typed, Typed::Operands(_)) && !self.fields(FormatPart::Types(typed)).into_iter().all(is_named) {
                return self.report.at(&argument.place, "these operands must stand earlier in the format than their types");
            }
            Some(typed)
        });
        Some(Piece::SameOrFunctionalType(inputs?, results?))
    }

    fn signature(&mut self, node: &Node) -> Option<Piece> {
        let Some(function) = &self.op.idioms.function else {
            return self.report.at(&node.place, "only a `function` has a `signature`");
        };
        let is_repeat = self.is_shown(FormatPart::Attr(function.ty));
        self.show(FormatPart::Attr(function.ty), node);
        if !is_repeat {
            self.show(FormatPart::Attr(function.arg_attrs), node);
            self.show(FormatPart::Attr(function.res_attrs), node);
            if self.bind_rest(function.body, Rest::Signature, node)? > 0 {
                return self.report.at(&node.place, "a `signature` names all arguments of the body");
            }
        }
        Some(Piece::Signature)
    }

    fn implied(&mut self, node: &Node) -> Option<Piece> {
        let region = self.only(node, "implied($region)", Self::single_region)?;
        if self.op.hooks.complete.is_none() {
            return self.report.at(&node.place, "an `implied` region needs a `complete` function that builds it");
        }
        self.forbid_bound_regions(Select::Field(region), node);
        self.show(FormatPart::Regions(Select::Field(region)), node);
        self.format.has_implied_regions = true;
        Some(Piece::Implied(region))
    }
}
