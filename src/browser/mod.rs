//! Browser facilities, one in each file.

pub mod canvas;
pub mod clipboard;
pub mod files;
pub mod frames;
pub mod fullscreen;
pub mod importers;
pub mod link;
pub mod location;
pub mod media;
pub mod promise;
pub mod random;
pub mod resize;
pub mod runner;
pub mod services;
pub mod session_state;
pub mod storage;
pub mod study;
pub mod task;
pub mod timers;
pub mod worker;
