"""Which people on the roster each upload belongs to. A doubt is reported, and never settled."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from svmlearn.course.grading.students import COPY_SUFFIX
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.rosters import CANVAS, MOODLE, Person, Roster
from svmlearn.errors import InputError


@dataclass
class Owners:
    people: list[Person] = field(default_factory=list)
    team: str = ""
    doubt: str = ""


def identify(
    uploads: Sequence[Upload],
    roster: Roster,
    assigned: Mapping[str, list[str]],
    groups: Mapping[str, str],
    sheets: Sequence[str],
) -> dict[str, Owners]:
    """By the uploads' keys. `assigned` has the keys of the people whom the lecturer named."""
    by_key = {person.key: person for person in roster.people}
    found = {upload.key: _owners(upload, roster, sheets) for upload in uploads}
    if roster.platform == MOODLE and not any(o.team and o.people[1:] for o in found.values()):
        # Without groups an id can only be a participant's, however the name is written.
        for upload in (u for u in uploads if u.key in by_key and not found[u.key].people):
            found[upload.key] = Owners([by_key[upload.key]])
    by_name = [u for u in uploads if u.platform in {MOODLE, CANVAS} - {roster.platform}]
    claims = Counter(person.key for u in by_name for person in found[u.key].people)
    for upload in (u for u in by_name if any(claims[p.key] > 1 for p in found[u.key].people)):
        found[upload.key] = Owners(doubt="another upload has the same name")
    for key, people in assigned.items():
        if key in found and set(people) <= set(by_key):
            found[key] = Owners([by_key[person] for person in people])
    _share_within_groups(list(found.values()), roster, groups)
    return found


def person_called(text: str, roster: Roster) -> Person:
    """For a name, an address or an id that the lecturer typed."""
    found = _candidates([text], roster.people)
    found = found or [p for p in roster.people if p.key == f"{roster.platform}:{text.strip()}"]
    if len(found) != 1:
        fault = "several people. Give an e-mail address or an id" if found else "nobody"
        raise InputError(f"On {roster.file}, {text!r} names {fault}.")
    return found[0]


def words(name: str, sheets: Sequence[str] = ()) -> list[str]:
    """A name without its accents, capitals and punctuation, and without the name of a sheet."""
    for sheet in sheets:
        name = name.replace(sheet, " ")
    letters = unicodedata.normalize("NFKD", COPY_SUFFIX.sub("", name.strip()) if sheets else name)
    # Only Latin's accents go: in other scripts such a mark makes another letter.
    plain = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters.casefold())
    return "".join(" " if unicodedata.category(c)[0] in "PZSC" else c for c in plain).split()


def _owners(upload: Upload, roster: Roster, sheets: Sequence[str]) -> Owners:
    if upload.platform == roster.platform == MOODLE:
        return _in_moodle(upload, roster)
    if upload.platform == roster.platform == CANVAS:
        people = [person for person in roster.people if person.key == upload.key]
        return Owners(people, doubt="" if people else f"nobody has the id {upload.id}")
    found = Owners()
    for who in upload.submitters or [Person("", upload.name)]:
        fitting = _candidates([who.email, *who.numbers], roster.people)
        others = [p for p in roster.people if not (p.email and who.email)]
        fitting = fitting or _candidates([who.name], others, sheets)
        if len(fitting) == 1:
            found.people += fitting
        else:
            found.doubt = f"{'several people fit' if fitting else 'nobody fits'} {who.name}"
    if not found.people and (members := _members(upload.name, roster)):
        return Owners(members, upload.name)
    return found


def _in_moodle(upload: Upload, roster: Roster) -> Owners:
    """Before 4.1 each member had a folder Group-Name. Now a group has one, with its own id."""
    name = _as_folder(upload.name)
    for person in (person for person in roster.people if person.key == upload.key):
        if name.endswith(own := _as_folder(person.name)):
            return Owners([person], name.removesuffix(own))
    if members := _members(upload.name, roster):
        return Owners(members, name)
    return Owners(doubt=f"nobody has the id {upload.id}" if upload.id else "it has no id")


def _members(group: str, roster: Roster) -> list[Person]:
    header = [title.strip().casefold() for title in roster.table[0]]
    titled = [n for n, title in enumerate(header) if title in ("group", "team")]
    columns = titled or range(2, roster.column if roster.platform == MOODLE else 0)
    return [
        person
        for person in roster.people
        if any(_as_folder(roster.table[person.row][n]) == _as_folder(group) for n in columns)
    ]


def _as_folder(name: str) -> str:
    """Moodle leaves these characters out of a folder's name."""
    cleaned = re.sub(r"""[&<>"`|':\\/]""", "", name.replace("_", " "))
    return " ".join(unicodedata.normalize("NFC", cleaned).split())


def _candidates(
    texts: Sequence[str], people: Sequence[Person], sheets: Sequence[str] = ()
) -> list[Person]:
    """Those who fit to the letter or, if nobody does, in all but accents and the names' order."""

    def exact(text: str) -> str:
        return unicodedata.normalize("NFC", text).strip().casefold()

    def fits_exactly(text: str, person: Person) -> bool:
        return exact(text) in map(exact, (person.name, person.email, *person.numbers))

    def fits_loosely(text: str, person: Person) -> bool:
        own = words(person.name)
        spellings = ["".join(own[n:] + own[:n]) for n in range(len(own))]
        spellings += ["".join(words(other)) for other in (person.email, *person.numbers)]
        spellings += ["".join(words(person.email.partition("@")[0]))] * ("@" not in text)
        return "".join(words(text, sheets)) in filter(None, spellings)

    tests: list[Callable[[str, Person], bool]] = [fits_exactly, fits_loosely]
    tries = ([p for p in people if fits(text, p)] for fits in tests for text in texts if text)
    return next(filter(None, tries), [])


def _share_within_groups(
    found: Sequence[Owners], roster: Roster, groups: Mapping[str, str]
) -> None:
    """A member who handed in nothing gets the group's work. `groups` is by the people's keys."""
    handed_in = {person.key for owners in found for person in owners.people}
    for owners in found:
        if owners.people and (team := groups.get(owners.people[0].key)):
            members = (person for person in roster.people if groups.get(person.key) == team)
            owners.people += [person for person in members if person.key not in handed_in]
            owners.team = team
