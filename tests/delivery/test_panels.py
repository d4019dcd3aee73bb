"""Messages that are edited in place, such as a ballot or a menu."""

from bot.messages import Content, Edit, Priority
from bot.playground.stand_in.faults import Trouble
from bot.storage import outbox, schema
from tests.delivery.kit import line, panel, post, to


async def test_a_panel_is_sent_in_its_place_with_its_newest_content(office):
    group = office.group
    await office.send(post(group, "Dawn"), panel(group, "0"), post(group, "Hi"), panel(group, "1"))
    assert group.texts == ["Dawn", "1", "Hi"]
    assert office.methods() == ["sendMessage"] * 3


async def test_edits_merge_and_yield_to_posts(office):
    ann = office.ann
    await office.send(panel(ann, "0"))
    await office.send(panel(ann, "1"), panel(ann, "2"), post(ann, "Result"))
    assert ann.chat.texts == ["2", "Result"]
    assert office.methods() == ["sendMessage", "sendMessage", "editMessageText"]


async def test_superseded_versions_do_not_pile_up(office):
    for votes in range(20):
        await office.queue(panel(office.group, str(votes)))
        await office.wait(0.1)
    assert await office.count(schema.outbox) == 2


async def test_an_edit_that_changes_nothing_costs_no_call(office):
    await office.send(panel(office.group, "0"))
    office.restart()
    await office.send(panel(office.group, "1"), panel(office.group, "0"))
    assert office.methods() == ["sendMessage"]


async def test_an_edit_that_may_have_gone_through_is_undone_when_the_content_returns(office):
    await office.send(panel(office.ann, "0"))
    office.telegram.fail(Trouble.TIMEOUT, "editMessageText", after_effect=True)
    await office.queue(panel(office.ann, "1"))
    await office.sender.send_ready()
    office.restart()
    await office.send(panel(office.ann, "0"))
    assert office.ann.chat.texts == ["0"]


async def test_a_panel_is_redrawn_after_its_message_was_edited_by_number(office):
    await office.send(panel(office.ann, "0"))
    await office.send(
        Edit(to=to(office.ann), message=office.ann.chat.last.id, content=Content("x"))
    )
    await office.send(panel(office.ann, "0"))
    assert office.ann.chat.texts == ["0"]


async def test_a_pinned_panel_is_pinned_silently_until_it_closes(office):
    group = office.group
    await office.send(panel(group, "0", pinned=True))
    await office.send(panel(group, "1", pinned=True))
    assert group.pinned is group.last
    (pin,) = office.telegram.calls_to("pinChatMessage")
    assert pin.parameters["disable_notification"] == "true"
    await office.send(panel(group, "1", pinned=True, closing=True))
    assert group.pinned is None
    assert len(office.times()) == 2
    assert await office.count(schema.panels) == 0


async def test_a_panel_works_without_the_right_to_pin(office):
    group = office.new_group(bot="member")
    await office.send(panel(group, "0", pinned=True))
    await office.send(panel(group, "1", pinned=True))
    assert (group.texts, group.pinned) == (["1"], None)


async def test_a_panel_that_closes_before_it_was_sent_stays_unsent(office):
    first = panel(office.group, "0", game="g", holds_clock=True)
    await office.send(first, panel(office.group, "1", closing=True))
    assert office.methods() == []
    assert office.reports == [("prompts_delivered", "g")]


async def test_a_key_used_again_after_its_closing_is_a_new_message(office):
    group = office.group
    await office.send(panel(group, "Day 1"))
    await office.send(panel(group, "Closed", closing=True), panel(group, "Day 2"), post(group, "!"))
    assert group.texts == ["Closed", "Day 2", "!"]


async def test_a_panel_goes_to_the_foot_even_if_later_versions_do_not_ask_for_it(office):
    group = office.group
    await office.send(panel(group, "0", pinned=True), post(group, "Talk"))
    versions = [panel(group, str(n), pinned=True, to_foot=n == 2) for n in (1, 2, 3, 4)]
    await office.send(*versions)
    assert group.texts == ["Talk", "4"]
    assert group.pinned is group.last


async def test_a_deleted_panel_is_posted_again(office):
    await office.send(panel(office.group, "0", pinned=True))
    office.group.last.delete()
    await office.send(panel(office.group, "1", pinned=True))
    assert office.group.texts == ["1"]
    assert office.group.pinned is office.group.last


async def test_an_awaited_menu_returns_to_the_foot_until_it_is_answered(office):
    ann = office.ann
    await office.send(panel(ann, "Whom?", awaited=True))
    for text in "ab":
        await office.queue(line(ann, text))
        await office.wait(1)
    await office.wait(60)
    assert ann.chat.texts == ["a", "b", "Whom?"]
    assert len(office.times()) == 4
    await office.send(panel(ann, "Whom?"), line(ann, "c"))
    assert ann.chat.texts == ["a", "b", "Whom?", "c"]


async def test_a_step_in_a_menu_does_not_wait_for_relayed_lines(office):
    await office.send(panel(office.ann, "Whom?"))
    await office.send(line(office.ann, "Hi"), panel(office.ann, "Bob", priority=Priority.REPLY))
    assert office.methods() == ["sendMessage", "editMessageText", "sendMessage"]


async def test_a_finished_game_leaves_no_private_menu_behind(office):
    await office.send(panel(office.ann, "0", game="g"))
    await office.queue(panel(office.ann, "1", game="g"), panel(office.bob, "0", game="g"))
    await office.change(outbox.drop_private_menus, "g")
    await office.wait(60)
    assert office.methods() == ["sendMessage"]
    assert await office.count(schema.panels) == 0


async def test_a_menu_that_is_in_flight_at_the_end_is_not_remembered(office):
    await office.queue(panel(office.ann, "0", game="g"))
    await office.sender.step()
    await office.change(outbox.drop_private_menus, "g")
    await office.wait(60)
    assert await office.count(schema.panels) == 0
