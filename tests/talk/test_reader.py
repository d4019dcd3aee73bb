"""Reading statements in chat. Seats 2 and 3 are Ann and Bob, or their like in each language."""

from functools import cache

import pytest

from benchmarks import phrases
from bot.table.talk.reader import Cast, Reader
from locales import LANGUAGES, language

reader_for = cache(phrases.reader_for)

STATEMENTS = {
    "en": {
        "I'm the Doctor": "claim doctor",
        "I’M THE DOC!!": "claim doctor",
        "I'm not mafia, I'm a civilian": "claim civilian",
        "Bob is mafia": "accuse 3",
        "bob's kinda sus tbh": "accuse 3",
        "Bob is the Don because nobody is that quiet": "accuse 3",
        "Ann and Mary Jones are mafia": "accuse 2; accuse 10",
        "checked Ann, she's clean": "report town 2",
        "im the cop checked bob hes mafia": "claim commissar; report mafia 3",
        "I checked Will last night: Maniac": "report maniac 9",
        "saw Bob visit Eve": "report visit 3 6",
        "vote 7": "call_vote 7",
        "I will vote Will": "call_vote 9",
        "Mary, what's your role?": "ask 10",
        "I trust Ann. Who else?": "vouch 2",
    },
    "ru": {
        "я доктор": "claim doctor",
        "Я ком, проверил Аню — она мирная": "claim commissar; report town 2",
        "Борис мафия": "accuse 3",
        "подозреваю Ольгу Петрову": "accuse 10",
        "голосуем против Игоря": "call_vote 7",
        "вешаем 7-го": "call_vote 7",
        "Сергею верю": "vouch 9",
        "Катя, кто ты?": "ask 4",
        "Борис ходил к Лене": "report visit 3 6",
    },
    "az": {
        "Mən həkiməm": "claim doctor",
        "men komissaram, Aygunu yoxladim, temizdir": "claim commissar; report town 2",
        "Babək mafiyadır": "accuse 3",
        "Reshad shubhelidir": "accuse 9",
        "Leylaya səs verin": "call_vote 4",
        "7-yə səs verək": "call_vote 7",
        "Əliyə inanıram": "vouch 10",
        "Günel, rolun nədir?": "ask 8",
        "Babək və Leyla ayrı-ayrı tərəflərdədir": "report different 3 4",
    },
    "tr": {
        "ben Doktorum": "claim doctor",
        "SİVİLİM": "claim civilian",
        "mafya değilim, manyağım": "claim maniac",
        "komiser benim, Ayşe'yi sorguladım, temiz çıktı": "claim commissar; report town 2",
        "dun gece buraga baktim mafya": "report mafia 3",
        "3 şüpheli": "accuse 3",
        "bence Burak'la Ceren mafya": "accuse 3; accuse 4",
        "Mehmet Yılmaz’dan şüpheleniyorum": "accuse 10",
        "oy 7": "call_vote 7",
        "oyum 7'ye": "call_vote 7",
        "FATİH'İ ASALIM": "call_vote 7",
        "Gizem'e güveniyorum": "vouch 8",
        "Elif, rolün ne?": "ask 6",
        "Burak'ın Elif'e gittiğini gördüm": "report visit 3 6",
    },
    "uk": {
        "Я Лікар": "claim doctor",
        "я комісар, перевірив 2, мирна": "claim commissar; report town 2",
        "Підозрюю 3": "accuse 3",
        "Голосуймо проти 7": "call_vote 7",
        "2 і 3 по різні боки": "report different 2 3",
        "2 та 3 — у різних командах": "report different 2 3",
        "порівняла 2 і 3, вони різні": "report different 2 3",
        "2 і 3 по один бік": "report same 2 3",
        "мій результат: 2 і 3 в одній команді": "report same 2 3",
    },
    "uz": {
        "men doktorman": "claim doctor",
        "Men Shifokorman": "claim doctor",
        "komissarman, 2 ni tekshirdim, toza": "claim commissar; report town 2",
        "3 yolg'on gapiryapti": "accuse 3",
        "7 ga ovoz beramiz": "call_vote 7",
        "2 va 3 turli tomonda": "report different 2 3",
    },
}
NO_STATEMENTS = {
    "en": [
        *("I'm not the Doctor", "Bob isn't mafia", "don't vote Ann", "I don't think Bob is mafia"),
        *("Bob is mafia?", "Bob is mafia, right?", "is Bob mafia", '"I\'m the Doctor"'),
        *("Ann says Bob is mafia", "Ann: Bob is mafia", "if Eve dies, Bob is mafia"),
        *("Bob is mafia, or Ann", "Bob is mafia... not", "I'm the Don 😂", "vote 11", "vote 0"),
        *("Ann is the Doctor", "I'm the Lawyer", "2 mafia", "last game, Bob is mafia", "Bob", ""),
    ],
    "ru": [
        *("я не доктор", "Борис мафия?", "Аня сказала, Борис мафия", "Бориса мафия убила"),
        *("если Лена умрёт, Борис мафия", "«я доктор»", "не голосуем за Катю", "ага, я дон"),
    ],
    "az": [
        *("mən həkim deyiləm", "Babək mafiyadırmı", "Babək mafiyadır?", "Leylaya səs verməyin"),
        *("Aygün deyir ki, Babək mafiyadır", "Babək mafiyadırsa, uduzduq", "Əliyə inanmıram"),
    ],
    "uk": [
        *("я не лікар", "3 мафія?", "не голосуймо проти 7", "якщо 2 помре, 3 мафія"),
        *("2 і 3 не по різні боки", "2 і 3 по різні боки?", "2 і 3 різні", "2 і 3 однакові"),
    ],
    "uz": ["men doktor emasman", "3 mafiyami", "7 ga ovoz bermang", "agar 2 o'lsa, 3 mafiya"],
    "tr": [
        *("ben doktor değilim", "Burak mafya mı", "Burak mafya, değil mi", "Ceren'e oy vermeyin"),
        *("Ayşe dedi ki, Burak mafya", "Elif ölürse, Burak mafya", "Burak mafyaymış", "2 mafya"),
        *("Gizem'e güvenmiyorum", "Burak'ı asmayalım", "komiserim, Burak'ı sorgula", "3 oy"),
        *("ya Burak mafya, ya Ceren", "Burak'ı mafya vurdu", "tabii canım, ben de Donum"),
    ],
}


def read(reader, text):
    return "; ".join(map(phrases.label, reader.statements(text)))


@pytest.mark.parametrize("code", STATEMENTS)
def test_plain_phrases_are_read(code):
    assert {text: read(reader_for(code), text) for text in STATEMENTS[code]} == STATEMENTS[code]


@pytest.mark.parametrize("code", NO_STATEMENTS)
def test_negations_questions_quotations_and_conditions_are_not(code):
    assert [text for text in NO_STATEMENTS[code] if read(reader_for(code), text)] == []


@pytest.mark.parametrize(
    ("code", "text", "victim"),
    [
        ("en", "let's kill Bob tonight", 2),
        ("en", "how about 7?", 6),
        ("tr", "öldür 3", 2),
        ("uk", "вбити 3", 2),
        ("tr", "bu gece Burak'ı vuralım mı?", 2),
        ("tr", "Burak'ı vurmayalım", None),
        ("en", "don't kill Bob", None),
        ("en", "kill Bob. no, kill Ann", None),
        ("ru", "давай убьём Аню", 1),
        ("ru", "только не Аню", None),
        ("az", "Leylanı vuraq", 3),
    ],
)
def test_a_proposal_names_one_victim(code, text, victim):
    assert reader_for(code).proposal(text) == victim


def test_a_name_that_fits_two_players_names_neither():
    players = [["Ann Lee"], ["Ann Ray"], ["🤖 Basil"], ["Bob #04"], ["Bob #05"], ["Zed", "zed_99"]]
    reader = Reader("en", Cast("quick", players, {"doctor": ["Field medic"]}))
    assert read(reader, "vote Ann") == read(reader, "vote Bob") == ""
    assert read(reader, "vote Ray, vote basil") == "call_vote 2; call_vote 3"
    assert read(reader, "vote Bob #05. @zed_99 is mafia") == "call_vote 5; accuse 6"
    assert read(reader, "I'm the field medic") == "claim doctor"


@pytest.mark.parametrize("code", phrases.measured_languages())
def test_precision_on_the_labelled_lines(code):
    lines = list(phrases.readings(code))
    right, found, labelled = phrases.score(lines)
    assert len(lines) >= 200
    assert right >= 0.95 * found
    assert right >= 0.4 * labelled


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_that_players_are_given_are_understood(code):
    hint = language(code).plain("say.hint").translate(str.maketrans("«»“”„", '"""""'))
    examples = hint.split('"')[1::2]
    assert len(examples) == 3
    assert all(reader_for(code).statements(example) for example in examples)
