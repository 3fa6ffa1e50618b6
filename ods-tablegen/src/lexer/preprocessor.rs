//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`. A macro has no value: it is defined or not.

use rustc_hash::FxHashSet;

use super::cursor::Cursor;
use crate::error::{Fallible, fail};
use crate::loc::Loc;

pub(super) type Macros = FxHashSet<String>;

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Define,
    IfDefined(bool),
    Else,
    EndIf,
}

struct Condition {
    loc: Loc,
    in_else: bool,
    /// Whether the text around the condition is read.
    reached: bool,
    holds: bool,
}

/// The open conditions of one file.
#[derive(Default)]
pub(super) struct Conditions(Vec<Condition>);

impl Conditions {
    fn active(&self) -> bool {
        self.0.last().is_none_or(|last| last.reached && last.holds != last.in_else)
    }

    /// Moves to the next token of the file, or to its end.
    pub fn skip_to_token(&mut self, cursor: &mut Cursor, macros: &mut Macros) -> Fallible<()> {
        loop {
            cursor.skip_trivia()?;
            if cursor.at_end() {
                return match self.0.last() {
                    Some(open) => fail!(at open.loc, "this condition has no `#endif` in its file"),
                    None => Ok(()),
                };
            }
            let start = cursor.position;
            match directive(cursor) {
                Some(directive) => {
                    let loc = cursor.loc_from(start);
                    self.run(directive, loc, cursor, macros).map_err(|fault| fault.at(loc))?;
                }
                None if self.active() => return Ok(()),
                None => cursor.skip_line(),
            }
        }
    }

    fn run(&mut self, directive: Directive, loc: Loc, cursor: &mut Cursor, macros: &mut Macros) -> Fallible<()> {
        let reached = self.active();
        match directive {
            Directive::Define if !reached => cursor.skip_line(),
            Directive::Define => {
                macros.insert(macro_name(cursor)?.to_owned());
            }
            Directive::IfDefined(wanted) => {
                let holds = macros.contains(macro_name(cursor)?) == wanted;
                self.0.push(Condition { loc, in_else: false, reached, holds });
            }
            Directive::Else => match self.0.last_mut() {
                Some(open) if !open.in_else => open.in_else = true,
                Some(_) => fail!("this condition already has an `#else`"),
                None => fail!("`#else` without `#ifdef` or `#ifndef`"),
            },
            Directive::EndIf => {
                if self.0.pop().is_none() {
                    fail!("`#endif` without `#ifdef` or `#ifndef`");
                }
            }
        }
        cursor.at_line_start = false;
        cursor.skip_trivia()?;
        if !cursor.at_line_start && !cursor.at_end() {
            fail!(at cursor.loc_from(cursor.position), "only a comment may follow a directive on its line");
        }
        Ok(())
    }
}

/// Reads the directive at the cursor, if there is one. Any other `#` pastes.
fn directive(cursor: &mut Cursor) -> Option<Directive> {
    if cursor.peek(0) != b'#' || !cursor.at_line_start {
        return None;
    }
    let start = cursor.position;
    cursor.position += 1;
    match cursor.word() {
        "define" => Some(Directive::Define),
        "ifdef" => Some(Directive::IfDefined(true)),
        "ifndef" => Some(Directive::IfDefined(false)),
        "else" => Some(Directive::Else),
        "endif" => Some(Directive::EndIf),
        _ => {
            cursor.position = start;
            None
        }
    }
}

fn macro_name(cursor: &mut Cursor) -> Fallible<&str> {
    cursor.skip_while(|byte| matches!(byte, b' ' | b'\t'));
    let name = cursor.word();
    if name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        fail!("expected a macro name after this directive");
    }
    Ok(name)
}
