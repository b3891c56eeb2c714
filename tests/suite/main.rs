//! End-to-end tests, one module to a topic. They are one program so that they link once.

mod cases;
mod check;
mod example_mod;
mod report;
mod why;
