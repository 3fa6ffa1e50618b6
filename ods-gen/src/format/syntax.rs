//! Reads a format string into a tree. Ops, types and attributes share this grammar.

use std::ops::Range;

use super::Report;

/// Bytes of the format string.
pub(super) type Place = Range<usize>;

const MAX_DEPTH: usize = 32;
const MAX_ALTERNATIVES: usize = 8;

/// The literals that are not keywords. Each is one token of MLIR's.
const PUNCTUATION: &[&str] =
    &["->", "...", ":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "|"];

#[derive(Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub place: Place,
    /// Whether a `^` follows it.
    pub is_anchor: bool,
}

#[derive(Debug)]
pub(super) enum Kind {
    Literal(String),
    /// `` ` ` ``
    Space,
    /// ``` `` ```
    NoSpace,
    /// `` `\n` ``
    Newline,
    /// The two ends of what an importer has put in the place of a custom directive.
    ValueStart,
    ValueEnd,
    Variable(String),
    /// `$attribute.parameter`
    Member(String, String),
    Text(String),
    /// A directive with no parentheses.
    Word(String),
    Call(String, Vec<Node>),
    /// With whether its arguments are in square brackets.
    Custom(String, Vec<Node>, bool),
    Group {
        then: Vec<Node>,
        otherwise: Vec<Node>,
    },
    Clauses(Vec<Vec<Node>>),
    CommaList(Vec<Vec<Node>>),
    Either(Vec<Vec<Node>>),
    /// With whether it is `one`.
    Each(Vec<Node>, bool),
}

impl Node {
    /// The name of the directive that this is.
    pub fn directive(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(name) | Kind::Call(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::NoSpace | Kind::Newline | Kind::ValueStart | Kind::ValueEnd)
    }
}

/// The tree of a format, unless it has a mistake of syntax.
pub(super) fn read(report: &mut Report<'_>) -> Option<Vec<Node>> {
    let mut reader = Reader { text: &report.text.value, at: 0, depth: 0, report };
    let nodes = reader.sequence(false)?;
    match reader.peek() {
        None => Some(nodes),
        Some(_) => reader.expected("a literal, a variable, a directive or a group"),
    }
}

struct Reader<'r, 'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    report: &'r mut Report<'a>,
}

impl<'a> Reader<'_, 'a> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let before = self.at;
        let found = self.peek() == Some(wanted);
        self.at = if found { self.at + 1 } else { before };
        found
    }

    fn expect(&mut self, wanted: char) -> Option<()> {
        if self.eat(wanted) { Some(()) } else { self.expected(&format!("`{wanted}`")) }
    }

    fn expected<T>(&mut self, what: &str) -> Option<T> {
        match self.peek() {
            Some(found) => {
                self.report.at(&(self.at..self.at + found.len_utf8()), format!("expected {what}, found `{found}`"))
            }
            None => {
                self.report.at_end(format!("expected {what}, but the format ends"));
                None
            }
        }
    }

    fn name(&mut self, also: &str) -> Option<&'a str> {
        let rest = &self.text[self.at..];
        let length = rest.find(|c: char| !unicode_ident::is_xid_continue(c) && !also.contains(c)).unwrap_or(rest.len());
        self.at += length;
        if length == 0 { self.expected("a name") } else { Some(&rest[..length]) }
    }

    /// Reads nodes up to a `)`, a `|` or the end.
    fn sequence(&mut self, is_group: bool) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        while !matches!(self.peek(), None | Some(')' | '|')) {
            let node = self.node()?;
            if node.is_anchor && !is_group {
                return self.report.at(
                    &(self.at - 1..self.at),
                    "an anchor belongs directly in an optional group: `(.. $field^ ..)?`",
                );
            }
            nodes.push(node);
        }
        Some(nodes)
    }

    fn node(&mut self) -> Option<Node> {
        let first = self.peek();
        let start = self.at;
        if self.depth == MAX_DEPTH {
            return self.report.at(&(start..start), format!("a format nests at most {MAX_DEPTH} levels deep"));
        }
        self.depth += 1;
        let kind = match first {
            Some('`') => self.literal()?,
            Some('"') => self.string()?,
            Some('(') => self.group()?,
            Some('$') => {
                self.at += 1;
                let name = self.name("")?.to_owned();
                if self.text[self.at..].starts_with('.') {
                    self.at += 1;
                    Kind::Member(name, self.name("")?.to_owned())
                } else {
                    Kind::Variable(name)
                }
            }
            Some(letter) if letter.is_alphabetic() => self.directive()?,
            Some(other) if other.is_ascii_punctuation() && !matches!(other, '^' | ')') => {
                return self
                    .report
                    .at(&(start..start + 1), format!("unexpected `{other}`; a literal goes in backticks"));
            }
            _ => return self.expected("a literal, a variable, a directive or a group"),
        };
        self.depth -= 1;
        Some(Node { kind, place: start..self.at, is_anchor: self.eat('^') })
    }

    fn literal(&mut self) -> Option<Kind> {
        let start = self.at;
        let Some((token, _)) = self.text[start + 1..].split_once('`') else {
            return self.report.at(&(start..start + 1), "this literal has no closing backtick");
        };
        self.at += token.len() + 2;
        let is_keyword = token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && token.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
        match token {
            "" => Some(Kind::NoSpace),
            " " => Some(Kind::Space),
            "\\(" => Some(Kind::ValueStart),
            "\\)" => Some(Kind::ValueEnd),
            "\\n" | "\n" | "\r\n" => Some(Kind::Newline),
            _ if is_keyword || PUNCTUATION.contains(&token) => Some(Kind::Literal(token.to_owned())),
            _ => self
                .report
                .at(&(start..self.at), format!("a literal is one keyword, or one of: {}", PUNCTUATION.join(" "))),
        }
    }

    fn string(&mut self) -> Option<Kind> {
        let start = self.at;
        let mut value = String::new();
        let mut chars = self.text[start..].char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            match c {
                '"' => {
                    self.at += offset + 1;
                    return Some(Kind::Text(value));
                }
                '\\' => value.extend(chars.next().map(|(_, escaped)| escaped)),
                _ => value.push(c),
            }
        }
        self.report.at(&(start..start + 1), "this string has no closing quote")
    }

    fn group(&mut self) -> Option<Kind> {
        let then = self.branch()?;
        let otherwise = if self.eat(':') { self.branch()? } else { Vec::new() };
        if !self.eat('?') {
            return self.report.at(
                &(self.at - 1..self.at),
                "an optional group ends with `)?`; a literal parenthesis goes in backticks",
            );
        }
        Some(Kind::Group { then, otherwise })
    }

    fn branch(&mut self) -> Option<Vec<Node>> {
        self.expect('(')?;
        let nodes = self.sequence(true)?;
        self.expect(')')?;
        Some(nodes)
    }

    fn directive(&mut self) -> Option<Kind> {
        let name = self.name("-")?;
        let touches_parenthesis = self.text[self.at..].starts_with('(');
        match name {
            "oilist" => self.sequences().map(Kind::Clauses),
            "comma-list" => self.sequences().map(Kind::CommaList),
            "either" => match self.sequences()? {
                all if (2..=MAX_ALTERNATIVES).contains(&all.len()) => Some(Kind::Either(all)),
                _ => self
                    .report
                    .at(&(self.at - 1..self.at), format!("`either` has 2 to {MAX_ALTERNATIVES} alternatives")),
            },
            "each" | "one" => {
                self.expect('(')?;
                let row = self.sequence(false)?;
                self.expect(')').map(|()| Kind::Each(row, name == "one"))
            }
            "custom" => {
                self.expect('<')?;
                self.peek();
                let name = self.name("")?.to_owned();
                self.expect('>')?;
                let is_list = self.peek() == Some('[');
                Some(Kind::Custom(name, if is_list { self.arguments_in('[', ']') } else { self.arguments() }?, is_list))
            }
            // A parenthesis after one of these opens a group.
            "attr-dict"
            | "attr-dict-with-keyword"
            | "attr-dict-with-defaults"
            | "attr-dict-with-cases"
            | "attr-dict-always"
            | "signature"
            | "prop-dict"
            | "operands"
            | "results"
            | "regions"
            | "successors"
            | "params" => Some(Kind::Word(name.to_owned())),
            "type" | "functional-type" | "qualified" | "ref" | "struct" => {
                Some(Kind::Call(name.to_owned(), self.arguments()?))
            }
            _ if touches_parenthesis => Some(Kind::Call(name.to_owned(), self.arguments()?)),
            _ => Some(Kind::Word(name.to_owned())),
        }
    }

    /// `(a b | c d)`
    fn sequences(&mut self) -> Option<Vec<Vec<Node>>> {
        self.expect('(')?;
        let mut all = vec![self.sequence(false)?];
        while self.eat('|') {
            all.push(self.sequence(false)?);
        }
        self.expect(')').map(|()| all)
    }

    fn arguments(&mut self) -> Option<Vec<Node>> {
        self.arguments_in('(', ')')
    }

    fn arguments_in(&mut self, open: char, close: char) -> Option<Vec<Node>> {
        self.expect(open)?;
        let mut arguments = Vec::new();
        while !self.eat(close) {
            if !arguments.is_empty() && !self.eat(',') {
                return self.expected(&format!("`,` or `{close}`"));
            }
            let argument = self.node()?;
            if argument.is_anchor {
                return self.report.at(&(self.at - 1..self.at), "the anchor goes after the whole directive");
            }
            arguments.push(argument);
        }
        Some(arguments)
    }
}
