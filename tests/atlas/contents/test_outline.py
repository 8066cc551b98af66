from contents import outline
from drawing.prerequisites import places


def small_book(folder, needs):
    (folder / "book.toml").write_text(
        'paths = []\n[[parts]]\nfolder = "1"\ntitle = "Maps"\nplates = ["map"]\n'
        f'[[parts]]\nfolder = "2"\ntitle = "Ideas"\nplates = {["planned", *needs]}\n'
    )
    for slug, earlier in needs.items():
        (folder / "2" / slug).mkdir(parents=True)
        head = f"short: {slug}\nlevel: basic\nprerequisites: [{earlier}]"
        (folder / "2" / slug / "en.md").write_text(f"---\n{head}\n---\n# Title\n")
    return outline.load(book=folder)


def test_depth_follows_the_longest_chain_and_prerequisites_follow_every_chain(tmp_path):
    book = small_book(tmp_path, {"a": "map", "b": "a", "c": "", "d": "c, a, b", "e": "a"})
    assert book.chain("d") == ["a", "b", "d"]
    assert book.all_prerequisites("d") == {"a", "b", "c", "d"}
    assert book.nearest("d") == ["c", "b"]


def test_the_roadmap_puts_each_plate_in_its_own_place_below_what_it_needs(tmp_path):
    book = small_book(tmp_path, {"a": "", "b": "a", "c": "", "d": "", "e": "b, c, d"})
    expected = {"a": (0, 1), "b": (1, 1), "c": (0, 0), "d": (1, 0), "e": (2, 1)}
    assert places(book, {"a": 1, "c": 0, "d": 0, "e": 1}) == expected


def test_a_planned_plate_keeps_its_number_but_is_not_drawn(tmp_path):
    book = small_book(tmp_path, {"a": "planned"})
    assert {slug: plate.number for slug, plate in book.plates.items()} == {"a": "2.2"}
    assert book.needs("a") == []


def test_the_way_to_agents_starts_from_both_language_models_and_rl():
    book = outline.load("zh")
    roots = {slug for slug in book.all_prerequisites("agentic-rl") if not book.needs(slug)}
    assert {book.plates[slug].number.split(".")[0] for slug in roots} == {"2", "5"}
    assert (book.plates["gae"].number, book.plates["self-attention"].name) == ("7.5", "自注意力")
