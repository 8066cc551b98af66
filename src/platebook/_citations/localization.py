"""How citations are worded and punctuated in each language."""

import re
from dataclasses import dataclass

from platebook._text.scripts import HAN, has_han

_CHINESE_PUNCTUATION = {", ": "，", "; ": "；", " (": "（", "(": "（", ")": "）"}
_CHINESE_LOCATORS = {
    r"pp?\.|pages?": "第 {} 页",
    r"ch(?:ap)?\.|chapter": "第 {} 章",
    r"sec\.|section": "第 {} 节",
    r"fig\.|figure": "图 {}",
    r"eqn?\.|equation": "式 {}",
    r"tab\.|table": "表 {}",
    r"alg\.|algorithm": "算法 {}",
}


def language(code: str) -> str:
    """`zh` for `zh-Hans`."""
    return re.split("[-_]", code)[0].lower()


@dataclass(frozen=True)
class Localizer:
    lang: str

    @property
    def chinese(self) -> bool:
        return language(self.lang) == "zh"

    def punctuate(self, text: str) -> str:
        """In Chinese, use full-width punctuation and drop the spaces between characters."""
        if not self.chinese:
            return text
        for western, chinese in _CHINESE_PUNCTUATION.items():
            text = text.replace(western, chinese)
        return re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", text)

    def locator(self, text: str) -> str:
        """Put an en dash in a locator's ranges and, in Chinese, translate a label such as "p."."""
        text = re.sub(r"(?<=\d)--?(?=\d)", "–", text)
        for label, form in _CHINESE_LOCATORS.items() if self.chinese else ():
            if found := re.fullmatch(rf"(?:{label}) ?(\(?\d[\d.–]*\)?)", text, re.IGNORECASE):
                return form.format(found[1])
        return text

    def lead_in(self, prefix: str, following: str) -> str:
        """A prefix such as "see", with the space that it needs."""
        tight = prefix[-1:] in "，：、" or (has_han(prefix[-1]) and has_han(following[:1]))
        return prefix if tight else f"{prefix} "
