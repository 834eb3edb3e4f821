"""What every app stands on: serving, storage details and shared page pieces."""
