//! A result, with the files that go with it.

use deduce::{Tree, TreeFormat};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Reply {
    json: String,
    files: Vec<(&'static str, Vec<u8>)>,
}

impl Reply {
    pub(crate) fn new(result: &impl Serialize) -> Self {
        Self { json: serde_json::to_string(result).expect("every result has a JSON form"), files: Vec::new() }
    }

    pub(crate) fn with_file(mut self, name: &'static str, bytes: Option<Vec<u8>>) -> Self {
        self.files.extend(bytes.map(|bytes| (name, bytes)));
        self
    }

    pub(crate) fn with_tree(self, tree: Option<&Tree>) -> Self {
        let formats = [
            ("tree.json", TreeFormat::Json),
            ("tree.csv", TreeFormat::Csv),
            ("tree.html", TreeFormat::Html),
            ("sheet.html", TreeFormat::Sheet(2)),
        ];
        let written = |format| tree.and_then(|tree| tree.to_bytes(format).ok());
        formats.into_iter().fold(self, |reply, (name, format)| reply.with_file(name, written(format)))
    }
}

#[wasm_bindgen]
impl Reply {
    pub fn json(&self) -> String {
        self.json.clone()
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|&(name, _)| name.into()).collect()
    }

    /// Hands over the file at this place among the names.
    pub fn take(&mut self, at: usize) -> Vec<u8> {
        std::mem::take(&mut self.files[at].1)
    }
}
