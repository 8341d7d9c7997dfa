//! NumPy's `.npy` format, as far as a matrix of whole numbers needs it.

use crate::error::{Error, Result};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// An array of two dimensions.
pub struct Array<'a> {
    pub shape: [usize; 2],
    data: &'a [u8],
    /// The bytes of a cell.
    size: usize,
    is_signed: bool,
    is_by_column: bool,
}

impl<'a> Array<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        Self::parse(bytes).ok_or_else(|| {
            Error::input(
                "it is cut short, or is not an array of two dimensions with little-endian whole numbers",
            )
        })
    }

    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (&[major, _], rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (length, rest) = rest.split_at_checked(if major == 1 { 2 } else { 4 })?;
        let (header, data) = rest.split_at_checked(little_endian(length).try_into().ok()?)?;
        let header = str::from_utf8(header).ok()?.replace(' ', "");
        let value = |key: &str, end: char| Some(header.split_once(key)?.1.split_once(end)?.0);
        let (kind, size) = value("'descr':'", '\'')?.strip_prefix(['<', '|'])?.split_at_checked(1)?;
        let (rows, columns) = value("'shape':(", ')')?.split_once(',')?;
        let shape: [usize; 2] = [rows.parse().ok()?, columns.parse().ok()?];
        let size = size.parse().ok().filter(|size| "bui".contains(kind) && [1, 2, 4, 8].contains(size))?;
        let (is_signed, is_by_column) = (kind == "i", header.contains("'fortran_order':True"));
        (shape[0].checked_mul(shape[1])?.checked_mul(size)? == data.len()).then_some(Self {
            shape,
            data,
            size,
            is_signed,
            is_by_column,
        })
    }

    /// Its cells, row after row.
    pub fn cells(&self) -> impl Iterator<Item = i128> {
        let ([rows, columns], bits) = (self.shape, 8 * self.size as u32);
        let cell = move |row: usize, column: usize| {
            let at = if self.is_by_column { column * rows + row } else { row * columns + column };
            let number = i128::from(little_endian(&self.data[at * self.size..][..self.size]));
            if self.is_signed && number >> (bits - 1) == 1 { number - (1 << bits) } else { number }
        };
        (0..rows).flat_map(move |row| (0..columns).map(move |column| cell(row, column)))
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// What stands before the cells of an array of unsigned numbers, each of `size` bytes.
#[cfg(not(target_family = "wasm"))]
pub fn header([rows, columns]: [usize; 2], size: usize) -> Vec<u8> {
    /// With the ten bytes before it, this aligns the cells.
    const LENGTH: usize = 118;
    let text = format!("{{'descr': '<u{size}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    [MAGIC, &[1, 0, LENGTH as u8, 0], format!("{text:width$}\n", width = LENGTH - 1).as_bytes()].concat()
}
