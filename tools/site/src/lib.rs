//! Compiles schemas and rule packs, and writes sites.
