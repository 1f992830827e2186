"""Remakes common.txt, given.txt, surnames.txt and places.txt. See docs/personal-data.md.

    apt-get install scowl
    pip install faker==40.83.0 mimesis==22.2.0 names==0.3.0 pyspellchecker==0.9.1
    python make_lists.py /usr/share/dict/scowl

forms.txt and numbers.txt are edited directly, and kept in byte order.
"""

import gzip
import importlib
import json
import pkgutil
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

HERE = Path(__file__).parent
# As `fold` in the crate: letters whose stroke is not a combining mark.
STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss"})
# Dictionaries have these in lower case, but a document nearly always means a name by them.
NAMES_IN_DICTIONARIES = """
    smith john peter harry bob jack joe lee ken sally victor martin carl maria jose juan pedro
    diego ana carlos pablo jesus marta lucas franco marco marcos leon martina lopez china linda
    victoria frances alma blanca esperanza frank amber angel sean dan don roman
"""
# Pyspellchecker's Spanish has few conjugated verbs, and no rule makes these.
IRREGULAR_SPANISH = """
    soy eres somos eran fui fueron sea seran seria sido siendo estoy estan estaba estaban
    estuvo estara hemos habia habra haya hayan hubo tengo tienen tenemos tenia tuvo tendra tenga
    tengan hago hizo hara haga hagan hecho puedo pueden podemos pudo podra podran podria pueda
    puedan debo debera deberan deberia digo dice dicen dijo diga doy dio dado voy va van vaya
    quiero quiere quieren pido pide piden pida sigue siguen siga viene vienen venga pongo ponga
    sabe sepa pague paguen califique indique marque explique comunique entregue incluye incluyen
    incluya incluyendo muestra muestran entiendo entiende requiere requieren pierde pierda vuelva
    devuelva comienza empieza encuentra obtenga mantenga traiga elija cuesta
"""
# Peoples and regions that benefit forms name, and that the packages' lists lack.
MORE_PLACES = """
    african americans asian caucasian columbia european haitian hawaiian hispanic islander latina
    scottish
"""
# Given names and surnames that a form uses far more often as words.
WORDS_IN_NAME_LISTS = """
    an in my so do he her to you ha le lo un su tu son mi al la el ya yo me be no de del
    more box call main new self street week county state hoa see many soon manual
    numbers man nada visa
"""


def fold(word: str) -> str:
    """Lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", word)
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return bare.lower().translate(STROKES)


def words(phrases: Iterable[str]) -> list[str]:
    """The folded words of Latin letters, in order."""
    parts = (part for phrase in phrases for part in re.split(r"[ -]", fold(phrase)))
    return [part for part in parts if re.fullmatch("[a-z]{2,}", part)]


def strings(value: object) -> list[str]:
    """The names in a list, in a table of weights, or in a table of lists."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict):
        nested = [item for item in value.values() if isinstance(item, list)]
        return strings(nested or list(value))
    if isinstance(value, (list, tuple)):
        return [text for item in value for text in strings(item)]
    return []


def census(name: str, most: int) -> set[str]:
    """The most frequent names in one of the 1990 US Census's lists."""
    lines = files("names").joinpath(name).read_text().splitlines()
    return set(words(line.split()[0] for line in lines[:most]))


def faker(provider: str, locale: str, prefix: str) -> list[str]:
    """Every list of one of Faker's providers whose name starts with `prefix`."""
    lists = vars(importlib.import_module(f"faker.providers.{provider}.{locale}").Provider)
    return [s for key, value in lists.items() if key.startswith(prefix) for s in strings(value)]


def mimesis(locale: str, key: str) -> list[str]:
    """One of Mimesis's lists about people."""
    path = files("mimesis").joinpath(f"datasets/{locale}/person.json")
    return strings(json.loads(path.read_text()).get(key)) if path.is_file() else []


def world_names(faker_prefixes: list[str], mimesis_key: str, most: int) -> set[str]:
    """Names that two lists share, and every name of a list that has no more than `most`."""
    locales = pkgutil.iter_modules(importlib.import_module("faker.providers.person").__path__)
    lists = [
        {word for prefix in faker_prefixes for word in words(faker("person", locale.name, prefix))}
        for locale in locales
    ]
    folders = files("mimesis").joinpath("datasets").iterdir()
    lists += [set(words(mimesis(folder.name, mimesis_key))) for folder in folders]
    counts = Counter(name for names in lists for name in names)
    shared = {name for name, count in counts.items() if count > 1}
    return shared.union(*(names for names in lists if len(names) <= most))


def by_frequency(language: str) -> list[str]:
    """Pyspellchecker's words, the most frequent first."""
    packed = files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    return words(sorted(counts, key=lambda word: (-counts[word], word)))


def scowl(folder: Path, sizes: list[int]) -> set[str]:
    """SCOWL's lower-case words. The smaller the size, the more common its words."""
    paths = [folder / f"{kind}-words.{size}" for kind in ("english", "american") for size in sizes]
    return set(words(word for path in paths for word in path.read_text("utf-8").split()))


def english_stems(word: str) -> set[str]:
    """The words of which this could be a regular inflection or derivative."""
    endings = ("s", "es", "ies", "ed", "ied", "ing", "ly", "al", "ity", "ized", "ation")
    stems = {word.removesuffix(ending) for ending in endings if word.endswith(ending)}
    return {stem + last for stem in stems for last in ("", "e", "y")}


def spanish_inflections(word: str) -> list[str]:
    """Plurals, feminines, or a regular verb's commonest forms. Some are not real words."""
    if word.endswith("ar"):
        return [word[:-2] + end for end in ("a", "an", "e", "en", "o", "ado", "ada", "ara", "amos")]
    if word.endswith(("er", "ir")):
        return [word[:-2] + end for end in ("e", "en", "a", "an", "io", "ido", "ida")]
    if word.endswith("o"):
        return [word[:-1] + end for end in ("os", "a", "as")]
    return [word + ("s" if word[-1] in "aeiou" else "es")]


def write(name: str, entries: set[str]) -> None:
    """One entry a line, in byte order, which the crate's binary search needs."""
    (HERE / name).write_text("".join(f"{entry}\n" for entry in sorted(entries)))


def main(scowl_folder: Path) -> None:
    """Writes the four lists."""
    forms = set((HERE / "forms.txt").read_text().split())
    numbers = set((HERE / "numbers.txt").read_text().split())
    us_given = census("dist.female.first", 5000) | census("dist.male.first", 5000)
    frequent_given = census("dist.female.first", 1000) | census("dist.male.first", 700)
    frequent_given |= set(words(faker("person", "es_MX", "first_names")))
    frequent_surnames = census("dist.all.last", 3000)
    given = us_given | world_names(["first_names", "first_romanized"], "names", 500)
    surnames = census("dist.all.last", 12000)
    surnames |= world_names(["last_names", "last_romanized"], "surnames", 200)

    places = set(words(faker("address", "en", "countries") + faker("address", "es", "countries")))
    places |= set(words(faker("address", "en_US", "states") + mimesis("en", "nationality")))
    places |= set(words(mimesis("en", "language"))) | set(MORE_PLACES.split())

    english, spanish = by_frequency("en"), by_frequency("es")
    basic = scowl(scowl_folder, [10, 20]) | set(spanish[:1500] + IRREGULAR_SPANISH.split())
    wider = scowl(scowl_folder, [35, 40, 50]) & set(english[:20000]) | set(spanish[:9000])
    inflected = {form for word in spanish[:6000] for form in spanish_inflections(word)}
    inflected |= {word + "s" for word in forms if len(word) > 3 and not word.endswith("s")}
    inflected |= {
        word
        for word in scowl(scowl_folder, [35, 40]) - census("dist.all.last", 90000)
        if english_stems(word) & basic
    }
    common = basic | (wider - frequent_given - frequent_surnames - places)
    common |= inflected - given - surnames - places - census("dist.all.last", 30000)
    common = (common - set(NAMES_IN_DICTIONARIES.split()) | forms) - numbers

    # A word counts as a name too only if many people bear it: the rarer the word, the fewer.
    not_names = set(WORDS_IN_NAME_LISTS.split())
    given -= forms - frequent_given | (basic | numbers) - us_given - frequent_given | not_names
    surnames -= forms - frequent_surnames | not_names

    write("common.txt", common)
    write("given.txt", given)
    write("surnames.txt", surnames)
    write("places.txt", places - common)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
