//! The derives of ods, re-exported by ods-core.
