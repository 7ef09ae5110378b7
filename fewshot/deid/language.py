"""Whether a note is in English, by its function words and its script."""

import re

_ENGLISH = re.compile(r"the|and|of|with|was|is|for|to|has|had|she|he|his|her|at|on|not|are|were|from|by")
# Spanish, Portuguese, French, Italian, German and Dutch; none is common in English notes.
_OTHER = re.compile(
    r"de|del|el|la|los|las|que|con|por|una|y|en|se|não|uma|em|les|des|et|une|avec|du|di|che|della|è"
    r"|der|und|mit|das|ein|eine|nicht|von|het|een|van|[^\x00-\u036f]+"  # or any word in another script
)
_FEWEST_SIGNS = 3  # so that a name such as de la Cruz proves nothing


def is_english(text: str) -> bool:
    """True unless there is evidence of another language."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    english = sum(bool(_ENGLISH.fullmatch(word)) for word in words)
    other = sum(bool(_OTHER.fullmatch(word)) for word in words)
    return other < max(_FEWEST_SIGNS, 2 * english, len(words) / 10)
