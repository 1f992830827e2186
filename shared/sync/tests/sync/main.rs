//! Members and a host, all in memory.
