//! The custom directives of checked formats.

use super::{
    Arity, Cell, Code, Column, DefElement, DefFormat, Derivation, Element, OpFormat, Param, Piece, Select, Spelling,
    Typed,
};

/// `custom<Name>(..)`, in any format.
#[derive(Clone, Debug)]
pub struct Directive {
    /// The `Name`.
    pub name: String,
    /// The path of its parser, at first `parse_name`.
    pub parse: Code,
    /// The path of its printer, at first `print_name`.
    pub print: Code,
    pub arguments: Vec<DirectiveArgument>,
    /// Whether its functions take and give all that it shows as one array.
    pub is_list: bool,
    /// Whether it is in the format of an op, and not of a type or an attribute.
    pub is_of_op: bool,
}

#[derive(Clone, Debug)]
pub enum DirectiveArgument {
    /// What the directive reads and writes, and how many items its functions take of that.
    Bound(FormatPart, Arity),
    /// `ref(..)`: what was read before it.
    Ref(FormatPart, Arity),
    /// A quoted string, which both functions get as a `&str`.
    Text(String),
}

/// A part of an op that a format shows once. For a type or an attribute, a parameter is an `Attr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatPart {
    Operands(Select),
    Types(Typed),
    Attr(usize),
    Regions(Select),
    Successors(Select),
    AttrDict,
    PropDict,
}

impl OpFormat {
    /// Its elements, with those inside groups and clauses.
    pub fn all_elements(&self) -> Vec<&Element> {
        let mut all: Vec<&Element> = self.elements.iter().collect();
        let mut next = 0;
        while let Some(&element) = all.get(next) {
            match element {
                Element::Optional(group) => all.extend(group.then.iter().chain(&group.otherwise)),
                Element::Clauses(clauses) | Element::Piece(Piece::CommaList(clauses)) => {
                    all.extend(clauses.iter().flat_map(|clause| &clause.then))
                }
                _ => {}
            }
            next += 1;
        }
        all
    }

    /// The parameters of an attribute field that it shows one by one.
    pub fn params_of(&self, attr: usize) -> Vec<&str> {
        let shown = self.all_elements().into_iter().filter_map(|element| match element {
            Element::Piece(Piece::Param(owner, name)) if *owner == attr => Some(name.as_str()),
            _ => None,
        });
        let mut shown: Vec<&str> = shown.collect();
        for cell in self.all_cells() {
            if let Cell::Item(column)
            | Cell::Keyword(column)
            | Cell::ValueName(column)
            | Cell::Items(column, _)
            | Cell::Fixed(column, _)
            | Cell::Argument(_, _, Some(column)) = cell
                && let Column::Param(owner, name) = column
                && *owner == attr
                && !shown.contains(&name.as_str())
            {
                shown.push(name);
            }
        }
        shown
    }

    /// The cells of all its rows, with those inside alternatives.
    fn all_cells(&self) -> Vec<&Cell> {
        let mut all: Vec<&Cell> = Vec::new();
        for element in self.all_elements() {
            if let Element::Piece(Piece::Each(cells, _)) = element {
                all.extend(cells);
            }
        }
        let mut next = 0;
        while let Some(&cell) = all.get(next) {
            if let Cell::Either(alternatives) = cell {
                all.extend(alternatives.iter().flatten());
            }
            next += 1;
        }
        all
    }

    /// The builtin types and attributes that its `infer`s spell out.
    pub fn spellings(&self) -> Vec<&str> {
        let of_elements = self.all_elements().into_iter().filter_map(|element| match element {
            Element::Piece(Piece::Infer(_, Derivation::Spelled(spelling))) => Some(spelling.as_str()),
            _ => None,
        });
        let of_cells = self.all_cells().into_iter().filter_map(|cell| match cell {
            Cell::Fixed(_, spelling) => Some(spelling.as_str()),
            _ => None,
        });
        of_elements.chain(of_cells).collect()
    }

    /// Its custom directives, so that the paths of their functions can be replaced.
    pub fn directives_mut(&mut self) -> Vec<&mut Directive> {
        fn of(element: &mut Element) -> Vec<&mut Directive> {
            match element {
                Element::Custom(directive) => vec![directive],
                Element::Optional(group) => group.then.iter_mut().chain(&mut group.otherwise).flat_map(of).collect(),
                Element::Clauses(clauses) | Element::Piece(Piece::CommaList(clauses)) => {
                    clauses.iter_mut().flat_map(|clause| &mut clause.then).flat_map(of).collect()
                }
                _ => Vec::new(),
            }
        }
        self.elements.iter_mut().flat_map(of).collect()
    }
}

impl DefFormat {
    /// Its custom directives, so that the paths of their functions can be replaced.
    pub fn directives_mut(&mut self) -> Vec<&mut Directive> {
        fn of_member(param: &mut Param) -> Option<&mut Directive> {
            if let Spelling::Custom(directive) = &mut param.spelling { Some(directive) } else { None }
        }
        fn of(element: &mut DefElement) -> Vec<&mut Directive> {
            match element {
                DefElement::Custom(directive) => vec![directive],
                DefElement::Struct(params) => params.iter_mut().filter_map(of_member).collect(),
                DefElement::Optional(group) => group.then.iter_mut().chain(&mut group.otherwise).flat_map(of).collect(),
                _ => Vec::new(),
            }
        }
        self.elements.iter_mut().flat_map(of).collect()
    }
}
