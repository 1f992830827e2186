//! The caseload and the report.
