//! A homework problem as it is typed. Every input stays text, so that a link preserves a half-typed cell.
//!
//! The stored form is `{"order": "sjf", "quantum": "2", "jobs": [{"name": "A", "at": "0", "size": "3"}]}`.

use super::{Column, Field, Setting};
use crate::solution::MAX_JOBS;
use schedlab_engine::Problems;
use schedlab_engine::json::{self, ValueExt};
use schedlab_engine::scenario::Order;
use schedlab_engine::vec_map::VecMap;
use serde_json::{Value, json};

/// The non-empty cells of one job.
pub(super) type Row = VecMap<Column, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    order: Order,
    /// The non-empty settings.
    settings: VecMap<Setting, String>,
    /// From 1 to [`MAX_JOBS`].
    rows: Vec<Row>,
}

/// The example that the page opens with.
impl Default for Sheet {
    fn default() -> Self {
        let jobs = [["A", "0", "7"], ["B", "2", "4"], ["C", "3", "1"], ["D", "5", "3"], ["E", "17", "2"]];
        let rows = jobs.map(|cells| Column::ALL.into_iter().zip(cells.map(String::from)).collect());
        Self { order: Order::RoundRobin, settings: VecMap::new(), rows: rows.into() }
    }
}

impl Sheet {
    /// Parses the stored form. Unknown fields and values other than strings are ignored.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let json = json::parse(text)?;
        let read_text = |object: &Value, name| object.get_str(name).filter(|text| !text.is_empty()).map(String::from);
        let read_row = |job: &Value| {
            Column::ALL.into_iter().filter_map(|column| Some((column, read_text(job, column.name())?))).collect()
        };
        let settings =
            Setting::ALL.into_iter().filter_map(|setting| Some((setting, read_text(&json, setting.name())?)));
        let mut sheet = Self {
            order: json.get_str("order").and_then(Order::from_name).unwrap_or(Order::Fifo),
            settings: settings.collect(),
            rows: Vec::new(),
        };
        sheet.replace_rows(json["jobs"].items().iter().map(read_row).collect())?;
        Ok(sheet)
    }

    pub fn to_json(&self) -> Value {
        let mut json = json!({ "order": self.order.name() });
        for (setting, text) in self.settings.iter() {
            json[setting.name()] = text.as_str().into();
        }
        let write_row = |row: &Row| row.iter().map(|(column, text)| (column.name(), text.as_str())).collect::<Value>();
        json["jobs"] = self.rows.iter().map(write_row).collect();
        json
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn set_order(&mut self, order: Order) {
        self.order = order;
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Empty for a row that does not exist.
    pub fn get_text(&self, field: Field) -> &str {
        let text = match field {
            Field::Cell { row, column } => self.rows.get(row).and_then(|cells| cells.get(&column)),
            Field::Setting(setting) => self.settings.get(&setting),
        };
        text.map_or("", String::as_str)
    }

    /// The setting's trimmed text, or its default if that is empty.
    pub fn get_setting(&self, setting: Setting) -> &str {
        match self.get_text(Field::Setting(setting)).trim() {
            "" => setting.default_text(),
            text => text,
        }
    }

    /// Does nothing for a row that does not exist.
    pub fn set_text(&mut self, field: Field, text: &str) {
        match field {
            Field::Cell { row, column } => {
                if let Some(cells) = self.rows.get_mut(row) {
                    store_text(cells, column, text);
                }
            }
            Field::Setting(setting) => store_text(&mut self.settings, setting, text),
        }
    }

    /// The columns that the order uses or that have a value.
    pub fn list_columns(&self) -> Vec<Column> {
        let has_value = |column: &Column| self.rows.iter().any(|row| row.get(column).is_some());
        Column::ALL.into_iter().filter(|column| column.is_used_by(self.order) || has_value(column)).collect()
    }

    /// The settings that the order uses.
    pub fn list_settings(&self) -> Vec<Setting> {
        Setting::ALL.into_iter().filter(|setting| setting.is_used_by(self.order)).collect()
    }

    /// Appends a copy of the last job under the next name. Does nothing at [`MAX_JOBS`] rows.
    pub fn add_row(&mut self) {
        if self.rows.len() < MAX_JOBS {
            let mut row = self.rows.last().cloned().unwrap_or_default();
            let next_name = row.get(&Column::Name).and_then(|name| increment_name(name));
            row.insert(Column::Name, next_name.unwrap_or_else(|| format_default_name(self.rows.len())));
            self.rows.push(row);
        }
    }

    /// Does nothing for the only row, or for a row that does not exist.
    pub fn remove_row(&mut self, row: usize) {
        if self.rows.len() > 1 && row < self.rows.len() {
            self.rows.remove(row);
        }
    }

    pub(super) fn replace_rows(&mut self, rows: Vec<Row>) -> Result<(), Problems> {
        validate_row_count(rows.len())?;
        self.rows = rows;
        Ok(())
    }
}

pub(super) fn validate_row_count(row_count: usize) -> Result<(), Problems> {
    match row_count {
        0 => Err(Problems::at_root("The table has no jobs. Homework needs at least one.")),
        1..=MAX_JOBS => Ok(()),
        _ => Err(Problems::at_root(&format!(
            "The table has {row_count} jobs, and homework takes at most {MAX_JOBS}. The playground takes longer tables."
        ))),
    }
}

/// The name of an unnamed job at index `row`.
pub(super) fn format_default_name(row: usize) -> String {
    format!("P{}", row + 1)
}

fn store_text<K: Ord>(texts: &mut VecMap<K, String>, key: K, text: &str) {
    if text.is_empty() {
        texts.remove(&key);
    } else {
        texts.insert(key, text.into());
    }
}

/// `E` for `D`, and `P5` for `P4`.
fn increment_name(name: &str) -> Option<String> {
    if let &[letter @ b'A'..=b'Y'] = name.as_bytes() {
        return Some(char::from(letter + 1).into());
    }
    let prefix = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let number: u32 = name[prefix.len()..].parse().ok()?;
    Some(format!("{prefix}{}", number.saturating_add(1)))
}
