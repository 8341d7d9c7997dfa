//! A game given as a matrix, with a row for each question and a column for each answer.
//!
//! The guesses are the questions, and then the answers that have no row. Such an answer tells only whether it is right.
//! A feedback is one more than the number of its reply.

use ahash::{AHashMap, AHashSet};

use super::names::LooseNames;
use super::{Feedback, Game, Guess, MAX_ANSWERS, Rules};
use crate::error::{Error, Result};

/// How the win is written.
pub const WIN: &str = "WIN";
/// The reply to an answer that has no row, when it is wrong.
const NO: &str = "no";

#[derive(Clone, PartialEq)]
pub(crate) struct Replies {
    /// Each distinct reply.
    pub texts: Vec<String>,
    pub rows: Vec<Replied>,
    /// The answer of each column.
    pub answers: Vec<Guess>,
    pub names: LooseNames,
    /// The column of each guess that has one.
    columns: Vec<Option<u16>>,
    /// The replies of every answer that has no row.
    unlisted: [u32; 2],
}

/// One row of the matrix.
#[derive(Clone, PartialEq)]
pub(crate) struct Replied {
    /// For each column, the place of its reply in `replies`. Zero is for the answer that the row names.
    pub codes: Vec<u16>,
    /// Numbers of replies, of which all but the first differ.
    pub replies: Vec<u32>,
}

impl Replies {
    pub fn column(&self, guess: Guess) -> Option<usize> {
        self.columns[guess.index()].map(usize::from)
    }

    /// The numbers of the replies to `guess`. The first is what its row says where it wins.
    pub fn to(&self, guess: Guess) -> &[u32] {
        self.rows.get(guess.index()).map_or(&self.unlisted, |row| &row.replies)
    }

    /// A secret that is only a question gets a feedback that no answer gives.
    pub fn score(&self, guess: Guess, secret: Guess) -> Feedback {
        let code = |column: usize| self.rows.get(guess.index()).map_or(1, |row| row.codes[column]);
        match self.column(secret) {
            _ if guess == secret => Feedback::WIN,
            Some(column) => feedback(self.to(guess)[usize::from(code(column))]),
            None => feedback(self.texts.len() as u32),
        }
    }

    /// The text of a feedback other than the win.
    pub fn text(&self, feedback: Feedback) -> &str {
        self.texts.get(feedback.0 as usize - 1).map_or("?", String::as_str)
    }

    /// The feedback that has exactly this text.
    pub fn exactly(&self, text: &str) -> Option<Feedback> {
        let number = self.texts.iter().position(|own| own == text)?;
        Some(if text == WIN { Feedback::WIN } else { feedback(number as u32) })
    }

    /// Every reply that a wrong guess can get.
    pub fn to_wrong_guesses(&self) -> Vec<String> {
        let mut is_given = vec![false; self.texts.len()];
        let replies = (0..self.columns.len()).flat_map(|guess| &self.to(Guess::at(guess))[1..]);
        replies.for_each(|&reply| is_given[reply as usize] = true);
        self.texts
            .iter()
            .zip(is_given)
            .filter(|&(_, is_given)| is_given)
            .map(|(text, _)| text.clone())
            .collect()
    }
}

/// The feedback of the reply with this number.
pub fn feedback(reply: u32) -> Feedback {
    Feedback(1 + u64::from(reply))
}

/// A matrix that is being filled, a row at a time.
pub(crate) struct Draft {
    answers: Vec<String>,
    columns: AHashMap<String, u16>,
    questions: Vec<String>,
    asked: AHashSet<String>,
    texts: Vec<String>,
    numbers: AHashMap<String, u32>,
    rows: Vec<Replied>,
    /// For each reply, its code in the row that is being added, or zero.
    codes: Vec<u16>,
}

impl Draft {
    pub fn new(answers: Vec<String>) -> Result<Self> {
        if answers.len() > MAX_ANSWERS {
            return Err(Error::too_large(format!(
                "{} answers pass the limit of {MAX_ANSWERS}",
                answers.len()
            )));
        }
        let mut columns = AHashMap::new();
        for (name, column) in answers.iter().zip(0..=u16::MAX) {
            if columns.insert(name.clone(), column).is_some() {
                return Err(Error::input(format!("the answer `{name}` is listed twice")));
            }
        }
        let (questions, asked, texts, numbers, rows, codes) = Default::default();
        let mut draft = Self { answers, columns, questions, asked, texts, numbers, rows, codes };
        draft.reply(WIN)?;
        Ok(draft)
    }

    pub fn answers(&self) -> &[String] {
        &self.answers
    }

    /// The number of the reply with this `text`. That of [`WIN`] is zero.
    pub fn reply(&mut self, text: &str) -> Result<u32> {
        if let Some(&number) = self.numbers.get(text) {
            return Ok(number);
        } else if text.is_empty() || text.contains(char::is_control) {
            return Err(Error::input(format!("{text:?} cannot be a reply")));
        }
        let number = self.texts.len() as u32;
        self.numbers.insert(text.into(), number);
        self.texts.push(text.into());
        self.codes.push(0);
        Ok(number)
    }

    /// Adds a `question`, with the number of a [reply](Self::reply) for each answer.
    pub fn add(&mut self, question: String, cells: &[u32]) -> Result<()> {
        if !self.asked.insert(question.clone()) {
            return Err(Error::input(format!("the question `{question}` is listed twice")));
        }
        let own = self.columns.get(&question).map(|&column| usize::from(column));
        let (mut codes, mut replies) = (vec![0; cells.len()], vec![own.map_or(0, |column| cells[column])]);
        for (column, &reply) in cells.iter().enumerate().filter(|&(column, _)| Some(column) != own) {
            let code = &mut self.codes[reply as usize];
            if *code == 0 && reply == 0 {
                let answer = &self.answers[column];
                return Err(Error::input(format!(
                    "`{question}` gets {WIN} from `{answer}`, but only naming the answer wins; write that reply in another way"
                )));
            } else if *code == 0 {
                *code = replies.len() as u16;
                replies.push(reply);
            }
            codes[column] = *code;
        }
        replies.iter().for_each(|&reply| self.codes[reply as usize] = 0);
        self.questions.push(question);
        self.rows.push(Replied { codes, replies });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Game> {
        let mut names = std::mem::take(&mut self.questions);
        names.extend(self.answers.iter().filter(|&answer| !self.asked.contains(answer)).cloned());
        let unlisted = [0, if names.len() > self.rows.len() { self.reply(NO)? } else { 0 }];
        let columns: Vec<Option<u16>> = names.iter().map(|name| self.columns.get(name).copied()).collect();
        let mut answers = vec![Guess::at(0); self.answers.len()];
        for (guess, column) in
            columns.iter().enumerate().filter_map(|(guess, column)| Some((guess, (*column)?)))
        {
            answers[usize::from(column)] = Guess::at(guess);
        }
        let (Self { texts, rows, .. }, loose) = (self, LooseNames::new(&names));
        let replies = Replies { texts, rows, answers: answers.clone(), names: loose, columns, unlisted };
        Game::new(names, Rules::Matrix(replies))?.with_answers(answers)
    }
}

impl Game {
    /// A game given as a matrix. `cells` has a row for each of `questions`, with the place in `replies` of what each of
    /// `answers` says to it. Naming the answer wins, and an answer that is no question tells only whether it is right.
    ///
    /// ```
    /// use deduce::{Engine, Game, Objective, Puzzle};
    ///
    /// let game = Game::from_matrix(&["hair"], &["Ann", "Bo", "Cy"], &["red", "fair", "dark"], [2, 0, 1])?;
    /// assert_eq!(game.score("hair", "Bo")?.feedback, "red");
    /// assert_eq!(Engine::new().solve(&Puzzle::new(game), Objective::Worst)?.lower_bound, 2);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// A name is repeated or empty, there are too few or too many cells, one has no reply, or a wrong guess gets `WIN`.
    pub fn from_matrix(
        questions: &[impl AsRef<str>],
        answers: &[impl AsRef<str>],
        replies: &[impl AsRef<str>],
        cells: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        let mut draft = Draft::new(answers.iter().map(|name| name.as_ref().to_owned()).collect())?;
        let numbers = replies.iter().map(|text| draft.reply(text.as_ref())).collect::<Result<Vec<_>>>()?;
        let misfit = || {
            let (rows, columns) = (questions.len(), answers.len());
            Error::input(format!("the matrix needs {rows} × {columns} cells, each the number of a reply"))
        };
        let (mut cells, mut row) = (cells.into_iter(), vec![0; answers.len()]);
        for question in questions {
            for reply in &mut row {
                *reply = *cells.next().and_then(|cell| numbers.get(cell as usize)).ok_or_else(misfit)?;
            }
            draft.add(question.as_ref().into(), &row)?;
        }
        if cells.next().is_some() { Err(misfit()) } else { draft.finish() }
    }

    /// Checks that `secret` is of this game, and that the game can say what each guess shows of it.
    pub(crate) fn check_secret(&self, secret: Guess) -> Result<()> {
        self.check_own(secret).and_then(|()| self.check_columns([secret]))
    }

    /// Whether `guess` is only a question of a matrix, which has no column for it.
    pub(crate) fn is_question(&self, guess: Guess) -> bool {
        matches!(self.rules(), Rules::Matrix(replies) if replies.columns.get(guess.index()) == Some(&None))
    }

    pub(crate) fn has_questions(&self) -> bool {
        matches!(self.rules(), Rules::Matrix(replies) if replies.answers.len() < replies.columns.len())
    }

    /// Checks that none of `guesses` is only a question of a matrix.
    pub(crate) fn check_columns(&self, guesses: impl IntoIterator<Item = Guess>) -> Result<()> {
        match guesses.into_iter().find(|&guess| self.is_question(guess)) {
            Some(guess) => Err(Error::input(format!(
                "`{}` is only a question, and cannot be the answer",
                self.name(guess)
            ))),
            None => Ok(()),
        }
    }
}
