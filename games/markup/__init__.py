"""Posts in Markdown and BBCode. One parse gives both the HTML and the commands.

`blocks` finds quotes, spoilers, code and the `layout` of BBCode; `syntax` tokenises the text
between them; `runs` pairs the inline tags; `tables` finds Markdown's tables; `commands` reads each
line for `forms` that count and for `lookalikes`; `render` and `post` write the HTML.
"""

from .post import parse, prose
from .source import MAX_LENGTH, escape
from .text import split_text
from .values import Command, Doubt, Kind, MarkupError, Parsed, QuoteRef
