//! The integration tests of the teaching crate, as one binary.

mod bundled_lessons;
#[path = "../../../player/tests/suite/damage.rs"]
mod damage;
mod exercise;
mod homework;
mod lesson_format;
mod lesson_progress;
mod mlfq_reference;
mod paste;
mod solution;
mod support;
