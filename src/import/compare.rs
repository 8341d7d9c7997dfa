//! From a sheet to a game: which column has the names, and how the others are compared.

use std::fmt::Display;

use ahash::{AHashMap, AHashSet};

use super::Reader;
use super::cells::Style;
use super::sheet::{MEMBER, Sheet};
use crate::error::{Error, Result, Setting};
use crate::game::attributes::{Attribute, Rule, loose};
use crate::game::{Attributes, Game, Rules};

/// What can stand between the members of a set.
const SEPARATORS: [char; 5] = [MEMBER, ',', ';', '|', '/'];

/// Some columns, and their rule.
type Comparison = (Vec<usize>, Rule);

impl Reader {
    /// The game in the table `text`. Without `name` or `compare`, they are inferred.
    pub fn table(
        &mut self,
        file: impl Display,
        text: &str,
        name: Option<&str>,
        compare: &[String],
    ) -> Result<Game> {
        let mut read = || {
            let sheet = Sheet::parse(text)?;
            self.skipped(&file, &sheet.skipped, "not rows of the table", None);
            let name = name.map_or_else(|| sheet.name_column(), |name| sheet.column(name))?;
            let weights = self.weight_column.as_deref().map(|title| sheet.column(title)).transpose()?;
            let comparisons =
                if compare.is_empty() { sheet.infer(name, weights)? } else { sheet.comparisons(compare)? };
            let attributes = comparisons
                .iter()
                .map(|comparison| sheet.attribute(comparison))
                .collect::<Result<Vec<_>>>()?;
            if compare.is_empty() {
                let rules: Vec<String> = attributes.iter().map(Attribute::text).collect();
                let note = self.note(
                    &file,
                    format!("the names are in `{}`, and the rules were inferred", sheet.header[name]),
                );
                (note.setting, note.value) = (Some(Setting::Compare), Some(rules.join(",")));
                let is_left_out = |&column: &usize| {
                    column != name
                        && Some(column) != weights
                        && sheet.cells(column).any(|cell| !cell.is_empty())
                        && comparisons.iter().all(|(columns, _)| !columns.contains(&column))
                };
                let left_out: Vec<&str> =
                    (0..sheet.header.len()).filter(is_left_out).map(|at| sheet.header[at].as_str()).collect();
                if !left_out.is_empty() {
                    self.note(&file, format!("left out, as ids or constant: {}", left_out.join(", ")));
                }
            }
            for attribute in &attributes {
                if let Some((a, b)) = look_alikes(attribute) {
                    self.note(
                        &file,
                        format!(
                            "`{a}` and `{b}` in {} count as different values",
                            attribute.columns.join("+")
                        ),
                    );
                }
            }
            let names = sheet.names(name)?;
            let rules = Rules::Table(Attributes::new(&names, attributes)?);
            Game::new(names, rules)?.with_all_answers()
        };
        read().map_err(|error| error.at(&file))
    }
}

impl Sheet {
    fn name_column(&self) -> Result<usize> {
        let is_text = |&column: &usize| !self.is_ordered(column) && self.distinct(column) == self.rows.len();
        let texts = || (0..self.header.len()).filter(is_text);
        let column = self
            .column("name")
            .ok()
            .or_else(|| texts().find(|&column| !is_id(&self.header[column])))
            .or_else(|| texts().next());
        column.ok_or_else(|| {
            Error::input("no column is called `name`, and each text column has a repeat").see(Setting::Name)
        })
    }

    fn names(&self, column: usize) -> Result<Vec<String>> {
        let mut rows = AHashMap::new();
        let name = |(row, name): (usize, &str)| match rows.insert(name.to_lowercase(), self.rows[row].number)
        {
            _ if name.is_empty() => Err(self.fault(row, column, "the name is empty")),
            Some(earlier) => Err(self.fault(row, column, format!("`{name}` is in row {earlier} too"))),
            None => Ok(name.replace(MEMBER, " ")),
        };
        self.cells(column).enumerate().map(name).collect()
    }

    /// The number of different values, empty cells not counted.
    fn distinct(&self, column: usize) -> usize {
        self.cells(column)
            .filter(|cell| !cell.is_empty())
            .map(str::to_lowercase)
            .collect::<AHashSet<_>>()
            .len()
    }

    /// Are the cells numbers or dates? A stray text does not change that; it is reported later.
    fn is_ordered(&self, column: usize) -> bool {
        let filled = self.cells(column).filter(|cell| !cell.is_empty());
        let is_value = |cell: &&str| Style::ALL.iter().any(|style| style.read(cell).is_some());
        4 * filled.clone().filter(is_value).count() >= 3 * filled.count().max(1)
    }

    fn infer(&self, name: usize, weights: Option<usize>) -> Result<Vec<Comparison>> {
        let mut comparisons: Vec<Comparison> = Vec::new();
        for column in (0..self.header.len()).filter(|&column| column != name && Some(column) != weights) {
            let (title, distinct) = (&self.header[column], self.distinct(column));
            let is_constant =
                distinct == 0 || distinct == 1 && self.cells(column).all(|cell| !cell.is_empty());
            let rule = match () {
                () if is_constant || is_id(title) => continue,
                () if column == 0 && self.counts_rows(column) => continue,
                () if self.is_ordered(column) => Rule::Order,
                () if self.cells(column).any(|cell| cell.contains(&SEPARATORS[..4])) => Rule::Set,
                () if distinct == self.rows.len() && distinct >= 12 => continue,
                () => Rule::Equal,
            };
            // Neighbours called `type1` and `type2` are slots.
            let stem = |column: usize| {
                let title = self.header[column].strip_suffix(|c: char| c.is_ascii_digit());
                title.filter(|stem| stem.contains(char::is_alphabetic)).map(loose)
            };
            match comparisons.last_mut() {
                Some((columns, last @ (Rule::Equal | Rule::Slots)))
                    if rule == Rule::Equal && stem(column).is_some() && stem(column) == stem(columns[0]) =>
                {
                    columns.push(column);
                    *last = Rule::Slots;
                }
                _ => comparisons.push((vec![column], rule)),
            }
        }
        if comparisons.is_empty() {
            Err(Error::input("no column seems worth comparing").see(Setting::Compare))
        } else {
            Ok(comparisons)
        }
    }

    /// Reads `COLUMN=RULE` or `A+B=slots`, joined by commas.
    fn comparisons(&self, options: &[String]) -> Result<Vec<Comparison>> {
        let comparison = |text: &str| {
            let rules = Rule::ALL.map(Rule::name).join(", ");
            let (columns, rule) = text.rsplit_once('=').unwrap_or((text, ""));
            let rule = Rule::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(rule.trim()));
            let rule = rule.ok_or_else(|| {
                Error::input(format!("`{text}` is not COLUMN=RULE (the rules are {rules})"))
            })?;
            let columns: Vec<&str> =
                if rule == Rule::Slots { columns.split('+').collect() } else { vec![columns] };
            if rule == Rule::Slots && columns.len() < 2 {
                return Err(Error::input("`slots` takes two or more columns, as in type1+type2=slots"));
            }
            Ok((columns.into_iter().map(|name| self.column(name.trim())).collect::<Result<_>>()?, rule))
        };
        let parts = options.iter().flat_map(|option| option.split(','));
        parts.map(comparison).collect::<Result<_>>().map_err(|error| error.see(Setting::Compare))
    }

    fn attribute(&self, (columns, rule): &Comparison) -> Result<Attribute> {
        let text = |cell: &str| cell.trim().replace(MEMBER, ", ").to_lowercase();
        let values = match rule {
            Rule::Order | Rule::Year => self.numbers(columns[0], *rule)?,
            Rule::Set => {
                // A set may be written as a Python list.
                let member = |member: &str| text(member.trim_matches(['[', ']', '\'', '"', ' ']));
                let members = |cell: &str| {
                    let separators =
                        if cell.contains(&SEPARATORS[..4]) { &SEPARATORS[..4] } else { &SEPARATORS[..] };
                    cell.split(separators).map(member).filter(|member| !member.is_empty()).collect()
                };
                self.cells(columns[0]).map(members).collect()
            }
            // Numbers are equal however they are written.
            Rule::Equal | Rule::Slots => match self.numbers(columns[0], Rule::Order) {
                Ok(numbers) if *rule == Rule::Equal => {
                    numbers.iter().map(|number| vec![number.concat()]).collect()
                }
                _ => self
                    .rows
                    .iter()
                    .map(|line| columns.iter().map(|&column| text(&line.cells[column])).collect())
                    .collect(),
            },
        };
        Ok(Attribute {
            columns: columns.iter().map(|&column| self.header[column].clone()).collect(),
            rule: *rule,
            values,
        })
    }

    /// Each cell's number, or nothing for an empty one.
    fn numbers(&self, column: usize, rule: Rule) -> Result<Vec<Vec<String>>> {
        // The values in one style, or else the first row that it does not fit.
        let read = |style: Style| {
            let mut unit = None;
            let value = |(row, cell): (usize, &str)| {
                if cell.is_empty() {
                    return Ok(None);
                }
                let (value, _) = style
                    .read(cell)
                    .filter(|(_, own)| unit.get_or_insert_with(|| own.clone()) == own)
                    .ok_or(row)?;
                Ok(Some(if rule == Rule::Year && style.is_date() { (value / 1e4).floor() } else { value }))
            };
            self.cells(column).enumerate().map(value).collect::<Result<Vec<Option<f64>>, usize>>()
        };
        let mut readings = Style::ALL.map(read);
        if self.has_decimal_commas {
            readings.swap(0, 1);
        }
        let cell = |row: usize| self.rows[row].cells[column].replace(MEMBER, ", ");
        if let [Err(_), Err(_), Ok(day_first), Ok(month_first)] = &readings
            && let Some(row) = (0..self.rows.len()).find(|&row| day_first[row] != month_first[row])
        {
            let fault = format!(
                "`{}` can be read day first or month first; write dates as 2020-12-31, or use the rule `year`",
                cell(row)
            );
            return Err(self.fault(row, column, fault));
        }
        let Some(values) = readings.iter().flatten().next() else {
            let row =
                readings.iter().filter_map(|reading| reading.as_ref().err()).max().copied().unwrap_or(0);
            let fault = format!(
                "`{}` is not a number or a date like the others, in their unit, as `{}` needs; empty the cell if it is unknown, or change the rule",
                cell(row),
                rule.name()
            );
            return Err(self.fault(row, column, fault).see(Setting::Compare));
        };
        Ok(values.iter().map(|value| value.iter().map(f64::to_string).collect()).collect())
    }
}

/// Two texts that differ only in accents or punctuation, and so may be meant as one.
fn look_alikes(attribute: &Attribute) -> Option<(&String, &String)> {
    let mut seen = AHashMap::new();
    let mut texts = attribute.values.iter().flatten().filter(|value| value.contains(char::is_alphabetic));
    texts.find_map(|value| {
        Some((*seen.entry(loose(value)).or_insert(value), value)).filter(|(first, value)| first != value)
    })
}

/// Does this title say that the column only labels its rows?
fn is_id(title: &str) -> bool {
    let last_word =
        title.rsplit(['_', ' ', '-', '.']).find(|word| !word.is_empty()).unwrap_or("").to_lowercase();
    ["id", "uuid", "key", "#", "no", "nr", "index", "url", "link", "image", "slug"]
        .contains(&last_word.as_str())
        || title.ends_with("Id")
}
