"""Pictures in a template: finding them in its source, and making an upload safe to keep."""
