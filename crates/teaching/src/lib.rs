//! Homework, exercises, lessons and the gallery, with the state of their pages. Nothing here uses the DOM.
//!
//! [`homework`] and [`exercise`] are built on [`solution`], which [`textbook_chart`] lays out. [`gallery`] shares the
//! text format of [`lesson`].

pub mod exercise;
pub mod gallery;
pub mod homework;
pub mod lesson;
pub mod solution;
pub mod textbook_chart;
