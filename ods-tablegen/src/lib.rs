//! The TableGen language of LLVM 22: text to records.
