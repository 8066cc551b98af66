"""The index and the glossary follow the alphabet of the book's language."""

import pytest
from books import MANIFEST, plate

# Each heading is followed by its terms, some with a `sort_as` after the colon.
ORDERS = {
    "sv": "# 3D | A arm | V vän | W watt | Z zon | Å ål | Ä ägg | Ö öga",
    "el": "Α άλφα αμοιβή | Β βήμα | Ε έξοδος | Ω ώρα | P PPO",
    "ja": "P PPO | あ アクター いす | か かい ガウス 学習:がくしゅう カメラ | は ほう | … 方策",
    "zh": "C 长度 重排:chong2pai2 | E ε-贪心 | P PPO | T 调节 token | Z 重要",
}


@pytest.mark.parametrize("lang", ORDERS)
def test_terms_follow_the_alphabet_of_the_language(built, lang):
    groups = [group.split() for group in ORDERS[lang].split("|")]
    terms = sorted(term.partition(":") for group in groups for term in group[1:])
    rows = "".join(f"{name},apple,{reading}\n" for name, _, reading in reversed(terms))
    guides = f'languages = ["{lang}"]\nindex = "terms.csv"\nglossary = "terms.csv"\n'
    files = {"book.toml": MANIFEST + guides, "terms.csv": f"{lang},plates,sort_as\n{rows}"}
    pdf = built(files | plate("apple", "Apple", lang=lang))
    expected = [word.partition(":")[0] for group in groups for word in group]
    for guide in ("book:index", "book:glossary"):
        assert [word for word in pdf.page_of(guide).split() if word in expected] == expected
