//! What the window shows and asks for, as plain functions.
