import openpyxl
import pytest

from lda_steps.errors import InputError
from lda_steps.generating import generate
from lda_steps.generating.names import file_names
from lda_steps.generating.roster import read_roster

NAMES = ["Ada Lovelace", "Ronald Fisher"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("names.txt", "Ada Lovelace\nRonald Fisher"),
        ("names.txt", "\ufeff# Group 2\r\n\r\n  Ada   Lovelace \r\nRonald Fisher\r\n"),
        ("names.txt", "Name\nAda Lovelace\nRonald Fisher\n"),
        ("names.csv", "Ada,Lovelace\nRonald,Fisher\n"),
        ("names.csv", "ID,Student Name,Group\n1,Ada Lovelace,a\n,,\n2,Ronald Fisher,b\n"),
        ("names.csv", "Students\nSurname;First name;Email address\nLovelace;Ada;a@b\nFisher;Ronald;r@b\n"),
        ("names.csv", "```csv\nname,age\nAda Lovelace,36\nRonald Fisher,72\nTotal,108\n```\n"),
        ("names.tsv", "group\tname\n1,2\tAda Lovelace\n3\tRonald Fisher\n"),
    ],
)
def test_rosters_as_people_keep_them(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8", newline="")
    assert read_roster(tmp_path / name) == NAMES


@pytest.mark.parametrize("header", ["", "name\n"])
def test_a_comma_in_a_list_of_names_is_part_of_the_name(tmp_path, header):
    (tmp_path / "names.txt").write_text(f"{header}Lovelace, Ada\nLovelace, Byron\n")
    assert read_roster(tmp_path / "names.txt") == ["Lovelace, Ada", "Lovelace, Byron"]


def test_a_roster_in_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("No", "Name"), *enumerate(NAMES, 1)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "names.xlsx")
    assert read_roster(tmp_path / "names.xlsx") == NAMES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\n", "no names in it"),
        ("1,Ada,a\n2,Ronald,b\n", "no header says which column"),
        ("name,group\nAda,a\n,b\n", "row 3: the name is missing"),
    ],
)
def test_a_roster_that_cannot_be_used(tmp_path, text, message):
    (tmp_path / "names.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_roster(tmp_path / "names.csv")


def test_names_become_safe_and_distinct_file_names():
    stems = {
        "José Núñez": "jose-nunez",
        "JOSE  nunez": "jose-nunez-2",
        "Jose Nunez 2": "jose-nunez-2-2",
        "../../O’Brien": "obrien",
        "=1+1": "1-1",
        "???": "student",
        "CON": "student-con",
        "王芳": "王芳",
        "রহিম": "রহিম",
        "x" * 300: "x" * 50,
    }
    assert list(file_names(stems)) == list(stems.values())


def test_adding_names_leaves_the_earlier_problems_as_they_were():
    assert generate(seed=1, roster=[*NAMES, "Ada Lovelace", "Aaron"])[:2] == generate(seed=1, roster=NAMES)
