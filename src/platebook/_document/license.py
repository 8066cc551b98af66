"""The standard name of a license, and its address."""

import re

_CREATIVE_COMMONS = {
    f"CC-{terms.upper()}-{version}": f"https://creativecommons.org/licenses/{terms}/{version}/"
    for terms in ("by", "by-sa", "by-nd", "by-nc", "by-nc-sa", "by-nc-nd")
    for version in ("2.0", "2.5", "3.0", "4.0")
} | {"CC0-1.0": "https://creativecommons.org/publicdomain/zero/1.0/"}
_OTHERS = (
    *("MIT", "MIT-0", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "0BSD", "ISC", "MPL-2.0"),
    *("Unlicense", "LPPL-1.3c"),
    *(
        f"{name}-{reach}"
        for name in ("GPL-2.0", "GPL-3.0", "LGPL-3.0", "AGPL-3.0", "GFDL-1.3")
        for reach in ("only", "or-later")
    ),
)


def spdx_id(license: str) -> str:
    """The license's SPDX identifier, or "" if in doubt, since CITATION.cff takes no other."""
    known = {_folded(id): id for id in (*_CREATIVE_COMMONS, *_OTHERS)} | {"cc0": "CC0-1.0"}
    return known.get(_folded(license), "")


def license_url(license: str) -> str:
    if re.fullmatch(r"https?://\S+", license):
        return license
    id = spdx_id(license)
    return _CREATIVE_COMMONS.get(id) or (id and f"https://spdx.org/licenses/{id}.html")


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]|licen[cs]e$", "", name.lower())
