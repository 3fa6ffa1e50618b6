//! Walks the keys and values of a `Cargo.toml`.
//!
//! Cargo has checked the file, so this reports nothing, and it leaves escapes as they are. A whole TOML parser would add
//! five seconds of CPU to the first build of every crate that uses a derive.

enum Token<'a> {
    /// A bare word or the contents of a string.
    Text(&'a str),
    Sign(char),
}

/// Calls `each` with each value and all parts of its key. The items of an array have the array's key.
pub(super) fn for_each(mut text: &str, each: &mut dyn FnMut(&[&str], &str)) {
    let mut key = Vec::new();
    // How many parts of `key` belong to the table or array that is being read, and whether that is an array.
    let (mut kept, mut is_array) = (0, false);
    let mut outer = Vec::new();
    let mut is_value = false;
    while let Some(token) = next_token(&mut text) {
        match token {
            Token::Text(value) if is_value => each(&key, value),
            Token::Text(part) => key.push(part),
            Token::Sign('=') => is_value = true,
            Token::Sign('[') if !is_value => key.clear(),
            Token::Sign(bracket @ ('[' | '{')) => {
                outer.push((kept, is_array));
                (kept, is_array) = (key.len(), bracket == '[');
                is_value = is_array;
            }
            // With nothing open, this ends a table's header.
            Token::Sign(']' | '}') => (kept, is_array) = outer.pop().unwrap_or((key.len(), false)),
            Token::Sign(',' | '\n') => {
                key.truncate(kept);
                is_value = is_array;
            }
            Token::Sign(_) => {}
        }
    }
}

fn next_token<'a>(text: &mut &'a str) -> Option<Token<'a>> {
    let bytes = text.as_bytes();
    let run = |is_part: fn(&u8) -> bool| bytes.iter().position(|byte| !is_part(byte)).unwrap_or(bytes.len());
    let (token, length) = match text.chars().next()? {
        '#' => (Token::Sign('#'), run(|&byte| byte != b'\n')),
        '"' | '\'' => string(text)?,
        sign => match run(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)) {
            0 => (Token::Sign(sign), sign.len_utf8()),
            length => (Token::Text(&text[..length]), length),
        },
    };
    *text = &text[length..];
    Some(token)
}

/// The string that `text` starts with, and its length with the quotes.
fn string(text: &str) -> Option<(Token<'_>, usize)> {
    let bytes = text.as_bytes();
    let quote = bytes[0];
    let fence = if bytes.starts_with(&[quote; 3]) { &bytes[..3] } else { &bytes[..1] };
    let mut end = fence.len();
    // A string of several lines may end in quotes of its own.
    while !bytes.get(end..)?.starts_with(fence) || fence.len() == 3 && bytes.get(end + 3) == Some(&quote) {
        end += if quote == b'"' && bytes.get(end) == Some(&b'\\') { 2 } else { 1 };
    }
    Some((Token::Text(text[fence.len()..end].trim_ascii()), end + fence.len()))
}
