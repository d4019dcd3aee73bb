"""What a computer player says that he is and has found: the truth if he is of the town."""

from collections import Counter

from engine.state import Seat
from engine.statements import Statement
from engine.tactics.situation import BE_EXECUTED, HELP_MAFIA, Situation
from engine.tactics.votes import ENDGAME, Debate

# An investigator speaks up once he has cleared this share of the living.
ENOUGH_CLEARED = 0.3
# The chance that any other special role is revealed in the endgame, as a factor of daring.
REVEALS_LATE = 0.5
# The same for its holder's objection, on each day that another claims it.
OBJECTS = 0.7
# The chances of a bluff, as factors of a temper's daring.
CONTESTS_WHEN_REPORTED = 2.5
CONTESTS_FOR_ANOTHER = 1.0
CONTESTS_LATE = 1.0
BLUFFS_UNPROMPTED = 1.0
BLUFFS_IN_DANGER = 2.5
# How often an invented clean result is a partner's.
SHIELDS = 0.4


class Truth:
    """A town player never lies, but may keep his role to himself."""

    def __init__(self, me: Situation, debate: Debate) -> None:
        self.me, self.debate = me, debate
        self.claimed = me.evidence.claims.get(me.seat)
        self.reported = me.evidence.reports.get(me.seat, [])

    def role_to_contest(self) -> tuple[str, Seat] | None:
        """A role that he claims against its claimant."""
        me = self.me
        if self.claimed or not is_special(me, me.role):
            return None
        # Any other role may rather stay hidden from the mafia, and just go after the liar.
        speaks_up = me.role == me.tactics.investigator or self._dares("contest", OBJECTS)
        rivals = claimants(me, me.role)
        return (me.role, rivals[0]) if rivals and speaks_up else None

    def role_to_reveal(self) -> str | None:
        """The role that he names unprompted, because that is now worth the risk."""
        me = self.me
        if self.claimed or not is_special(me, me.role):
            return None
        results = self.new_results(me.role)
        cleared = {result.targets[0] for result in results if result.term == "town"}
        has_caught = any(r.term != "same" and me.guilt(r.targets[0]) > 0.6 for r in results)
        is_worth_it = (
            has_caught
            or any(map(self.debate.is_in_danger, cleared))
            or len(cleared) >= max(2, ENOUGH_CLEARED * len(me.living))
            or (me.deaths_to_parity <= ENDGAME and self._dares("reveal", REVEALS_LATE))
        )
        return me.role if is_worth_it else None

    def role_to_name(self, in_danger: bool) -> str | None:
        """His answer when he is asked or accused. The plain refuse too, to cover for the rest."""
        me = self.me
        if is_special(me, me.role):
            return me.role if in_danger or self.claimed else None
        tells = in_danger or self.claimed or me.luck("answer") < me.temper.talk
        return me.role if tells else None

    def new_results(self, role: str) -> list[Statement]:
        """Those about the living, but for one that he has stopped believing."""
        me = self.me
        fresh = [r for r in dict.fromkeys(me.results) if r not in self.reported]
        fresh = [r for r in fresh if r.targets[0] in me.living and me.seat not in r.targets]
        return [r for r in fresh if r.term != "town" or me.guilt(r.targets[0]) < 0.5]

    def _dares(self, label: str, nerve: float) -> bool:
        return nerve > 0 and self.me.luck(label) < nerve * self.me.temper.daring


class Bluff(Truth):
    """Anybody else poses as a citizen, and claims a special role when a lie may pay."""

    def role_to_contest(self) -> tuple[str, Seat] | None:
        me = self.me
        if self.claimed:
            return None
        for rival, role in me.evidence.claims.items():
            # An objection that comes a day late is not believed.
            if rival not in me.living or me.evidence.first_claimed[role] < me.history.nights:
                continue
            if not self._is_free(role) or len(claimants(me, role)) > 1:
                continue
            reports = me.evidence.reports.get(rival, ())
            named = [
                r.targets[0] for r in reports if r.term != "town" and r.targets[0] in me.living
            ]
            if me.seat in named:
                nerve = CONTESTS_WHEN_REPORTED
            elif named and me.goal in (HELP_MAFIA, BE_EXECUTED):
                nerve = CONTESTS_FOR_ANOTHER
            else:
                nerve = CONTESTS_LATE * self._is_time_to_gamble()
            if self._dares("contest", nerve):
                return self._as_said(role), rival
        return None

    def role_to_reveal(self) -> str | None:
        me, role = self.me, self.me.tactics.investigator
        if self.claimed or not me.history.nights or me.goal == "maniac":
            return None
        if me.goal == BE_EXECUTED:
            # Nothing gets a man hanged like a claim that is sure to be refuted.
            return role if role in me.line_up and self._dares("reveal", 1) else None
        last_night = [event.kind for event in me.told if event.phase.number == me.history.nights]
        if me.tactics.tip_off in last_night and me.goal == "mafia":
            # He is about to be named anyway, and the first word is the stronger.
            nerve = CONTESTS_WHEN_REPORTED
        else:
            nerve = BLUFFS_UNPROMPTED * self._is_time_to_gamble()
        dares = self._dares("reveal", nerve)
        return role if dares and self._is_free(role) and not claimants(me, role) else None

    def role_to_name(self, in_danger: bool) -> str | None:
        me = self.me
        if self.claimed:
            return self._as_said(self.claimed)
        if me.goal == BE_EXECUTED:
            return None
        if in_danger and self._dares("bluff", BLUFFS_IN_DANGER):
            # Its holder may keep quiet or be among the unknown dead. The investigator would object.
            free = [r for r in me.evidence.roles if self._is_free(r) and not claimants(me, r)]
            free = [role for role in free if role != me.tactics.investigator] or free
            if free:
                return free[int(me.luck("cover") * len(free))]
        plain = [role for role in me.line_up if _is_town(me, role) and not is_special(me, role)]
        return plain[-1] if plain and (in_danger or me.luck("answer") < me.temper.talk) else None

    def new_results(self, role: str) -> list[Statement]:
        """One result a day, for as long as he poses as the investigator."""
        me, today = self.me, self.me.history.said.get(self.me.phase.number, ())
        if role != me.tactics.investigator or len(self.reported) >= me.history.nights:
            return []
        if any(speaker == me.seat and said.term for speaker, said in today if said.targets):
            return []
        named = {me.seat, *me.shown, *claimants(me, role), *(r.targets[0] for r in self.reported)}
        partners = [seat for seat in me.allies if seat not in named]
        others = [seat for seat in me.living if seat not in named and seat not in partners]
        if not others:
            return []
        guilt = me.public_guilt
        # A false accusation is soon found out, so it is for the day that decides the game.
        frames = self._verdict_may_win() or me.goal == BE_EXECUTED
        if "mafia" in me.tactics.findings and frames and not claimants(me, role):
            return [Statement("report", (me.best(others, guilt.__getitem__),), "mafia")]
        pool = partners if partners and me.luck("shield") < SHIELDS else others
        return [Statement("report", (me.best(pool, lambda seat: -guilt[seat]),), "town")]

    def _is_free(self, role: str) -> bool:
        """Whether it is a special town role that may be alive, and that no partner poses as."""
        me = self.me
        if not (role in me.line_up and _is_town(me, role) and is_special(me, role)):
            return False
        title = me.evidence.title(role)
        is_shown = any(me.evidence.title_of(s, shown) == title for s, shown in me.shown.items())
        return not is_shown and not any(seat in me.allies for seat in claimants(me, role))

    def _verdict_may_win(self) -> bool:
        """If a night has to follow, an armed role would shoot the liar in it."""
        me = self.me
        is_safe = not any(map(me.may_live, me.tactics.armed))
        return me.goal == "mafia" and me.deaths_to_parity <= (ENDGAME if is_safe else 1)

    def _is_time_to_gamble(self) -> bool:
        """A member who is not yet suspected risks a bluff only for the win, and only one does."""
        me, claims = self.me, self.me.evidence.claims
        bluffs = (is_special(me, claims[seat]) for seat in me.allies if seat in claims)
        return self._verdict_may_win() and not any(bluffs)

    def _as_said(self, title: str) -> str:
        """An heir who has been promoted names his new role."""
        evidence = self.me.evidence
        promoted = [role for role in evidence.rules.heirs if evidence.title(role) == title]
        return promoted[0] if promoted else title


def cover_of(me: Situation, debate: Debate) -> Truth:
    return (Truth if me.goal == "town" else Bluff)(me, debate)


def is_special(me: Situation, role: str) -> bool:
    """Whether only one player has that card, and knows it."""
    rules = me.evidence.roles[role]
    return not rules.repeats and not rules.disguise


def special_share(me: Situation) -> float:
    """How many of the strangers who have named no role could name a special one of the town's."""
    named = {**me.evidence.claims, **me.roles}
    unnamed = Counter(me.line_up) - Counter(named.values())
    special = [role for role in unnamed if _is_town(me, role) and is_special(me, role)]
    return len(special) / max(len(me.line_up) - len(named), 1)


def claimants(me: Situation, role: str) -> list[Seat]:
    """The other living players who say that they have that role now."""
    title, claims = me.evidence.title(role), me.evidence.claims
    return [seat for seat in me.living if claims.get(seat) == title and seat != me.seat]


def _is_town(me: Situation, role: str) -> bool:
    return me.evidence.roles[role].side == "town" and not me.evidence.roles[role].disguise
