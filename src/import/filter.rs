//! Tests such as `generation<=3`, which keep some rows of a table.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::compare::SEPARATORS;
use super::sheet::Sheet;
use crate::error::{Error, Result};
use crate::game::attributes::Compare;

/// Each sign, with how a cell may compare with the value. `None` is for a cell that differs and has no order.
const SIGNS: [(&str, &[Option<Ordering>]); 10] = [
    ("<=", &[Some(Less), Some(Equal)]),
    ("≤", &[Some(Less), Some(Equal)]),
    (">=", &[Some(Greater), Some(Equal)]),
    ("≥", &[Some(Greater), Some(Equal)]),
    ("!=", &[Some(Less), Some(Greater), None]),
    ("≠", &[Some(Less), Some(Greater), None]),
    ("==", &[Some(Equal)]),
    ("=", &[Some(Equal)]),
    ("<", &[Some(Less)]),
    (">", &[Some(Greater)]),
];

impl Sheet {
    /// Drops the rows that fail `filter`. `scale_of` gives a column's ordered categories, if it has any.
    pub(super) fn keep_rows<'a>(
        &mut self,
        filter: &str,
        scale_of: impl Fn(usize) -> &'a [String],
    ) -> Result<()> {
        let splits = SIGNS.iter().filter_map(|&(sign, passing)| Some((filter.split_once(sign)?, passing)));
        let ((title, value), passing) =
            splits.min_by_key(|((title, _), _)| title.len()).ok_or_else(|| {
                Error::input(format!(
                    "`{filter}` is not a column, one of = != < <= > >= and a value, as in year<2000"
                ))
            })?;
        let (column, value) = (self.column(title.trim())?, value.trim());
        let needs_order = passing.contains(&Some(Less)) != passing.contains(&Some(Greater));
        let orders = match self.orders(column, value, scale_of(column)) {
            Some(orders) => orders,
            None if needs_order => {
                return Err(Error::input(format!(
                    "`{filter}` needs numbers, dates or ordered categories on both sides"
                )));
            }
            None => self.cells(column).map(|cell| holds(cell, value).then_some(Equal)).collect(),
        };
        let mut orders = orders.into_iter();
        self.rows.retain(|_| orders.next().is_some_and(|order| passing.contains(&order)));
        if self.rows.is_empty() { Err(Error::input(format!("`{filter}` leaves no row"))) } else { Ok(()) }
    }

    /// How each cell of `column` compares with `value`, if all can be read as numbers in one way.
    fn orders(&self, column: usize, value: &str, scale: &[String]) -> Option<Vec<Option<Ordering>>> {
        let mut alone = Self::default();
        (alone.header, alone.has_decimal_commas) = (vec![String::new()], self.has_decimal_commas);
        // The second cell keeps a row whose first is empty.
        self.cells(column).chain([value]).for_each(|cell| alone.push(0, [cell, "."]));
        let mut numbers = alone.numbers(0, Compare::Order, scale).ok()?;
        let value = numbers.pop()??;
        Some(numbers.iter().map(|number| Some(number.as_ref()?.cmp(&value))).collect())
    }
}

/// Whether `value` is the text of `cell`, or one of its members.
fn holds(cell: &str, value: &str) -> bool {
    cell.split(SEPARATORS).chain([cell]).any(|member| member.trim().to_lowercase() == value.to_lowercase())
}
