//! The commands, end to end: arguments and input go in, and the exact output is compared.

mod build;
mod check;
mod diff;
mod expand;
mod explain;
mod findings;
mod games;
mod getting_started;
mod house_rules;
mod input;
mod logs;
mod look;
mod manual;
mod out_dir;
mod play;
mod probe;
mod run;
mod sheet;
mod supplied;
mod terminal;
mod verify;
