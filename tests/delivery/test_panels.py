"""Messages that are edited in place, such as a ballot or a menu."""

from bot.messages import Content, Edit, Priority
from bot.playground.stand_in.faults import Trouble
from bot.storage import outbox, schema
from tests.delivery.kit import line, panel, post, to


async def test_a_panel_is_sent_in_its_place_with_its_newest_content(harness):
    group = harness.group
    await harness.send(post(group, "Dawn"), panel(group, "0"), post(group, "Hi"), panel(group, "1"))
    assert group.texts == ["Dawn", "1", "Hi"]
    assert harness.methods() == ["sendMessage"] * 3


async def test_edits_merge_and_yield_to_posts(harness):
    ann = harness.ann
    await harness.send(panel(ann, "0"))
    await harness.send(panel(ann, "1"), panel(ann, "2"), post(ann, "Result"))
    assert ann.chat.texts == ["2", "Result"]
    assert harness.methods() == ["sendMessage", "sendMessage", "editMessageText"]


async def test_superseded_versions_do_not_pile_up(harness):
    for votes in range(20):
        await harness.queue(panel(harness.group, str(votes)))
        await harness.wait(0.1)
    assert await harness.count(schema.outbox) == 2


async def test_an_edit_that_changes_nothing_costs_no_call(harness):
    await harness.send(panel(harness.group, "0"))
    harness.restart()
    await harness.send(panel(harness.group, "1"), panel(harness.group, "0"))
    assert harness.methods() == ["sendMessage"]


async def test_an_edit_that_may_have_gone_through_is_undone_when_the_content_returns(harness):
    await harness.send(panel(harness.ann, "0"))
    harness.telegram.fail(Trouble.TIMEOUT, "editMessageText", after_effect=True)
    await harness.queue(panel(harness.ann, "1"))
    await harness.sender.send_ready()
    harness.restart()
    await harness.send(panel(harness.ann, "0"))
    assert harness.ann.chat.texts == ["0"]


async def test_a_panel_is_redrawn_after_its_message_was_edited_by_number(harness):
    await harness.send(panel(harness.ann, "0"))
    await harness.send(
        Edit(to=to(harness.ann), message=harness.ann.chat.last.id, content=Content("x"))
    )
    await harness.send(panel(harness.ann, "0"))
    assert harness.ann.chat.texts == ["0"]


async def test_a_pinned_panel_is_pinned_silently_until_it_closes(harness):
    group = harness.group
    await harness.send(panel(group, "0", pinned=True))
    await harness.send(panel(group, "1", pinned=True))
    assert group.pinned is group.last
    (pin,) = harness.telegram.calls_to("pinChatMessage")
    assert pin.parameters["disable_notification"] == "true"
    await harness.send(panel(group, "1", pinned=True, closing=True))
    assert group.pinned is None
    assert len(harness.times()) == 2
    assert await harness.count(schema.panels) == 0


async def test_a_panel_works_without_the_right_to_pin(harness):
    group = harness.new_group(bot="member")
    await harness.send(panel(group, "0", pinned=True))
    await harness.send(panel(group, "1", pinned=True))
    assert (group.texts, group.pinned) == (["1"], None)


async def test_a_panel_that_closes_before_it_was_sent_stays_unsent(harness):
    first = panel(harness.group, "0", game="g", holds_clock=True)
    await harness.send(first, panel(harness.group, "1", closing=True))
    assert harness.methods() == []
    assert harness.reports == [("prompts_delivered", "g")]


async def test_a_key_used_again_after_its_closing_is_a_new_message(harness):
    group = harness.group
    await harness.send(panel(group, "Day 1"))
    await harness.send(
        panel(group, "Closed", closing=True), panel(group, "Day 2"), post(group, "!")
    )
    assert group.texts == ["Closed", "Day 2", "!"]


async def test_a_panel_goes_to_the_foot_even_if_later_versions_do_not_ask_for_it(harness):
    group = harness.group
    await harness.send(panel(group, "0", pinned=True), post(group, "Talk"))
    versions = [panel(group, str(n), pinned=True, to_foot=n == 2) for n in (1, 2, 3, 4)]
    await harness.send(*versions)
    assert group.texts == ["Talk", "4"]
    assert group.pinned is group.last


async def test_a_deleted_panel_is_posted_again(harness):
    await harness.send(panel(harness.group, "0", pinned=True))
    harness.group.last.delete()
    await harness.send(panel(harness.group, "1", pinned=True))
    assert harness.group.texts == ["1"]
    assert harness.group.pinned is harness.group.last


async def test_an_awaited_menu_returns_to_the_foot_until_it_is_answered(harness):
    ann = harness.ann
    await harness.send(panel(ann, "Whom?", awaited=True))
    for text in "ab":
        await harness.queue(line(ann, text))
        await harness.wait(1)
    await harness.wait(60)
    assert ann.chat.texts == ["a", "b", "Whom?"]
    assert len(harness.times()) == 4
    await harness.send(panel(ann, "Whom?"), line(ann, "c"))
    assert ann.chat.texts == ["a", "b", "Whom?", "c"]


async def test_a_step_in_a_menu_does_not_wait_for_relayed_lines(harness):
    await harness.send(panel(harness.ann, "Whom?"))
    await harness.send(line(harness.ann, "Hi"), panel(harness.ann, "Bob", priority=Priority.REPLY))
    assert harness.methods() == ["sendMessage", "editMessageText", "sendMessage"]


async def test_a_finished_game_leaves_no_private_menu_behind(harness):
    await harness.send(panel(harness.ann, "0", game="g"))
    await harness.queue(panel(harness.ann, "1", game="g"), panel(harness.bob, "0", game="g"))
    await harness.change(outbox.drop_private_menus, "g")
    await harness.wait(60)
    assert harness.methods() == ["sendMessage"]
    assert await harness.count(schema.panels) == 0


async def test_a_menu_that_is_in_flight_at_the_end_is_not_remembered(harness):
    await harness.queue(panel(harness.ann, "0", game="g"))
    await harness.sender.step()
    await harness.change(outbox.drop_private_menus, "g")
    await harness.wait(60)
    assert await harness.count(schema.panels) == 0


async def test_a_copy_too_old_to_delete_loses_its_pin_and_its_buttons(harness):
    group = harness.group
    await harness.send(panel(group, "0", pinned=True))
    harness.clock.advance(49 * 3600)
    await harness.send(panel(group, "1", pinned=True, to_foot=True))
    old, new = group.bot_messages
    assert (old.keyboard, group.pins, harness.reports) == ((), [new], [])


async def test_a_pin_goes_even_if_the_unpinning_fails_at_first_and_the_bot_restarts(harness):
    group = harness.group
    await harness.send(panel(group, "0", pinned=True))
    outage = harness.telegram.fail(Trouble.BAD_GATEWAY, "unpinChatMessage", times=None)
    await harness.send(panel(group, "Closed", pinned=True, closing=True))
    outage.lift()
    harness.restart()
    await harness.wait(1)
    assert group.pins == []


async def test_a_pin_goes_even_if_the_closing_edit_is_refused(harness):
    await harness.send(panel(harness.group, "0", pinned=True))
    await harness.send(panel(harness.group, " ", pinned=True, closing=True))
    assert (harness.group.texts, harness.group.pins) == (["0"], [])


async def test_a_game_that_is_written_off_leaves_no_pin(harness):
    await harness.send(panel(harness.group, "0", pinned=True, game="g"))
    await harness.change(outbox.forget_game, "g", harness.clock.now())
    await harness.wait(1)
    assert (harness.group.pins, await harness.count(schema.panels)) == ([], 0)
