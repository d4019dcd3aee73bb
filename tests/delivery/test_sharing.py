"""Calls that are saved: messages that are shared, and edits that would tell nothing."""

from bot.messages import Button, Priority
from tests.delivery.kit import KEYBOARD, ballot, line, panel, post


async def test_a_result_shares_the_next_prompts_message_until_that_moves(harness):
    ann = harness.ann
    await harness.send(post(ann, "Result", game="g", joins_next=True), panel(ann, "0", game="g"))
    assert ann.chat.texts == ["Result\n\n0"]
    harness.restart()
    await harness.send(panel(ann, "1", game="g"))
    assert ann.chat.texts == ["Result\n\n1"]
    await harness.send(panel(ann, "2", game="g", to_foot=True))
    assert ann.chat.texts == ["Result", "2"]
    assert [each.keyboard for each in ann.chat.bot_messages] == [(), KEYBOARD]


async def test_a_result_stays_apart_if_sharing_would_lose_something(harness):
    ann, other_keys = harness.ann, ((Button("Enter", data="hall"),),)
    results = [
        post(ann, "Keys", game="g", joins_next=True, keyboard=other_keys),
        post(ann, "Secret", game="g", joins_next=True, protected=True),
        post(ann, "Other game", game="h", joins_next=True),
        post(ann, "x" * 3000, game="g", joins_next=True),
    ]
    for number, result in enumerate(results):
        await harness.send(result, panel(ann, "Act", game="g", key=str(number)))
    assert ann.chat.texts[1::2] == ["Act"] * 4


async def test_a_heading_that_both_have_stands_once(harness):
    first = post(harness.ann, "Friends\nVerdict", game="g", joins_next=True)
    await harness.send(first, post(harness.ann, "Friends\nThe end", game="g"))
    assert harness.ann.chat.texts == ["Friends\nVerdict\n\nThe end"]


async def test_an_answered_tap_costs_an_edit_only_if_the_menu_would_now_mislead(harness):
    ann = harness.ann
    await harness.send(panel(ann, "Whom?", awaited=True))
    await harness.send(panel(ann, "You chose Bob", answered=True, perishable=True))
    await harness.send(line(ann, "Hi"))
    assert ann.chat.texts == ["Whom?", "Hi"]
    await harness.send(panel(ann, "You chose Bob, and Cy agrees", perishable=True))
    await harness.send(panel(ann, "You chose Dan", answered=True, perishable=True))
    assert ann.chat.texts == ["You chose Dan", "Hi"]


async def test_lines_that_must_not_bury_a_ballot_gather_in_one_message_under_it(harness):
    group = harness.group
    await harness.queue(line(group, "Before", appends=True))
    await harness.wait(1)
    await harness.queue(ballot(group, "Ballot", awaited=True, priority=Priority.REPORT))
    for text in "abcd":
        await harness.wait(10)
        await harness.queue(line(group, text, appends=True))
    await harness.wait(10)
    assert group.texts == ["Before", "Ballot", "a\nb\nc\nd"]
    group.last.delete()
    await harness.send(line(group, "e", appends=True))
    assert group.texts == ["Before", "Ballot", "e"]


async def test_a_look_at_a_pinned_panel_costs_an_edit_only_if_its_pin_is_gone(harness):
    group = harness.group
    await harness.send(ballot(group, "Ballot"))
    await harness.send(ballot(group, "Ballot", doubted=True))
    assert len(harness.times()) == 1
    group.pinned.delete()
    await harness.send(ballot(group, "Ballot", doubted=True))
    assert (group.texts, group.pins) == (["Ballot"], [group.last])
