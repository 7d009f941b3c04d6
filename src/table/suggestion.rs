//! Option changes that revert a guess or resolve an error.

/// A one-click change that the data panel offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The text of the button.
    pub label: String,
    /// The attribute's name, in kebab-case.
    pub setting: &'static str,
    /// The attribute's new value.
    pub value: SuggestedValue,
}

/// The value that a [`Suggestion`] sets.
#[derive(Clone, Debug, PartialEq)]
pub enum SuggestedValue {
    /// A single value. The empty string switches a boolean on.
    Text(String),
    /// A list of values.
    List(Vec<String>),
}

impl Suggestion {
    pub(super) fn new(label: String, setting: &'static str, value: &str) -> Self {
        Self { label, setting, value: SuggestedValue::Text(value.to_owned()) }
    }
}
