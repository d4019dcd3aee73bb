"""What a computer player says now, if anything."""

from collections.abc import Collection
from typing import NamedTuple

from engine.state import Seat
from engine.statements import Kind, Statement
from engine.tactics import reasons
from engine.tactics.cover import cover_of, is_special, special_share
from engine.tactics.reasons import Reason
from engine.tactics.situation import Situation
from engine.tactics.votes import Debate

URGENT = ("counter_claim", "result", "reveal", "answer", "refusal", "defence", "denial")
UNPROMPTED = ("call_vote", "support", "question", "agreement", "suspicion")
OCCASIONS = (*URGENT, *UNPROMPTED)

# Once so many players have spoken today, the rest do so only with news or in answer.
SPEAKERS_A_DAY = 5
# From this chance of guilt up he calls for a vote, and below this share of the usual he vouches.
SURE = 0.75
CLEAN = 0.4
# How often a member stands up for a partner who is accused, as a factor of his daring.
BACKS_A_PARTNER = 1.6
# A member is this much readier to join in once there is a case to push or to turn aside.
MEMBERS_URGE = 0.4
# From this share of special roles among the strangers up, he would rather scatter the town.
RISKY = 0.4


class Speech(NamedTuple):
    """One line at the table. `to` is the player whom it answers."""

    occasion: str
    statements: tuple[Statement, ...]
    to: Seat | None = None
    reason: Reason | None = None

    @property
    def is_urgent(self) -> bool:
        return self.occasion in URGENT


def choose(me: Situation, people: Collection[Seat]) -> Speech | None:
    """The speech without its reason. A person always gets an answer; a computer may not."""
    talk = _Talk(me, people)
    return talk.tell_role() or talk.answer() or talk.defend() or talk.speak_up()


def with_reason(me: Situation, speech: Speech) -> Speech:
    said = speech.statements[0]
    if said.kind in ("accuse", "call_vote"):
        return speech._replace(reason=reasons.against(me, said.targets[0]))
    if said.kind == "vouch":
        return speech._replace(reason=reasons.in_favour(me, said.targets[0]))
    return speech


class _Talk:
    def __init__(self, me: Situation, people: Collection[Seat]) -> None:
        self.me, self.people, self.debate = me, people, Debate(me)
        self.cover = cover_of(me, self.debate)
        self.today = me.history.said.get(me.phase.number, [])
        self.mine = [said for speaker, said in self.today if speaker == me.seat]

    def tell_role(self) -> Speech | None:
        me, cover = self.me, self.cover
        if contest := cover.role_to_contest():
            role, rival = contest
            return Speech("counter_claim", (*self._claim(role), _on("accuse", rival)), rival)
        if revealed := cover.role_to_reveal():
            return Speech("reveal", self._claim(revealed))
        if cover.claimed and is_special(me, cover.claimed):
            results = cover.new_results(cover.role_to_name(True) or "")
            return Speech("result", tuple(results)) if results else None
        return None

    def answer(self) -> Speech | None:
        asker = self._unanswered("ask")
        if asker is None:
            return None
        if role := self.cover.role_to_name(self._must_tell(asker)):
            return Speech("answer", self._claim(role), asker)
        return Speech("refusal", (_on("accuse", self._suspect()),), asker)

    def defend(self) -> Speech | None:
        me, accuser = self.me, self._unanswered("accuse", "call_vote", "report")
        in_danger = self.debate.is_in_danger(me.seat)
        may_tell = self.debate.is_cornered() and not self.cover.claimed
        if may_tell and (role := self.cover.role_to_name(True)):
            return Speech("defence", self._claim(role), accuser)
        is_stung = accuser is not None and me.luck("denial") < me.temper.talk and self._has_room()
        if accuser in self.people or (not self.mine and (in_danger or is_stung)):
            return Speech("denial", (_on("accuse", self._suspect()),), accuser)
        return None

    def speak_up(self) -> Speech | None:
        """One unprompted line a day, and none once he has voted."""
        me, debate = self.me, self.debate
        has_voted = any(voter == me.seat for voter, _ in me.history.moves.get(me.phase.number, ()))
        if self.mine or has_voted or debate.on_trial is not None or not self._has_room():
            return None
        # Somebody has to begin, and to name a player who is found out.
        urge = me.temper.talk + 0.3 * (not self.today)
        if me.goal == "mafia" and any(debate.against.values()):
            urge += MEMBERS_URGE
        is_talkative = me.luck("talk") < urge
        found_out = [seat for seat in me.living if me.public_guilt[seat] >= SURE]
        if not is_talkative and all(map(debate.against.get, found_out)):
            return None
        guilt = me.beliefs.guilt if me.goal == "town" else me.public_guilt
        suspect = self._suspect()
        if guilt[suspect] >= SURE and not self._was_said("call_vote", suspect):
            return Speech("call_vote", (_on("call_vote", suspect),))
        if not is_talkative:
            return None
        if (friend := self._wronged(guilt)) is not None:
            return Speech("support", (_on("vouch", friend),), debate.against[friend][0])
        if (partner := debate.partner_to_quarrel_with()) is not None:
            return Speech("suspicion", (_on("accuse", partner),))
        backers = debate.against.get(suspect)
        if len(backers or ()) > 1 and (partner := debate.partner_to_accuse()) is not None:
            return Speech("suspicion", (_on("accuse", partner),))
        if (stranger := self._worth_courting(suspect)) is not None:
            return Speech("support", (_on("vouch", stranger),), debate.against[stranger][0])
        if not backers:
            return Speech("suspicion", (_on("accuse", suspect),))
        is_silent = suspect not in me.evidence.claims and not self._was_said("ask", suspect)
        if is_silent and (len(backers) > 1 or me.luck("ask") < 0.3):
            return Speech("question", (_on("ask", suspect),))
        return Speech("agreement", (_on("accuse", suspect),), backers[0])

    def _wronged(self, guilt: list[float]) -> Seat | None:
        """An accused player whom he would stand up for."""
        me = self.me
        usual = sum([guilt[seat] for seat in me.living]) / len(me.living)
        backs = me.goal == "mafia" and me.luck("back") < BACKS_A_PARTNER * me.temper.daring
        for seat, accusers in self.debate.against.items():
            if accusers and seat != me.seat and not self._was_said("vouch", seat):
                is_partner = backs and seat in me.allies and len(accusers) > 1
                is_partner = is_partner and guilt[seat] < 1.3 * usual
                if is_partner or guilt[seat] < CLEAN * usual:
                    return seat
        return None

    def _worth_courting(self, suspect: Seat) -> Seat | None:
        """An accused stranger: whoever stood up for him looks honest once his role is shown."""
        me = self.me
        if me.goal != "mafia" or me.luck("court") >= me.tactics.guile:
            return None
        accused = [s for s, by in self.debate.against.items() if by and s not in me.allies]
        accused = [s for s in accused if s != suspect and not self._was_said("vouch", s)]
        return min(accused, key=me.public_guilt.__getitem__, default=None)

    def _suspect(self) -> Seat:
        """A member does not corner a stranger who could then clear himself by naming his role."""
        me, debate = self.me, self.debate
        suspect, claims = debate.suspect(), me.evidence.claims
        if me.goal != "mafia" or suspect in claims or not debate.against.get(suspect):
            return suspect
        if suspect in me.allies or debate.is_in_danger(me.seat) or special_share(me) < RISKY:
            return suspect
        fresh = [s for s in me.living if s not in me.allies and not debate.against.get(s)]
        return me.best(fresh, me.public_guilt.__getitem__) if fresh else suspect

    def _must_tell(self, asker: Seat) -> bool:
        """A person's question weighs more: he may have more behind it than he says."""
        is_pressed = asker in self.people and self.debate.is_in_danger(self.me.seat)
        return is_pressed or self.debate.is_cornered()

    def _claim(self, role: str) -> tuple[Statement, ...]:
        return (Statement("claim", term=role), *self.cover.new_results(role))

    def _unanswered(self, *kinds: str) -> Seat | None:
        """Who has said such a thing to him, for the first time today, since he last spoke."""
        seat = self.me.seat
        for number in reversed(range(len(self.today))):
            speaker, said = entry = self.today[number]
            if speaker == seat:
                return None
            is_hostile = said.kind != "report" or said.term == "mafia"
            is_at_him = said.kind in kinds and said.targets[0] == seat and is_hostile
            if is_at_him and self.today.index(entry) == number:
                return speaker
        return None

    def _has_room(self) -> bool:
        return len({s for s, _ in self.today if s not in self.people}) < SPEAKERS_A_DAY

    def _was_said(self, kind: str, target: Seat) -> bool:
        return any(said.kind == kind and said.targets == (target,) for _, said in self.today)


def _on(kind: Kind, target: Seat) -> Statement:
    return Statement(kind, (target,))
