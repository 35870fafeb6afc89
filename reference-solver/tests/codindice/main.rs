//! Tests of the CodinDice solver through its public interface and its binary.
//! They are one program, so that they share the plain rules and link once.

mod known_boards;
mod plain;
