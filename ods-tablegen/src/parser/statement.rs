//! Statements.

use super::expand::{Entry, Expansion, Loop};
use super::scope::Owner;
use super::value::Mode;
use super::{Defset, Multiclass, Parser};
use crate::error::{Fallible, Fault, fail};
use crate::lexer::{Keyword, Token};
use crate::loc::Loc;
use crate::store::{Op, RecordData, RecordKind, Sym, Type, Val};

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Fallible<()> {
        self.nested(|parser| match parser.token {
            Token::Keyword(Keyword::Def) => parser.def(),
            Token::Keyword(Keyword::Defm) => parser.defm(),
            Token::Keyword(Keyword::Class) => parser.class(),
            Token::Keyword(Keyword::Multiclass) => parser.multiclass(),
            Token::Keyword(Keyword::Defvar) => parser.defvar(),
            Token::Keyword(Keyword::Defset) => parser.defset(),
            Token::Keyword(Keyword::Deftype) => parser.deftype(),
            Token::Keyword(Keyword::Let) => parser.let_statement(),
            Token::Keyword(Keyword::Foreach) => parser.foreach(),
            Token::Keyword(Keyword::If) => parser.if_statement(),
            Token::Keyword(Keyword::Assert | Keyword::Dump) => {
                let check = parser.check()?;
                parser.add_entry(Entry::Check(check))
            }
            _ => Err(parser.expected("a statement such as `def` or `class`")),
        })
    }

    /// `{ statements }`
    fn braced_statements(&mut self) -> Fallible<()> {
        let open = self.loc;
        self.expect(b'{')?;
        while !self.eat(b'}')? {
            if self.token == Token::End {
                return Err(self.expected("`}`").note(open, "to close this"));
            }
            self.statement()?;
        }
        Ok(())
    }

    fn one_or_more_statements(&mut self, owner: Owner) -> Fallible<()> {
        self.scoped(owner, |parser| if parser.at(b'{') { parser.braced_statements() } else { parser.statement() })
    }

    /// Takes the keyword of a declaration that cannot be repeated.
    fn unrepeatable(&mut self, keyword: &str) -> Fallible<()> {
        if self.multiclass.is_some() || !self.loops.is_empty() {
            fail!("`{keyword}` is not allowed inside `multiclass`, `foreach` or `if`");
        }
        self.advance()
    }

    fn class(&mut self) -> Fallible<()> {
        self.unrepeatable("class")?;
        let (name, loc) = self.name("a class name")?;
        if self.type_aliases.contains_key(&name) {
            fail!(at loc, "there is already a type named `{}`", self.store.text(name));
        }
        let class = match self.store.classes.get(&name) {
            // An empty class declares one that is defined later.
            Some(&class) => {
                let earlier = &mut self.store[class];
                let earlier_loc = std::mem::replace(&mut earlier.locs[0], loc);
                if !(earlier.fields.is_empty() && earlier.params.is_empty() && earlier.parents.is_empty()) {
                    return Err(self.already_defined("class", name, loc, earlier_loc));
                }
                class
            }
            None => self.new_template(RecordKind::Class, name, loc)?,
        };
        self.store.classes.insert(name, class);
        self.record_body(class, true)
    }

    fn already_defined(&self, what: &str, name: Sym, loc: Loc, earlier: Loc) -> Box<Fault> {
        let message = format!("{what} `{}` is already defined", self.store.text(name));
        Fault::new(message).at(loc).note(earlier, "the first definition is here")
    }

    /// The variable for the name that a `defm` will give the enclosing multiclass.
    fn multiclass_name(&self) -> Option<Sym> {
        self.store[self.multiclass?.header].name_variable
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    fn prefixed(&mut self, name: Val, loc: Loc) -> Fallible<Val> {
        match self.multiclass_name() {
            Some(variable) if !self.store.has_free_variable(name, &|found| found == variable)? => {
                let prefix = self.store.variable(variable, Type::STRING)?;
                self.apply(Op::StrConcat, &[prefix, name], Type::STRING, loc)
            }
            _ => Ok(name),
        }
    }

    /// The name after `def` or `defm`, if there is one.
    fn record_name(&mut self) -> Fallible<Option<(Val, Loc)>> {
        self.advance()?;
        if self.at_record_body() {
            return Ok(None);
        }
        let start = self.loc;
        let name = self.value_in(Mode::Name, None)?;
        let loc = self.since(start);
        match self.store.type_of(name) {
            Type::STRING => Ok(Some((self.prefixed(name, loc)?, loc))),
            Type::UNSET => Ok(None),
            _ => {
                fail!(at loc, "the name of a record must be a string, found {}", self.store.describe(name))
            }
        }
    }

    fn def(&mut self) -> Fallible<()> {
        let keyword = self.loc;
        let record = match self.record_name()? {
            Some((name, loc)) => RecordData::new(RecordKind::Def, name, loc),
            None => RecordData::new(RecordKind::AnonymousDef, self.store.next_anonymous_name()?, keyword),
        };
        let record = self.store.add_record(record)?;
        self.record_body(record, false)?;
        self.add_entry(Entry::Record(record))
    }

    fn multiclass(&mut self) -> Fallible<()> {
        self.unrepeatable("multiclass")?;
        let (name, loc) = self.name("a multiclass name")?;
        let header = self.new_template(RecordKind::Multiclass, name, loc)?;
        let multiclass = Multiclass { header, block: self.new_block(Vec::new())? };
        if let Some(earlier) = self.multiclasses.insert(name, multiclass) {
            return Err(self.already_defined("multiclass", name, loc, self.store[earlier.header].locs[0]));
        }
        self.multiclass = Some(multiclass);
        self.scoped(Owner::Record(header), |parser| {
            parser.params(header)?;
            let mut separator = b':';
            while parser.eat(separator)? {
                let own_name = parser.store.string("", false).and_then(|empty| parser.prefixed(empty, loc))?;
                let inherited = parser.multiclass_entries(own_name, false)?;
                parser.blocks[multiclass.block].extend(inherited);
                separator = b',';
            }
            if separator == b',' && parser.eat(b';')? { Ok(()) } else { parser.braced_statements() }
        })?;
        self.multiclass = None;
        Ok(())
    }

    /// Reads `Multiclass<arguments>`, and gives its contents under the name `name`.
    fn multiclass_entries(&mut self, name: Val, is_final: bool) -> Fallible<Vec<Entry>> {
        let (multiclass, start) = self.name("a multiclass name")?;
        let Some(&Multiclass { header, block }) = self.multiclasses.get(&multiclass) else {
            fail!(at start, "there is no multiclass named `{}`", self.store.text(multiclass));
        };
        let arguments = self.arguments(header, start)?;
        let mut bindings: Vec<_> = arguments.all.iter().map(|argument| (argument.variable, argument.value)).collect();
        bindings.extend(self.store[header].name_variable.map(|variable| (variable, name)));
        let mut expansion = Expansion { bindings, is_final, site: Some(arguments.loc), output: Some(Vec::new()) };
        self.expand_block(block, &mut expansion).map_err(|fault| {
            fault.note(arguments.loc, format!("while instantiating multiclass {}", self.store.quote_name(header)))
        })?;
        Ok(expansion.output.unwrap_or_default())
    }

    /// `defm name : multiclasses, classes;`
    fn defm(&mut self) -> Fallible<()> {
        let keyword = self.loc;
        let name = match self.record_name()? {
            Some((name, _)) => name,
            None => self.store.next_anonymous_name().and_then(|name| self.prefixed(name, keyword))?,
        };
        self.expect(b':')?;
        let is_final = self.multiclass.is_none() && self.loops.is_empty();
        let mut entries = self.multiclass_entries(name, is_final)?;
        let mut in_classes = false;
        while self.eat(b',')? {
            in_classes |= matches!(self.token, Token::Name(name) if self.store.classes.contains_key(&name));
            if !in_classes {
                entries.extend(self.multiclass_entries(name, is_final)?);
                continue;
            }
            let (class, arguments) = self.parent()?;
            for record in self.records_in(&entries) {
                self.store.inherit(record, class, &arguments.all, arguments.loc)?;
            }
        }
        self.expect(b';')?;
        let loc = self.since(keyword);
        for entry in entries {
            for record in self.records_in(&[entry]) {
                self.apply_enclosing_lets(record)?;
            }
            self.add_entry(entry).map_err(|fault| match entry {
                Entry::Record(_) => fault,
                _ => fault.note(loc, "in this `defm`"),
            })?;
        }
        Ok(())
    }

    /// `defset list<Class> name = { statements }`
    fn defset(&mut self) -> Fallible<()> {
        if self.multiclass.is_some() {
            fail!("`defset` is not allowed inside `multiclass`");
        }
        self.advance()?;
        let start = self.loc;
        let Some(element) = self.ty()?.element() else {
            fail!(at self.since(start), "the type of a `defset` must be a list");
        };
        let (name, loc) = self.name("a name for the set")?;
        self.expect(b'=')?;
        self.defsets.push(Defset { element, members: Vec::new(), loc });
        self.braced_statements()?;
        let members = self.defsets.pop().map(|set| set.members).unwrap_or_default();
        let list = self.store.list(element, &members)?;
        self.define_global(name, list, loc)
    }

    /// `deftype name = type;`
    fn deftype(&mut self) -> Fallible<()> {
        self.advance()?;
        let (name, loc) = self.name("a type name")?;
        self.expect(b'=')?;
        let start = self.loc;
        let ty = self.ty()?;
        if ty.is_record() {
            fail!(at start, "`deftype` cannot name a class");
        }
        if self.store.classes.contains_key(&name) || self.type_aliases.insert(name, ty).is_some() {
            fail!(at loc, "there is already a type named `{}`", self.store.text(name));
        }
        self.expect(b';')
    }

    /// `let name = value, .. in statements`
    fn let_statement(&mut self) -> Fallible<()> {
        let outer = self.lets.len();
        while self.lets.len() == outer || self.at(b',') {
            self.advance()?;
            let item = self.let_item(None)?;
            self.lets.push(item);
        }
        self.expect_keyword(Keyword::In, "`in`")?;
        self.one_or_more_statements(Owner::Block)?;
        self.lets.truncate(outer);
        Ok(())
    }

    /// `foreach name = list in statements`
    fn foreach(&mut self) -> Fallible<()> {
        self.advance()?;
        let (name, _) = self.name("a variable name")?;
        self.expect(b'=')?;
        let start = self.loc;
        let list = self.loop_list()?;
        let loc = self.since(start);
        self.expect_keyword(Keyword::In, "`in`")?;
        let element = self.store.type_of(list).element().unwrap_or(Type::INT);
        let block = self.deferred_statements(Owner::Variable(name, element))?;
        self.add_entry(Entry::Loop(Loop::Foreach { name, list }, block, loc))
    }

    /// `if condition then statements else statements`
    fn if_statement(&mut self) -> Fallible<()> {
        self.advance()?;
        let (condition, loc) = self.located_value(None)?;
        self.unify(Type::INT, &[(condition, loc)])?;
        self.expect_keyword(Keyword::Then, "`then`")?;
        let block = self.deferred_statements(Owner::Block)?;
        self.add_entry(Entry::Loop(Loop::If { condition, wanted: true }, block, loc))?;
        if self.eat_token(Token::Keyword(Keyword::Else))? {
            let block = self.deferred_statements(Owner::Block)?;
            self.add_entry(Entry::Loop(Loop::If { condition, wanted: false }, block, loc))?;
        }
        Ok(())
    }

    /// Reads statements into a new block, to be carried out later.
    fn deferred_statements(&mut self, owner: Owner) -> Fallible<usize> {
        let block = self.new_block(Vec::new())?;
        self.loops.push(block);
        self.one_or_more_statements(owner)?;
        self.loops.pop();
        Ok(block)
    }
}
