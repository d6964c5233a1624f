//! Splits a timestamp into its parts in one pass, whatever their order.

use super::{Digits, Timestamp};
use crate::text::contains_ignore_case;
use schedlab_engine::calendar::{MONTHS, WEEKDAYS};
use schedlab_engine::time::{DAY, HOUR, MINUTE, SECOND};
use std::ops::Range;

/// More digits could overflow when a fraction is scaled to microseconds.
const MAX_DIGITS: usize = 12;
/// Outside these years, a run of digits is more likely a number than a date.
const BASIC_FORMAT_YEARS: Range<i64> = 1970..2100;
const MERIDIEM_MARKERS: [&str; 4] = ["am", "a.m.", "pm", "p.m."];
const FILLER_WORDS: [&str; 6] = ["t", "at", "st", "nd", "rd", "th"];

/// Time zone abbreviations, with their hours east of UTC.
const ZONE_OFFSETS: [(&[&str], i64); 12] = [
    (&["z", "utc", "gmt", "wet"], 0),
    (&["cet", "bst", "west"], 1),
    (&["cest", "eet"], 2),
    (&["eest", "msk"], 3),
    (&["jst", "kst"], 9),
    (&["aest"], 10),
    (&["aedt"], 11),
    (&["edt"], -4),
    (&["est", "cdt"], -5),
    (&["cst", "mdt"], -6),
    (&["mst", "pdt"], -7),
    (&["pst"], -8),
];

pub fn parse_timestamp(cell: &str) -> Option<Timestamp> {
    // A negative number is not a date with a leading separator.
    if cell.starts_with('-') {
        return None;
    }
    let mut parser = Parser { input: cell, timestamp: Timestamp::default() };
    parser.parse_parts()?;
    let timestamp = parser.timestamp;
    let date_part_count = timestamp.number_count + usize::from(timestamp.named_month.is_some());
    let is_complete = date_part_count == 3 || date_part_count == 0 && timestamp.time_of_day.is_some();
    is_complete.then_some(timestamp)
}

/// Each `parse_` method consumes a prefix of `input`, and returns `None` if the cell is not a timestamp.
struct Parser<'a> {
    input: &'a str,
    timestamp: Timestamp,
}

impl<'a> Parser<'a> {
    fn parse_parts(&mut self) -> Option<()> {
        while let Some(next) = self.input.chars().next() {
            match next {
                '0'..='9' => self.parse_number()?,
                'a'..='z' | 'A'..='Z' => self.parse_word()?,
                '+' | '-' if self.timestamp.time_of_day.is_some() => self.parse_utc_offset()?,
                // A zone name, as in `+01:00[Europe/Berlin]`, only repeats the offset.
                '(' | '[' if self.timestamp.utc_offset.is_some() => break,
                '-' | '/' | '.' | ',' | ':' | ' ' | '@' | '\u{a0}' | '\u{202f}' => {
                    self.timestamp.has_dot_separator |= next == '.' && self.timestamp.number_count == 1;
                    self.take_bytes(next.len_utf8());
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// A part of the date, or the hour that starts the time of day.
    fn parse_number(&mut self) -> Option<()> {
        if self.timestamp.number_count == 0 && self.count_digits() >= "YYYYMMDD".len() {
            return self.parse_basic_format();
        }
        let digits = self.take_digits()?;
        if digits.length <= 2 && self.timestamp.time_of_day.is_none() && self.input.starts_with(':') {
            return self.parse_time_of_day(digits.value);
        }
        *self.timestamp.numbers.get_mut(self.timestamp.number_count)? = digits;
        self.timestamp.number_count += 1;
        Some(())
    }

    /// ISO 8601's basic format: `20240131`, optionally followed by `T140500` or `1405`.
    fn parse_basic_format(&mut self) -> Option<()> {
        self.timestamp.numbers = [4, 2, 2].map(|length| self.take_counted_digits(length));
        self.timestamp.number_count = 3;
        if !BASIC_FORMAT_YEARS.contains(&self.timestamp.numbers[0].value) {
            return None;
        }
        self.input = self.input.strip_prefix(['T', ' ', '_', '-']).unwrap_or(self.input);
        let has_seconds = match self.count_digits() {
            4 => false,
            6 => true,
            _ => return Some(()),
        };
        let [hour, minute] = [2, 2].map(|length| self.take_counted_digits(length).value);
        let second = if has_seconds { self.take_counted_digits(2).value } else { 0 };
        self.timestamp.time_of_day = Some(hour * HOUR + minute * MINUTE + second * SECOND + self.take_fraction()?);
        (hour < 24 && minute < 60 && second < 60).then_some(())
    }

    fn parse_time_of_day(&mut self, hour: i64) -> Option<()> {
        let mut time = hour * HOUR + self.take_clock_field()? * MINUTE;
        if self.input.starts_with(':') {
            time += self.take_clock_field()? * SECOND + self.take_fraction()?;
        }
        // A spreadsheet writes `15:30.2` for minutes and seconds, without the hour.
        if self.input.starts_with('.') || time > DAY && self.timestamp.has_date() {
            return None;
        }
        self.timestamp.time_of_day = Some(time);
        Some(())
    }

    /// `+01:00`, `+01` or `+0100`.
    fn parse_utc_offset(&mut self) -> Option<()> {
        let sign = if self.take_bytes(1) == "-" { -1 } else { 1 };
        let digits = self.take_digits()?;
        let (hours, minutes) = match (digits.length, self.input.starts_with(':')) {
            (1 | 2, true) => {
                self.take_bytes(1);
                (digits.value, self.take_digits()?.value)
            }
            (1 | 2, false) => (digits.value, 0),
            (4, false) => (digits.value / 100, digits.value % 100),
            _ => return None,
        };
        if hours >= 24 || minutes >= 60 {
            return None;
        }
        self.timestamp.utc_offset = Some(sign * (hours * 60 + minutes) * 60);
        Some(())
    }

    fn parse_word(&mut self) -> Option<()> {
        // The two words of ISO 8601 are matched first, because logs have them in every cell.
        match self.take_word() {
            "T" => {}
            "Z" => self.timestamp.utc_offset = Some(0),
            word => self.interpret_word(word)?,
        }
        Some(())
    }

    fn interpret_word(&mut self, word: &str) -> Option<()> {
        let timestamp = &mut self.timestamp;
        let is_abbreviation_of = |name: &str| {
            word.len() >= 3 && name.get(..word.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(word))
        };
        if contains_ignore_case(&MERIDIEM_MARKERS, word) {
            let time = timestamp.time_of_day.filter(|&time| time < 13 * HOUR)?;
            let half_day_start = if word.starts_with(['p', 'P']) { 12 * HOUR } else { 0 };
            timestamp.time_of_day = Some(half_day_start + time % (12 * HOUR));
        } else if let Some(month_index) = MONTHS.into_iter().position(is_abbreviation_of) {
            timestamp.named_month = Some(month_index as i64 + 1);
        } else if let Some((_, hours)) = ZONE_OFFSETS.iter().find(|(names, _)| contains_ignore_case(names, word)) {
            timestamp.utc_offset.get_or_insert(hours * 3600);
        } else {
            // After an offset, any zone abbreviation is redundant. IST names three zones, so it gives no offset.
            let is_redundant = WEEKDAYS.into_iter().any(is_abbreviation_of)
                || contains_ignore_case(&FILLER_WORDS, word)
                || timestamp.utc_offset.is_some()
                || word == "IST";
            return is_redundant.then_some(());
        }
        Some(())
    }

    fn take_bytes(&mut self, length: usize) -> &'a str {
        let (taken, remaining) = self.input.split_at(length);
        self.input = remaining;
        taken
    }

    /// ASCII letters, or `a.m.` or `p.m.` with its dots.
    fn take_word(&mut self) -> &'a str {
        let is_dotted = self.input.get(1..4).is_some_and(|suffix| suffix.eq_ignore_ascii_case(".m."));
        let length = if is_dotted { 4 } else { self.input.bytes().take_while(u8::is_ascii_alphabetic).count() };
        self.take_bytes(length)
    }

    fn count_digits(&self) -> usize {
        self.input.bytes().take_while(u8::is_ascii_digit).count()
    }

    fn take_digits(&mut self) -> Option<Digits> {
        let length = self.count_digits();
        (1..=MAX_DIGITS).contains(&length).then(|| self.take_counted_digits(length))
    }

    /// `input` must start with `length` digits.
    fn take_counted_digits(&mut self, length: usize) -> Digits {
        let value = self.take_bytes(length).bytes().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
        Digits { value, length }
    }

    /// A fraction of a second, in microseconds. It is 0 if there is none.
    fn take_fraction(&mut self) -> Option<i64> {
        let fraction = self.input.strip_prefix(['.', ',']);
        let Some(fraction) = fraction.filter(|text| text.starts_with(|c: char| c.is_ascii_digit())) else {
            return Some(0);
        };
        self.input = fraction;
        let digits = self.take_digits()?;
        let scale = 10_i64.pow(digits.length as u32);
        Some((digits.value * SECOND + scale / 2) / scale)
    }

    /// A colon, then minutes or seconds as two digits.
    fn take_clock_field(&mut self) -> Option<i64> {
        self.input = self.input.strip_prefix(':')?;
        let digits = self.take_digits()?;
        (digits.length == 2 && digits.value < 60).then_some(digits.value)
    }
}
