"""Drawing in general: pens, lines, lettering and finished pictures."""
