//! The desk without a window. Whatever reads an authority needs workers, so it is tested in `tests/window`.

mod requests;
mod typescript;

pub(crate) use typescript::TypeScript;
