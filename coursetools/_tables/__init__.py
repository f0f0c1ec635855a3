"""The rows of any table file, as text: data, mark sheets and gradebook exports alike.

`records` tells from a file's bytes what it is, and returns its numbered rows. What was assumed on
the way is in the notes of the `Source`. Nothing here needs pandas, so the grader starts quickly.
"""

from coursetools._tables._names import count_needed, distinct_names, find_name
from coursetools._tables._opening import contents, located, records
from coursetools._tables._source import HEAD, Record, Source

__all__ = [
    "HEAD",
    "Record",
    "Source",
    "contents",
    "count_needed",
    "distinct_names",
    "find_name",
    "located",
    "records",
]
