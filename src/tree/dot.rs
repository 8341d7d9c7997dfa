//! Graphviz. A probe is dashed, and each edge carries its feedback.

use std::io::{self, Write};

use super::Tree;

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let game = &tree.puzzle.game;
    writeln!(out, "digraph strategy {{\n  rankdir=LR;\n  node [shape=box, style=rounded];")?;
    for (number, node) in tree.nodes().iter().enumerate() {
        let label = escaped(game.name(node.guess));
        let style = if node.wins { "" } else { ", style=\"rounded,dashed\"" };
        writeln!(out, "  {number} [label=\"{label}\"{style}];")?;
        for (&feedback, next) in &node.next {
            writeln!(out, "  {number} -> {next} [label=\"{}\"];", escaped(&game.feedback_text(feedback)))?;
        }
    }
    writeln!(out, "}}")
}

/// Graphviz reads backslash codes and HTML entities even inside quotes.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
