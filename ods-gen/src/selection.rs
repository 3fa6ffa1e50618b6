//! Choosing ops by name, with `*` for any text.

use std::collections::BTreeSet;

use crate::checked::Dialect;
use crate::errors::did_you_mean;

/// Whether `name` is `pattern` with any text for each `*`.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

/// The end of a message about a pattern that matches none of the full names in `known`.
pub(crate) fn suggestion(pattern: &str, known: Vec<&str>) -> String {
    if let Some(full) = known.iter().find(|it| it.split_once('.').is_some_and(|(_, short)| matches(pattern, short))) {
        return format!("; did you mean `{}.{pattern}`?", full.split('.').next().unwrap_or_default());
    }
    let Some((start, rest)) = pattern.split_once('*') else { return did_you_mean(pattern, known) };
    // The start of a pattern is compared with the same parts of each name.
    let parts = start.matches('.').count();
    let cut = |it: &str| match it.match_indices('.').nth(parts.wrapping_sub(1)) {
        Some((dot, _)) if start.ends_with('.') => format!("{}*{rest}", &it[..=dot]),
        _ => format!("{}*{rest}", it.chars().take(start.chars().count()).collect::<String>()),
    };
    let patterns: BTreeSet<String> = known.iter().map(|it| cut(it)).collect();
    let is_fit = |pattern: &&str| known.iter().any(|it| matches(pattern, it));
    did_you_mean(pattern, patterns.iter().map(String::as_str).filter(is_fit))
}

/// Takes the typed API from the ops that none of `patterns` matches. It fails with a message for each pattern that
/// matches no op.
pub(crate) fn choose_typed(dialects: &mut [Dialect], patterns: &[String]) -> Result<(), Vec<String>> {
    let (mut names, mut terminators) = (Vec::new(), BTreeSet::new());
    for dialect in &*dialects {
        for op in &dialect.ops {
            names.push(format!("{}.{}", dialect.header.name, op.name));
            // The code of another dialect finds its terminator through that op's struct.
            let terminator = op.implicit_terminator.as_ref().and_then(|it| it.name.clone());
            terminators.extend(terminator.filter(|name| !name.starts_with(&format!("{}.", dialect.header.name))));
        }
    }
    let unmatched = patterns.iter().filter(|pattern| !names.iter().any(|name| matches(pattern, name)));
    let problems = unmatched.map(|pattern| {
        let hint = suggestion(pattern, names.iter().map(String::as_str).collect());
        format!("`typed_ops` names `{pattern}`, which matches no op{hint}")
    });
    let problems: Vec<String> = problems.collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    for (op, name) in dialects.iter_mut().flat_map(|dialect| &mut dialect.ops).zip(&names) {
        op.is_typed = terminators.contains(name) || patterns.iter().any(|pattern| matches(pattern, name));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, name) in [("a.*", "a.b.c"), ("*", ""), ("a.*_x", "a._x"), ("*.b*.d", "a.b.c.d"), ("a", "a")] {
            assert!(matches(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("a.*", "ab.c"), ("ab*ba", "aba"), ("*b*b*", "abc"), ("a", "ab")] {
            assert!(!matches(pattern, name), "{pattern} {name}");
        }
    }
}
