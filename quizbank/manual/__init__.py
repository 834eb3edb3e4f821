"""The pages under docs/, served as the site's help."""
