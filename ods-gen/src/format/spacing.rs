//! Where MLIR puts spaces. That depends only on the order of a format's elements, and not on
//! which of them are printed.

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    follows_punctuation: bool,
}

impl Spacing {
    /// The state after the name of an op, a type or an attribute.
    pub fn new() -> Self {
        Self { wants_space: true, follows_punctuation: false }
    }

    /// Whether a space goes before this literal.
    pub fn literal(&mut self, token: &str) -> bool {
        let clings = if self.follows_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(token.len() == 1 && clings.contains(token));
        self.wants_space = !matches!(token, "<" | "(" | "{" | "[");
        self.follows_punctuation = !token.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        has_space
    }

    /// Whether a space goes before a variable or a directive.
    pub fn value(&mut self) -> bool {
        let has_space = self.wants_space || !self.follows_punctuation;
        *self = Self::new();
        has_space
    }

    /// Whether a space goes before several elements that are spaced as one value.
    pub fn start_value(&mut self) -> bool {
        let has_space = self.value();
        self.no_space();
        has_space
    }

    /// Passes a dictionary, which brings its own space.
    pub fn dictionary(&mut self) {
        self.follows_punctuation = false;
    }

    /// Passes ``` `` ```.
    pub fn no_space(&mut self) {
        *self = Self { wants_space: false, follows_punctuation: true };
    }

    /// Passes `` ` ` `` in an op's format.
    pub fn space(&mut self) {
        *self = Self { wants_space: false, follows_punctuation: false };
    }

    /// Passes `` ` ` `` or `` `\n` `` in the format of a type or an attribute.
    pub fn blank(&mut self) {
        self.wants_space = false;
    }
}
