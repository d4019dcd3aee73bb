"""Chatter delays nothing that players wait for, and no queue grows without end."""

from bot.delivery import bounds
from bot.messages import Content, Edit, Priority, Writer
from bot.playground.stand_in.faults import Trouble
from bot.storage import schema
from tests.delivery.kit import ballot, line, panel, post, to

REPLY = Priority.REPLY


def shown_after(harness, text, since):
    calls = harness.telegram.calls_to("sendMessage", "editMessageText")
    return next(c.at for c in calls if text in c.parameters["text"] and c.took_effect) - since


async def test_a_vote_passes_waiting_replies_even_when_the_ballot_was_called_to_the_foot(harness):
    group = harness.group
    await harness.send(ballot(group, "No votes"))
    await harness.queue(*(post(group, f"Page {n}", priority=REPLY) for n in range(21)))
    await harness.wait(9)
    voted = harness.clock.now()
    await harness.send(ballot(group, "No votes", to_foot=True), ballot(group, "One vote"))
    assert shown_after(harness, "One vote", voted) <= 1


async def test_a_prompt_passes_the_replies_that_its_reader_has_asked_for(harness):
    ann = harness.ann
    await harness.queue(*(post(ann, f"Page {n}", priority=REPLY) for n in range(12)))
    await harness.wait(0.5)
    await harness.send(post(ann, "Your card", priority=REPLY), panel(ann, "Whom?", game="g"))
    assert ann.chat.texts[:4] == ["Page 0", "Your card", "Whom?", "Page 1"]


async def test_repeated_replies_merge(harness):
    for _ in range(7):
        await harness.queue(*[post(harness.group, "Help", priority=REPLY)] * 3)
        await harness.wait(2)
    await harness.wait(20)
    assert harness.group.texts == ["Help"]
    await harness.send(post(harness.group, "Help", priority=REPLY))
    assert harness.group.texts == ["Help", "Help"]


async def test_stale_replies_are_dropped_and_reports_are_not(harness):
    group = harness.group
    harness.telegram.fail(Trouble.FLOOD, retry_after=90)
    await harness.send(post(group, "Status", priority=REPLY), post(group, "Dawn"))
    await harness.wait(60)
    assert group.texts == ["Dawn"]


async def test_every_queue_has_a_bound(harness):
    group = harness.group
    harness.telegram.fail(Trouble.FLOOD, retry_after=50)
    for batch in range(3):
        texts = [f"{batch}.{n}" for n in range(100)]
        await harness.queue(
            *(post(group, text, priority=REPLY) for text in texts),
            *(line(group, text) for text in texts),
            *(post(group, text) for text in texts),
            *(ballot(group, text) for text in texts),
            *(Edit(to=to(group), message=1, content=Content(text)) for text in texts),
        )
        await harness.wait(1)
    most = bounds.MAX_REPLIES["group"] + 2 * bounds.MAX_MESSAGES + 4
    assert await harness.count(schema.outbox) <= most


async def test_lines_merge_by_topic_and_the_topics_take_turns(harness):
    forum = harness.new_group(kind="forum")
    topics, written = [forum.create_topic(name) for name in "AB"], {}
    for number in range(45):
        for topic in topics:
            written[text := f"[{topic}.{number}]"] = harness.clock.now()
            await harness.queue(line(forum, text, topic=topic, game=str(topic)))
        await harness.wait(4)
    await harness.wait(15)
    assert max(shown_after(harness, text, at) for text, at in written.items()) <= 10


async def test_lines_get_through_a_ballot_that_changes_all_the_time(harness):
    group, written = harness.group, {}
    await harness.send(ballot(group, "0"))
    for second in range(1, 90, 2):
        written[text := f"[{second}]"] = harness.clock.now()
        await harness.queue(line(group, text), ballot(group, str(second)))
        await harness.wait(2)
    await harness.wait(15)
    assert max(shown_after(harness, text, at) for text, at in written.items()) <= 15


async def test_one_games_chat_spends_no_others_share(harness):
    harness.restart(messages_per_second=6)
    await harness.send(ballot(harness.group, "No votes"))
    readers = [harness.telegram.person("P") for _ in range(60)]
    await harness.queue(*(line(reader, "Boo", game="crowded") for reader in readers))
    await harness.wait(0.5)
    since = harness.clock.now()
    await harness.send(
        ballot(harness.group, "One vote"),
        post(harness.bob, "Act", game="g"),
        line(harness.ann, "Psst", game="g"),
    )
    assert shown_after(harness, "Act", since) == 0
    assert shown_after(harness, "Psst", since) <= 2
    assert shown_after(harness, "One vote", since) <= 4


async def test_one_games_taps_spend_no_others_share(harness):
    harness.restart(messages_per_second=3)
    tappers = [harness.telegram.person("P") for _ in range(30)]
    await harness.send(*(panel(who, "0", game="busy") for who in tappers), panel(harness.ann, "0"))
    await harness.queue(*(panel(who, "1", game="busy", priority=REPLY) for who in tappers))
    await harness.wait(1.5)
    since = harness.clock.now()
    await harness.send(panel(harness.ann, "Next page", game="g", priority=REPLY))
    assert shown_after(harness, "Next page", since) <= 1


async def test_a_report_passes_the_prompts_of_games_that_were_resolved_before_it(harness):
    harness.restart(messages_per_second=3)
    players = [harness.telegram.person("P") for _ in range(30)]
    await harness.queue(*(post(who, "Act", game=f"g{n}") for n, who in enumerate(players)))
    await harness.wait(2.5)
    since = harness.clock.now()
    await harness.send(post(harness.group, "Dawn", game="late", priority=Priority.REPORT))
    assert shown_after(harness, "Dawn", since) <= 1


async def test_a_groups_second_report_waits_for_other_groups_first(harness):
    harness.restart(messages_per_second=3)
    report = {"priority": Priority.REPORT}
    early = [post(harness.group, text, game="early", **report) for text in ("Dawn", "Ballot")]
    others = [post(harness.new_group(), "Dawn", game=f"g{n}", **report) for n in range(11)]
    await harness.queue(*early, *others[:8])
    await harness.wait(1.5)
    await harness.send(*others[8:])
    assert harness.telegram.calls_to("sendMessage")[-1].parameters["text"] == "Ballot"


async def test_only_the_writer_of_a_late_line_is_told_to_slow_down(harness):
    ann, bob, writer = harness.ann, harness.bob, Writer(harness.ann.id, "Slow down")
    await harness.send(line(bob, "In time", writer=writer))
    assert ann.chat.texts == []
    harness.telegram.fail(Trouble.FLOOD, chat=bob.chat, retry_after=20)
    since = harness.clock.now()
    await harness.send(line(bob, "Late", writer=writer), line(bob, "Too", writer=writer))
    assert ann.chat.texts == ["Slow down"]
    assert shown_after(harness, "Slow down", since) <= 15
    assert bob.chat.last.text == "Late\nToo"


async def test_the_writer_of_a_dropped_line_is_told_at_once(harness):
    first = line(harness.bob, "Lost", writer=Writer(harness.ann.id, "Slow down"))
    await harness.queue(first, *[line(harness.bob, "Boo")] * bounds.MAX_MESSAGES)
    await harness.wait(0)
    assert harness.ann.chat.texts == ["Slow down"]


async def test_the_clock_waits_for_the_groups_prompt_but_not_long_for_one_players(harness):
    ann, group = harness.ann, harness.group
    harness.telegram.fail(Trouble.FLOOD, chat=ann.chat, retry_after=300)
    harness.telegram.fail(Trouble.FLOOD, chat=group, retry_after=100)
    await harness.send(*(post(chat, "Act", game="g", holds_clock=True) for chat in (ann, group)))
    assert harness.reports == []
    await harness.wait(41)
    assert harness.reports == [("prompts_delivered", "g")]
    await harness.wait(200)
    assert ann.chat.texts == ["Act"]


async def test_setting_the_clock_back_delays_nothing(harness):
    harness.telegram.flood.limits = None
    await harness.queue(ballot(harness.group, "0"))
    await harness.wait(1)
    await harness.queue(ballot(harness.group, "1"))
    await harness.wait(1)
    harness.clock.jump(-3600)
    await harness.wait(4)
    assert harness.group.texts == ["1"]
