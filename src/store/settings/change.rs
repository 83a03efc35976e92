//! Changing one value in the text of the settings file.

use serde::Serialize;
use toml_edit::{DocumentMut, Item, TomlError, Value};

use super::parse::{Mistake, setting_named};
use super::values::Setting;

/// `text` with `setting` in it, and all else as it was. It must be TOML.
pub fn with_setting(text: &str, setting: Setting) -> Result<String, Mistake> {
    let mut document: DocumentMut = text.parse().map_err(|error: TomlError| {
        Mistake::new(error.span(), "no change is saved until this line is mended")
    })?;
    let (name, value) = match setting {
        Setting::Theme(theme) => ("theme", name_of(theme)),
        Setting::Speed(speed) => ("speed", Value::from(i64::from(speed))),
        Setting::Coach(mode) => ("coach", name_of(mode)),
        Setting::Metric(metric) => ("metric", Value::from(metric.name())),
    };
    let mut is_new = true;
    for (_, item) in document.iter_mut().filter(|(spelled, _)| setting_named(spelled) == name) {
        let mut value = value.clone();
        if let Some(old) = item.as_value() {
            value.decor_mut().clone_from(old.decor());
        }
        (*item, is_new) = (Item::Value(value), false);
    }
    if is_new {
        document[name] = Item::Value(value);
    }
    Ok(document.to_string())
}

fn name_of(variant: impl Serialize) -> Value {
    let value = toml::Value::try_from(variant).expect("a plain variant is a TOML string");
    Value::from(value.as_str().unwrap_or_default())
}
