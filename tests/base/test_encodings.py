"""Bytes become the text that was typed, or an error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platebook._base.diagnostics import SourceError
from platebook._base.files import decode
from platebook._figures.svg.parse import read_svg

JAPANESE = "駅の近くに新しい図書館ができたので、週末に本を借りに行きました。"
CHINESE = "车站附近新开了一家图书馆，我们周末去那里借了几本书。"
FORMATS = (
    "# Notes\n\n{}\n",
    'Name,Size\n"{}",7\n',
    "@book{{k,\n author = {{Kay, K.}},\n title = {{{}}},\n year = 1999\n}}\n",
    'format = 1\ntitle = "{}"\n',
)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, CHINESE) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk")),
        *(("cp1252", words) for words in ("Café", "Gödel, São Paulo", "It’s “fine” – €5")),
        ("shift_jis", JAPANESE),
        ("euc_jp", JAPANESE),
        ("big5", "車站附近新開了一家圖書館，我們週末去那裡借了幾本書。"),
        ("euc_kr", "역 근처에 새 도서관이 생겨서 주말에 책을 빌리러 갔습니다."),
        ("cp1251", "Возле вокзала открылась новая библиотека, и мы взяли там несколько книг."),
    ],
)
def test_each_encoding_in_each_format(encoding, words):
    for text in (format.format(words) for format in FORMATS):
        assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_a_few_chinese_names_among_english():
    text = FORMATS[2].format("The Theory of the Thing") * 20 + FORMATS[2].format("学习方法")
    assert decode(text.encode("gbk")) == text


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from([*"a #\n\x1b\x0c\x7fé中😀\\+-", "~{", "MZ", "%PDF-1.7", "OTTO"])))
def test_utf8_is_never_misread(pieces):
    text = "".join(pieces)
    assert decode(text.encode()) == text


def test_the_whole_file_counts():
    text = "plain words\n" * 30_000 + CHINESE
    assert decode(text.encode()) == text


def test_damaged_utf8_is_an_error_at_its_line():
    with pytest.raises(SourceError, match="encoding") as raised:
        decode(f"# A\n\n{JAPANESE}\n".encode() + b"caf\xe9 au lait\n")
    assert (raised.value.line, raised.value.hint) == (4, "save it as UTF-8")


def test_an_svg_may_declare_any_encoding():
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><svg><text>Łódź</text></svg>'
    assert read_svg(text.encode("iso8859-2")) == read_svg(text.encode()) == text
