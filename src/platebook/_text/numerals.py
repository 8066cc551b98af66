"""Roman numerals, for the pages of front matter and for citation styles."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def roman(number: int) -> str:
    numeral = ""
    for value, letters in _ROMAN:
        repeats, number = divmod(number, value)
        numeral += letters * repeats
    return numeral
