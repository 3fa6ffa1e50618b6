//! Tables of text and what it prints as.
