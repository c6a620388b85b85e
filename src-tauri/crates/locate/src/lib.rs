//! Positioned characters and an excerpt in, an outcome out.
