"""Whatever the site sends to another server: it waits here, and no request waits for it."""
