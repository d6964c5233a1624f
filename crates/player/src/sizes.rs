//! The five distributions of the job size slider, which all have the same mean.

use schedlab_engine::scenario::Distribution;
use schedlab_engine::scenario::edit::{apply_setting, duration_to_json, resolve_path};
use schedlab_engine::{Document, Time};
use serde_json::{Value, json};

/// The name of this slider in `controls`, and of its setting in a variant.
pub const CONTROL_NAME: &str = "sizes";

/// A family of distributions with one parameter, the mean.
#[derive(Clone, Copy)]
pub struct SizeShape {
    pub name: &'static str,
    pub label: &'static str,
    /// The heights, from 0 to 9, of the bars of the slider's icon.
    pub histogram: &'static [u8],
    pub create_distribution: fn(mean: Time) -> Value,
}

pub const SHAPES: [SizeShape; 5] = [
    SizeShape {
        name: "constant",
        label: "Constant",
        histogram: &[0, 0, 0, 9, 0, 0, 0, 0, 0],
        create_distribution: duration_to_json,
    },
    SizeShape {
        name: "uniform",
        label: "Uniform",
        histogram: &[5, 5, 5, 5, 5, 5, 5, 0, 0],
        create_distribution: |mean| json!({"uniform": {"min": 0, "max": duration_to_json(2 * mean)}}),
    },
    SizeShape {
        name: "exponential",
        label: "Exponential",
        histogram: &[9, 6, 4, 3, 2, 1, 1, 1, 0],
        create_distribution: |mean| json!({"exponential": {"mean": duration_to_json(mean)}}),
    },
    SizeShape {
        name: "lognormal",
        label: "Lognormal",
        histogram: &[5, 9, 4, 2, 1, 1, 1, 1, 1],
        create_distribution: |mean| json!({"lognormal": {"mean": duration_to_json(mean), "sd": duration_to_json(2 * mean)}}),
    },
    SizeShape {
        name: "two_kinds",
        label: "Two kinds",
        histogram: &[0, 9, 0, 0, 0, 0, 0, 0, 2],
        create_distribution: |mean| {
            json!({"mix": [
                {"weight": 9, "of": duration_to_json((mean + 1) / 3)},
                {"weight": 1, "of": duration_to_json(7 * mean)},
            ]})
        },
    },
];

impl SizeShape {
    /// The shape whose name is `json`.
    pub fn from_json(json: &Value) -> Option<Self> {
        SHAPES.into_iter().find(|shape| json == shape.name)
    }

    /// The document with this shape at the source's current mean size. It is unchanged if the mean is unknown.
    pub fn apply_to(self, document: &Document, source_index: usize) -> Document {
        match SourceSize::read(document, source_index).and_then(|size| size.mean) {
            Some(mean) => {
                apply_setting(document, &resolve_path("size", source_index), (self.create_distribution)(mean))
            }
            None => document.clone(),
        }
    }
}

/// A source's `size`, as the slider shows it.
pub struct SourceSize {
    /// `None` for a list of samples that is too large to read on the page.
    pub mean: Option<Time>,
    /// The index of the most similar of [`SHAPES`].
    pub shape_index: usize,
    pub label: &'static str,
}

impl SourceSize {
    /// `None` if the source has no valid `size`, as when it lists its jobs.
    pub fn read(document: &Document, source_index: usize) -> Option<Self> {
        let size = document.get_path(&resolve_path("size", source_index))?;
        let distribution = Distribution::from_document(&size.to_preview()).ok()?;
        let form = Distribution::VARIANTS.iter().find(|form| size.abridged().get(form.name).is_some());
        let form_label = form.map_or("", |form| form.label);
        let (shape_index, label) = match &distribution {
            Distribution::Fixed(_) => (0, SHAPES[0].label),
            Distribution::Uniform(_) | Distribution::Normal(_) => (1, form_label),
            Distribution::Exponential(_) | Distribution::Samples(_) | Distribution::PerCopy(_) => (2, form_label),
            Distribution::Lognormal(_) | Distribution::Pareto(_) => (3, form_label),
            Distribution::Mix(components) if components.len() == 2 => (4, SHAPES[4].label),
            _ => (4, form_label),
        };
        let mean = (!size.is_large()).then(|| get_rounded_mean(&distribution));
        Some(Self { mean, shape_index, label })
    }
}

/// The mean. From 0.1 s it is rounded to 10 µs, which removes the rounding error of the division in "Two kinds".
pub fn get_rounded_mean(distribution: &Distribution) -> Time {
    let mean = distribution.mean().round() as Time;
    if mean >= 100_000 { mean.saturating_add(5) / 10 * 10 } else { mean }
}
