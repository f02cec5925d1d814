"""A plan in words, with its calendar strip."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from ledger.game import Report, counted, listed, sum_text
from ledger.games.harn.planning.downtime import Downtime
from ledger.games.harn.planning.offers import READINGS
from ledger.games.harn.planning.policy import LEAST_GAIN
from ledger.games.harn.planning.steps import MARKS, Step, steps_of
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.zodiac import YEAR_DAYS, has_zodiac

STRIP_COLUMNS, NAME_COLUMNS = 64, 12
LIKELY, RARE = 1 / 3, 0.01
SLIGHT = 0.1  # FP


def _strip(plan: Downtime, steps: Sequence[Step]) -> list[str]:
    width = plan.last // STRIP_COLUMNS + 1
    calendar, columns = plan.state.calendar, range(0, plan.last + 1, width)
    names = list(dict.fromkeys([*map(plan.state.name, plan.party), *(step.querent for step in steps)]))
    margin, lines = min(NAME_COLUMNS, max(map(len, names))), []
    drawn: set[str] = set()
    for name in names:
        lane = ["·"] * len(columns)
        for step in sorted(steps, key=lambda each: (each.chance >= LIKELY, -list(MARKS).index(each.method))):
            if step.querent == name:
                mark = MARKS[step.method][0]
                lane[step.day // width] = mark if step.chance >= LIKELY else mark.lower()
        lines.append(f"  {name[:margin]:{margin}} {''.join(lane)}")
        drawn.update(lane)
    if calendar.periods:
        months = (calendar.periods[calendar.date_of(plan.moment(day)).period].name for day in columns)
        runs = ((month, len(list(run))) for month, run in groupby(months))
        lines.append(
            " " * (margin + 3) + "".join(f"└{month}"[:size].ljust(size) for month, size in runs).rstrip()
        )
    key = [f"{mark} {word}" for mark, word in MARKS.values() if drawn & {mark, mark.lower()}]
    small = " A small letter is a step that only poor rolls call for." * any(map(str.islower, drawn))
    return [
        *lines,
        "",
        f"  {'  '.join(key)}",
        f"  A column is {counted(width, 'day')}.{small}",
    ]


def _row(plan: Downtime, step: Step) -> list[str]:
    gains, doubtful = step.expected > 0, step.chance < 1
    limits = f"{(step.most_fp or 0) + 1} FP, +{(step.most_to_beat or 0) + 1}"
    return [
        step.date.rpartition(" ")[0] if plan.last < YEAR_DAYS and has_zodiac(plan.state) else step.date,
        step.what,
        step.reader,
        "" if step.method in ("engrave", "attune") else step.querent,
        f"{step.fee:,}" if step.fee else "",
        f"{step.if_taken:.2f}" if gains else "",
        f"{step.fee / step.if_taken:,.0f}" if gains and step.fee else "",
        f"{min(step.chance, 0.99):.0%}" if doubtful else "",
        limits if doubtful and step.method in READINGS else "",
    ]


def _table(plan: Downtime, shown: Sequence[Step]) -> list[list[str]]:
    """What a whole party has alike is one row, and a column that is empty is left out."""
    rows = [_row(plan, step) for step in shown]
    alike = Counter((*row[:3], *row[4:]) for row in rows)
    table = [["Date", "What", "By", "For", "Fee", "FP", "Each", "Odds", "Stop at"]]
    for row in rows:
        if row[3] and alike[(*row[:3], *row[4:])] == len(plan.party) > 1:
            row[3] = "each PC"
        table += [row] * (row not in table)
    columns = (column for column in zip(*table, strict=True) if any(column[1:]))
    return [list(row) for row in zip(*columns, strict=True)]


def _key(plan: Downtime, shown: Sequence[Step], hidden: int) -> Iterator[str]:
    unit = sum_text(plan.state, 1)
    yield f"FP is what a step adds, and Each is the price of one FP. Sums are in units of {unit}.".replace(
        "units of 1d", "pence"
    )
    if any(step.chance < 1 and step.method in READINGS for step in shown):
        yield (
            "Odds is how often the dice will call for a step. Stop at 9 FP, +2 means to skip it once the PC has "
            "9 FP, or has had an increase of 2 within 30 days. Other dice can rule it out too, so ask again after a roll."
        )
    if sum(step.method == "engrave" for step in shown) > 1:
        yield "An object is begun when the last is done, so its date may move by a few days."
    if hidden:
        yield f"Unlikely or slight steps are not listed: --all adds {hidden} more."


def _notes(plan: Downtime, steps: Sequence[Step]) -> Iterator[str]:
    state, terms = plan.state, plan.terms
    yield from (f"Left out: {note}" for note in dict.fromkeys(plan.notes))
    named = {name for step in steps for name in (step.reader, step.querent)}
    free = {step.reader for step in steps if not step.fee and not step.kind}
    for sheet in HarnSheet.active(state):
        character, name = state.character(sheet.who), state.name(sheet.who)
        if character.unseen:
            continue
        if sheet.aural_shock and (name in named or sheet.who in plan.party):
            yield f"{name} has Aural Shock, and is counted on from the day that it has more likely passed than not."
        if name in named and (tired := sum(sheet.fatigue.values())):
            yield f"{name}'s {tired} fatigue counts throughout, unless you clear it."
        if sheet.who in plan.party and any(each.deferred for each in sheet.readings):
            yield f"{name} has a reading to formulate, which is not counted. Playing the plan rolls it first."
        for_hire = character.npc and "Runecraft" in sheet.skills and sheet.who not in terms.engraver
        if for_hire and sheet in terms.readers(state) and (fp := plan.workshop(sheet.who).expected) >= 1:
            yield f"{name} could engrave about {fp:.0f} FP in objects, if hired with --engraver."
    if unpaid := sorted(name for name in free if state.called(name).npc):
        yield f"No fee is set for {listed(unpaid)}. Set one on their sheet, with --fee."
    if any(step.method == "attune" for step in steps):
        yield "Star Attunement counts on a clear night."
    if state.screened:
        yield "Only readers whose sheets this viewer sees are counted."


def _aim(plan: Downtime) -> str:
    least = f"{LEAST_GAIN} FP"
    if plan.terms.worth:
        least += f", or costs more than {sum_text(plan.state, plan.terms.worth)} an FP"
    aim = (
        f"It aims at the most personal FP on the last day, and takes no reading that adds less than {least}."
    )
    if len(plan.party) == 1 and plan.courses[plan.party[0]].in_full:
        return f"{aim} Every date that could matter was weighed."
    return f"{aim} It is the best of the calendars tried, and usually within 1% of the best there is."


def report_of(plan: Downtime, in_full: bool) -> Report:
    state, (steps, fallbacks) = plan.state, steps_of(plan)
    names, every = (
        {who: state.name(who) for who in plan.party},
        sorted([*steps, *fallbacks], key=lambda each: each.day),
    )
    spending = {
        name: round(sum(step.fee * step.chance for step in every if step.querent == name), 2)
        for name in names.values()
    }
    engraved = {state.name(shop.who): round(shop.expected, 6) for shop in plan.workshops if shop.expected}
    lines, bars = [], []
    for who, course in plan.courses.items():
        name, cost = names[who], spending[names[who]]
        price = f", for about {sum_text(state, round(cost))}" if cost else ""
        lines.append(f"{name} has {course.policy.start[0]} FP, and can expect {course.expected:.2f}{price}.")
        shares = [(fp, share) for fp, share in course.spread.items() if RARE <= share < 1 - 1e-9]
        bars += [(f"{name} {fp:2} FP", Fraction(share)) for fp, share in shares]
    lines += [f"{name} can engrave {fp:.1f} FP more into {plan.rune} runes." for name, fp in engraved.items()]
    notes = list(_notes(plan, every))
    facts = {
        "until": state.calendar.date(plan.terms.until),
        "days": plan.last,
        "steps": steps,
        "fallbacks": fallbacks,
        "expected": {names[who]: round(course.expected, 6) for who, course in plan.courses.items()},
        "spread": {
            names[who]: {str(fp): round(share, 9) for fp, share in course.spread.items()}
            for who, course in plan.courses.items()
        },
        "spending": spending,
        "engraved": engraved,
        "aim": _aim(plan),
        "notes": notes,
    }
    title = f"Downtime until {facts['until']}"
    if not every:
        return Report(title, facts, ["There is nothing to plan.", *notes])
    main = [step for step in every if step.chance >= LIKELY and not 0 < step.if_taken < SLIGHT]
    shown = every if in_full else main or every
    footer = [*_key(plan, shown, len(every) - len(shown)), _aim(plan), *notes]
    return Report(title, facts, lines, bars, _table(plan, shown), _strip(plan, every), footer)
