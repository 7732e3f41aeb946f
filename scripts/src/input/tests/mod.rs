mod common;
mod dump;
mod problems;
mod random;
mod settings;
mod solutions;
