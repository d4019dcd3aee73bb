"""Who referees a game: taking the chair, sharing it, and stepping down."""

from bot.table.context import CommandContext
from bot.table.notices import ActionButton, BriefReferee, CloseNarration, ShowLobby
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.state import Person, Stage, Table

MOST_REFEREES = 3
MOST_APPLICANTS = 5


def candidates(table: Table) -> set[int]:
    """The host, and the opener, who may have passed the lobby on only to give up his seat."""
    hosting = table.hosting
    people = (table.host.id if table.host else None, hosting.opener)
    return {person for person in people if person} - {*hosting.absent, *hosting.barred}


def require_eligible(context: CommandContext, person: int, is_admin: bool) -> None:
    """Refuses a person who may not referee this game.

    A host or an admin may take an empty chair. Anybody without a seat may ask to share it.
    """
    table = context.table
    context.require_open()
    if not (table.referees or is_admin or person in candidates(table)):
        raise Refusal("referee_is_host")
    if table.is_guest(person):
        raise Refusal("referee_has_seat")
    if table.has_sat(person):
        raise Refusal("referee_had_seat")
    if person in table.hosting.barred:
        raise Refusal("barred")
    if len(table.referees) >= MOST_REFEREES:
        raise Refusal("referees_full", number=MOST_REFEREES)


def apply(context: CommandContext, person: Person, is_admin: bool) -> Phrase:
    """Makes him the referee, or puts his request before those that the game has."""
    table = context.table
    require_eligible(context, person.id, is_admin)
    if not table.referees:
        if table.stage == Stage.LOBBY and person.id in candidates(table):
            table.host, table.hosting.seeks_host = person, False
        _appoint(context, person)
        return Phrase("lobby.referee_on")
    if all(other.id != person.id for other in table.applicants):
        if len(table.applicants) >= MOST_APPLICANTS:
            raise Refusal("too_many_applicants")
        table.applicants.append(person)
        context.tell_referees(
            Phrase("referee.application", name=Name(person.name)),
            ActionButton(Phrase("button.referee.admit"), "applicant", (person.id, 1)),
            ActionButton(Phrase("button.referee.decline"), "applicant", (person.id, 0)),
        )
    return Phrase("referee.applied")


def decide(context: CommandContext, referee: int | None, applicant: int, admits: bool) -> Phrase:
    table = context.table
    context.require_referee(referee)
    person = next((each for each in table.applicants if each.id == applicant), None)
    if not person:
        raise Refusal("stale")
    if admits:
        # He may have taken a seat since he asked.
        require_eligible(context, person.id, is_admin=False)
        _appoint(context, person)
    else:
        table.applicants.remove(person)
        context.tell(person, Phrase("referee.declined", group=Name(table.place.title)))
    return Phrase("referee.admitted" if admits else "referee.turned_down", name=Name(person.name))


def step_down(context: CommandContext, person: int | None) -> Phrase:
    table = context.table
    leaving = context.require_referee(person)
    table.referees = [other for other in table.referees if other.id != leaving.id]
    table.refereeing.writing_to.pop(leaving.id, None)
    if not table.referees:
        table.applicants = []
    if table.stage == Stage.LOBBY:
        context.show(ShowLobby())
    else:
        table.refereeing.former.append(leaving.id)
        context.show(CloseNarration(leaving, Phrase("lobby.referee_off")))
        context.announce(Phrase("referee.stepped_down", name=Name(leaving.name)))
    return Phrase("lobby.referee_off")


def _appoint(context: CommandContext, person: Person) -> None:
    table = context.table
    table.referees = [*table.referees, person]
    table.applicants = [other for other in table.applicants if other.id != person.id]
    if table.stage == Stage.LOBBY:
        context.show(ShowLobby())
        if len(table.referees) > 1:
            context.tell(person, Phrase("lobby.referee_on"))
    else:
        powers = Phrase("referee.powers")
        context.announce(Phrase("referee.joined", name=Name(person.name), powers=powers))
        context.show(BriefReferee(person))
