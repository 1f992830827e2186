//! Rule packs, evaluation, the planner, the ledger and receipts. No browser.
