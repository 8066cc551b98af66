"""What an author hid is in no output."""

import pytest
from books import BIBLIOGRAPHY, MANIFEST, svg, write

HIDDEN = [
    "%% secret %%",
    "Kept %%secret%% too.",
    "%%\nsecret\n\n# secret\n\n```\nsecret\n```\n%%",
    "- item\n%% secret %%\n- item",
    "{% comment %}secret{% endcomment %}",
    "{%- comment -%}\nsecret [@alpha2020]\n\n![secret](secret.svg)\n{%- endcomment -%}",
    "{% # secret %} {# secret #} {/* secret */} {{/* secret */}}",
    "{::comment}\nsecret\n{:/comment}",
    "Kept <!-- secret\n\nsecret --> too.",
    "<div hidden>secret</div>",
    "<div hidden>\n\nsecret\n\n## secret\n\n</div>",
    '<p style="color: red; DISPLAY : none">secret</p>',
    '<span style="visibility:hidden">secret</span> <b style="opacity: 0">secret</b>',
    '<i style="font-size:0px;">secret</i> <input type="hidden" value="secret">',
    "<answer hidden>secret</answer>",
    "<template>secret</template>",
    '<style>.answer { display: none }</style>\n\n<p class="answer">secret</p>',
    "!!! note\n    Kept %% secret %% too.",
]
SHOWN = [
    "`%% code %%`",
    "`{% comment %}`",
    "100%% and 50%%",
    "%%time or %%timeit",
    '<span style="opacity: 0.5">faint</span>',
    '<span aria-hidden="true" title="a hidden b">seen</span>',
]


@pytest.mark.parametrize("site", [{}, {"mkdocs.yml": "site_name: S"}], ids=["github", "mkdocs"])
def test_hidden_text_is_left_out(built, site):
    hidden = [text for text in HIDDEN if site or not text.startswith("!!!")]
    blocks = (f"{text}\n\nAfter{n}." for n, text in enumerate(hidden))
    text = "\n\n".join(("# A", *blocks, *SHOWN, "```\n%% listed %%\n```"))
    files = {"docs/a.md": text, "docs/secret.svg": svg("secret"), "docs/a.bib": BIBLIOGRAPHY}
    pdf = built(files | site)
    assert "secret" not in f"{pdf.text} {pdf.outline()}".lower()
    assert "First Work" not in pdf.text
    assert all(f"After{n}." in pdf.text for n in range(len(hidden)))
    assert "%% code %% {% comment %} 100%% and 50%% %%time or %%timeit faint seen" in pdf.text
    assert "%% listed %%" in pdf.text
    assert len([tag for tag in pdf.tags() if tag["/S"] == "/L"]) == 1


def test_lines_keep_their_numbers_after_a_comment(cli, tmp_path):
    write(tmp_path, {"book.toml": MANIFEST, "a.md": "# A\n%%\n[](#gone)\n\n%%\n\nSee [](#gone).\n"})
    assert "a.md:7: error: unknown cross-reference" in cli("build", ".").err


@pytest.mark.parametrize("opening", ["%%", "{% comment %}"])
def test_a_comment_that_never_ends_is_an_error(cli, tmp_path, opening):
    write(tmp_path, {"a.md": f"# A\n\n{opening}\nsecret\n"})
    assert "a.md:3: error: this comment is never closed" in cli("build", "a.md").err


def test_a_page_that_a_summary_hides_is_not_listed(built):
    summary = "- [A](a.md)\n%%\n- [B](b.md)\n%%\n"
    assert "secret" not in built({"SUMMARY.md": summary, "a.md": "# A", "b.md": "secret"}).text
