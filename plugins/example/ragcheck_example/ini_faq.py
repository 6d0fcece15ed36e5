"""An FAQ in an INI file, with a section for each entry."""

import configparser

from ragcheck import Adapter, Entry, Faq, InputError, Source


class IniAdapter(Adapter):
    """Reads each section as an entry."""

    def __init__(self, question_key: str = "question", answer_key: str = "answer") -> None:
        self._keys = question_key, answer_key

    def detect(self, source: Source) -> float:
        return 1.0 if source.path.suffix.lower() == ".ini" else 0.0

    def read(self, source: Source) -> Faq:
        parser = configparser.ConfigParser(interpolation=None)  # "30%" is text
        try:
            parser.read_string(source.text, str(source.path))
        except configparser.Error as error:
            raise InputError(f"{source.path} is not an INI file. {error}") from error
        entries = []
        for name in parser.sections():
            section = parser[name]
            for key in self._keys:
                if not section.get(key):
                    raise InputError(f"{source.path}, [{name}]: add a line '{key} = ...'.")
            question, answer = (section[key] for key in self._keys)
            entries.append(
                Entry(question, answer, id=name, topic=section.get("topic", ""), place=f"[{name}]")
            )
        return Faq(tuple(entries))
