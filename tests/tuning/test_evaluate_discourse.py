"""Each phenomenon, in a conversation where it is known which words depend on earlier turns."""

import pytest
from evaluating import scores, turn
from sotto_tools.evaluation.discourse import measure_discourse
from sotto_tools.evaluation.systems import Output, System
from sotto_tools.evaluation.tagging import tag_words


def f1(rows, phenomenon, old, new):
    """The count of tagged words, and the F1 of the references and of a system that writes `new` in the last turn."""
    right = [row["reference"] for row in rows]
    wrong = [*right[:-1], right[-1].replace(old, new)]
    groups = measure_discourse(rows, [System("right", Output(right)), System("wrong", Output(wrong))])
    (group,) = (found for found in groups if (found["direction"], found["phenomenon"]) == ("en-de", phenomenon))
    return group["words"], pytest.approx(scores(group["f1"]))


def tagged(rows, phenomenon):
    tags = tag_words(rows, [row["reference"] for row in rows])
    return [[word for kind, word in each.elements() if kind == phenomenon] for each in tags]


def test_formality_counts_once_its_class_has_appeared_in_that_conversation():
    rows = [
        turn("en", "Can you wait?", "Kannst du warten?", "0"),
        turn("en", "Are you there?", "Bist du da?"),
        turn("de", "Ja, können Sie helfen?", "Yes, can you help?"),
        turn("en", "They will call you.", "Dann rufen sie dich an."),
        turn("en", "I thank you.", "Ich danke Ihnen."),
    ]
    assert tagged(rows, "formality") == [[], [], [], ["dich"], ["ihnen"]]
    assert f1(rows, "formality", "Ihnen", "dir") == (2, [100, 50])


def test_a_pronoun_counts_where_its_antecedent_is_in_an_earlier_sentence():
    rows = [
        turn("en", "It is late.", "Es ist spät."),
        turn("en", "The coat is nice, but it is small.", "Der Mantel ist schön, aber er ist klein."),
        turn("en", "It is possible to swap.", "Es ist möglich zu tauschen."),
        turn("en", "Can you return it?", "Können Sie ihn zurückgeben?"),
    ]
    assert tagged(rows, "pronouns") == [[], [], [], ["ihn"]]
    assert f1(rows, "pronouns", "ihn", "es") == (1, [100, 0])


def test_a_term_counts_after_three_uses_by_either_side():
    rows = [
        turn("de", "Mein Gutschein ist abgelaufen.", "My voucher has expired."),
        turn("en", "Which voucher?", "Welcher Gutschein?"),
        turn("en", "The voucher for shoes?", "Der Gutschein für Schuhe?"),
        turn("en", "I will renew the voucher.", "Ich werde den Gutschein erneuern."),
        turn("en", "Okay, the jacket and the voucher.", "Okay, den Gutschein und die Jacke."),
    ]
    assert tagged(rows, "lexical_cohesion") == [[], [], [], ["gutschein"], ["gutschein"]]
    assert f1(rows, "lexical_cohesion", "Gutschein", "Coupon") == (2, [100, 200 / 3])


def test_a_verb_counts_once_its_tense_has_appeared():
    rows = [
        turn("en", "It was late.", "Es war spät."),
        turn("en", "That would be good.", "Das wäre gut."),
        turn("en", "We had no stock.", "Wir hatten keinen Vorrat."),
    ]
    assert tagged(rows, "verb_form") == [[], [], ["hatten"]]
    assert f1(rows, "verb_form", "hatten", "haben") == (1, [100, 0])


@pytest.mark.parametrize(
    ("language", "text", "address", "verb"),
    [
        ("fr", "Vous pouviez prendre rendez-vous, mais jamais.", "vous", "pouviez"),
        ("nl", "U was er.", "u", "was"),
        ("pt-BR", "Você estava aqui.", "você", "estava"),
        ("es", "Usted estaba aquí.", "usted", "estaba"),
        ("it", "Tu avevi ragione.", "tu", "avevi"),
    ],
)
def test_other_languages(language, text, address, verb):
    rows = [turn("en", "Hello", text, target_lang=language)] * 2
    assert tagged(rows, "formality") == [[], [address]]
    assert tagged(rows, "verb_form") == [[], [verb]]
