"""From ratings to a terminology: validating items, exporting them, enriching references."""
