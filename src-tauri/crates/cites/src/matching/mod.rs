//! Which supplied file is which authority.
