"""How much the deal asks a player to read."""

import pytest

from engine import MODES

MOST_WORDS = 80


def open_words(message):
    """The words that are shown without a tap: those above the folded quote."""
    folds = [e["offset"] for e in message.entities if e["type"] == "expandable_blockquote"]
    text = message.text.encode("utf-16-le")[: 2 * folds[0] if folds else None].decode("utf-16-le")
    return [word for word in text.split() if any(map(str.isalnum, word))]


@pytest.mark.parametrize("mode", list(MODES))
@pytest.mark.parametrize("language", ["en", "ru"])
async def test_no_player_has_more_than_80_words_to_read_before_his_first_move(club, mode, language):
    friends = club(20)
    await friends.open(mode)
    await friends.say(friends.host, f"/language {language}")
    chats = [friends.group, *(person.chat for person in friends.people)]
    before = {chat: len(chat.bot_messages) for chat in chats}
    await friends.say(friends.host, "/startgame")

    def words(chat):
        return sum(len(open_words(message)) for message in chat.bot_messages[before[chat] :])

    read = {friends.role_of(p): words(friends.group) + words(p.chat) for p in friends.people}
    assert min(read.values()) > 20
    assert {role: count for role, count in read.items() if count > MOST_WORDS} == {}


async def test_the_rest_of_the_card_is_folded_under_it(club):
    friends = await club(5).start("classic")
    card = friends.the("don").chat.find("Your role")
    assert "basement" in card.text
    assert "basement," not in open_words(card)
