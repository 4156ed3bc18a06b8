//! The program's commands, run as a designer runs them.

mod figures;
mod folder;
mod inputs;
mod outputs;
mod share;
