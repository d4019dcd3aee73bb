"""People's names, cleaned and told apart."""

import re

import pytest

from bot.table.names import LONGEST_NAME, NAMELESS, clean_name, distinct, distinct_from


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ann >_<", "Ann >_<"),
        ("\u202eAnn", "Ann"),
        ("A\u200bn\u00adn\u2060", "Ann"),
        ("  Ann\n\tLee ", "Ann Lee"),
        ("\u3164\u2800\u200d", NAMELESS),
        ("👨‍👩‍👧 ❤️", "👨‍👩‍👧 ❤️"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("Z" + "\u0336" * 50, "Z" + "\u0336" * 3),
    ],
)
def test_a_name_keeps_what_can_be_seen(typed, shown):
    assert clean_name(typed) == shown


def test_a_long_name_is_cut_between_whole_characters():
    name = clean_name("👨‍👩‍👧" * 25)

    assert len(name) <= LONGEST_NAME
    assert re.fullmatch("(👨‍👩‍👧)+…", name)


@pytest.mark.parametrize("twin", ["Bob", "bob", "Воb", "B o b", "Ｂｏｂ"])
def test_names_that_look_alike_get_their_seat_numbers(twin):
    assert distinct(["Bob", "Cy", twin]) == ["Bob #01", "Cy", f"{twin} #03"]


def test_a_name_cannot_pass_for_a_numbered_one():
    assert distinct(["Bob", "Bob", "Bob #01"]) == ["Bob #01", "Bob #02", "Bob #01 #03"]


def test_a_replacement_is_told_apart_from_those_at_the_table():
    assert distinct_from(["Ann", "Bob"], "Bob", seat=0) == "Bob #01"
