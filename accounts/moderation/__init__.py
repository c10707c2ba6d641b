"""Blocks, reports, and operators' acts on accounts, such as suspending one."""
