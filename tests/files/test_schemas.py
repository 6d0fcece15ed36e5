import json
import subprocess
import sys
from importlib.resources import files

from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from ragcheck import InputError
from ragcheck.files.schemas import validate

FAQ_SCHEMA = Draft202012Validator(
    json.loads(files("ragcheck.files.schemas").joinpath("faq.json").read_bytes())
)
VALUES = st.sampled_from(["text", 3, True, None, ["text"], {}])
ENTRIES = st.lists(st.dictionaries(st.sampled_from(["question", "q", "a", "frequency"]), VALUES) | VALUES)
GROUPS = ENTRIES | VALUES | st.dictionaries(st.just("topic"), ENTRIES | VALUES)


@given(st.dictionaries(st.sampled_from(["faq_pairs", "faq_by_topic"]), GROUPS))
def test_an_faq_is_refused_exactly_when_its_schema_refuses_it(faq):
    try:
        validate(faq, "faq", "f")
    except InputError:
        assert not FAQ_SCHEMA.is_valid(faq)
    else:
        assert FAQ_SCHEMA.is_valid(faq)


def test_a_usual_run_loads_no_schema_library(tmp_path):
    program = (
        "import sys, ragcheck\n"
        "assert not {'pydantic', 'charset_normalizer'} & sys.modules.keys()\n"
        "ragcheck.run(company='kamoa', count=1, target='agent')\n"
        "assert 'jsonschema' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
