//! The grammar of terms. `!` binds tightest, then `&`, then `|`.

use super::lex::{Failure, Token};
use super::{MAX_DEPTH, Path, Term, TermKind};
use crate::source::{Span, Text};

pub(super) fn terms(tokens: &[(Token, Span)], end: Span) -> Result<Vec<Term>, Failure> {
    Parser { tokens, end, last: end, depth: 0 }.list(None)
}

struct Parser<'t> {
    tokens: &'t [(Token, Span)],
    end: Span,
    /// The span of the token that was last taken.
    last: Span,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn span(&self) -> Span {
        self.tokens.first().map_or(self.end, |&(_, span)| span)
    }

    fn peek(&self) -> Option<&'t Token> {
        self.tokens.first().map(|(token, _)| token)
    }

    fn advance(&mut self, count: usize) {
        self.last = self.tokens[count - 1].1;
        self.tokens = &self.tokens[count..];
    }

    fn eat(&mut self, punctuation: &str) -> bool {
        let is = |(at, c)| matches!(self.tokens.get(at), Some((Token::Punct(found), _)) if *found == c);
        let found = punctuation.chars().enumerate().all(is);
        if found {
            self.advance(punctuation.len());
        }
        found
    }

    fn expected<T>(&self, what: &str) -> Result<T, Failure> {
        Err((self.span(), format!("expected {what}")))
    }

    fn list(&mut self, close: Option<&str>) -> Result<Vec<Term>, Failure> {
        let mut terms = Vec::new();
        let mut separated = true;
        while !close.map_or(self.tokens.is_empty(), |close| self.eat(close)) {
            if !separated || self.tokens.is_empty() {
                return self.expected(&close.map_or("`,`".to_owned(), |close| format!("`,` or `{close}`")));
            }
            terms.push(self.assignment()?);
            separated = self.eat(",");
        }
        Ok(terms)
    }

    fn assignment(&mut self) -> Result<Term, Failure> {
        let term = self.alternatives()?;
        match term.name() {
            Some(name) if self.eat("=") => {
                Ok(Term::new(TermKind::Assign(name, Box::new(self.alternatives()?)), term.span))
            }
            _ => Ok(term),
        }
    }

    fn alternatives(&mut self) -> Result<Term, Failure> {
        self.chain("|", TermKind::Or, |p| p.chain("&", TermKind::And, Self::unary))
    }

    fn chain(
        &mut self,
        operator: &str,
        join: fn(Vec<Term>) -> TermKind,
        operand: fn(&mut Self) -> Result<Term, Failure>,
    ) -> Result<Term, Failure> {
        let start = self.span();
        let mut terms = vec![operand(self)?];
        while self.eat(operator) {
            terms.push(operand(self)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Term::new(join(terms), start.to(self.last)) })
    }

    fn unary(&mut self) -> Result<Term, Failure> {
        let start = self.span();
        if self.depth == MAX_DEPTH {
            return Err((start, format!("this nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let kind = self.unary_kind()?;
        self.depth -= 1;
        Ok(Term::new(kind, start.to(self.last)))
    }

    fn unary_kind(&mut self) -> Result<TermKind, Failure> {
        if self.eat("!") {
            return Ok(TermKind::Not(Box::new(self.unary()?)));
        }
        if self.eat("[") {
            return Ok(TermKind::List(self.list(Some("]"))?));
        }
        if self.eat("(") {
            let inner = self.alternatives()?;
            return if self.eat(")") { Ok(inner.kind) } else { self.expected("`)`") };
        }
        match self.peek() {
            Some(Token::Str(text)) => {
                self.advance(1);
                Ok(TermKind::Str(text.clone()))
            }
            Some(Token::Name(_) | Token::Punct(':')) => self.path_or_call(),
            _ => self.number_or_range(),
        }
    }

    fn path_or_call(&mut self) -> Result<TermKind, Failure> {
        let mut path = Path { absolute: self.eat("::"), segments: Vec::new(), of_self: false };
        loop {
            let Some(Token::Name(name)) = self.peek() else { return self.expected("a name") };
            self.advance(1);
            path.segments.push(name.clone());
            if self.eat("::<") {
                if !matches!(self.tokens, [(Token::Name(name), _), (Token::Punct('>'), _), ..] if name == "Self") {
                    return self.expected("`Self>`");
                }
                self.advance(2);
                path.of_self = true;
            }
            if path.of_self || !self.eat("::") {
                break;
            }
        }
        let name = Text::new(path.last(), self.last);
        if path.is_name() && self.eat("(") {
            return Ok(TermKind::Call(name, self.list(Some(")"))?));
        }
        Ok(TermKind::Path(path))
    }

    fn number(&mut self) -> Result<Option<TermKind>, Failure> {
        let negative = self.eat("-");
        let number = match self.peek() {
            Some(&Token::Int(value)) => TermKind::Int(if negative { -value } else { value }),
            Some(&Token::Float(value)) => TermKind::Float(if negative { -value } else { value }),
            _ if negative => return self.expected("a number"),
            _ => return Ok(None),
        };
        self.advance(1);
        Ok(Some(number))
    }

    fn number_or_range(&mut self) -> Result<TermKind, Failure> {
        let start = self.number()?;
        if !self.eat("..") {
            return start.map_or_else(|| self.expected("a name, a number or a string"), Ok);
        }
        let excluded = i128::from(!self.eat("="));
        let end = self.number()?;
        let integer = |end| match end {
            None => Ok(None),
            Some(TermKind::Int(value)) => Ok(Some(value)),
            Some(_) => Err((self.last, "a range is of integers".to_owned())),
        };
        Ok(TermKind::Range(integer(start)?, integer(end)?.map(|end| end - excluded)))
    }
}
