"""Only the released migrations of tables that `rosters` and `lms_files` now own."""
