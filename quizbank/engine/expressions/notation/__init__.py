"""Writing values as Markdown and LaTeX. Strings in expressions and whole texts both use this."""
