//! Takes the code out of a page, so that tests can hold the docs to it.

/// The text of each fenced block whose info string is `language`.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let mut lines = page.lines();
    let mut blocks = Vec::new();
    while let Some(info) = lines.find_map(|line| line.strip_prefix("```")) {
        let text: String = lines.by_ref().take_while(|&line| line != "```").flat_map(|line| [line, "\n"]).collect();
        if info == language {
            blocks.push(text);
        }
    }
    blocks
}
