"""Which people on the roster each upload belongs to. A doubt is reported, and never settled."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from svmlearn.course.grading.students import COPY_SUFFIX
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.rosters import CANVAS, MOODLE, Person, Roster
from svmlearn.errors import InputError

STROKED = str.maketrans("łøđħ\u0131", "lodhi")  # Unicode does not take these apart.


@dataclass
class Owners:
    people: list[Person] = field(default_factory=list)
    team: str = ""
    doubt: str = ""


class Directory:
    """The roster's people, by each way in which a folder, a file or the lecturer may name them."""

    def __init__(self, roster: Roster, sheets: Sequence[str] = ()) -> None:
        self.roster, self.sheets = roster, sheets
        self.exact: dict[str, dict[str, Person]] = defaultdict(dict)
        self.loose: dict[str, dict[str, Person]] = defaultdict(dict)
        self.by_word: dict[str, dict[str, Person]] = defaultdict(dict)
        for person in roster.people:
            name, handles = words(person.name), [person.email, *person.numbers]
            turned = ["".join(name[n:] + name[:n]) for n in range(len(name))]
            login = person.email.partition("@")[0]
            for index, spellings in (
                (self.exact, map(folded, [person.name, *handles])),
                (self.loose, turned + ["".join(words(text)) for text in (*handles, login)]),
                (self.by_word, name),
            ):
                for spelling in filter(None, spellings):
                    index[spelling][person.key] = person

    def fitting(self, text: str) -> list[Person]:
        """Those who fit to the letter or, if nobody does, in all but accents and word order."""
        if found := self.exact.get(folded(text)):
            return list(found.values())
        for spelling in ("".join(words(text, sheets)) for sheets in ((), self.sheets)):
            if found := self.loose.get(spelling):
                # "anna" is the login of one student, but may be the first name of another.
                return list((found | self.by_word.get(spelling, {})).values())
        return []

    def person_called(self, text: str) -> Person:
        """For a name, an address or an id that the lecturer typed."""
        key = f"{self.roster.platform}:{text.strip()}"
        found = [person for person in self.roster.people if person.key == key] or self.fitting(text)
        if len(found) != 1:
            fault = "several people. Give an e-mail address or an id" if found else "nobody"
            raise InputError(f"On {self.roster.file}, {text!r} names {fault}.")
        return found[0]


def identify(
    uploads: Sequence[Upload],
    roster: Roster,
    assigned: Mapping[str, list[str]],
    groups: Mapping[str, str],
    sheets: Sequence[str],
) -> dict[str, Owners]:
    """By the uploads' keys. `assigned` has the keys of the people whom the lecturer named."""
    by_key = {person.key: person for person in roster.people}
    directory = Directory(roster, sheets)
    found = {upload.key: _owners(upload, roster, directory) for upload in uploads}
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


def words(name: str, sheets: Sequence[str] = ()) -> list[str]:
    """A name without its accents, capitals and punctuation, and without the name of a sheet."""
    for sheet in sheets:
        name = name.replace(sheet, " ")
    letters = unicodedata.normalize("NFKD", COPY_SUFFIX.sub("", name.strip()) if sheets else name)
    # Only Latin's accents go: in other scripts such a mark makes another letter.
    plain = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters.casefold().translate(STROKED))
    return "".join(" " if unicodedata.category(c)[0] in "PZSC" else c for c in plain).split()


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _owners(upload: Upload, roster: Roster, directory: Directory) -> Owners:
    if upload.platform == roster.platform == MOODLE:
        return _in_moodle(upload, roster)
    if upload.platform == roster.platform == CANVAS:
        people = [person for person in roster.people if person.key == upload.key]
        return Owners(people, doubt="" if people else f"nobody has the id {upload.id}")
    found = Owners()
    for who in upload.submitters or [Person("", upload.name)]:
        known = (directory.exact.get(folded(handle)) for handle in (who.email, *who.numbers))
        named = [p for p in directory.fitting(who.name) if not (p.email and who.email)]
        fitting = next((list(people.values()) for people in known if people), named)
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
