//! The attestry command.
