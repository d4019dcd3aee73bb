"""The page's server: what it refuses."""

from contextlib import asynccontextmanager

import aiohttp

from bot.playground.scripted import buttons_for
from bot.playground.web.site import PAGE, open_playground
from bot.playground.web.snapshot import snapshot


@asynccontextmanager
async def visiting():
    async with open_playground(port=0) as (address, visit), aiohttp.ClientSession(address) as http:
        view = await (await http.get("/api/view?language=ru-RU")).json()
        yield http, visit, view


async def test_other_sites_cannot_drive_read_or_frame_it():
    async with visiting() as (http, visit, view):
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
        assert all(message.from_bot for message in visit.group.messages)

        assert (await http.post("/api/write", json=order)).status == 200
        assert visit.group.messages[-1].text == "Hello"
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
    async with visiting() as (_, visit, view):
        me = visit.telegram.people[view["me"]["id"]]
        for act in (
            lambda: me.write("/start"),
            lambda: me.write("/newgame classic", visit.group),
            lambda: me.tap(buttons_for(visit.group.last, "referee")[0], visit.group.last),
        ):
            async with visit.turn():
                act()

        assert snapshot(visit, me)["guide"]["hint"] == "people"
