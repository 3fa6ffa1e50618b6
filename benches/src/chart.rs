//! Draws the ratios of a page's tables as bars, on a logarithmic axis.

use std::fmt::{self, Write};

const WIDTH: usize = 860;
const LINE: usize = 18;
/// Where the axis starts, and the length of each doubling.
const LEFT: f64 = 400.0;
const DOUBLING: f64 = 50.0;
const AXIS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

#[derive(Debug, PartialEq)]
enum Line<'a> {
    Title(&'a str),
    Bar { work: &'a str, ratio: f64, target: Option<f64>, is_missed: bool },
}

fn read(page: &str) -> Vec<Line<'_>> {
    let (mut lines, mut title) = (Vec::new(), "");
    let times = |cell: &str| cell.strip_suffix('×')?.parse().ok();
    for line in page.lines() {
        title = line.strip_prefix("### ").unwrap_or(title);
        match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            ["", _, _, _, "Ratio", ..] => lines.push(Line::Title(title)),
            ["", work, _, _, ratio, target, met, ..] if lines.contains(&Line::Title(title)) => {
                let is_missed = met.contains("no");
                lines.extend(times(ratio).map(|ratio| Line::Bar { work, ratio, target: times(target), is_missed }));
            }
            _ => {}
        }
    }
    lines
}

pub fn draw(page: &str) -> Result<String, fmt::Error> {
    let (lines, mut svg) = (read(page), String::new());
    let x = |ratio: f64| (LEFT + DOUBLING * (ratio.clamp(AXIS[0], AXIS[AXIS.len() - 1]) / AXIS[0]).log2()).round();
    let (top, height) = (3 * LINE, (lines.len() + 4) * LINE);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="10" y="{LINE}">The peer's cost ÷ that of ods. A black tick is the target, and an orange bar misses it.</text>"#
    )?;
    for ratio in AXIS {
        writeln!(svg, r#"<text x="{}" y="{}" text-anchor="middle">{ratio}×</text>"#, x(ratio), top - 8)?;
        writeln!(svg, r#"<path d="M{} {top}V{}" stroke="gainsboro"/>"#, x(ratio), height - LINE / 2)?;
    }
    for (index, line) in lines.iter().enumerate() {
        let y = top + index * LINE;
        let baseline = y + 13;
        match *line {
            Line::Title(title) => {
                writeln!(svg, r#"<text x="10" y="{baseline}" font-weight="bold">{}</text>"#, plain(title))?
            }
            Line::Bar { work, ratio, target, is_missed } => {
                let (start, end) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
                let colour = if is_missed { "darkorange" } else { "steelblue" };
                writeln!(svg, r#"<text x="22" y="{baseline}">{}</text>"#, plain(work))?;
                writeln!(svg, r#"<path d="M{start} {}H{end}" stroke="{colour}" stroke-width="12"/>"#, y + LINE / 2)?;
                if let Some(target) = target {
                    writeln!(svg, r#"<path d="M{} {}v16" stroke="black" stroke-width="2"/>"#, x(target), y + 1)?;
                }
                writeln!(
                    svg,
                    r#"<text x="{}" y="{baseline}">{ratio:.1}</text>"#,
                    end.max(x(target.unwrap_or(1.0))) + 6.0
                )?;
            }
        }
    }
    Ok(svg + "</svg>\n")
}

fn plain(markdown: &str) -> String {
    markdown.replace('`', "").replace('&', "&amp;").replace('<', "&lt;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Comparison, Table};

    #[test]
    fn only_tables_of_ratios_are_drawn() {
        let mut ratios = Table::comparing("Speed", "Peer", &[]);
        ratios.compare("Parse", Comparison::seconds(1.0, 4.5, 5.0));
        let mut other = Table::new("Growth", &["Work", "Small", "Large", "Time", "Memory", "Met"]);
        other.push(["Ops", "1 s", "10 s", "10.0×", "9.0×", "yes"].map(String::from).into());
        let bar = Line::Bar { work: "Parse", ratio: 4.5, target: Some(5.0), is_missed: true };
        assert_eq!(read(&format!("{ratios}\n{other}")), [Line::Title("Speed"), bar]);
    }
}
