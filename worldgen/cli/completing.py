"""Tab completion in bash, which puts a word on the line exactly as it is given."""

import os
import re

from click.shell_completion import BashComplete, CompletionItem

# By the quote that the user has opened, the letters that bash would misread.
_SPECIAL = {'"': r'["$`\\]', "": r"[^\w./-]"}


class QuotingBash(BashComplete):
    def format_completion(self, item: CompletionItem[str]) -> str:
        typed = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
        opened = typed[0][:1] if typed else ""
        if opened == "'":
            word = item.value.replace("'", r"'\''")
        else:
            word = re.sub(_SPECIAL.get(opened, _SPECIAL[""]), r"\\\g<0>", item.value)
        # The script takes in each line with `read`, which uses up one level of backslashes.
        return f"{item.type},{word}".replace("\\", "\\\\")
