//! End-to-end tests, one module to a topic. They are one program so that they link once.

mod c_api;
mod cases;
mod check;
mod diff;
mod example_engine;
mod example_mod;
mod inputs;
mod key_reference;
mod layers;
mod limits;
mod load;
mod one_story;
mod outputs;
mod report;
mod runtime;
mod same_bytes;
mod shipping;
mod show;
mod tables;
mod transcripts;
#[path = "../walk/mod.rs"]
mod walk;
mod watch;
mod why;
mod workbench;
