//! The explorer: one page that holds a tree and everything needed to play along with it offline.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Tree;

const PAGE: &str = include_str!("explorer/page.html");
const STYLES: [&str; 2] = [include_str!("explorer/board.css"), include_str!("explorer/explorer.css")];
/// The scripts, each after those that it imports. The web app imports the same files.
const MODULES: [&str; 5] = [
    include_str!("explorer/dom.js"),
    include_str!("explorer/board.js"),
    include_str!("explorer/outline.js"),
    include_str!("explorer/explorer.js"),
    include_str!("explorer/page.js"),
];

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let (puzzle, game) = (&tree.puzzle, &tree.puzzle.game);
    let node = |(node, record): (super::Node, super::NodeRecord)| {
        let mut fields = json!(record);
        // The page splits plain words itself.
        if !game.name(node.guess).is_ascii()
            || game.spelling().is_some_and(|spelling| !spelling.script.is_plain())
        {
            fields["letters"] = json!(game.tiles(node.guess).ok().filter(|letters| !letters.is_empty()));
        }
        fields
    };
    let data = json!({
        "game": game.title().unwrap_or("your own game"),
        "mode": puzzle.mode,
    "limit": puzzle.limit,
        "rows": puzzle.rows.iter().map(|row| row.text(game)).collect::<Value>(),
        "layout": game.layout(),
        "candidates": puzzle.candidates().len(),
        "nodes": tree.nodes().into_iter().zip(tree.records()).map(node).collect::<Value>(),
    });
    let lines = MODULES.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let page = PAGE
        .replace("/* style */", &STYLES.concat())
        .replace("/* script */", &lines.collect::<Vec<_>>().join("\n"));
    // Without a `<`, no name can end the element that holds it. The data goes in last, so that
    // nothing in it is taken for a placeholder.
    out.write_all(page.replace("/* data */", &data.to_string().replace('<', "\\u003c")).as_bytes())
}
