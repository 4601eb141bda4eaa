"""The largest input that is read. Anything past a limit is refused before it is unpacked."""

MEGABYTE = 1_000_000

UPLOAD_BYTES = 600 * MEGABYTE
UNPACKED_BYTES = 1_000 * MEGABYTE
ARCHIVE_FILES = 50_000
LIST_LINES = 6_000_000
TERM_CHARACTERS = 1_000
