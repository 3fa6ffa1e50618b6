//! `each(..)` and `one(..)`: what a row may hold.

use super::Checker;
use crate::checked::{Arity, AttrConstraint as A, Cell, Column, FieldRef, FormatPart, Piece, Rest, Select, Typed};
use crate::format::spacing::Spacing;
use crate::format::syntax::{Kind, Node};

/// What the cells of one row have named so far.
struct Row {
    spacing: Spacing,
    /// Each column, as `Debug` writes it. Several alternatives may show one column.
    columns: Vec<String>,
    regions: Vec<usize>,
    /// The columns that other cells take a type from, each with its node's place.
    needed: Vec<(String, std::ops::Range<usize>)>,
}

impl Checker<'_> {
    pub(super) fn each(&mut self, node: &Node, nodes: &[Node], is_one: bool) -> Option<Piece> {
        let mut row = Row { spacing: Spacing::new(), columns: Vec::new(), regions: Vec::new(), needed: Vec::new() };
        row.spacing.no_space();
        let cells = self.cells(nodes, &mut row)?;
        if row.columns.is_empty() {
            return self.report.at(&node.place, "a row must show an item of some list");
        }
        if let Some((_, place)) = row.needed.iter().find(|(column, _)| !row.columns.contains(column)) {
            return self.report.at(place, "the row must show this too");
        }
        Some(Piece::Each(cells, is_one))
    }

    fn cells(&mut self, nodes: &[Node], row: &mut Row) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        for node in nodes {
            let has_space = match (&node.kind, node.directive()) {
                (Kind::Literal(token), _) => row.spacing.literal(token),
                (Kind::Space, _) => {
                    row.spacing.space();
                    true
                }
                (Kind::NoSpace, _) => {
                    row.spacing.no_space();
                    false
                }
                (Kind::Either(_), _) | (_, Some("infer" | "unless" | "dims")) => false,
                _ => row.spacing.value(),
            };
            cells.extend(has_space.then_some(Cell::Space));
            if !matches!(node.kind, Kind::Space | Kind::NoSpace) {
                cells.push(self.cell(node, row)?);
            }
        }
        Some(cells)
    }

    fn cell(&mut self, node: &Node, row: &mut Row) -> Option<Cell> {
        let arguments = match &node.kind {
            Kind::Literal(token) => return Some(Cell::Literal(token.clone())),
            Kind::Variable(_) | Kind::Member(..) => return self.shown_column(node, row).map(Cell::Item),
            Kind::Each(inner, is_one) if let [list] = &inner[..] => {
                return Some(Cell::Items(self.attr_column(list, row)?, *is_one));
            }
            Kind::Either(alternatives) => {
                let spacing = row.spacing;
                let mut cells = |nodes: &Vec<Node>| {
                    row.spacing = spacing;
                    self.cells(nodes, row)
                };
                return alternatives.iter().map(&mut cells).collect::<Option<_>>().map(Cell::Either);
            }
            Kind::Call(_, arguments) => &arguments[..],
            _ => &[],
        };
        Some(match (node.directive(), arguments) {
            (Some("type"), _) => Cell::Item(self.shown_column(node, row)?),
            (Some("keyword"), [list]) => Cell::Keyword(self.attr_column(list, row)?),
            (Some("value-name"), [list]) => Cell::ValueName(self.attr_column(list, row)?),
            (Some("infer"), [list, Node { kind: Kind::Text(spelling), .. }]) => {
                Cell::Fixed(self.attr_column(list, row)?, spelling.clone())
            }
            (Some("argument"), [region, types, names @ ..]) if names.len() < 2 => {
                let region = self.single_region(region)?;
                if !row.regions.contains(&region) {
                    row.regions.push(region);
                    if self.bind_rest(region, Rest::Typed, node)? > 0 {
                        return self.report.at(&node.place, "the rows must name all arguments of this region");
                    }
                }
                self.format.names_arguments |= !names.is_empty();
                let names = if let [names] = names { Some(self.attr_column(names, row)?) } else { None };
                Cell::Argument(region, self.needed_types(types, row)?, names)
            }
            (Some("dims"), [values, types, sized @ ..]) => {
                let operands = self.operand_list(values)?;
                self.shown_column(values, row)?;
                Cell::Dims(operands, self.needed_types(types, row)?, self.strings(sized)?)
            }
            (Some("tied"), [ties, operands, results]) => self.tied(ties, operands, results, row)?,
            (Some("unless"), [values, names @ ..]) => {
                let operands = self.operand_list(values)?;
                row.needed.push((format!("{:?}", Column::Operands(operands)), values.place.clone()));
                Cell::Unless(operands, self.strings(names)?)
            }
            (Some(word), _) if let Some(usage) = usage(word) => {
                return self.report.at(&node.place, format!("expected `{usage}`"));
            }
            _ => return self.report.misplaced(node, Cell::WORDS, "a literal, a list or `either(..)` in a row"),
        })
    }

    fn tied(&mut self, ties: &Node, operands: &Node, results: &Node, row: &mut Row) -> Option<Cell> {
        let Column::Attr(attr) = self.attr_column(ties, row)? else {
            return self.report.at(&ties.place, "expected an attribute of the op itself");
        };
        let field = self.operand_list(operands)?;
        let parts =
            [FormatPart::Operands(Select::Field(field)), FormatPart::Types(Typed::Operands(Select::Field(field)))];
        if !parts.iter().all(|part| self.shown.contains(part)) {
            return self.report.at(&operands.place, "these operands and their types must stand earlier in the format");
        }
        let result =
            self.field_that(results, "a result", |it| if let FieldRef::Result(at) = it { Some(at) } else { None })?;
        self.add_column(&Column::Types(FieldRef::Result(result)), results, row)?;
        Some(Cell::Tied(attr, field, result))
    }

    fn strings(&mut self, nodes: &[Node]) -> Option<Vec<String>> {
        let string = |node: &Node| match &node.kind {
            Kind::Text(text) => Some(text.clone()),
            _ => self.report.at(&node.place, "expected the full name of a type, as in \"toy.buffer\""),
        };
        nodes.iter().map(string).collect()
    }

    /// An operand field that is neither a list of lists nor a mixed list.
    pub(super) fn operand_list(&mut self, node: &Node) -> Option<usize> {
        let op = self.op;
        self.field_that(node, "an operand that is no list of lists or mixed list", |field| match field {
            FieldRef::Operand(at) if !op.is_mixed(field) && !matches!(op.operands[at].arity, Arity::Nested { .. }) => {
                Some(at)
            }
            _ => None,
        })
    }

    /// The column of `$x`, `$x.y` or `type($x)`. With `is_typed`, an operand or a result stands for its types.
    fn column(&mut self, node: &Node, is_typed: bool) -> Option<Column> {
        let name = match &node.kind {
            Kind::Member(name, param) => return Some(Column::Param(self.split_attr(node, name)?, param.clone())),
            Kind::Variable(name) => name,
            Kind::Call(word, inner)
                if word == "type"
                    && !is_typed
                    && let [inner] = &inner[..] =>
            {
                let column = self.column(inner, true).filter(|column| matches!(column, Column::Types(_)));
                return column.or_else(|| self.report.at(&inner.place, "expected an operand or a result"));
            }
            _ => return self.report.at(&node.place, "expected a list, as in `$name`"),
        };
        match self.field(name, node)? {
            field @ FieldRef::Result(_) if is_typed => Some(Column::Types(field)),
            FieldRef::Operand(_) if is_typed => Some(Column::Types(FieldRef::Operand(self.operand_list(node)?))),
            FieldRef::Operand(_) => self.operand_list(node).map(Column::Operands),
            // A derive cannot see into a `Vec`.
            FieldRef::Attr(at)
                if matches!(
                    self.op.attrs[at].constraint.storage(),
                    A::Array(_) | A::DenseArray(_) | A::Declared(_)
                ) =>
            {
                Some(Column::Attr(at))
            }
            _ => {
                self.report.at(&node.place, format!("`{name}` must be an operand or an array, or stand in `type(..)`"))
            }
        }
    }

    fn needed_types(&mut self, node: &Node, row: &mut Row) -> Option<Column> {
        let column = self.column(node, true)?;
        row.needed.push((format!("{column:?}"), node.place.clone()));
        Some(column)
    }

    fn shown_column(&mut self, node: &Node, row: &mut Row) -> Option<Column> {
        let column = self.column(node, false)?;
        self.add_column(&column, node, row).map(|()| column)
    }

    fn attr_column(&mut self, node: &Node, row: &mut Row) -> Option<Column> {
        match self.shown_column(node, row)? {
            column @ (Column::Attr(_) | Column::Param(..)) => Some(column),
            _ => self.report.at(&node.place, "expected an attribute that is an array"),
        }
    }

    fn add_column(&mut self, column: &Column, node: &Node, row: &mut Row) -> Option<()> {
        let key = format!("{column:?}");
        if row.columns.contains(&key) {
            return Some(());
        }
        row.columns.push(key);
        let part = match *column {
            Column::Operands(at) => FormatPart::Operands(Select::Field(at)),
            Column::Types(FieldRef::Operand(at)) => FormatPart::Types(Typed::Operands(Select::Field(at))),
            Column::Types(FieldRef::Result(at)) => FormatPart::Types(Typed::Results(Select::Field(at))),
            Column::Attr(at) => FormatPart::Attr(at),
            _ => {
                let Kind::Member(name, param) = &node.kind else { return None };
                return self.param(node, name, param).map(drop);
            }
        };
        self.show(part, node);
        Some(())
    }
}

fn usage(word: &str) -> Option<&'static str> {
    Some(match word {
        "keyword" => "keyword($list)",
        "value-name" => "value-name($list)",
        "infer" => "infer($list, \"attribute\")",
        "argument" => "argument($region, $types)` or `argument($region, $types, $names)",
        "dims" => "dims($operands, $types)",
        "tied" => "tied($attribute, $operands, $results)",
        "unless" => "unless($operands, \"dialect.type\")",
        _ => return None,
    })
}
