"""Labels: which words mean "missing", and which spellings mean the same."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable

from coursetools._quoting import EXACT, named, option, shown
from coursetools.datasets._reading._cells import BETWEEN, Cells

ERROR = re.compile(
    r"#(N/A|N/D|NV|DIV/0!|VALUE!|VALEUR!|WERT!|REF!|BEZUG!|NAME\?|NUM!|ZAHL!|NULL!|SPILL!|CALC!|#{2,})"
)
# Among numbers or dates, all of these are missing. Among labels, the first lot usually is, and
# the second is usually a label like any other.
_USUALLY_MISSING = {"na", "n/a", "n.a", "n.a.", "nan", "-nan", "<na>", "nat", "null", "\\n", "?"}
_USUALLY_MISSING |= {".", "-", "--", "---", "–", "\u2014"}
_USUALLY_LABELS = {"none", "nil", "missing", "unknown", "nd", "n.d.", "k.a.", "not available"}
_ANSWERS = {"y", "n", "m", "f", "t", "no", "ok"}


def is_missing_word(cell: str) -> bool:
    """Whether a cell would mean "missing" in a column of numbers."""
    word = cell.lower()
    return word in _USUALLY_MISSING or word in _USUALLY_LABELS or bool(ERROR.fullmatch(cell))


def key(cell: str) -> str:
    """Return what two spellings of one label have in common."""
    word = " ".join(unicodedata.normalize("NFKC", cell.replace(EXACT, "")).lower().split())
    if word.endswith(".0") and re.fullmatch(r"-?\d+\.0", word):
        return word[:-2]
    return word[:-1] if word.endswith(".") and word[-2:-1].isalpha() else word


def _may_be_a_label(word: str, counts: Counter[str], needed: bool) -> bool:
    """NA among EU and AS, a minus beside a plus, or a target that would lose much."""
    others = [cell for cell in counts if cell and not is_missing_word(cell)]
    if word == "-" and "+" in counts:
        return True
    if not word.isalpha():
        return False
    alike = [c for c in others if len(c) == 2 and c.isalpha() and c.isupper() == word.isupper()]
    if len(word) == 2 and 2 * len(set(map(key, alike)) - _ANSWERS) >= len(others):
        return True
    frequent = counts[word] >= 3 and counts[word] >= 0.15 * counts.total()
    return needed and word not in ("NaN", "nan") and (frequent or len(others) < 2)


def _missing(
    cells: Cells, counts: Counter[str], elsewhere: Callable[[], set[str]], needed: bool
) -> set[str]:
    """Decide which of the column's words mean "missing"."""
    missing, source = set(), cells.source
    for word in filter(is_missing_word, counts):
        usually = word.lower() not in _USUALLY_LABELS
        doubtful = usually and _may_be_a_label(word, counts, needed)
        if usually and not doubtful:
            missing.add(word)
        elif doubtful and needed and word != "-" and word not in elsewhere():
            raise cells.error(
                f"has {cells.first(word.__eq__)}, which could be a label or a missing value. Pass "
                f"{option('text', cells.name)} if it is a label, or {option('missing', word)} if "
                "it is missing."
            )
        elif word != "-" and word in elsewhere():
            missing.add(word)
        else:
            source.note(
                f"{shown(word)} in {cells.title} was kept as a label. If it marks a missing "
                f"value, pass {option('missing', word)}."
            )
    return missing


def _short_and_cased(spellings: list[str]) -> bool:
    letters = {"".join(filter(str.isalpha, unicodedata.normalize("NFKC", s))) for s in spellings}
    return len(letters) > 1 and len(key(spellings[0])) <= 4


def _case_matters(spellings: list[str], counts: Counter[str], keys: set[str]) -> bool:
    """Whether spellings, the commonest first, are like hid and hId, or the genotypes AA and Aa."""
    word = key(spellings[0])
    if not _short_and_cased(spellings):
        return False
    if any(s not in (s.lower(), s.upper(), s.title()) for s in spellings):
        return True
    if len(word) > 2 or (word in _ANSWERS and len(keys) <= 3):
        return False
    slips = sum(counts[spelling] for spelling in spellings[1:])
    return len(keys) == 1 or slips > max(1, counts[spellings[0]] / 10)


def _respelled(cells: Cells, counts: Counter[str]) -> dict[str, str]:
    """Map each label that needs it to the commonest spelling of that label."""
    groups = defaultdict(list)
    for cell in counts:
        groups[key(cell)].append(cell)
    keys = set(groups)
    changes: dict[str, str] = {}
    apart: list[str] = []
    several = [
        sorted(spellings, key=lambda s: (-counts[s], len(s), not s.isascii(), s.isupper()))
        for spellings in groups.values()
        if len(spellings) > 1
    ]
    matters = any(_case_matters(spellings, counts, keys) for spellings in several)
    for spellings in several:
        if matters and _short_and_cased(spellings):
            apart += spellings
        else:
            changes |= dict.fromkeys(spellings[1:], spellings[0])
    if changes:
        pairs = [f"{shown(old)} as {shown(new)}" for old, new in list(changes.items())[:6]]
        more = f" and {len(changes) - 6:,} more likewise" if len(changes) > 6 else ""
        cells.source.note(
            f"In {cells.title}, read {', '.join(pairs)}{more}. To keep them apart, pass "
            f"{option('text', cells.name)}."
        )
    if apart:
        cells.source.note(
            f"In {cells.title}, labels that differ only in case were kept apart: "
            f"{named(apart)}. If they mean the same, spell them alike in the file."
        )
    return changes


def labels(
    cells: Cells, elsewhere: Callable[[], set[str]], remark: Callable[[str], None], *, needed: bool
) -> list[str | None]:
    """Read a column of text. A `needed` one, such as the target, is refused where it is in doubt.

    `elsewhere` gives the words that mean "missing" in the file's columns of numbers.
    """
    values = cells.joined.replace(EXACT, "").split(BETWEEN)
    counts = Counter(values)
    missing = _missing(cells, counts, elsewhere, needed)
    for word in sorted(missing):
        remark(f"{shown(word)} was read as missing in {{}}.")
    for word in missing | {""}:
        del counts[word]
    # Equal labels come to share one string, which saves memory.
    spelled = {cell: cell for cell in counts} | _respelled(cells, counts)
    return list(map(spelled.get, values))
