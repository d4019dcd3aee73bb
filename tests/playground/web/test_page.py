"""The playground in a real browser."""

import shutil
from contextlib import asynccontextmanager
from itertools import product
from pathlib import Path

import pytest
import pytest_asyncio

from bot.playground.stand_in.wire import Upload
from bot.playground.web.site import open_playground
from bot.table.state import Stage
from engine import MODES
from tests.kit import png

playwright = pytest.importorskip("playwright.async_api")
expect = playwright.expect
# Only there to end a test that hangs: a busy machine takes seconds to start the page.
expect.set_options(timeout=30_000)

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}
STYLES = (None, "danger", "success", "primary")

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the page is not tested"),
    pytest.mark.asyncio(loop_scope="module"),
]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with playwright.async_playwright() as driver:
        yield await driver.chromium.launch(executable_path=CHROMIUM)


@asynccontextmanager
async def visiting(browser, viewport=DESKTOP):
    """The page on a fresh playground. It must log no error and ask nothing of other servers."""
    errors, requests = [], []
    async with (
        open_playground(port=0, seed=1) as (address, playground),
        await browser.new_context(viewport=viewport, locale="en", reduced_motion="reduce") as tab,
    ):
        page = await tab.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(address)
        await expect(page.locator("#group .key").first).to_be_visible()
        yield page, playground
    assert errors == []
    assert all(url.startswith(address) for url in requests)


async def at_rest(page):
    await page.wait_for_selector('body[aria-busy="false"]')


async def write(page, text, chat="group"):
    await page.fill(f"#{chat} .composer textarea", text)
    await page.keyboard.press("Enter")
    await at_rest(page)


async def tap(page, button):
    await button.click()
    await at_rest(page)
    if await page.locator("#alert[open]").count():
        await page.keyboard.press("Escape")


async def bot_sends(playground, method, **parameters):
    telegram = playground.telegram
    async with playground.acting():
        await telegram.call(telegram.token, method, {"chat_id": playground.group.id} | parameters)


async def open_lobby(page, mode="classic"):
    await write(page, f"/newgame {mode}")
    await tap(page, page.locator('#group [data-data^="join:"]'))


@pytest.mark.long
@pytest.mark.parametrize("mode", MODES)
async def test_a_game_is_played_to_its_end_on_the_page(browser, mode):
    async with visiting(browser) as (page, playground):
        await open_lobby(page, mode)
        await expect(page.locator("#private .own .text")).to_have_text("/start")
        await write(page, "/addbots 4")
        await tap(page, page.locator(".key.suggested"))
        await expect(
            page.locator("#private").get_by_title("Cannot be forwarded")
        ).not_to_have_count(0)

        while playground.table().stage != Stage.OVER:
            chat = "group" if playground.table().stage == Stage.BALLOT else "private"
            moves = page.locator(f'#{chat} [data-data^="move:"]').filter(has_not_text="Alex")
            if await moves.count():
                await tap(page, moves.last)
            if playground.deadline():
                await tap(page, page.locator("#skip"))

        assert playground.table().status == "finished"
        await expect(page.locator('#group [data-data^="again:"]')).to_be_visible()
        await expect(page.locator("#hint")).to_contain_text("That game is over")


async def test_people_come_and_their_names_stay_text(browser):
    name = "<img src=x><b>Eve"
    async with visiting(browser) as (page, _):
        await open_lobby(page)
        await page.fill("#add-person input", name)
        await page.keyboard.press("Enter")
        await expect(page.locator('#people [aria-pressed="true"] bdi')).to_have_text(name)
        await expect(page.locator("#private .message")).to_have_count(0)

        await tap(page, page.locator(".key.suggested"))
        await write(page, "<i>hello</i>")

        await expect(page.locator("#group .message:has([data-data^='join:'])")).to_contain_text(
            name
        )
        await expect(page.locator("#group .own .text").last).to_have_text("<i>hello</i>")
        await expect(page.locator('img[src="x"]')).to_have_count(0)


async def test_a_phone_shows_one_chat_and_marks_the_others_news(browser):
    async with visiting(browser, PHONE) as (page, _):
        await expect(page.locator("#private")).to_be_hidden()
        await tap(page, page.locator("#hint button"))
        await tap(page, page.locator(".key.suggested"))
        await expect(page.locator("#private")).to_be_visible()

        await tap(page, page.locator("#hint button"))
        await tap(page, page.locator(".key.suggested"))

        await expect(page.locator('#tabs [data-chat="private"] .badge')).to_be_visible()
        await page.click('#tabs [data-chat="private"]')
        await expect(page.locator("#private .unread-mark")).to_have_count(1)
        await expect(page.locator('#tabs [data-chat="private"] .badge')).to_be_hidden()
        for selector in ("#skip", "#private .send", "#private .bubble >> nth=-1"):
            box = await page.locator(selector).bounding_box()
            assert 0 <= box["x"] <= PHONE["width"] - box["width"]

        await page.click("#open-sidebar")
        await page.select_option("#language", "ru")
        await expect(page.locator('#tabs [data-chat="group"]')).to_contain_text("Группа")


async def test_a_phone_opens_a_chat_where_its_news_begins(browser):
    async with visiting(browser, PHONE) as (page, playground):
        await page.click('#tabs [data-chat="private"]')
        await bot_sends(
            playground, "sendMessage", text="<b>Top</b>" + "\nmore" * 60, parse_mode="HTML"
        )
        await expect(page.locator('#tabs [data-chat="group"] .badge')).to_be_visible()

        await page.click('#tabs [data-chat="group"]')

        await expect(page.locator("#group .to-foot")).to_be_visible()
        await expect(page.get_by_text("Top", exact=True)).to_be_in_viewport()


async def test_the_keyboard_is_enough(browser):
    async with visiting(browser) as (page, playground):
        await page.keyboard.press("Alt+1")
        await page.keyboard.type("/newg")
        await expect(page.locator("#group").get_by_role("option")).to_have_count(1)
        await page.keyboard.press("Tab")
        await page.keyboard.type("ranked\n")
        await at_rest(page)
        assert playground.table().setup.mode == "ranked"

        focused = page.locator(":focus")
        for _ in range(8):
            await page.keyboard.press("Shift+Tab")
            if (await focused.get_attribute("data-data") or "").startswith("bots:"):
                break
        for count in (1, 2):
            # The lobby is edited under the focus, which stays on its button.
            await page.keyboard.press("Enter")
            await at_rest(page)
            assert playground.table().computer_guests == count
            # A second press at once would be a double tap.
            playground.box.clock.advance(5)
        await expect(page.locator("#group .toast")).to_contain_text("2")

        await page.keyboard.press("Alt+3")
        await at_rest(page)
        assert playground.table().stage == Stage.LOBBY

        await tap(page, page.locator(".key.suggested"))
        await write(page, "/addbots 2")
        await page.keyboard.press("Alt+3")
        await at_rest(page)
        assert playground.table().dealt


async def test_a_command_that_begins_another_is_sent_as_typed(browser):
    async with visiting(browser) as (page, _):
        await write(page, "/next")
        await expect(page.locator("#group .own .text")).to_have_text("/next")


async def test_times_count_down_quotes_unfold_and_replies_and_files_work(browser):
    async with visiting(browser) as (page, playground):
        soon = int(playground.box.clock.now()) + 630
        html = (
            f'🌙 <tg-time unix="{soon}" format="r">at dawn</tg-time>'
            "<blockquote expandable>1\n2\n3\n4\n<b>5</b></blockquote>"
        )
        await bot_sends(playground, "sendMessage", text=html, parse_mode="HTML")
        await expect(page.locator("#group time")).to_contain_text("in 10:")
        async with playground.acting():
            playground.box.clock.advance(300)
        await expect(page.locator("#group time")).to_contain_text("in 5:")

        quote = page.locator("#group .expandable").last
        folded = (await quote.bounding_box())["height"]
        await quote.click()
        assert (await quote.bounding_box())["height"] > folded

        await page.locator("#group .answer").last.click()
        await write(page, "Good night")
        await expect(page.locator("#group .own .quote")).to_contain_text("at dawn")

        await bot_sends(playground, "sendPhoto", photo=Upload("end.png", png(40, 30)))
        await expect(page.locator(".photo img")).to_have_js_property("naturalWidth", 40)
        await bot_sends(playground, "sendDocument", document=Upload("game.json", b"{}"))
        async with page.expect_download() as download:
            await page.click(".document")
        assert (await (await download.value).path()).read_bytes() == b"{}"


async def test_topics_keep_their_own_messages_games_and_links(browser):
    async with visiting(browser) as (page, playground):
        await page.click(".add-topic")
        await page.keyboard.type("<b>Den\n")
        await expect(page.locator('.topics [aria-pressed="true"] bdi')).to_have_text("<b>Den")
        await open_lobby(page)
        (topic,) = playground.group.topics
        assert playground.table(topic).guests and playground.table() is None

        await tap(page, page.locator(".topics button", has_text="General"))
        await expect(page.locator('#group [data-data^="join:"]')).to_have_count(0)
        await expect(page.locator("#hint")).to_contain_text("/newgame")
        await bot_sends(playground, "sendMessage", text="News", message_thread_id=topic)
        await expect(page.locator(".topics .badge:visible")).to_have_text("1")

        await tap(page, page.locator("#private .key").last)
        await expect(page.locator('#group [data-data^="join:"]')).to_be_visible()


async def test_files_and_formatted_lines_are_sent(browser):
    async with visiting(browser) as (page, playground):
        group, picker = playground.group, page.locator('#group [type="file"]')
        await page.fill("#group textarea", "**Dawn** <i>")
        await page.keyboard.press("Shift+Enter")
        await page.keyboard.type("came")
        await picker.set_input_files({"name": "a.png", "mimeType": "", "buffer": png(40, 30)})
        await expect(page.locator(".own .photo img")).to_have_js_property("naturalWidth", 40)
        photo = group.messages[-1]
        assert (photo.text, photo.marked("bold")) == ("Dawn <i>\ncame", ["Dawn"])

        await picker.set_input_files({"name": "тема.toml", "mimeType": "", "buffer": b"\xff a"})
        async with page.expect_download() as download:
            await page.click(".own .document")
        assert (await (await download.value).path()).read_bytes() == b"\xff a"
        assert group.messages[-1].document.filename == "тема.toml"


async def test_all_text_has_a_contrast_of_at_least_four_and_a_half(browser):
    measure = Path(__file__).with_name("contrast.js").read_text()
    every_style = (
        '<a href="https://t.me/x">link</a> /help <code>code</code> <blockquote>/roles</blockquote>'
        '<tg-time unix="1" format="r">past</tg-time>'
        '<tg-time unix="9999999999" format="r">x</tg-time>'
    )
    keys = [{"text": "Key", "callback_data": "x", "style": style} for style in STYLES]
    async with visiting(browser) as (page, playground):
        await open_lobby(page)
        async with playground.acting():
            group, me = playground.group, playground.group.owner
            me.write(every_style, reply_to=group.last, html=True).reaction = "👍"
            me.send_document("theme.toml", b"a", group)
            for _ in range(7):
                playground.add_person("").write(every_style, reply_to=group.last, html=True)
            playground.add_topic("Den", me)
        await bot_sends(
            playground, "sendMessage", text="Keys", reply_markup={"inline_keyboard": [keys]}
        )
        await page.keyboard.press("Alt+1")
        await page.locator("#group .answer").last.click()
        await page.click("#group .menu")
        await page.keyboard.press("ArrowDown")
        await page.evaluate("document.querySelectorAll('dialog').forEach(each => each.show())")

        for theme, viewport in product(("light", "dark"), (DESKTOP, PHONE)):
            await page.emulate_media(color_scheme=theme)
            await page.set_viewport_size(viewport)
            found = await page.evaluate(measure, 4.5)
            assert found["checked"] > 80
            assert (theme, found["faint"]) == (theme, [])
