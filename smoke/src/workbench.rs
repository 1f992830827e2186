//! The workbench, as a caseworker uses it.
