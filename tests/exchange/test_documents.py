import pytest

from ledger import BadInput
from ledger.base.documents import read_document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        ('{"a": 1,\n  b}', "not valid JSON at line 2, column 3"),
        ('["a,]" 1]', "column 8: Expecting"),
        ('{"a": 1, "a": 2}', "given twice"),
        ("[" * 60 + "]" * 60, "nested"),
        ("[" * 100_000, "nested"),
        ("[" + "9" * 5000 + "]", "number too long"),
        ("a: " + "[" * 60 + "]" * 60, "nested"),
        ("a: &x [1]\nb: [*x, *x]", r"alias \*x"),
        ("a: 1\n\tb: 2", "YAML at line 2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_document_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "file").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        read_document(tmp_path / "file")


def test_yaml_scalars_stay_as_written(tmp_path):
    (tmp_path / "file").write_text("name: No\nxp: 030\npatron: null\nbond: 'null'", encoding="utf-16")
    assert read_document(tmp_path / "file").value == {
        "name": "No",
        "xp": "030",
        "patron": None,
        "bond": "null",
    }


def test_one_value_a_line_is_a_list(tmp_path):
    (tmp_path / "actors.db").write_text('{"a": 1}\n{"a": 2}\n')
    assert read_document(tmp_path / "actors.db").value == [{"a": 1}, {"a": 2}]
