//! An error as the page gets it.

use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Fault>;

/// The library's message, and after a null the name of the setting that it is about, as JSON.
pub struct Fault(String);

impl From<deduce::Error> for Fault {
    fn from(error: deduce::Error) -> Self {
        Self(format!("{error}\0{}", serde_json::json!(error.setting())))
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<serde_wasm_bindgen::Error> for Fault {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(text): Fault) -> Self {
        JsError::new(&text).into()
    }
}
