"""rowsight beside LOTUS and BlendSQL, on one model file. See docs/performance.md."""
