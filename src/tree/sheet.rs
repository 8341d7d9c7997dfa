//! The cheat sheet: the first guesses of a tree as a page that prints, with no script.

use std::io::{self, Write};

use super::{Node, Tree};
use crate::game::{Feedback, Game};

const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Cheat sheet</title>\n<style>\n",
    include_str!("sheet.css"),
    "</style>"
);

pub(super) fn write(tree: &Tree, depth: u32, out: &mut dyn Write) -> io::Result<()> {
    let (puzzle, game, nodes, stats) = (&tree.puzzle, &tree.puzzle.game, tree.nodes(), tree.stats());
    let mut answers = vec![0; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        answers[at] = usize::from(node.wins) + node.next.values().map(|&next| answers[next]).sum::<usize>();
    }

    let after: String =
        puzzle.rows.iter().map(|row| format!(", after {}", escaped(&row.text(game)))).collect();
    writeln!(out, "{HEAD}\n<h1>Play <bdi>{}</bdi></h1>", escaped(game.name(tree.first())))?;
    writeln!(
        out,
        "<p>For {} in {} mode{after}. Find your feedback, and play the guess beside it. The number is of the answers \
         that are left, and a guess in italics cannot be one of them. The whole tree takes {:.3} \
         guesses on average and {} at most.</p>",
        escaped(game.title().unwrap_or("your own game")),
        puzzle.mode,
        stats.mean(),
        stats.worst()
    )?;
    Sheet { game, nodes, answers }.branches(0, depth.saturating_sub(1), out)
}

struct Sheet<'a> {
    game: &'a Game,
    nodes: Vec<Node>,
    /// For each node, the games that pass through it.
    answers: Vec<usize>,
}

impl Sheet<'_> {
    /// Writes so many `levels` of what follows one node.
    fn branches(&self, at: usize, levels: u32, out: &mut dyn Write) -> io::Result<()> {
        let mut next: Vec<(Feedback, usize)> =
            self.nodes[at].next.iter().map(|(&feedback, &next)| (feedback, next)).collect();
        if levels == 0 || next.is_empty() {
            return Ok(());
        }
        next.sort_by_cached_key(|&(feedback, _)| self.game.feedback_text(feedback));
        writeln!(out, "<ul>")?;
        for (feedback, next) in next {
            let (Node { guess, wins, .. }, answers) = (&self.nodes[next], self.answers[next]);
            let (name, class) =
                (escaped(self.game.name(*guess)), if *wins { "" } else { " class=\"probe\"" });
            write!(out, "<li>{} <bdi{class}>{name}</bdi> <small>{answers}</small>", self.marks(feedback))?;
            self.branches(next, levels - 1, out)?;
            writeln!(out, "</li>")?;
        }
        writeln!(out, "</ul>")
    }

    /// Marks keep their letters, since a printer may have no colours.
    fn marks(&self, feedback: Feedback) -> String {
        let text = self.game.feedback_text(feedback);
        if self.game.marks(feedback).is_empty() {
            return format!("<tt>{}</tt>", escaped(&text));
        }
        text.chars().map(|mark| format!("<tt class=\"{mark}\">{mark}</tt>")).collect()
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
