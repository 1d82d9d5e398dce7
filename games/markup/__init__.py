"""Posts in Markdown and BBCode. One parse gives both the HTML and the commands.

`blocks` finds quotes, spoilers and code; `syntax` tokenises the text between them; `runs` pairs
the inline tags; `commands` reads each line for `forms` that count and for `lookalikes`; `render`
and `post` write the HTML.
"""

from .post import parse
from .source import MAX_LENGTH, escape
from .text import split_text
from .values import Command, Doubt, Kind, MarkupError, Parsed, QuoteRef
