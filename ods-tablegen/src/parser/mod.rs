//! Reads statements and carries them out at once. There is no syntax tree, because what a name
//! means, and so the type of an expression, depends on the records made so far.

mod body;
mod expand;
mod operator;
mod range;
mod scope;
mod signature;
mod statement;
mod template;
mod value;

use rustc_hash::FxHashMap;

use self::body::Let;
use self::expand::Entry;
use self::scope::Scope;
use crate::error::{Fallible, Fault, fail};
use crate::eval::{Call, Context};
use crate::lexer::{Keyword, Lexer, Token};
use crate::limits::check_width;
use crate::loc::Loc;
use crate::store::{Base, Op, Rec, Store, Sym, Type, Val};

#[derive(Clone, Copy)]
struct Multiclass {
    /// Holds the name and the template arguments.
    header: Rec,
    /// An index into [`Parser::blocks`].
    block: usize,
}

struct Defset {
    element: Type,
    members: Vec<Val>,
    loc: Loc,
}

pub(crate) struct Parser<'a> {
    lexer: Lexer<'a>,
    store: &'a mut Store,
    token: Token,
    loc: Loc,
    previous: Loc,
    lookahead: Option<(Token, Loc)>,

    globals: FxHashMap<Sym, Val>,
    type_aliases: FxHashMap<Sym, Type>,
    multiclasses: FxHashMap<Sym, Multiclass>,
    /// The bodies of loops and multiclasses.
    blocks: Vec<Vec<Entry>>,

    // What encloses the current token.
    scopes: Vec<Scope>,
    record: Option<Rec>,
    multiclass: Option<Multiclass>,
    loops: Vec<usize>,
    lets: Vec<Let>,
    defsets: Vec<Defset>,
}

impl<'a> Parser<'a> {
    pub fn run(lexer: Lexer<'a>, store: &'a mut Store) -> Fallible<()> {
        let mut parser = Self {
            lexer,
            store,
            token: Token::End,
            loc: Loc::default(),
            previous: Loc::default(),
            lookahead: None,
            globals: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            multiclasses: FxHashMap::default(),
            blocks: Vec::new(),
            scopes: Vec::new(),
            record: None,
            multiclass: None,
            loops: Vec::new(),
            lets: Vec::new(),
            defsets: Vec::new(),
        };
        parser.advance()?;
        while parser.token != Token::End {
            parser.statement()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Fallible<()> {
        self.previous = self.loc;
        (self.token, self.loc) = match self.lookahead.take() {
            Some(next) => next,
            None => self.lexer.next(self.store)?,
        };
        Ok(())
    }

    /// The token after the current one.
    fn peek(&mut self) -> Fallible<Token> {
        let next = match self.lookahead {
            Some(next) => next,
            None => self.lexer.next(self.store)?,
        };
        Ok(self.lookahead.insert(next).0)
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: Loc) -> Loc {
        start.to(self.previous)
    }

    fn at(&self, punct: u8) -> bool {
        matches!(self.token, Token::Punct(found) if found == punct)
    }

    fn eat_token(&mut self, token: Token) -> Fallible<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn eat(&mut self, punct: u8) -> Fallible<bool> {
        self.eat_token(Token::Punct(punct))
    }

    fn expect(&mut self, punct: u8) -> Fallible<()> {
        if self.eat(punct)? { Ok(()) } else { Err(self.expected(&format!("`{}`", punct as char))) }
    }

    fn expect_keyword(&mut self, keyword: Keyword, spelling: &str) -> Fallible<()> {
        if self.eat_token(Token::Keyword(keyword))? { Ok(()) } else { Err(self.expected(spelling)) }
    }

    fn expected(&self, wanted: &str) -> Box<Fault> {
        let found = match self.token {
            Token::End => "the end of the file".into(),
            Token::String(_) => "a string".into(),
            Token::Code(_) => "a code block".into(),
            _ => format!("`{}`", self.lexer.sources.span(self.loc).text()),
        };
        Fault::new(format!("expected {wanted}, found {found}")).at(self.loc)
    }

    fn name(&mut self, wanted: &str) -> Fallible<(Sym, Loc)> {
        let Token::Name(name) = self.token else {
            return Err(self.expected(wanted));
        };
        self.advance()?;
        Ok((name, self.previous))
    }

    /// Runs a rule that may contain itself. A fault with no position gets the rule's start.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let start = self.loc;
        let result = self.store.budget.enter().and_then(|()| rule(self));
        self.store.budget.leave();
        result.map_err(|fault| fault.at(start))
    }

    fn apply(&mut self, op: Op, operands: &[Val], ty: Type, loc: Loc) -> Fallible<Val> {
        self.store.apply(Call { op, operands, ty, loc }, Context { record: self.record, is_final: false })
    }

    fn class_named(&self, name: Sym, loc: Loc) -> Fallible<Rec> {
        match self.store.classes.get(&name) {
            Some(&class) => Ok(class),
            None if self.multiclasses.contains_key(&name) => {
                fail!(at loc, "`{}` is a multiclass, which only `defm` can instantiate", self.store.text(name))
            }
            None => fail!(at loc, "there is no class named `{}`", self.store.text(name)),
        }
    }

    fn ty(&mut self) -> Fallible<Type> {
        let ty = match self.token {
            Token::Keyword(Keyword::Bit) => Type::BIT,
            Token::Keyword(Keyword::Int) => Type::INT,
            Token::Keyword(Keyword::String | Keyword::Code) => Type::STRING,
            Token::Keyword(Keyword::Dag) => Type::DAG,
            Token::Keyword(Keyword::Bits) => return self.bits_type(),
            Token::Keyword(Keyword::List) => {
                self.advance()?;
                return Ok(self.nested(Self::type_argument)?.list());
            }
            Token::Name(name) => match self.type_aliases.get(&name) {
                Some(&ty) => ty,
                None => self.store.record_type(&[self.class_named(name, self.loc)?]),
            },
            _ => return Err(self.expected("a type")),
        };
        self.advance()?;
        Ok(ty)
    }

    fn bits_type(&mut self) -> Fallible<Type> {
        self.advance()?;
        self.expect(b'<')?;
        let Token::Int(width @ 0..) = self.token else {
            return Err(self.expected("a number of bits"));
        };
        let width = check_width(width.try_into().unwrap_or(usize::MAX)).map_err(|fault| fault.at(self.loc))?;
        self.advance()?;
        self.expect(b'>')?;
        Ok(Type::of(Base::Bits(width)))
    }

    /// `<type>`
    fn type_argument(&mut self) -> Fallible<Type> {
        self.expect(b'<')?;
        let ty = self.ty()?;
        self.expect(b'>')?;
        Ok(ty)
    }
}
