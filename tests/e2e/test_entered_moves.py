"""No computer player undoes a move that a referee has entered (G24)."""

import pytest

import engine
from bot.table.state import Stage
from bot.views.buttons import pack, pack_phase, pack_words
from bot.views.referee import pages
from engine import PASS

ROLES = ("boss", "deputy", "sheriff", "journalist", "doctor", "civilian", "civilian", "civilian")
BOSS, DEPUTY, SHERIFF, JOURNALIST, DOCTOR, CITIZEN, OTHER, _ = range(8)


class Refereed:
    """A ranked game of a referee, one person and computers. Seats go by the order of `ROLES`."""

    def __init__(self, game, person_is):
        self.game, self.person, self.person_is = game, game.people[1], person_is
        self.seats = list(range(len(ROLES)))

    def deal(self, mode, players, options, seed):
        his = engine.shuffled(seed, "seating", range(players)).index(0)
        self.seats[his], self.seats[self.person_is] = self.person_is, his
        return engine.set_up(mode, [ROLES[each] for each in self.seats], options, seed)

    def words(self, verb, *targets):
        return (verb, *(self.seats[each] for each in targets))

    async def enter(self, who, words):
        game = self.game
        move = self.seats[who], pack_phase(game.table.game.phase), pack_words(words)
        data = pack(pages.ACTION, game.table.id, "do", *move)
        game.host.send_data(data, game.host.chat.last)
        await game.wait(0.2)
        assert self.standing(who) == [words]

    def standing(self, who):
        return [move.words for move in self.game.table.game.moves if move.seat == self.seats[who]]


@pytest.fixture
def start(club, monkeypatch):
    async def start(person_is):
        game = club(2)
        scene = Refereed(game, person_is)
        monkeypatch.setattr(engine, "deal", scene.deal)
        await game.open("ranked", [scene.person])
        await game.whisper(game.host, "/start")
        await game.tap(game.host, "be the referee")
        await game.say(game.host, "/addbots 7")
        await game.say(game.host, "/startgame")
        return scene

    return start


async def test_a_pass_stands(start):
    scene = await start(person_is=CITIZEN)
    await scene.enter(DOCTOR, PASS.words)
    await scene.game.wait(20)
    assert scene.standing(DOCTOR) == [PASS.words]


async def test_a_shared_move_is_not_replaced_by_the_partners(start):
    scene = await start(person_is=CITIZEN)
    await scene.enter(SHERIFF, shot := scene.words("shoot", OTHER))
    await scene.game.wait(20)
    assert scene.standing(SHERIFF) == [shot]


@pytest.mark.parametrize("line", ["kill {}", "/away"])
@pytest.mark.parametrize("is_before", [True, False])
async def test_an_order_stands_whatever_a_person_wishes(start, line, is_before):
    scene = await start(person_is=DEPUTY)
    line = line.format(scene.seats[OTHER] + 1)
    if is_before:
        await scene.game.whisper(scene.person, line)
    await scene.enter(BOSS, order := scene.words("kill", DOCTOR))
    if not is_before:
        await scene.game.whisper(scene.person, line)
    await scene.game.wait(20)
    assert scene.standing(BOSS) == [order]


async def test_a_leaders_pass_stands_when_a_person_orders(start):
    scene = await start(person_is=DEPUTY)
    await scene.enter(BOSS, PASS.words)
    await scene.game.choose(scene.person, f"{scene.seats[OTHER] + 1}. ")
    await scene.game.wait(20)
    assert scene.standing(BOSS) == [PASS.words]


async def test_a_vote_stands_after_a_claim(start):
    scene = await start(person_is=CITIZEN)
    game = scene.game
    for who in (BOSS, SHERIFF):
        await scene.enter(who, PASS.words)
    await game.skip_to(Stage.BALLOT)
    await scene.enter(BOSS, vote := scene.words("vote", DEPUTY))
    await game.say(scene.person, "I am the Sheriff")
    await game.wait(game.time_left - 2)
    assert scene.standing(BOSS) == [vote]
