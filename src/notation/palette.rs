//! What the symbols of a share block may mean. Each game that offers one has its own colours.

use crate::game::{Game, Rules};

/// Symbols, and the marks that they can stand for in a game of tiles and in a table, the likeliest first.
const SYMBOLS: [(&str, &str, &str); 12] = [
    ("⬛⬜⚫⚪🖤🤍◼◻▪▫❌", "B", "B"),
    ("🟩🟢💚✅", "G", "G"),
    ("🟨🟡💛", "Y", "Y"),
    ("🟦🔵💙", "YBG", "YGB"),
    ("🟧🟠🧡", "GYB", "YGB"),
    ("🟪🟣💜", "YGB", "YGB"),
    ("🟥🔴❤", "BGY", "BGY"),
    ("🟫🟤🤎", "BYG", "BYG"),
    ("🔼⬆↑⏫🔺▲", "", "HL"),
    ("🔽⬇↓⏬🔻▼", "", "LH"),
    ("➡→", "", "HL"),
    ("⬅←", "", "LH"),
];

/// The place in [`SYMBOLS`] of the colour or arrow that `symbol` shows.
fn kind(symbol: char) -> Option<usize> {
    SYMBOLS.iter().position(|(symbols, ..)| symbols.contains(symbol))
}

/// The marks that `symbol` can stand for in `game`. There are none if it is no symbol there.
fn meanings(game: &Game, symbol: char) -> &'static str {
    match (game.rules(), kind(symbol).map(|at| SYMBOLS[at])) {
        (Rules::Tiles(_), Some((_, in_tiles, _))) => in_tiles,
        (Rules::Table(_) | Rules::Peaks(_), Some((.., in_tables))) => in_tables,
        _ => "",
    }
}

pub fn is_symbol(c: char) -> bool {
    c == '➖' || kind(c).is_some()
}

/// One way to read some symbols: the mark of each, and how unlikely that is.
pub struct Palette {
    pub marks: Vec<(char, char)>,
    pub oddness: usize,
}

/// The ways to read `symbols` in which no two colours mean the same, the likeliest first.
pub fn palettes(game: &Game, symbols: &[char]) -> Vec<Palette> {
    let mut palettes = vec![Palette { marks: Vec::new(), oddness: 0 }];
    for &symbol in symbols {
        let extend = |palette: &Palette| -> Vec<Palette> {
            let agrees = |&(_, mark): &(usize, char)| {
                palette.marks.iter().all(|&(other, known)| (kind(other) == kind(symbol)) == (known == mark))
            };
            let with = |(oddness, mark)| Palette {
                marks: [&palette.marks[..], &[(symbol, mark)]].concat(),
                oddness: palette.oddness + oddness,
            };
            meanings(game, symbol).chars().enumerate().filter(agrees).map(with).collect()
        };
        palettes = palettes.iter().flat_map(extend).collect();
    }
    palettes.sort_by_key(|palette| palette.oddness);
    palettes
}
