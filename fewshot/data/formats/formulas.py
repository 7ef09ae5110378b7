"""The guard against CSV injection: a cell that a spreadsheet would run gets an apostrophe, which reading takes off."""

import re

_SIGNED_NUMBER = r"[+-]\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?\Z"  # harmless, and stays a number
_FORMULA = rf"(?!{_SIGNED_NUMBER})(?:[\t\r]|[\s\0\ufeff]*[=+\-@＝＋－＠])"
# A formula behind the user's own apostrophes gets one more too, or reading could not tell hers from ours.
_NEEDS_GUARD = re.compile(rf"'*{_FORMULA}")


def guard(cell: str) -> str:
    """The cell as it is safe to write."""
    return f"'{cell}" if _NEEDS_GUARD.match(cell) else cell


def unguard(cell: str) -> str:
    """The exact inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
