"""Small counts in words, for sentences that spell out one of a figure's inputs."""

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_WORDS = dict(enumerate(_ENGLISH.split()))
_CHINESE = dict(enumerate("零一两三四五六七八九十"))


def spelled(name: str, number: float) -> dict[str, str]:
    """The values `name_en`, `Name_en` and `name_zh`. Any other number stays in digits."""
    count = int(number) if number == int(number) else -1
    english, chinese = _WORDS.get(count, f"{number:g}"), _CHINESE.get(count, f" {number:g} ")
    return {
        f"{name}_en": english,
        f"{name.capitalize()}_en": english.capitalize(),
        f"{name}_zh": chinese,
    }
