"""The transparency log, seals, receipts and exports."""
