"""The page's server: what it refuses."""

from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.playground.scripted import buttons_for
from bot.playground.web.formatting import typed_to_html
from bot.playground.web.site import PAGE, open_playground
from bot.playground.web.snapshot import snapshot


@asynccontextmanager
async def visiting():
    async with (
        open_playground(port=0) as (address, playground),
        aiohttp.ClientSession(address) as http,
    ):
        view = await (await http.get("/api/view?language=ru-RU")).json()
        yield http, playground, view


async def test_other_sites_cannot_drive_read_or_frame_it():
    async with visiting() as (http, playground, view):
        order = {"person": view["me"]["id"], "text": "Hello"}
        for headers in (
            {"Host": "rebound.invalid"},
            {"Host": "127.0.0.1.rebound.invalid:80"},
            {"Origin": "https://other.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert (await http.post("/api/write", json=order, headers=headers)).status == 403
            assert (await http.get("/api/view", headers=headers)).status == 403
        assert (await http.post("/api/write", data=order)).status == 415
        assert all(message.from_bot for message in playground.group.messages)

        assert (await http.post("/api/write", json=order)).status == 200
        assert playground.group.messages[-1].text == "Hello"
        page = await http.get("/", headers={"Sec-Fetch-Site": "cross-site"})
        assert page.status == 200
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


async def test_the_first_visitor_is_met_in_his_language_and_bad_requests_are_named():
    async with visiting() as (http, _, view):
        me = view["me"]["id"]
        assert view["language"] == "ru"
        for order, reason in (
            ({"person": 1}, "no such person"),
            ({"person": me, "chat": "attic"}, "chat Input should be"),
            ({"person": me, "text": "x" * 4097}, "at most 4096 characters"),
            ([], "should be an object"),
        ):
            response = await http.post("/api/write", json=order)
            assert response.status == 400
            assert reason in await response.text()
        assert (PAGE / "../site.py").is_file()
        for path in ("/page/..%2Fsite.py", "/files/1/1"):
            assert (await http.get(path)).status == 404


async def test_a_referee_with_only_computers_is_told_to_add_a_person():
    async with visiting() as (_, playground, view):
        me = playground.telegram.people[view["me"]["id"]]
        for act in (
            lambda: me.write("/start"),
            lambda: me.write("/newgame classic", playground.group),
            lambda: me.tap(buttons_for(playground.group.last, "referee")[0], playground.group.last),
        ):
            async with playground.acting():
                act()

        assert snapshot(playground, me)["guide"]["hint"] == "people"


async def test_a_bad_file_or_topic_is_refused_with_its_cause():
    async with visiting() as (http, playground, view):
        playground.change_language("en")
        for fields, reason in (
            ({"content": ""}, "empty"),
            ({"content": "YQ"}, "Base64"),
            ({"content": "YWFh" * 1_700_000}, "up to 5 MB"),
            ({"content": "YQ==", "text": "x" * 1025}, "1024 characters"),
            ({"content": "YQ==", "topic": 99}, "no longer there"),
        ):
            response = await http.post("/api/send", json={"person": view["me"]["id"]} | fields)
            assert (response.status, reason in await response.text()) == (400, True)

        broken = {"person": view["me"]["id"], "name": "broken.png", "content": "YQ=="}
        await http.post("/api/send", json=broken)
        assert [each.document.content for each in playground.group.messages if each.document] == [
            b"a"
        ]


async def test_a_host_rehearses_a_masked_forum_game_as_its_referee():
    async with visiting() as (_, playground, view):
        me = playground.telegram.people[view["me"]["id"]]
        async with playground.acting():
            topic = playground.add_topic("Den", me)
            me.write("/settings masks on", playground.group, topic=topic)
            me.write("/newgame ranked forum", playground.group, topic=topic)
        await playground.rehearse(me, topic)
        async with playground.acting():
            me.write("/startgame", playground.group, topic=topic)
        assert snapshot(playground, me, topic)["guide"]["hint"] == "referee"
        with pytest.raises(ValueError, match="уже идёт"):
            await playground.rehearse(me, topic)

        while playground.table(topic).game.phase.number < 2:
            await playground.skip(topic)

        table = playground.table(topic)
        assert table.setup.masked and table.setup.options.must_speak
        causes = {player.departure.cause for player in table.game.players if player.departure}
        assert len(table.chairs) == 13 and "absent" not in causes
        assert sum("🤔" in text for text in playground.group.texts)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a __b__** ||c||", "<b>a <i>b</i></b> <tg-spoiler>c</tg-spoiler>"),
        ("`**a**` 2 ** 3 ** 4 <b>", "<code>**a**</code> 2 ** 3 ** 4 &lt;b&gt;"),
        ("**a __b** c__", "<b>a __b</b> c__"),
    ],
)
def test_typed_marks_become_formatting(typed, html):
    assert typed_to_html(typed) == html
