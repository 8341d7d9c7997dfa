//! Rows as people write them must give what the clean ones give.

use super::{Share, Transcript};
use crate::import::Reader;
use crate::{Game, Puzzle, Question};

const RULES: &str = "born=order,mass=order,diet=set,coat1+coat2=slots";
const TABLE: &str = "name,born,mass,diet,coat1,coat2\nFlabébé,2001-03-04,1.5,nuts|seeds,red,\nMr. Mime,1999-12-31,1200,seeds,blue,red\nNidoran♀,2001-03-04,7,fish,red,\n";

#[test]
fn rows_are_read_in_every_notation() {
    let game = Game::built_in("wordle-2021").unwrap();
    let shortcodes = "salet :black_large_square::black_large_square::large_yellow_square::green_square::black_large_square:";
    for text in [
        "SALET:bbygb",
        "salet 00120",
        "salet=--yg-",
        "salet=__?+_",
        "salet=..?*.",
        "salet=WWMCW",
        "salet=xxygx",
        "salet=⬜️⬜️🟨🟩⬜️",
        "salet=⬛⬛🟦🟧⬛",
        "salet=b b y g b",
        "salet = ⬛ ⬛ 🟨 🟩 ⬛",
        "salet grey, grey, yellow, green, grey",
        shortcodes,
    ] {
        assert_eq!(game.row(text), game.row("salet=BBYGB"), "{text}");
    }
    let (rows, next) = game.parse_rows(&["salet.BBBYB.drone"]).unwrap();
    assert_eq!((rows, next), (vec![game.row("salet=BBBYB").unwrap()], game.guess("drone").ok()));

    let pegs = Game::built_in("mastermind").unwrap();
    assert!(
        [
            "1122=1,2",
            "1122=1A2B",
            "1122=BWW",
            "1122 2w1b",
            "1122=1 bull 2 cows",
            "1122: 1 black, 2 white",
            "1122 1 2"
        ]
        .iter()
        .all(|text| pegs.row(text).unwrap().text(&pegs) == "1122=1B2W")
    );
    let nerdle = Game::built_in("nerdle:5").unwrap();
    assert_eq!(nerdle.name(nerdle.row("1+2=3=BGYGB").unwrap().guess), "1+2=3");
    assert_eq!(nerdle.guesses_joined_by("1+2=3+2+2=4", '+').unwrap().len(), 2);
    let pokedle = Game::built_in("pokedle").unwrap();
    assert_eq!(pokedle.row("Type: Null:LBGGGB").unwrap().text(&pokedle), "Type: Null=LBGGGB");
}

#[test]
fn an_echo_of_the_guess_is_never_taken_for_a_mark() {
    let game = Game::built_in("wordle").unwrap();
    for text in ["cloud=c....", "cloud=C____", "mambo=m..b.", "ghost=g....", "crane=.R..e"] {
        assert!(game.row(text).unwrap_err().to_string().contains("ambiguous"), "{text}");
    }
    for text in ["ghost=G....", "ghost=g----", "cloud=CWWWW", "cloud=g...."] {
        assert_eq!(game.feedback_text(game.row(text).unwrap().feedback), "GBBBB", "{text}");
    }
    assert!(game.row("crane=g b y").unwrap_err().to_string().contains("3 tiles"));
    assert!(game.row("crzne=g b y b b").unwrap_err().to_string().contains("`crzne` is not a guess"));
}

#[test]
fn only_a_star_that_closes_nothing_means_hard_mode() {
    let game = Game::built_in("wordle").unwrap();
    let is_hard = |header: &str| Share::parse(&game, &format!("{header}\n🟩🟩🟩🟩🟩")).unwrap().is_hard;
    assert!(
        ["Wordle 7 1/6 *", "**Wordle 7 1/6***", "**Wordle** 7 1/6*", "* Wordle 7 1/6*", "Wordle 7 1/6\\*"]
            .into_iter()
            .all(is_hard)
    );
    assert!(
        !["**Wordle 7 1/6**", "*Wordle 7 1/6*", "Wordle 7 **1/6**", "on 3/6/2024"].into_iter().any(is_hard)
    );
}

#[test]
fn the_guesses_settle_how_a_block_is_read() {
    let agrees = |game: &Game, guesses: &str, block: &str| {
        let plain = Transcript::parse(game, &[guesses], None).unwrap().rows;
        assert_eq!(Transcript::parse(game, &[guesses, block], None).unwrap().rows, plain, "{block}");
    };
    let game = Game::built_in("wordle").unwrap();
    for [absent, elsewhere, right] in [
        ["🟦", "🟡", "🟥"],
        ["⬜", "🟧", "🟦"],
        ["⬛", "🟦", "🟧"],
        ["🖤 ", "💛 ", "💚 "],
        ["🟪", "🟫", "🟩"],
    ] {
        agrees(
            &game,
            "plant,table",
            &"2/6\nBYYBY\nGGGGG".replace('B', absent).replace('Y', elsewhere).replace('G', right),
        );
    }
    let hebrew = Game::from_words(["תפוחי", "ספרים"], ["שולחן"]).unwrap();
    ["⬛🟩⬛⬛🟨\n🟩🟩🟩🟩🟩", "🟨⬛⬛🟩⬛\n🟩🟩🟩🟩🟩"]
        .into_iter()
        .for_each(|block| agrees(&hebrew, "תפוחי,ספרים", block));
    let animals = Reader::default().table("table", TABLE, None, &[RULES.into()], &[]).unwrap();
    for block in ["⬇️⬆️🟧🟧🟥\n🟩🟩🟩🟩🟩", "🔼🔽🟨🟨⬛\n🟩🟩🟩🟩🟩", "🟩🟩🟩🟩🟩\n🔽🔼🟨🟨⬛"]
    {
        agrees(&animals, "Flabébé,Mr. Mime", block);
    }
}

#[test]
fn a_share_block_is_found_among_the_chat() {
    let game = Game::built_in("wordle").unwrap();
    for number in ["1,010", "1.010", "1 010"] {
        let share = Share::parse(
            &game,
            &format!("so lucky 🟩\nWordle {number} 2/6*\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩 beat that"),
        )
        .unwrap();
        assert_eq!(
            share,
            Share {
                feedbacks: ["BYBBB", "GGGGG"].map(|text| game.parse_feedback(text).unwrap()).into(),
                is_hard: true
            }
        );
    }
    assert!(
        Share::parse(&game, "Wordle 5 X/6\n⬛🟨⬛⬛⬛").unwrap_err().to_string().contains("says 6 turns")
    );
}

fn question(boards: usize, rows: &[&str]) -> Question {
    Question {
        boards: Some(boards),
        rows: rows.iter().map(|&row| row.into()).collect(),
        ..Question::default()
    }
}

#[test]
fn colours_stand_for_pegs_and_marks() {
    let posed = |game: &str, rows: &[&str]| question(1, rows).pose(Puzzle::built_in(game).unwrap());
    let digits = posed("mastermind", &["1122=1B1W", "1234=0B3W"]).unwrap();
    assert_eq!(posed("mastermind", &["red,red,green,green=1B1W", "RGBY=0B3W"]).unwrap(), digits);
    assert_eq!(
        posed("mastermind", &["Pink Pink Black Black: 1,1", "pink,k,white,brown=0B3W"]).unwrap(),
        digits
    );
    assert!(
        posed("mastermind", &["RGBY=0B0W", "OPWK=1B0W"]).unwrap_err().to_string().contains("has 6 colours")
    );
    assert_eq!(
        posed("pokedle", &["pikachu=up,red,green,red,red,red"]).unwrap(),
        posed("pokedle", &["pikachu=HBGBBB"]).unwrap()
    );
}

#[test]
fn several_boards_are_read_from_dots_and_from_a_share_block() {
    let start = || Puzzle::built_in("wordle-2021").unwrap();
    let posed = |last: &str| question(2, &["crane=ggggg/.....", last]).pose(start()).unwrap();
    assert!(
        ["doily=...../.gg..", "doily=/.gg..", "doily=_____/.gg.."]
            .iter()
            .all(|row| posed(row) == posed("doily=-/BGGBB"))
    );

    let guesses = ["slate", "crane", "moist", "pluck", "badge"];
    let block = include_str!("../../tests/inputs/boards-share.txt");
    let end = question(4, &[&guesses[..], &[block]].concat()).played(start(), None).unwrap().end;
    assert_eq!(end, question(4, &guesses).played(start(), Some("crane,moist,pluck,badge")).unwrap().end);
    assert!(
        question(4, &["slate", block]).played(start(), None).unwrap_err().to_string().contains("1 guesses")
    );
}
