//! The explorer: one page that holds a tree and everything needed to play along with it offline.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Tree;
use crate::game::{Feedback, Game, Mark, Rules};

const PAGE: &str = include_str!("explorer/page.html");
const STYLE: &str = include_str!("explorer/style.css");
const SCRIPT: &str = include_str!("explorer/script.js");

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let (puzzle, game) = (&tree.puzzle, &tree.puzzle.game);
    let node = |(node, record): (super::Node, super::NodeRecord)| {
        let mut fields = json!(record);
        // The page splits plain words itself.
        if !game.name(node.guess).is_ascii()
            || game.letters().is_some_and(|spelling| !spelling.script.is_plain())
        {
            fields["letters"] = json!(game.tiles(node.guess).ok().filter(|letters| !letters.is_empty()));
        }
        fields
    };
    let data = json!({
        "game": game.title().unwrap_or("your own game"),
        "mode": puzzle.mode,
        "rows": puzzle.rows.iter().map(|row| row.text(game)).collect::<Value>(),
        "win": game.feedback_text(Feedback::WIN),
        "tiles": tiles(game),
        "nodes": tree.nodes().into_iter().zip(tree.records()).map(node).collect::<Value>(),
    });
    // Without a `<`, no name can end the element that holds it. The data goes in last, so that
    // nothing in it is taken for a placeholder.
    let page = PAGE.replace("/* style */", STYLE).replace("/* script */", SCRIPT);
    out.write_all(page.replace("/* data */", &data.to_string().replace('<', "\\u003c")).as_bytes())
}

/// The parts of a feedback: the values that each can take, and its label unless that is a letter
/// of the guess.
fn tiles(game: &Game) -> Vec<Value> {
    match game.rules() {
        Rules::Tiles(spelling) => vec![json!({"values": ["B", "Y", "G"]}); spelling.length],
        Rules::Pegs(pegs) => {
            let counts = |colour| {
                (0..=pegs.spelling.length).map(|count| format!("{count}{colour}")).collect::<Value>()
            };
            vec![
                json!({"label": "black", "values": counts('B')}),
                json!({"label": "white", "values": counts('W')}),
            ]
        }
        Rules::Table(table) => {
            let marks = [Mark::Different, Mark::Partly, Mark::Same, Mark::Higher, Mark::Lower];
            let column = |(name, rule): (&str, crate::game::attributes::Rule)| {
                let values: Vec<char> =
                    marks.into_iter().filter(|&mark| rule.gives(mark)).map(Mark::letter).collect();
                json!({"label": name, "values": values})
            };
            table.columns().map(column).collect()
        }
        Rules::Own(_) => Vec::new(),
    }
}
