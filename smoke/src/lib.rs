//! Tests in real browsers, and benchmarks.
