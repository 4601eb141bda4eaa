"""Log lines that are safe to share."""

import logging
import re

LINK = re.compile(r"(/(?:judge|sign-in)/)[\w-]+")


class WithoutTokens(logging.Formatter):
    """A personal link is a credential, and Django logs the path of a request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return LINK.sub(r"\1[token]", super().format(record))
