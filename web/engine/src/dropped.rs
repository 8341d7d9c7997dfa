//! Tells what a file that was dropped on the page is for.

use deduce::{Puzzle, Recipe, Source, Tree};

/// `check`, `matrix`, `table` or `answers`. A tree that names no game is known by being one for `puzzle`.
pub fn role(name: &str, bytes: &[u8], puzzle: &Puzzle) -> &'static str {
    let (source, name) = (Source::new(name, bytes), name.to_lowercase());
    let is_tree = || Tree::from_bytes(bytes, Some(puzzle)).is_ok_and(|tree| tree.games().len() > 1);
    if name.ends_with("tree.csv") || is_tree() {
        return "check";
    }
    let load = |fill: fn(&mut Recipe) -> &mut Option<Source>| {
        let mut recipe = Recipe::default();
        *fill(&mut recipe) = Some(source.clone());
        recipe.load().ok()
    };
    let text = source.text().unwrap_or_default();
    let title =
        text.lines().find(|line| !line.trim().is_empty() && !line.starts_with("sep=")).unwrap_or_default();
    let title =
        title.trim_start_matches('"').split([',', ';', '\t', '"']).next().unwrap_or_default().to_lowercase();
    if ["question", "questions", "guess", "guesses"].contains(&title.as_str())
        && load(|recipe| &mut recipe.matrix).is_some()
    {
        return "matrix";
    }
    // Words with a count or a date beside them are still a list, and so are words between commas in a plain text.
    let compared = load(|recipe| &mut recipe.table).and_then(|table| table.describe().compare);
    let has_attributes =
        compared.as_ref().is_some_and(|columns| columns.contains(',') || !columns.ends_with("=order"));
    let is_list = || load(|recipe| &mut recipe.answers).is_some();
    if has_attributes && !name.ends_with(".txt") || compared.is_some() && !is_list() {
        "table"
    } else {
        "answers"
    }
}
