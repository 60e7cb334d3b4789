"""Tables and pages as Markdown, HTML, LaTeX and CSV. Each format escapes text, so that none is taken for markup."""
