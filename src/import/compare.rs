//! From a sheet to a game: which column has the names, and how the others are compared.

use ahash::{AHashMap, AHashSet};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Reader;
use super::cells::Style;
use super::numbers::{amount, is_unknown, measure, stored};
use super::sheet::{Line, MEMBER, Sheet, Wanted};
use crate::error::{Error, Result, Setting};
use crate::game::attributes::{Attribute, Compare};
use crate::game::{Attributes, Game, Rules, loose};

/// What can stand between the members of a set.
pub const SEPARATORS: [char; 5] = [MEMBER, ',', ';', '|', '/'];

/// An [`Attribute`] without its values.
struct Comparison {
    columns: Vec<usize>,
    rule: Compare,
    scale: Vec<String>,
    within: Option<String>,
}

impl Reader {
    /// The game in the rows of the table `text` that pass `filters`. Without `name` or `compare`, they are inferred.
    pub fn table(
        &mut self,
        file: &str,
        text: &str,
        name: Option<&str>,
        compare: &[String],
        filters: &[String],
    ) -> Result<Game> {
        let mut read = || {
            let mut sheet = self.sheet(file, text, Wanted::TABLE)?;
            if sheet.rows.is_empty() {
                return Err(Error::input("the table has no rows"));
            }
            if !sheet.has_header {
                self.note(file, "it seems to have no header, so its columns are numbered from 1");
            }
            let name = match name {
                Some(columns) => sheet.qualify_names(columns)?,
                None => sheet.name_column()?,
            };
            sheet.tidy_cells(name);
            let weights = self.weight_column.as_deref().map(|title| sheet.column(title)).transpose()?;
            let comparisons =
                if compare.is_empty() { sheet.infer(name, weights)? } else { sheet.comparisons(compare)? };
            let scale_of = |column| {
                comparisons.iter().find(|own| own.columns == [column]).map_or(&[][..], |own| &own.scale)
            };
            for filter in filters {
                sheet.keep_rows(filter, scale_of).map_err(|error| error.see(Setting::Where))?;
            }
            let attributes =
                comparisons.iter().map(|own| sheet.attribute(own)).collect::<Result<Vec<_>>>()?;
            if compare.is_empty() {
                let rules: Vec<String> = attributes.iter().map(Attribute::text).collect();
                let remark =
                    format!("the names are in `{}`, and the rules were inferred", sheet.header[name]);
                let note = self.note(file, remark);
                (note.setting, note.value) = (Some(Setting::Compare), Some(rules.join(",")));
                let is_left_out = |&column: &usize| {
                    column != name
                        && Some(column) != weights
                        && sheet.cells(column).any(|cell| !cell.is_empty())
                        && comparisons.iter().all(|comparison| !comparison.columns.contains(&column))
                };
                let left_out: Vec<usize> = (0..sheet.header.len()).filter(is_left_out).collect();
                if !left_out.is_empty() {
                    let titles = sheet.titles(&left_out);
                    self.note(file, format!("left out, as ids, addresses, places or constant: {titles}"));
                }
            }
            for attribute in &attributes {
                if let Some((a, b)) = look_alikes(attribute) {
                    let columns = attribute.columns.join("+");
                    self.note(file, format!("`{a}` and `{b}` in {columns} count as different values"));
                }
            }
            let names = sheet.names(name)?;
            let rules = Rules::Table(Attributes::new(&names, attributes)?);
            Game::new(names, rules)?.with_all_answers()
        };
        read().map_err(|error| error.at(file))
    }
}

impl Sheet {
    fn name_column(&self) -> Result<usize> {
        let is_text = |&column: &usize| !self.is_ordered(column) && self.distinct(column) == self.rows.len();
        let texts = || (0..self.header.len()).filter(is_text);
        let unnamed = || texts().find(|&column| !is_id(&self.header[column])).or_else(|| texts().next());
        self.column("name").ok().or_else(unnamed).ok_or_else(|| {
            Error::input("no column is called `name`, and each text column has a repeat").see(Setting::Name)
        })
    }

    fn names(&self, column: usize) -> Result<Vec<String>> {
        let mut rows = AHashMap::new();
        let name = |(row, name): (usize, &str)| match rows.insert(name.to_lowercase(), self.rows[row].number)
        {
            _ if name.is_empty() => Err(self.fault(row, column, "the name is empty")),
            Some(earlier) => {
                let fault = format!(
                    "`{name}` is in row {earlier} too; name a column that tells them apart, as in {}+COLUMN",
                    self.header[column]
                );
                Err(self.fault(row, column, fault).see(Setting::Name))
            }
            None => Ok(name.replace(MEMBER, " ")),
        };
        self.cells(column).enumerate().map(name).collect()
    }

    /// The number of different values, empty cells not counted.
    fn distinct(&self, column: usize) -> usize {
        let filled = self.cells(column).filter(|cell| !cell.is_empty());
        filled.map(str::to_lowercase).collect::<AHashSet<_>>().len()
    }

    /// Whether the cells are numbers or dates. A stray text does not change that; it is reported later.
    fn is_ordered(&self, column: usize) -> bool {
        self.is_mostly(column, |cell| {
            Style::ALL.iter().any(|&style| amount(style, cell).or_else(|| measure(style, cell)).is_some())
        })
    }

    fn is_mostly(&self, column: usize, test: fn(&str) -> bool) -> bool {
        let filled = self.cells(column).filter(|cell| !is_unknown(cell));
        4 * filled.clone().filter(|cell| test(cell)).count() >= 3 * filled.count().max(1)
    }

    /// Composes accents, and empties the cells that say `n/a` except among the `names`. Words such as `none` stay, as they can be values.
    fn tidy_cells(&mut self, names: usize) {
        for row in 0..self.rows.len() {
            let tidied = |(column, cell): (usize, &str)| {
                let is_void = column != names && cell.trim_start_matches('#').eq_ignore_ascii_case("n/a");
                (is_void || !is_nfc(cell))
                    .then(|| (column, if is_void { String::new() } else { cell.nfc().collect() }))
            };
            let changes: Vec<_> = self.row(&self.rows[row]).enumerate().filter_map(tidied).collect();
            changes.into_iter().for_each(|(column, cell)| self.set(row, column, &cell));
        }
    }

    /// The rule that suits `column`, unless that is not worth comparing.
    fn likely_rule(&self, column: usize) -> Option<Compare> {
        let distinct = self.distinct(column);
        let is_constant = distinct == 0 || distinct == 1 && self.cells(column).all(|cell| !cell.is_empty());
        let is_label = is_id(&self.header[column]) || column == 0 && self.counts_rows(column);
        match () {
            () if is_constant || is_label => None,
            () if self.is_mostly(column, is_address) || self.is_mostly(column, is_place) => None,
            () if self.is_ordered(column) => Some(Compare::Order),
            () if self.cells(column).any(|cell| cell.contains(&SEPARATORS[..4])) => Some(Compare::Set),
            () if distinct == self.rows.len() && distinct >= 12 => None,
            () => Some(Compare::Equal),
        }
    }

    fn infer(&self, name: usize, weights: Option<usize>) -> Result<Vec<Comparison>> {
        let mut comparisons: Vec<Comparison> = Vec::new();
        for column in (0..self.header.len()).filter(|&column| column != name && Some(column) != weights) {
            let Some(rule) = self.likely_rule(column) else { continue };
            // Neighbours called `type1` and `type2` are slots.
            let stem = |column: usize| {
                let title = self.header[column].strip_suffix(|c: char| c.is_ascii_digit());
                title.filter(|stem| stem.contains(char::is_alphabetic)).map(loose)
            };
            match comparisons.last_mut() {
                Some(Comparison { columns, rule: last @ (Compare::Equal | Compare::Slots), .. })
                    if rule == Compare::Equal
                        && stem(column).is_some()
                        && stem(column) == stem(columns[0]) =>
                {
                    columns.push(column);
                    *last = Compare::Slots;
                }
                _ => comparisons.push(Comparison {
                    columns: vec![column],
                    rule,
                    scale: Vec::new(),
                    within: None,
                }),
            }
        }
        if comparisons.is_empty() {
            Err(Error::input("no column seems worth comparing").see(Setting::Compare))
        } else {
            Ok(comparisons)
        }
    }

    /// Reads `COLUMN=RULE` or `A+B=slots`, joined by commas. A distance and categories may follow the rule, after colons.
    fn comparisons(&self, options: &[String]) -> Result<Vec<Comparison>> {
        let comparison = |text: &str| {
            let rules = Compare::ALL.map(Compare::name).join(", ");
            let (columns, rule) = text.rsplit_once('=').unwrap_or((text, ""));
            let (rule, mut details) = rule.split_once(':').unwrap_or((rule, ""));
            let rule = Compare::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(rule.trim()));
            let rule = rule.ok_or_else(|| {
                Error::input(format!("`{text}` is not COLUMN=RULE (the rules are {rules})"))
            })?;
            let columns: Vec<&str> =
                if rule == Compare::Slots { columns.split('+').collect() } else { vec![columns] };
            if rule == Compare::Slots && columns.len() < 2 {
                return Err(Error::input("`slots` takes two or more columns, as in type1+type2=slots"));
            }
            let mut within = None;
            if rule == Compare::Close {
                let distance;
                (distance, details) = details.split_once(':').unwrap_or((details, ""));
                let distance = amount(Style::Point, distance.trim()).filter(|(distance, _)| *distance > 0);
                let (distance, unit) = distance.ok_or_else(|| {
                    Error::input("`close` takes a distance, as in height=close:5 or close:10%")
                })?;
                within = Some(stored(&distance) + if unit == "%" { "%" } else { "" });
            }
            let steps = details.split(if details.contains('<') { '<' } else { '/' });
            let scale: Vec<String> =
                steps.map(str::trim).filter(|step| !step.is_empty()).map(String::from).collect();
            if !scale.is_empty() && !matches!(rule, Compare::Order | Compare::Close) {
                return Err(Error::input(
                    "only `order` and `close` take categories, as in rating=order:G<PG<R",
                ));
            }
            let columns = columns.into_iter().map(|name| self.column(name.trim())).collect::<Result<_>>()?;
            Ok(Comparison { columns, rule, scale, within })
        };
        let parts = options.iter().flat_map(|option| option.split(','));
        parts.map(comparison).collect::<Result<_>>().map_err(|error| error.see(Setting::Compare))
    }

    fn attribute(&self, Comparison { columns, rule, scale, within }: &Comparison) -> Result<Attribute> {
        let text = |cell: &str| cell.trim().replace(MEMBER, ", ").to_lowercase();
        let values = match rule {
            Compare::Order | Compare::Year | Compare::Close => {
                let numbers = self.numbers(columns[0], *rule, scale)?;
                numbers.iter().map(|number| number.iter().map(stored).collect()).collect()
            }
            Compare::Set => {
                // A set may be written as a Python list.
                let member = |member: &str| text(member.trim_matches(['[', ']', '\'', '"', ' ']));
                let members = |cell: &str| {
                    let separators =
                        if cell.contains(&SEPARATORS[..4]) { &SEPARATORS[..4] } else { &SEPARATORS[..] };
                    cell.split(separators).map(member).filter(|member| !member.is_empty()).collect()
                };
                self.cells(columns[0]).map(members).collect()
            }
            Compare::Ignore => vec![Vec::new(); self.rows.len()],
            // Numbers are equal however they are written.
            Compare::Equal if let Ok(numbers) = self.numbers(columns[0], Compare::Equal, &[]) => {
                numbers.iter().map(|number| vec![number.as_ref().map(stored).unwrap_or_default()]).collect()
            }
            Compare::Equal | Compare::Slots => {
                let texts =
                    |line: &Line| columns.iter().map(|&column| text(self.cell(line, column))).collect();
                self.rows.iter().map(texts).collect()
            }
        };
        Ok(Attribute {
            columns: columns.iter().map(|&column| self.header[column].clone()).collect(),
            rule: *rule,
            values,
            scale: scale.clone(),
            within: within.clone(),
        })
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

fn is_address(cell: &str) -> bool {
    cell.contains("://") || ["www.", "data:", "mailto:"].iter().any(|start| cell.starts_with(start))
}

/// Whether `cell` is a latitude and a longitude.
fn is_place(cell: &str) -> bool {
    let is_angle = |part: &str| {
        let part = part.trim_matches(|c: char| !c.is_ascii_digit());
        part.contains('°') || part.contains('.') && part.parse::<f64>().is_ok_and(|degrees| degrees <= 180.0)
    };
    let parts: Vec<&str> = cell.split(&SEPARATORS[..3]).collect();
    parts.len() == 2 && (cell.contains('°') || parts.into_iter().all(is_angle))
}

/// Whether `title` says that its column only labels the rows.
fn is_id(title: &str) -> bool {
    let last_word =
        title.rsplit(['_', ' ', '-', '.']).find(|word| !word.is_empty()).unwrap_or("").to_lowercase();
    ["id", "uuid", "key", "#", "no", "nr", "index", "url", "link", "image", "slug"]
        .contains(&last_word.as_str())
        || title.ends_with("Id")
}
