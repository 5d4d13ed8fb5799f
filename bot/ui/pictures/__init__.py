"""Pictures as PNG bytes. Each function is cached, and safe to call from any thread."""
