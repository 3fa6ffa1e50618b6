//! Reads Toy and builds its ops in one pass, as everything is declared before its use.
//!
//! ```text
//! file       = { "struct" name "{" { ("var" | Struct) name ";" } "}"
//!              | "def" name "(" { [Struct] name "," } ")" "{" { statement ";" } ["return" [sum] ";"] "}" }
//! statement  = "var" name ["<" { size "," } ">"] "=" sum | Struct name "=" member | "print" "(" sum ")" | call
//! member     = "{" { member "," } "}" | sum
//! sum        = product { "+" product }          product = term { "*" term }
//! term       = (literal | name | call | "transpose" "(" sum ")" | "(" sum ")") { "." name }
//! literal    = ["-"] number | "[" { literal "," } "]"
//! ```

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, builtin};

use crate::lexer::{Token, tokens};
use crate::toy::{self, FuncOp, Struct, any_tensor};

/// How deep brackets may nest, so that no input overflows the stack.
const MAX_NESTING: usize = 64;

type Parsed<T> = Result<T, Diagnostic>;

/// The module of the Toy program `source`, which messages call `path`.
pub fn parse(ir: &mut Ir, path: &str, source: &str) -> Result<Op, Diagnostics> {
    let mut parser = Parser { tokens: tokens(path, source), ..Parser::default() };
    let mut outcome = Ok(());
    let module = builtin::module(&mut Builder::new(ir), |b| outcome = parser.file(b));
    outcome?;
    ir.verify(module)?;
    Ok(module.into())
}

#[derive(Default)]
struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    /// Each struct's type, and the names of its members.
    structs: HashMap<&'a str, (Type, Vec<&'a str>)>,
    functions: HashMap<&'a str, FuncOp>,
    variables: HashMap<&'a str, Value>,
}

/// Tokens.
impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].clone()
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek().text == text;
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.peek().error(format!("expected `{text}`"))) }
    }

    fn name(&mut self) -> Parsed<Token<'a>> {
        let token = self.peek();
        if token.is_name() && self.eat(token.text) { Ok(token) } else { Err(token.error("expected a name")) }
    }

    fn number<N: std::str::FromStr>(&mut self, what: &str) -> Parsed<N> {
        let token = self.peek();
        let number = token.text.parse().ok().filter(|_| !token.is_name() && self.eat(token.text));
        number.ok_or_else(|| token.error(format!("expected {what}")))
    }

    /// Items with commas between them, in brackets. All nesting goes through here.
    fn list<T>(&mut self, [open, close]: [&str; 2], mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.depth == MAX_NESTING {
            return Err(self.peek().error(format!("brackets nest more than {MAX_NESTING} deep")));
        }
        self.expect(open)?;
        self.depth += 1;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.peek().error(format!("expected `,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        self.depth -= 1;
        Ok(items)
    }
}

fn declare<'a, T>(scope: &mut HashMap<&'a str, T>, name: &Token<'a>, meaning: T) -> Parsed<()> {
    scope.insert(name.text, meaning).map_or(Ok(()), |_| Err(name.error(format!("`{}` is declared twice", name.text))))
}

/// Declarations and statements.
impl<'a> Parser<'a> {
    fn file(&mut self, b: &mut Builder) -> Parsed<()> {
        while !self.peek().text.is_empty() {
            if self.eat("struct") { self.structure()? } else { self.function(b)? }
        }
        let main = self.functions.get("main").ok_or_else(|| self.peek().error("there is no function `main`"))?;
        let is_plain = main.function_type(b) == Type::function([], []);
        if is_plain { Ok(()) } else { Err(Diagnostic::new("`main` takes and returns nothing").at(b.location(*main))) }
    }

    /// The struct that the next token names, if it does.
    fn struct_type(&mut self) -> Option<Type> {
        let name = self.peek().text;
        self.structs.get(name).map(|it| it.0).filter(|_| self.eat(name))
    }

    fn structure(&mut self) -> Parsed<()> {
        let (name, mut names, mut members) = (self.name()?, Vec::new(), Vec::new());
        self.expect("{")?;
        let mut seen = HashMap::new();
        while !self.eat("}") {
            members.push(self.struct_type().map_or_else(|| self.expect("var").map(|()| any_tensor()), Ok)?);
            let member = self.name()?;
            declare(&mut seen, &member, ())?;
            names.push(member.text);
            self.expect(";")?;
        }
        declare(&mut self.structs, &name, (Struct { name: name.text.into(), members }.into(), names))
    }

    fn function(&mut self, b: &mut Builder) -> Parsed<()> {
        self.expect("def")?;
        let name = self.name()?;
        let parameters = self.list(["(", ")"], |p| Ok((p.struct_type().unwrap_or_else(any_tensor), p.name()?)))?;
        let inputs: Types = parameters.iter().map(|it| it.0).collect();
        b.set_current_location(name.location.clone());
        let function = toy::func(b, name.text, inputs, |b, arguments| {
            self.variables.clear();
            for ((_, name), &argument) in parameters.iter().zip(arguments) {
                declare(&mut self.variables, name, argument)?;
            }
            self.body(b)
        })?;
        if name.text != "main" {
            function.set_sym_visibility(b, "private");
        }
        declare(&mut self.functions, &name, function)
    }

    /// Gives what the function returns.
    fn body(&mut self, b: &mut Builder) -> Parsed<Values> {
        self.expect("{")?;
        while !self.eat("}") {
            if self.eat("return") {
                let value = if self.peek().text == ";" { None } else { Some(self.sum(b)?) };
                self.expect(";").and_then(|()| self.expect("}"))?;
                return Ok(value.map(|value| forget_shape(b, value)).into());
            }
            self.statement(b)?;
            self.expect(";")?;
        }
        Ok(Values::new())
    }

    fn statement(&mut self, b: &mut Builder) -> Parsed<()> {
        let start = self.peek();
        if self.eat("print") {
            let value = self.bracketed(b)?;
            toy::print(at(b, &start), value);
        } else if self.eat("var") {
            let name = self.name()?;
            let size = |p: &mut Self| p.number::<std::num::NonZeroU16>("a size").map(|it| i64::from(it.get()));
            let shape = if self.peek().text == "<" { Some(self.list(["<", ">"], size)?) } else { None };
            let value = self.expect("=").and_then(|()| self.sum(b))?;
            let value = shape.map_or(value, |shape| toy::reshape(at(b, &name), Type::tensor(shape, Type::F64), value));
            declare(&mut self.variables, &name, value)?;
        } else if let Some(ty) = self.struct_type() {
            let name = self.name()?;
            let value = self.expect("=").and_then(|()| self.member(b, ty))?;
            declare(&mut self.variables, &name, value)?;
        } else {
            let callee = self.name()?;
            self.call(b, &callee)?;
        }
        Ok(())
    }
}

/// Expressions.
impl Parser<'_> {
    /// A value of type `ty`, where a struct may be written as its members.
    fn member(&mut self, b: &mut Builder, ty: Type) -> Parsed<Value> {
        let start = self.peek();
        let value = match ty.cast::<Struct>().filter(|_| start.text == "{") {
            Some(Struct { members, .. }) => {
                let mut types = members.into_iter();
                let members = self.list(["{", "}"], |p| p.member(b, types.next().unwrap_or_else(any_tensor)))?;
                toy::pack(at(b, &start), ty, members)
            }
            None => self.sum(b).map(|value| forget_shape(b, value))?,
        };
        if b.type_of(value) == ty { Ok(value) } else { Err(start.error(format!("expected a value of type {ty}"))) }
    }

    fn sum(&mut self, b: &mut Builder) -> Parsed<Value> {
        let mut sum = self.product(b)?;
        while let (sign, true) = (self.peek(), self.eat("+")) {
            let term = self.product(b)?;
            sum = toy::add(at(b, &sign), any_tensor(), sum, term);
        }
        Ok(sum)
    }

    fn product(&mut self, b: &mut Builder) -> Parsed<Value> {
        let mut product = self.term(b)?;
        while let (sign, true) = (self.peek(), self.eat("*")) {
            let factor = self.term(b)?;
            product = toy::mul(at(b, &sign), any_tensor(), product, factor);
        }
        Ok(product)
    }

    fn bracketed(&mut self, b: &mut Builder) -> Parsed<Value> {
        let start = self.peek();
        let [value] = self.list(["(", ")"], |p| p.sum(b))?[..] else { return Err(start.error("expected one value")) };
        Ok(value)
    }

    fn term(&mut self, b: &mut Builder) -> Parsed<Value> {
        let mut value = self.atom(b)?;
        while self.eat(".") {
            let name = self.name()?;
            let names = b.type_of(value).cast::<Struct>().map(|it| &self.structs[it.name.as_str()].1);
            let index = names.and_then(|names| names.iter().position(|&it| it == name.text));
            let index = index.ok_or_else(|| name.error(format!("there is no member `{}`", name.text)))?;
            value = toy::field(at(b, &name), value, index as i64);
        }
        Ok(value)
    }

    fn atom(&mut self, b: &mut Builder) -> Parsed<Value> {
        let start = self.peek();
        if start.text == "(" {
            return self.bracketed(b);
        }
        if !start.is_name() {
            let mut elements = Vec::new();
            let shape = self.literal(&mut elements)?;
            let elements = DenseElementsAttr::from_f64s(Type::tensor(shape, Type::F64), &elements)?;
            return Ok(toy::constant(at(b, &start), elements));
        }
        if self.name()?.text == "transpose" {
            let input = self.bracketed(b)?;
            return Ok(toy::transpose(at(b, &start), any_tensor(), input));
        }
        if self.peek().text == "(" {
            return self.call(b, &start)?.ok_or_else(|| start.error(format!("`{}` returns nothing", start.text)));
        }
        self.variables.get(start.text).copied().ok_or_else(|| start.error(format!("`{}` is not declared", start.text)))
    }

    fn call(&mut self, b: &mut Builder, callee: &Token) -> Parsed<Option<Value>> {
        let signature = self.functions.get(callee.text).and_then(|it| it.function_type(b).as_function());
        let signature = signature.ok_or_else(|| callee.error(format!("no function `{}` is above", callee.text)))?;
        let arguments = self.list(["(", ")"], |p| p.sum(b))?;
        Ok(toy::call(at(b, callee), signature.results(), callee.text, arguments).first().copied())
    }

    /// Adds the literal's numbers to `elements`, and gives its shape.
    fn literal(&mut self, elements: &mut Vec<f64>) -> Parsed<Vec<i64>> {
        let start = self.peek();
        if start.text != "[" {
            let sign = if self.eat("-") { -1.0 } else { 1.0 };
            elements.push(sign * self.number::<f64>("a value")?);
            return Ok(Vec::new());
        }
        let rows = self.list(["[", "]"], |p| p.literal(elements))?;
        match rows.first().filter(|&first| rows.iter().all(|row| row == first)) {
            Some(row) => Ok([&[rows.len() as i64], &row[..]].concat()),
            None => Err(start.error("expected one or more rows of the same shape")),
        }
    }
}

/// The builder, with the location of `token`.
fn at<'b, 'ir>(b: &'b mut Builder<'ir>, token: &Token) -> &'b mut Builder<'ir> {
    b.set_current_location(token.location.clone());
    b
}

/// Functions and structs hold tensors of any shape.
fn forget_shape(b: &mut Builder, value: Value) -> Value {
    if b.type_of(value).is_ranked() { toy::cast(b, any_tensor(), value) } else { value }
}
