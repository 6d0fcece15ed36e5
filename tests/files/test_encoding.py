import json

import pytest

from ragcheck import InputError, Source
from ragcheck.files.encoding import decode
from tests.faq.reading import ENGLISH, KOREAN, RUSSIAN, delimited, save

MIXED_SCRIPTS = [
    ("VIP등급은 뭔가요?", "월 10회 이상 주문하면 VIP가 됩니다."),
    ("iOS앱이 안 열려요", "업데이트해 주세요."),
]
WESTERN = [("Où est le café?", "À côté de l'entrée."), ("Größe?", "It’s “big” – and €5.")]
ENGLISH_PROSE = [
    *ENGLISH,
    ("What happens to the information in my account?", "There is nothing that is shared with other sites."),
    ("Is there an option to transfer the licence?", "Contact the team on the site, and state the reason."),
]
TEXTS = {
    "one line": "왜요?,그렇습니다.",
    "emoji": delimited([*KOREAN, ("고마워요😀", "천만에요 🎉🎉")]),
    "one accent": delimited([*ENGLISH * 200, ("Is there a café?", "Yes."), *ENGLISH * 200]),
    "brand names": "PC에서도 되나요?\tChrome과 Edge를 지원합니다.",
    "a pound": "How much is it?,£5",
    "ascii": delimited(ENGLISH),
    "json": json.dumps(MIXED_SCRIPTS + RUSSIAN, ensure_ascii=False),
    "the tag of another charset": '<meta charset="windows-1251"><h2>Есть скидки?</h2><p>Да, по средам.</p>',
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_as_it_was_saved(name, encoding):
    assert decode(TEXTS[name].encode(encoding), "f") == (TEXTS[name], encoding.removesuffix("-sig"))


@pytest.mark.parametrize(
    ("rows", "encoding"),
    [
        (KOREAN, "cp949"),
        (KOREAN + MIXED_SCRIPTS, "cp949"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (RUSSIAN, "cp866"),
        (WESTERN, "cp1252"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 500])
def test_the_documented_encodings_are_told_apart(rows, encoding, repeats):
    text = delimited(rows * repeats)
    assert decode(text.encode(encoding), "f") == (text, encoding)


@pytest.mark.parametrize(("row", "encoding"), [(KOREAN[0], "cp949"), (RUSSIAN[0], "cp1251")])
@pytest.mark.parametrize("repeats", [1, 30, 300])
def test_one_foreign_entry_in_an_english_file(row, encoding, repeats):
    text = delimited([*ENGLISH_PROSE * repeats, row, *ENGLISH * 7])
    assert decode(text.encode(encoding), "f") == (text, encoding)


def test_a_named_encoding_settles_what_the_bytes_leave_open(tmp_path):
    text = "How much is it?,It’s “free” – €5"
    source = Source(save(tmp_path / "faq.csv", text, "cp1252"), "cp1252")
    assert (source.text, source.encoding_used) == (text, "cp1252")


@pytest.mark.parametrize(
    ("encoding", "message"), [("ascii", r"f, line 2.*adapter\.encoding"), ("x", "no encoding")]
)
def test_a_wrong_encoding_is_refused(encoding, message):
    with pytest.raises(InputError, match=message):
        decode("q,a\n왜요?,네".encode(), "f", encoding)
