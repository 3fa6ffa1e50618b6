//! Lays generated tokens out as readable Rust.
//!
//! A build script is compiled without optimisation, and there `syn` and `prettyplease` take three times as long as all
//! the rest of the generator. This knows no grammar: it writes the tokens as one line, notes where that may break, and
//! then breaks each pair of brackets that does not fit.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

const WIDTH: usize = 120;

pub(crate) fn layout(tokens: TokenStream) -> String {
    let mut flat = String::new();
    let file = Writer::new(&mut flat, Delimiter::Brace).write(tokens);
    let mut page = Page { flat: &flat, text: String::new(), line_start: 0, is_line_empty: true };
    page.parts(&file, 0);
    page.text + "\n"
}

/// What stands between two brackets, as a range of the flat text.
struct Nest {
    start: usize,
    end: usize,
    parts: Vec<Part>,
    is_braced: bool,
    /// Whether it holds statements, items or comments, which cannot share a line.
    is_tall: bool,
}

enum Part {
    Break(usize),
    Nest(Nest),
}

/// What was last written, as far as it decides on a space.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// Nothing, or a sign that sticks to what follows.
    Prefix,
    /// The end of an operand or a type, to which brackets and paths stick.
    Operand,
    Braces,
    /// A keyword, a lifetime or an infix sign.
    Loose,
}

struct Writer<'a> {
    flat: &'a mut String,
    nest: Nest,
    last: Last,
    /// Commas in `<..>` and `|..|` do not break.
    open_angles: usize,
    is_in_bars: bool,
}

impl<'a> Writer<'a> {
    fn new(flat: &'a mut String, delimiter: Delimiter) -> Self {
        let is_braced = delimiter == Delimiter::Brace;
        let nest = Nest { start: flat.len(), end: 0, parts: Vec::new(), is_braced, is_tall: false };
        Self { flat, nest, last: if is_braced { Last::Loose } else { Last::Prefix }, open_angles: 0, is_in_bars: false }
    }

    fn write(mut self, tokens: TokenStream) -> Nest {
        let mut sign = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(punct) => {
                    // Signs that touch may still be two, as in `&'a` and `A<B<C>>;`.
                    if punct.as_char() == '\'' && !sign.is_empty() || sign == ">" && punct.as_char() != '=' {
                        self.sign(&std::mem::take(&mut sign));
                    }
                    sign.push(punct.as_char());
                    if matches!(punct.spacing(), Spacing::Alone) || punct.as_char() == '\'' {
                        self.sign(&sign);
                        sign.clear();
                    }
                }
                TokenTree::Group(group) if self.last == Last::Prefix && self.flat.ends_with('#') => {
                    self.attribute(&group)
                }
                TokenTree::Group(group) => self.group(&group),
                word => self.word(&word),
            }
        }
        self.nest.end = self.flat.len();
        self.nest.parts.pop_if(|part| matches!(part, Part::Break(at) if *at == self.nest.end));
        self.nest
    }

    fn space(&mut self, sticks: bool) {
        if !sticks && !matches!(self.last, Last::Prefix) {
            self.flat.push(' ');
        }
    }

    fn end_line(&mut self) {
        self.nest.parts.push(Part::Break(self.flat.len()));
        (self.nest.is_tall, self.last, self.open_angles) = (true, Last::Loose, 0);
    }

    fn word(&mut self, word: &TokenTree) {
        if self.last == Last::Braces && !matches!(word, TokenTree::Ident(it) if it == "else" || it == "as") {
            self.end_line();
        }
        let is_lifetime = self.flat.as_bytes().last() == Some(&b'\'') && self.last == Last::Prefix;
        self.space(false);
        let start = self.flat.len();
        write!(self.flat, "{word}").expect("a string takes any text");
        let is_keyword = matches!(
            &self.flat.as_bytes()[start..],
            b"as" | b"dyn" | b"for" | b"if" | b"impl" | b"let" | b"mut" | b"use"
        );
        self.last = if is_lifetime || is_keyword { Last::Loose } else { Last::Operand };
    }

    fn sign(&mut self, sign: &str) {
        if self.last == Last::Braces && sign == "#" {
            self.end_line();
        }
        let follows_operand = self.last == Last::Operand;
        let (sticks, next) = match sign.as_bytes() {
            b"::" | b"!" | b".." => (follows_operand, Last::Prefix),
            b"," | b";" | b":" => (true, Last::Loose),
            b"<" => (follows_operand || self.flat.ends_with(" impl"), Last::Prefix),
            b">" | b"?" => (true, Last::Operand),
            b"." => (true, Last::Prefix),
            b"#" | b"'" => (false, Last::Prefix),
            b"|" if self.is_in_bars => (true, Last::Loose),
            b"&" | b"*" | b"-" | b"|" if !follows_operand => (false, Last::Prefix),
            _ => (false, Last::Loose),
        };
        self.space(sticks);
        self.flat.push_str(sign);
        self.last = next;
        match sign.as_bytes() {
            b"<" => self.open_angles += 1,
            b">" => self.open_angles = self.open_angles.saturating_sub(1),
            b"|" => self.is_in_bars = next == Last::Prefix,
            b"," if self.open_angles == 0 && !self.is_in_bars => self.nest.parts.push(Part::Break(self.flat.len())),
            b";" if self.nest.is_braced => self.end_line(),
            _ => {}
        }
    }

    fn group(&mut self, group: &Group) {
        let (delimiter, tokens) = (group.delimiter(), group.stream());
        let (open, close) = match delimiter {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::None => ("", ""),
        };
        self.space(self.last == Last::Operand && matches!(delimiter, Delimiter::Parenthesis | Delimiter::Bracket));
        self.flat.push_str(open);
        let mut nest = Writer::new(self.flat, delimiter).write(tokens);
        self.last = if nest.is_braced { Last::Braces } else { Last::Operand };
        if nest.start < nest.end {
            self.flat.extend(nest.is_braced.then_some(' '));
            nest.end = self.flat.len();
            self.nest.is_tall |= nest.is_tall;
            self.nest.parts.push(Part::Nest(nest));
        }
        self.flat.push_str(close);
    }

    /// What follows a `#`, on a line of its own.
    fn attribute(&mut self, group: &Group) {
        match doc_line(group) {
            Some(line) => {
                self.flat.pop();
                self.flat.extend(["///", &line]);
            }
            None => self.group(group),
        }
        self.end_line();
    }
}

/// The text of `[doc = ".."]`, if a `///` comment can hold it.
fn doc_line(attribute: &Group) -> Option<String> {
    let mut tokens = attribute.stream().into_iter();
    tokens.next().filter(|name| matches!(name, TokenTree::Ident(it) if it == "doc"))?;
    let TokenTree::Literal(literal) = tokens.nth(1)? else { return None };
    let syn::Lit::Str(line) = syn::Lit::new(literal) else { return None };
    Some(line.value()).filter(|line| !line.starts_with('/') && !line.contains('\n') && !line.contains('\r'))
}

struct Page<'a> {
    flat: &'a str,
    text: String,
    line_start: usize,
    is_line_empty: bool,
}

impl Page<'_> {
    fn nest(&mut self, nest: &Nest, depth: usize) {
        if !nest.is_tall && self.text.len() - self.line_start + nest.end - nest.start < WIDTH {
            self.copy(nest.start, nest.end);
        } else if nest.is_braced || nest.parts.iter().any(|part| matches!(part, Part::Break(_))) {
            self.new_line(depth + 1);
            self.parts(nest, depth + 1);
            self.new_line(depth);
        } else {
            self.parts(nest, depth);
        }
    }

    fn parts(&mut self, nest: &Nest, depth: usize) {
        let mut copied = nest.start;
        for part in &nest.parts {
            match part {
                Part::Break(at) => {
                    self.copy(copied, *at);
                    self.new_line(depth);
                    copied = *at;
                }
                Part::Nest(inner) => {
                    self.copy(copied, inner.start);
                    self.nest(inner, depth);
                    copied = inner.end;
                }
            }
        }
        self.copy(copied, nest.end);
    }

    fn copy(&mut self, start: usize, end: usize) {
        let text = &self.flat[start..end];
        self.text.push_str(if self.is_line_empty { text.trim_ascii_start() } else { text });
        self.is_line_empty = false;
    }

    fn new_line(&mut self, depth: usize) {
        self.text.truncate(self.text.trim_ascii_end().len());
        self.text.push('\n');
        (self.line_start, self.is_line_empty) = (self.text.len(), true);
        (0..depth).for_each(|_| self.text.push_str("    "));
    }
}

#[cfg(test)]
mod tests {
    use quote::quote;

    use super::layout;

    #[test]
    fn code_reads_as_if_it_were_formatted() {
        let long = "a".repeat(70);
        let tokens = quote! {
            #[doc = " A \"b\" \\[c\\]."]
            #[derive(::core::marker::Copy)]
            pub struct A<'a>(&'a [u8; 2]);
            impl<'a> From<Map<K, V>> for A<'a> {
                fn from(map: &mut impl ::it::Is<::it::K>) -> Self { let _ = map.0.get(-1)?; Self(*map) }
            }
            impl Eq for B {}
            static S: T = f(&T { a: #long, b: |x, y| x | y, c: &[<A as B<C, D>>::E], ..T::EMPTY });
        };
        let expected = format!(
            r#"/// A "b" \[c\].
#[derive(::core::marker::Copy)]
pub struct A<'a>(&'a [u8; 2]);
impl<'a> From<Map<K, V>> for A<'a> {{
    fn from(map: &mut impl ::it::Is<::it::K>) -> Self {{
        let _ = map.0.get(-1)?;
        Self(*map)
    }}
}}
impl Eq for B {{}}
static S: T = f(&T {{
    a: "{long}",
    b: |x, y| x | y,
    c: &[<A as B<C, D>>::E],
    ..T::EMPTY
}});
"#
        );
        assert_eq!(layout(tokens), expected);
    }

    #[test]
    fn signs_that_touch_are_told_apart() {
        let text = "type A = &'static B<'static>;\n";
        assert_eq!(layout(text.parse().unwrap()), text);
    }

    #[test]
    fn text_stays_text() {
        let tokens = quote!(
            #[doc = "two\nlines"]
            #[doc = " ends in #"]
            const A: [&str; 2] = ["{ ;  #", "*/"];
        );
        let expected = "#[doc = \"two\\nlines\"]\n/// ends in #\nconst A: [&str; 2] = [\"{ ;  #\", \"*/\"];\n";
        assert_eq!(layout(tokens), expected);
    }
}
