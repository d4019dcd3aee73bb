"""Rows that an earlier release left in the outbox are still sent."""

import pytest

from bot.storage import outbox

TO = '"to":{"chat":-5,"topic":2}'
STORED = {
    "Post": f'{{{TO},"priority":3,"game":"g","content":{{"html":"Hi"}},"relayed":true}}',
    "Panel": f'{{{TO},"key":"k","content":{{"html":"Vote"}},"pinned":true,"awaited":true}}',
    "Edit": f'{{{TO},"message":7,"content":{{"html":"Page"}}}}',
    "Deletion": f'{{{TO},"message":7}}',
    "Document": f'{{{TO},"filename":"game.json","text":"x"}}',
    "Picture": f'{{{TO},"sketch":"x"}}',
    "Burial": f'{{{TO},"key":"k","message":7}}',
}


@pytest.mark.parametrize("kind", STORED)
def test_a_stored_kind_loads_with_all_its_fields(kind):
    assert outbox.dump(outbox.load(kind, STORED[kind])) == STORED[kind]
