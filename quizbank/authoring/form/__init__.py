"""The form, which shows a template's source as fields and writes each change back into it."""
