"""What is ignored is what git ignores, with a repository or without."""

import random
import shutil
import subprocess

import pytest
from books import write

from platebook._base.ignored import Ignored

FILES = [f"{d}{n}" for d in ("", "a/", "a/b/", "b/", "b/a/") for n in ("x.md", "y.md", "é z.svg")]
RULES = ["x.md", "/x.md", "*.svg", "a/", "/b", "a/*", "b/a/", "**/b/*.md", "[xy].md", "é*", "\\"]
RULES += ["*", "*/", "b/**", "a/**/x.md"]


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout


def kept(folder):
    ignored = Ignored(folder)
    return {name for name in FILES if not ignored.ignores(folder / name, folder)}


@pytest.mark.parametrize("seed", range(40))
def test_seeded_rules_agree_with_git(tmp_path, seed):
    chance = random.Random(seed)
    rules = {
        f"{folder}.gitignore": "".join(
            f"{'!' * (chance.random() < 0.3)}{rule}\n" for rule in chance.sample(RULES, 3)
        )
        for folder in ("", "a/", "b/a/")
    }
    rules[".gitignore"] += "!kept.txt"  # Rules that ignore the whole folder are void.
    write(tmp_path, dict.fromkeys([*FILES, "kept.txt"], "text") | rules)
    git(tmp_path, "init")
    expected = set(git(tmp_path, "ls-files", "-zo", "--exclude-standard").decode().split("\0"))
    assert kept(tmp_path) == expected & set(FILES)
    shutil.rmtree(tmp_path / ".git")
    assert kept(tmp_path) == expected & set(FILES)
