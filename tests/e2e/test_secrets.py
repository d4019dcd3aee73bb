"""Twin games that differ only in hidden facts look the same to all who may not know them."""

import logging
from dataclasses import dataclass, field

import pytest

import engine
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.faults import Trouble
from bot.service.logs import DiscreetFormatter
from bot.table.state import Stage
from bot.views import buttons
from engine import MODES, Bonus
from locales import language
from tests.e2e.kit import NAMES, GameDriver, deal_roles

pytestmark = pytest.mark.long
GROUP = "group"


@dataclass
class Facts:
    """What is hidden. Moves are by phase, and name seats."""

    roles: str
    moves: dict[str, dict[int, tuple]] = field(default_factory=dict)
    bonus: Bonus | None = None
    # The seats whose players block the bot after the deal.
    blocking: tuple[int, ...] = ()
    # The order of joining decides who gets which seat, and so which mask.
    joins_backwards: bool = False


class Evening(GameDriver):
    """One fixed script of all that is public, with the hidden moves slipped in."""

    async def play(self, facts, words, stages, events):
        guests = self.people[1:]
        for person in self.people:
            person.write("/start")
        await self.open(words, guests[::-1] if facts.joins_backwards else guests)
        await self.wait(10)
        self.since = self.box.clock.now()
        await self.say(self.host, "/startgame")
        self.at = {seat: self.telegram.people[person.id] for seat, person in self.table.sitters()}
        await self.wait(5)
        for seat in facts.blocking:
            self.at[seat].block()
        for _ in range(stages):
            stage = self.phase, self.table.stage
            await self._play_stage(facts, events.get(self.phase))
            while (self.phase, self.table.stage) == stage:
                await self.skip()
        await self.wait(10)
        assert self.table.is_running

    def transcript(self, reader):
        """Every call about his chat, with its time, and the answers to his taps."""
        person = self.at.get(reader)
        calls = self.telegram.calls_to(chat=person.chat if person else self.group)
        said = [
            (call.at, call.method, {**call.parameters, "chat_id": None})
            for call in calls
            if call.at >= self.since and call.method != "getChatMember"
        ]
        taps = [tap for tap in (person.taps if person else ()) if tap.at >= self.since]
        return said + [(tap.data, tap.answer, tap.answered_at) for tap in taps]

    def send(self, seat, action, *words):
        phase = buttons.pack_phase(self.table.game.phase)
        move = [buttons.pack_words(words)] if words else []
        person = self.at[seat]
        return person.send_data(buttons.pack(action, self.table.id, phase, *move), person.chat.last)

    async def _play_stage(self, facts, event):
        await self.wait(5)
        stage, game = self.table.stage, self.table.game
        is_first_of_phase = stage != Stage.BALLOT or not self.table.setup.is_live
        hidden = facts.moves.get(self.phase, {}) if is_first_of_phase else {}
        taps = [self.send(seat, "move", *words) for seat, words in hidden.items()]
        await self.wait(3)
        assert all(tap.text.startswith("Noted") for tap in taps), [tap.text for tap in taps]
        await self._pry(game)
        if event:
            await event(self)
        elif stage == Stage.BALLOT:
            for voter, target in zip(game.living, (*game.living[1:], game.living[0]), strict=True):
                self.send(voter, "move", "vote", target)
        await self.wait(3)
        if self.table.stage == stage and stage != Stage.NIGHT:
            for seat in self.table.game.living:
                self.send(seat, "ready" if stage == Stage.TALK else "done")
        await self.settle()

    async def _pry(self, game):
        """Those without a move try others' moves on each seat, and ask all that can be asked."""
        verbs = ("kill", "heal", "shoot", "block", "defend" if game.mode == "classic" else "scare")
        for seat, person in self.at.items():
            if engine.seat_view(game, seat).role == "civilian":
                for target in range(len(self.at)):
                    self.send(seat, "move", verbs[(target + game.turn) % len(verbs)], target)
            elif game.turn == 0 and not person.chat.blocked and seat % 2:
                person.write("/roles")
        await self.wait(2)
        for person in self.at.values():
            if not person.chat.blocked:
                person.write("/status")
        await self.say(self.host, "/status")


@pytest.fixture
def twins(tmp_path, monkeypatch):
    """Plays both, and says who can tell them apart."""

    async def evening(name, facts, words, stages, events, preferences):
        roles = facts.roles.split()
        deal_roles(monkeypatch, roles, facts.bonus)
        async with Sandbox.open(f"sqlite:///{tmp_path}/{name}.db", limited=True) as box:
            friends = Evening(box, NAMES[: len(roles) + 1])
            await friends.prefer(**{"absence": "lenient", "must_speak": False} | preferences)
            await friends.play(facts, words, stages, events)
        return friends

    async def compare(one, other, words, *, unaware, stages=3, events=None, **preferences):
        first = await evening("one", one, words, stages, events or {}, preferences)
        second = await evening("other", other, words, stages, events or {}, preferences)
        for reader in (GROUP, *unaware):
            assert len(first.transcript(reader)) > 3
            assert first.transcript(reader) == second.transcript(reader), reader
        return {seat for seat in first.at if first.transcript(seat) != second.transcript(seat)}

    return compare


@pytest.mark.parametrize("masks", [False, True])
async def test_nobody_can_tell_the_classic_roles_and_moves_of_others(twins, masks):
    """Seat 0 is shot in both. Seats 1 and 2 are Civilians, and 3 is the Woodman."""
    one = Facts(
        "civilian civilian civilian woodman don mafioso cop doctor lawyer",
        {
            "day 1": {8: ("defend", 1)},
            "night 1": {4: ("kill", 0), 5: ("kill", 1), 6: ("shoot", 1), 7: ("heal", 2)},
        },
        Bonus(1, 1),
    )
    other = Facts(
        "civilian civilian civilian woodman lawyer doctor mafioso cop don",
        {
            "day 1": {4: ("defend", 4)},
            "night 1": {6: ("kill", 0), 8: ("hide", 8), 7: ("shoot", 2), 5: ("heal", 3)},
        },
    )

    aware = await twins(one, other, "classic live", unaware=range(4), masks=masks)

    assert aware == {4, 5, 6, 7, 8}


@pytest.mark.parametrize(("pace", "masks"), [("live", True), ("forum", False)])
async def test_nobody_can_tell_the_ranked_roles_and_moves_of_others(twins, pace, masks):
    """Seat 0 dies: the one Doctor by the Boss's hand, or one of the mafia by the Maniac's."""
    one = Facts(
        "doctor civilian civilian girl boss deputy maniac sheriff journalist",
        {"night 1": {4: ("kill", 0), 0: ("heal", 1), 8: ("compare", 1, 2)}},
    )
    other = Facts(
        "boss civilian civilian girl maniac sheriff journalist doctor deputy",
        {"night 1": {4: ("kill", 0), 5: ("shoot", 2), 7: ("heal", 2)}},
    )

    aware = await twins(one, other, f"ranked {pace}", unaware=(1, 2, 3), masks=masks)

    assert aware == {0, 4, 5, 6, 7, 8}


@pytest.mark.parametrize(("masks", "all_move"), [(False, False), (True, True)])
async def test_q24_nobody_can_tell_who_has_a_quick_role_or_has_yet_to_move(twins, masks, all_move):
    """Seat 0 is shot in both. Unless all move, the night waits for another role in each."""
    first = {4: ("kill", 0), 5: ("kill", 1), 6: ("check", 4), 7: ("heal", 2), 8: ("visit", 1)}
    second = {4: ("visit", 0), 5: ("heal", 3), 6: ("kill", 0), 7: ("check", 5), 8: ("pass",)}
    if not all_move:
        del first[7], second[8]
    cast = "civilian civilian civilian lucky "
    one = Facts(cast + "don mafioso commissar doctor vagabond", {"night 1": first})
    other = Facts(cast + "vagabond doctor mafioso commissar don", {"night 1": second})

    aware = await twins(one, other, "quick", unaware=range(4), masks=masks)

    assert aware == {4, 5, 6, 7, 8}


async def test_nobody_can_tell_the_foundling_or_the_bonus_not_even_their_holders(twins):
    one = Facts("foundling civilian don cop civilian", {"night 1": {2: ("kill", 4)}}, Bonus(0, 1))
    other = Facts("civilian foundling don cop civilian", one.moves, Bonus(3, 2))

    await twins(one, other, "classic", unaware=range(5))


async def test_nobody_else_can_tell_that_a_role_has_blocked_the_bot(twins):
    roles = "don cop doctor civilian civilian"

    aware = await twins(
        Facts(roles, blocking=(1,)), Facts(roles, blocking=(4,)), "classic", unaware=(0, 2, 3)
    )

    assert aware == {1, 4}


async def test_nobody_can_tell_who_wears_which_mask(twins):
    roles, moves = "boss sheriff doctor civilian civilian", {"night 1": {0: ("kill", 4)}}
    backwards = Facts(roles, moves, joins_backwards=True)

    await twins(Facts(roles, moves), backwards, "ranked", unaware=range(5), stages=2, masks=True)


async def test_r2_no_way_of_leaving_shows_a_hidden_role(twins):
    """Seats 0 to 5 leave, each in another way. In one game they had every role of the town."""

    async def quit_walk_out_and_be_removed(friends):
        await friends.say(friends.at[1], "/leave")
        friends.at[2].leave(friends.group)
        await friends.say(friends.host, "/kick", reply_to=await friends.say(friends.at[3], "Boo"))

    async def execute_four_while_five_is_away(friends):
        for voter, target in {4: 6, 6: 4, 7: 4, 8: 4, 9: 4}.items():
            friends.send(voter, "move", "vote", target)

    async def five_is_away_again(friends):
        for voter, target in {6: 7, 7: 8, 8: 9, 9: 6}.items():
            friends.send(voter, "move", "vote", target)

    moves = {"night 1": {6: ("kill", 0)}}
    events = {
        "night 1": quit_walk_out_and_be_removed,
        "day 1": execute_four_while_five_is_away,
        "day 2": five_is_away_again,
    }
    one = Facts("doctor sheriff civilian civilian girl journalist boss" + " civilian" * 3, moves)
    other = Facts(
        "civilian civilian journalist girl civilian civilian boss civilian sheriff doctor", moves
    )

    aware = await twins(one, other, "ranked", unaware=(6, 7), stages=5, events=events)

    assert aware == {0, 1, 2, 3, 4, 5, 8, 9}


@pytest.mark.parametrize("mode", MODES)
async def test_nothing_that_a_game_says_in_private_can_be_forwarded(box, club, mode):
    friends = club(8)
    party = await box.start_game(friends.group, friends.people, mode)
    dealt_at = {person: person.chat.find("Your role").id for person in friends.people}
    for person in friends.people:
        for text in ("/status", "/graveyard", "Hello"):
            person.write(text)
    await friends.settle()
    for person in (friends.living[0], friends.the("boss" if mode == "ranked" else "don")):
        await friends.whisper(person, "/surrender")

    await box.play(party, until=lambda table: table.game.turn == 2)

    for person, card in dealt_at.items():
        assert all(each.protected for each in person.chat.bot_messages if each.id >= card)


async def test_the_log_holds_no_token_role_or_private_text(database_url, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "bot")
    line = "Meet me behind the barn"
    async with Sandbox.open(database_url) as box:
        friends = await GameDriver(box, NAMES[:8]).start("classic")
        roles = {player.role for player in friends.table.game.players}
        for trouble in Trouble:
            box.telegram.fail(trouble, "sendMessage")
            box.telegram.fail(trouble, "getUpdates")
        friends.the("cop").delete_account()
        friends.the("don").write(line)
        await friends.wait(30)
        await friends.spare_everybody()
        monkeypatch.setattr(engine, "end_step", lambda game, **_: int(f"{game} {line}"))
        await friends.skip()

    log = "\n".join(map(DiscreetFormatter([]).format, caplog.records))
    assert "is paused after ValueError" in log and "A call to a private chat failed" in log
    names = [language("en").plain(f"classic.role.{role}.name") for role in roles]
    people = [str(person.id) for person in friends.people]
    secrets = (box.telegram.token.partition(":")[2], friends.table.seed, line, *names, *people)
    assert not [secret for secret in (*secrets, *map(repr, roles)) if secret in log]
