"""Whose correspondence is sought, and in which direction."""

from gipa.interview.fields.agency import read_agency
from gipa.interview.fields.naming import as_title, capitalised_run, opening, trimmed
from gipa.interview.fields.period import before_dates
from gipa.interview.lexicon import Lexicon
from gipa.interview.sheet import Sheet
from gipa.interview.vocabulary import applicant, bodies, common, labels, scope, talk
from gipa.interview.words import Cut, Words
from gipa.request import Direction, Target

_LONGEST = 12
_LIST_END = scope.ABOUT | scope.NEW_SUBJECT | Lexicon("[and|dan] (keyword|keywords|kata kunci)")
_LIST_JOINT = common.AND | common.OR | Lexicon("<comma>, ;, <line>, <stop>, <dash>, <gap>, :")
_ASIDE = Lexicon("<open>, <close>")
_POSSESSIVE = Lexicon("<s>, <symbol>")
_EDGE = common.MARK | common.TAIL | common.AND | scope.CORRESPONDENCE | scope.PAPERS | _POSSESSIVE
_EDGE |= Lexicon("""
    all, any, the, of, in, on, at, di, for, semua, yang, sent, is, as, was, milik, punya
""")
_STATED: dict[Direction, Lexicon] = {
    "both": scope.AS_BOTH,
    "sender": scope.AS_SENDER,
    "receiver": scope.AS_RECEIVER,
}
_ANY_STATED = scope.AS_BOTH | scope.AS_SENDER | scope.AS_RECEIVER
_MARKER = scope.DIRECTION | _ANY_STATED
_MAILBOXES = Lexicon("""
    in the (mailbox|mailboxes|inbox|inboxes) of, (mailbox|mailboxes|inbox) of, of
""")
_RELATIVE = Lexicon("the, that [were], which [were], yang, exchanged, back and forth")
_SENT_OR_RECEIVED = Lexicon("sent, received, wrote")
_TOPIC = scope.ABOUT | labels.LABELS["keywords"]
_DESCRIBED = scope.EVERYONE | Lexicon("his, her, their")
_ROLE_LABEL = Lexicon("pengirim, penerima, [the] (sender|senders|receiver|recipient) (:|is|are)")
_CUE = scope.CORRESPONDENCE | scope.PAPERS
_NOT_A_TARGET = common.SENTENCE_WORD | talk.ACT | Lexicon("<gap>, application, permohonan")
_CLAUSE_END = Lexicon(";, <stop>, <line>")
_PASSING_END = _LIST_END | Lexicon("<gap>")
_VAGUE = Lexicon("people, others, relevant, involved, responsible, senior, lain, lainnya, terkait")
_WORDY = Lexicon("a, an, in, on, at, it, all, any, some, yang, semua") | scope.RECORD


def read_targets(words: Words, sheet: Sheet) -> bool:
    targets = parse_targets(words)
    if targets:
        sheet.put("targets", targets)
    return bool(targets)


def parse_targets(words: Words) -> list[Target]:
    """Takes the words, if they name anybody."""
    start = words.after_any(common.MARK)
    if not start.starts(scope.DIRECTION):
        start = _after_lead_in(start)
    listed = before_dates(start.until(_LIST_END))
    targets: list[Target] = []
    for sentence in listed.split(_CLAUSE_END):
        targets += _clause_targets(sentence, targets)
    named = [target for target in targets if not is_everyone(target.name)]
    if targets:
        listed.take()
    return _merged(named or targets[:1])


def _after_lead_in(words: Words) -> Words:
    while not (
        (words.starts(scope.DIRECTION) and words.keys[0] != "to") or words.starts(scope.EVERYONE)
    ):
        size = max(
            words.starts(lead) for lead in (common.FILLER, common.MARK, scope.BEFORE_SCOPE, _CUE)
        )
        if not size:
            break
        if words.keys[0] == "to" and not words[1:].starts(scope.SEEK):
            break
        words = words[size:]
    return words


def spot_targets(sentence: Words, sheet: Sheet) -> None:
    """Finds "emails between A and B", "emails about X from A" and "the Minister's emails"."""
    if (cut := sentence.cut(_ROLE_LABEL)) and sheet.wants("targets"):
        labelled = sentence[len(cut.before) :].until(_PASSING_END)
        if not cut.before or cut.before.ends(common.MARK):
            read_targets(labelled, sheet)
    for cue in sentence.cuts(_CUE):
        if sheet.wants("targets"):
            _spot_beside(cue, sheet)


def _spot_beside(cue: Cut, sheet: Sheet) -> None:
    if cue.found.starts(scope.CORRESPONDENCE):
        owner = cue.before.before_any(_POSSESSIVE)
        if len(owner) < len(cue.before):
            read_targets(owner.since(scope.SEEK | common.STOP | common.COMMA), sheet)
            return
    clause = cue.after.until(_PASSING_END)
    if clause.starts(_RELATIVE) and clause.has(_SENT_OR_RECEIVED) and clause.has(scope.ROLE):
        read_targets(clause.after_any(_RELATIVE), sheet)
        return
    if cue.found.starts(scope.CORRESPONDENCE) and clause.starts(scope.ROLE):
        # Indonesian needs no "of": "email Menteri".
        read_targets(clause, sheet)
        return
    for cut in cue.after.cuts(scope.DIRECTION | _MAILBOXES):
        passed = cut.before.since(common.STOP)
        if not passed.made_of(_CUE, _EDGE, common.COMMA, _RELATIVE) and not cut.before.has(_TOPIC):
            return
        people = cue.after[len(cut.before) :].after_any(_MAILBOXES).until(_PASSING_END)
        if _is_sole_agency(people, sheet):
            continue
        if _names_people(people, cue.found) and read_targets(people, sheet):
            return


def _is_sole_agency(people: Words, sheet: Sheet) -> bool:
    """In "emails from Transport for NSW", the body is the agency and not a correspondent."""
    name = people.after_any(scope.SENT_BY, common.THE).before_any(common.MARK, common.TAIL)
    if sheet.request.agency_name or name.has(scope.ROLE) or not sheet.directory.identify(name):
        return False
    return read_agency(name, sheet)


def _names_people(people: Words, cue: Words) -> bool:
    if people.has(scope.ROLE) or people.has(scope.EVERYONE) or people.starts(scope.BOTH_WAYS):
        return True
    # "Email to X" may be an instruction, where "emails to X" and "email dari X" cannot.
    return cue.has(scope.CORRESPONDENCE) and (
        cue.keys != ["email"] or people.starts(scope.SENT_BY) > 0
    )


def _clause_targets(clause: Words, earlier: list[Target]) -> list[Target]:
    targets: list[Target] = []
    unsettled: list[Target] = []
    people: list[Target] = []
    direction: Direction | None = None
    for marker, part in _parts(clause):
        if stated := _stated(marker):
            for target in unsettled or targets[-1:] or earlier:
                target.direction = stated
            unsettled, direction = [], None
        elif marker:
            if direction == "receiver" and len(people) > 1:
                # "A to B and C to D": C begins a new pair.
                unsettled = people[-1:]
            direction = _direction(marker)
            if direction == "receiver" and marker.keys[-1] in ("to", "ke", "kepada"):
                for target in unsettled:
                    target.direction = "sender"
            unsettled = []
        people = _people(part, direction or "both")
        targets += people
        unsettled += people if direction is None else []
    return targets


def _parts(clause: Words) -> list[tuple[Words, Words]]:
    """Each marker of direction, with the words that it governs."""
    parts: list[tuple[Words, Words]] = []
    at = 0
    for marker, part in clause.joined_by(_MARKER):
        end = at + len(marker) + len(part)
        serves = (
            parts and parts[-1][1].ends(scope.SERVES) and not parts[-1][0].starts(scope.SENT_BY)
        )
        if (serves and marker.keys == ["to"]) or (parts and _is_affiliation(marker, *parts[-1])):
            parts[-1] = (parts[-1][0], clause[at - len(parts[-1][1]) : end])
        else:
            parts.append((marker, part))
        at = end
    return parts


def _is_affiliation(marker: Words, earlier_marker: Words, person: Words) -> bool:
    """The "from" of "between the Minister and Jo Example from Acme" is no direction."""
    is_undirected = not earlier_marker or earlier_marker.starts(scope.BOTH_WAYS) > 0
    is_person = bool(_bare(person)) and not person.ends(_LIST_JOINT | _CUE)
    return marker.keys in (["from"], ["dari"]) and is_undirected and is_person


def stated_direction(words: Words) -> Direction | None:
    """The direction that is all the words say, as in "the sender only"."""
    return _stated(words.after_any(common.FILLER).before_any(common.TAIL, common.MARK))


def _stated(marker: Words) -> Direction | None:
    """The direction of a marker that follows its people: "as sender", "both ways"."""
    if not marker or marker.starts(scope.DIRECTION) == len(marker):
        return None
    return next((way for way in _STATED if marker.starts(_STATED[way]) == len(marker)), None)


def _direction(marker: Words) -> Direction:
    if marker.starts(scope.BOTH_WAYS) == len(marker):
        return "both"
    if marker.starts(scope.SENT_TO) == len(marker):
        return "receiver"
    return "sender"


def _people(words: Words, direction: Direction) -> list[Target]:
    people: list[Target] = []
    items = [(joint, item) for joint, item in _items(words) if _bare(item)]
    for joint, item in items:
        name, *asides = [_bare(part) for _, part in item.joined_by(_ASIDE)]
        previous = people[-1] if people else None
        if previous and _is_role_of(previous, joint, item, is_pair=len(items) == 2):
            previous.role = name.text
        elif _is_target(name):
            role = next((aside.text for aside in asides if _is_target(aside)), None)
            people.append(Target(name=_spelled(name), role=role, direction=direction))
    return people


def _items(words: Words) -> list[tuple[Words, Words]]:
    """Splits a list of people, but not a title or a bracket."""
    items: list[tuple[Words, Words]] = []
    at = 0
    for joint, part in words.joined_by(_LIST_JOINT):
        end = at + len(joint) + len(part)
        if items and _continues(items[-1][1], joint, part):
            items[-1] = (items[-1][0], words[at - len(items[-1][1]) : end])
        else:
            items.append((joint, part))
        at = end
    return items


def _continues(title: Words, joint: Words, part: Words) -> bool:
    if title.keys.count("<open>") > title.keys.count("<close>"):
        return "<close>" in part.keys
    if not (title and part and joint.keys[0] in ("and", "dan", "<comma>")):
        return False
    if _bare(title).made_of(scope.PORTFOLIO) and _bare(title):
        return part.has(scope.ROLE) and bool(part.starts(scope.PORTFOLIO))
    subject = _bare(part.until(_ASIDE))
    if not title.has(scope.ROLE) or subject.has(scope.ROLE) or not subject:
        return False
    return subject.made_of(scope.PORTFOLIO) or (
        bool(title.ends(scope.PORTFOLIO)) and bool(subject.starts(scope.PORTFOLIO))
    )


def _is_role_of(person: Target, joint: Words, item: Words, *, is_pair: bool) -> bool:
    """Reads "Jo Example, Deputy Secretary" as one person."""
    name = Words.of(person.name)
    if person.role or name.has(scope.ROLE) or name.has(bodies.BODY) or not item.has(scope.ROLE):
        return False
    return joint.keys in (["<comma>"], ["<dash>"]) and (is_pair or not item.starts(common.THE))


def _bare(words: Words) -> Words:
    if words.has(scope.EVERYONE):
        return opening(words, common.THE).before_any(common.MARK, common.TAIL)
    start = words.after_any(common.MARK, common.AND, common.THE)
    if not capitalised_run(start)[1:] or start.starts(common.SENTENCE_WORD):
        start = start.after_any(_EDGE, common.FILLER)
    return trimmed(start).before_any(_EDGE).unquoted()


def _is_target(name: Words) -> bool:
    if is_everyone(name.text):
        return True
    if not 0 < len(name) <= _LONGEST or name.has(_NOT_A_TARGET) or name.text.isdigit():
        return False
    if name.has(scope.ROLE) or name.has(common.EMAIL):
        return True
    if name.made_of(common.EVERYDAY, talk.YES, talk.SKIP, applicant.NEVER_A_NAME, _VAGUE):
        return False
    return len(capitalised_run(name)) == len(name) or not name.has(_WORDY)


def is_everyone(name: str) -> bool:
    words = Words.of(name)
    return words.has(scope.EVERYONE) and words.made_of(scope.EVERYONE, scope.AROUND_EVERYONE)


def _spelled(name: Words) -> str:
    if name.has(common.EMAIL) or is_everyone(name.text) or name.starts(_DESCRIBED):
        return name.text
    return as_title(name.text)


def _merged(targets: list[Target]) -> list[Target]:
    """One entry a person: whoever is both a sender and a receiver is a party."""
    by_name: dict[str, Target] = {}
    for target in targets:
        first = by_name.setdefault(target.name.casefold(), target)
        if first.direction != target.direction:
            first.direction = "both"
    return list(by_name.values())
