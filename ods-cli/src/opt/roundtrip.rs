//! `--verify-roundtrip`.

use ods_core::{Diagnostic, Diagnostics, Ir, Op, ParseOptions, Registry};

const PRINTED: &str = "<printed>";

/// Checks that the text of `op`, which verifies, reads back and then prints the same, in each form.
pub(super) fn verify(ir: &Ir, op: Op, registry: &Registry) -> Result<(), Diagnostic> {
    for (form, is_generic) in [("generic", true), ("custom", false)] {
        // The custom form has no place for the locations of the ops that it hides.
        let print = |ir: &Ir, op| ir.display(op).generic(is_generic).locations(is_generic).assume_verified().text();
        let fault = |what: &str| Diagnostic::new(format!("the {form} form {what}")).at(ir.location(op));
        let (text, mut copy, mut warnings) = (print(ir, op)?, Ir::new(), Diagnostics::default());
        let options = ParseOptions::new().file(PRINTED).implicit_module(false).warnings(&mut warnings);
        let read = copy.parse_with(registry, &text, options).map_err(|errors| {
            let error = fault("does not read back").note(None, errors[0].message());
            let position = errors[0].location().and_then(|location| location.position());
            let line = position.filter(|at| at.0 == PRINTED).and_then(|(_, line, _)| line_at(&text, line));
            line.into_iter().fold(error, |error, line| error.note(None, format!("it has the line: {}", line.trim())))
        })?;
        let again = print(&copy, read)?;
        if again != text {
            let (first, second) = text.lines().zip(again.lines()).find(|(a, b)| a != b).unwrap_or_default();
            let error = fault("reads back as something else").note(None, format!("it has the line: {}", first.trim()));
            return Err(error.note(None, format!("that becomes: {}", second.trim())));
        }
    }
    Ok(())
}

fn line_at(text: &str, number: u32) -> Option<&str> {
    text.lines().nth((number as usize).checked_sub(1)?)
}

#[cfg(test)]
mod tests {
    use ods_core::prelude::*;
    use ods_core::syntax::{OpParser, OpPrinter, Parsed};

    #[derive(Dialect)]
    #[dialect(ops(Tag))]
    struct Toy;

    /// Its printer and its parser disagree.
    #[derive(Op)]
    #[op(dialect = Toy, format = "custom<Word>($word) attr-dict")]
    struct Tag {
        #[attr]
        word: String,
    }

    fn parse_word(p: &mut OpParser<'_>) -> Parsed<String> {
        p.expect("word")?;
        Ok(if p.eat("first") { "word" } else { "word first" }.to_owned())
    }

    fn print_word(p: &mut OpPrinter<'_>, word: String) {
        p.text(&word);
    }

    fn fault(word: &str) -> String {
        let mut ir = Ir::new();
        let op = tag(&mut Builder::new(&mut ir), word);
        super::verify(&ir, op.into(), &Registry::new().with::<Toy>()).unwrap_err().to_string()
    }

    #[test]
    fn a_syntax_that_does_not_come_back_is_shown() {
        let unread = fault("other");
        assert!(unread.contains("the custom form does not read back") && unread.contains("toy.tag other"), "{unread}");
        let changed = fault("word");
        assert!(
            changed.contains("reads back as something else") && changed.contains("toy.tag word first"),
            "{changed}"
        );
    }
}
