//! Owners, follow-ups, the filtered list and the report.
