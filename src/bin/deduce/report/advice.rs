//! Advice for one position, and what is wrong with rows that no answer fits.

use deduce::boards::Boards;
use deduce::results::{Board, Method, Suspect, Trap, Widened};
use deduce::{Advice, AdviceOptions, Choice, Objective, Puzzle};

use super::style::{bad, bold, caution, dim, fields, good};
use super::{grid, table, words};

/// The most typos that are shown for one board.
const SHOWN_SUSPECTS: usize = 5;

const OCTORDLE: &str =
    "Octordle scores the sum of the turns on which its boards fall. This advice is for the fewest guesses.\n";

/// The rows so far, and then the advice.
pub fn under_rows(position: &Boards, options: &AdviceOptions, advice: &Advice) -> String {
    let gap = if position.rows().is_empty() { "" } else { "\n" };
    grid::rows(position) + gap + &render(position, options, advice)
}

pub fn render(position: &Boards, options: &AdviceOptions, advice: &Advice) -> String {
    let is_one = position.count() == 1;
    if advice.solved {
        return format!("{} in {}.\n", good("Solved"), words::solved_in(position));
    }
    let Some(best) = advice.choices.first() else {
        let (left, cause) = match is_one {
            true => (String::new(), "no answer fits"),
            false => (left(advice, 7) + "\n", "no different answers fit"),
        };
        return format!("{left}{} {cause} these rows.\n{}", bad("Contradiction:"), typos(position, advice));
    };
    let probe = format!(" (a probe: it cannot be {} answer)", if is_one { "the" } else { "an" });
    let mut text = advice.widened_to.filter(|_| is_one).map_or(String::new(), widened) + &left(advice, 7);
    text += if is_one { "" } else { "\n" };
    text += &fields(&[("Play", bold(&best.guess) + if best.probe { &probe } else { "" })]);
    if !is_one || advice.remaining > 1 {
        let warning = advice.trap.as_ref().map_or(String::new(), |found| trap(position, found));
        text += &format!(
            "\n{}\n{warning}{}\n",
            choices(position, options, &advice.choices),
            standing(position, options, advice)
        );
    }
    text += &advice.unrestricted.as_ref().map_or(String::new(), words::unrestricted);
    text + if position.count() == 8 { OCTORDLE } else { "" } + &typos(position, advice)
}

/// A line for each board, with up to `most` of its candidates.
pub fn left(advice: &Advice, most: usize) -> String {
    let line = |(board, number): (&Board, usize)| {
        let names = words::list(&candidates(board), most);
        let state = match board.remaining {
            _ if board.solved => format!("{} {names}", good("solved:")),
            0 => bad("nothing fits"),
            remaining => format!("{}: {names}", words::count(remaining)),
        };
        let width = advice.boards.len().to_string().len();
        format!(
            "{}  {state}\n",
            dim(if advice.boards.len() == 1 { "Left".into() } else { format!("Board {number:<width$}") })
        )
    };
    advice.boards.iter().zip(1..).map(line).collect()
}

/// A table of the candidates for each board that is open.
pub fn all_candidates(advice: &Advice) -> String {
    let of_board = |(board, number): (&Board, usize)| {
        let title = if advice.boards.len() == 1 { "Candidate".into() } else { format!("Board {number}") };
        let line = |(name, chance): (&String, f64)| vec![name.clone(), chance_text(chance, 2)];
        format!(
            "\n{}",
            table::aligned(&[&title, "Chance"], &Vec::from_iter(likeliest(board).into_iter().map(line)))
        )
    };
    advice
        .boards
        .iter()
        .zip(1..)
        .filter(|(board, _)| !board.solved && board.remaining > 0)
        .map(of_board)
        .collect()
}

/// The candidates with their chances, the likeliest first.
fn likeliest(board: &Board) -> Vec<(&String, f64)> {
    let chance =
        |at: usize| board.chances.as_ref().map_or(1.0 / board.remaining as f64, |chances| chances[at]);
    let mut likeliest: Vec<_> = board.candidates.iter().zip((0..).map(chance)).collect();
    likeliest.sort_by(|a, b| b.1.total_cmp(&a.1));
    likeliest
}

fn chance_text(chance: f64, decimals: usize) -> String {
    let (percent, least) = (100.0 * chance, 0.1_f64.powi(decimals as i32));
    if percent > 0.0 && percent < least {
        format!("<{least:.decimals$}%")
    } else {
        format!("{percent:.decimals$}%")
    }
}

/// With weights, the likeliest candidates come first, each with its chance.
fn candidates(board: &Board) -> Vec<String> {
    if board.chances.is_none() || board.remaining < 2 {
        return board.candidates.clone();
    }
    likeliest(board).into_iter().map(|(name, chance)| format!("{name} {}", chance_text(chance, 1))).collect()
}

fn choices(position: &Boards, options: &AdviceOptions, choices: &[Choice]) -> String {
    let can_lose = choices.iter().any(|choice| !choice.always_wins) && position.turns_left() > Some(0);
    let expected = |choice: &Choice| match choice.margin {
        Some(margin) => Some(format!("{:.2} ± {margin:.2}", choice.mean)),
        None => Some(format!("{:.4}", choice.expected())),
    };
    // A sample without a loss does not show that there is none.
    let wins = |choice: &Choice| match (choice.chance.filter(|_| can_lose)?, choice.margin) {
        (chance, Some(_)) => Some(format!("about {:.0}%", 100.0 * chance)),
        (chance, None) => Some(words::percent(chance)),
    };
    let remarks = |choice: &Choice| {
        let found = choice
            .margin
            .map_or(format!("best found {}", words::method(choice.method)), |_| "sampled".into());
        let is_unsure = choice.margin.is_some() || !choice.exact && !is_played(options, choice);
        Some(words::remarks(&[(choice.probe, "probe"), (is_unsure, &found)]))
    };
    let columns: [table::Column<Choice>; _] = [
        ("Guess", &|choice| Some(choice.guess.clone())),
        ("Expected", &expected),
        ("Worst", &|choice| choice.worst.map(|worst| worst.to_string())),
        ("Wins", &wins),
        ("", &remarks),
    ];
    table::of(choices, &columns)
}

/// Whether the figures of `choice` are those of the strategy that was asked for.
fn is_played(options: &AdviceOptions, choice: &Choice) -> bool {
    options.player.is_some() && choice.method == Method::Given
}

/// How far the advice can be trusted.
fn standing(position: &Boards, options: &AdviceOptions, advice: &Advice) -> String {
    let (choice @ Choice { guess: best, .. }, has_turns) =
        (&advice.choices[0], position.turns_left() > Some(0));
    let claim = match choice.chance {
        _ if !position.first().is_empty() => {
            "these figures are for the best play after the forced guesses".into()
        }
        _ if !choice.exact => {
            format!("{best} is a secret, and playing it now loses nothing. The figures are estimates")
        }
        Some(1.0) if !choice.always_wins && has_turns => {
            format!(
                "any play can lose, but {best} loses only {} of weight zero",
                if position.count() == 1 { "games" } else { "deals" }
            )
        }
        Some(chance) if !choice.always_wins && chance > 0.0 => format!("{best} gives the best chance to win"),
        _ if options.minimize == Objective::WorstThenAverage => {
            format!("of the guesses with the shortest worst case, {best} is the quickest on average")
        }
        _ if options.minimize == Objective::Worst => format!("{best} has the shortest worst case"),
        _ if choice.always_wins => {
            format!("{best} always wins in time, and of all guesses that do, it is the quickest on average")
        }
        _ => format!("{best} is the quickest on average"),
    };
    let doubt = match choice.method {
        _ if position.count() == 1 => {
            "the time or the memory ran out, so a better guess may exist (see --time-limit and --memory)"
        }
        Method::Sample => {
            "playing on by a score would take too long (see --time-limit), so the figures are for guessing candidates"
        }
        _ => {
            "the position is too large to search through (see --time-limit), so the figures are for playing on by a score"
        }
    };
    match &options.player {
        Some(player) if is_played(options, choice) => {
            format!("The figures are for playing on by {}, and count this guess.", player.name())
        }
        _ if choice.method == Method::Book => {
            format!("{} {claim}. That is from the opening book, which `solve` wrote.", good("Exact:"))
        }
        _ if advice.exact && choice.method != Method::Sample => format!("{} {claim}.", good("Exact:")),
        _ => format!("{} {doubt}.", caution("Best found:")),
    }
}

fn trap(position: &Boards, trap: &Trap) -> String {
    let after = if trap.rows.is_empty() { String::new() } else { format!("after {}, ", trap.rows.join(" ")) };
    let problem = match trap.turns {
        0 | 1 => format!("{after}several words remain for the last guess"),
        turns => format!("{after}{turns} guesses are too few for {}", words::list(&trap.words, 8)),
    };
    match &trap.guess {
        Some(guess) => {
            format!("{} {guess} could lose the game: {problem}.\n", caution("Trap:"))
        }
        None if position.turns_left() == Some(0) => {
            format!("{} no guess is left, so this is for playing on.\n", bad("Lost:"))
        }
        None if position.rows().is_empty() => {
            format!("{} no strategy wins every game within the limit: {problem}.\n", bad("Trap:"))
        }
        None => format!("{} from here, any play can lose: {problem}.\n", bad("Trap:")),
    }
}

fn widened(widened: Widened) -> String {
    let source = match widened {
        Widened::Excluded => "the excluded words are back in",
        _ => "every legal guess now counts as a possible answer",
    };
    format!("{} no answer on the list fits, so {source}.\n", caution("Widened:"))
}

/// The likely typos in the order of their numbers, each after its board.
pub fn fixes(advice: &Advice) -> impl Iterator<Item = (usize, &Suspect)> {
    let boards = advice.boards.iter().enumerate();
    boards
        .flat_map(|(at, board)| board.suspects.iter().take(SHOWN_SUSPECTS).map(move |suspect| (at, suspect)))
}

/// What may be wrong with each board whose list of answers has run out.
fn typos(position: &Boards, advice: &Advice) -> String {
    let each = position.each();
    let of_board = |(at, board): (usize, &Board)| {
        let first = 1 + fixes(advice).filter(|&(earlier, _)| earlier < at).count();
        let title =
            format!("Board {}. {}", at + 1, board.widened_to.map_or("No answer fits.\n".into(), widened));
        format!(
            "\n{}{}",
            if each.len() > 1 { &title } else { "" },
            suspects(first, &each[at], &board.suspects)
        )
    };
    let is_odd = |(_, board): &(usize, &Board)| {
        board.widened && each.len() > 1 || board.remaining == 0 || !board.suspects.is_empty()
    };
    advice.boards.iter().enumerate().filter(is_odd).map(of_board).collect()
}

/// The likely typos of one board, numbered from `first`.
pub fn suspects(first: usize, puzzle: &Puzzle, suspects: &[Suspect]) -> String {
    let game = puzzle.game();
    let line = |(suspect, number): (&Suspect, usize)| {
        let typed = puzzle.rows()[suspect.row - 1];
        format!(
            "  {number}. row {}, {} for {}, leaves {}\n",
            suspect.row,
            bold(format!("{}={}", game.name(typed.guess), suspect.feedback)),
            game.feedback_text(typed.feedback),
            words::list(&suspect.candidates, 3)
        )
    };
    match suspects {
        [] => "No change to just one row would help.\n".into(),
        _ => {
            "If a row is mistyped, it may be:\n".to_owned()
                + &suspects.iter().take(SHOWN_SUSPECTS).zip(first..).map(line).collect::<String>()
        }
    }
}
