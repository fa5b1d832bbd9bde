import datetime
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from sklearn.datasets import load_iris

from lda_steps.errors import InputError
from lda_steps.reading import examples, limits, read_example, read_file, read_settings
from tests.reading.quiz import SAMPLES, fractions, is_quiz, notes, read

CLASSES = "[classes]\n0 = [[1, 2], [3, 1]]\n1 = [[6, 5], [8, 7]]\n"
MEANS = "[means]\na = [1, 2]\nb = [3, 0]\n"
ROWS = [
    ["x1", "x2", "class"],
    *([*sample, label] for sample, label in zip(SAMPLES, [0, 0, 1, 1], strict=True)),
]


def test_every_example_is_read():
    sizes = {name: len(read_example(name).samples) for name in examples()}
    assert sizes == {"quiz": 4, "lecture": 6, "three-classes": 6, "four-classes": 8, "iris": 150}


def test_iris_is_scikit_learns():
    problem, iris = read_example("iris"), load_iris()
    assert [[float(each) for each in row] for row in fractions(problem.samples)] == iris.data.tolist()
    assert [problem.classes[index] for index in problem.membership] == list(iris.target_names[iris.target])


def test_toml_numbers_are_read_from_their_text():
    problem = read(
        'title = "Q"\n[classes]\na = [[0.1, "1/3"], [1_0.5, 2e-1]]\nb = [[0.1234567890123456789, 0]]'
    )
    assert problem.title == "Q"
    assert fractions(problem.samples) == [
        [Fraction(1, 10), Fraction(1, 3)],
        [Fraction(21, 2), Fraction(1, 5)],
        [Fraction(1234567890123456789, 10**19), 0],
    ]


def test_given_settings_win_over_the_files():
    settings = read('within = "pooled"\nroute = "direct"\n' + CLASSES, within="covariance").settings
    assert (settings.within, settings.route) == ("covariance", "direct")


def test_a_data_file_is_found_beside_its_problem_file(tmp_path):
    (tmp_path / "t.csv").write_text("0,1,2\n0,3,1\n1,6,5\n1,8,7")
    (tmp_path / "week1.toml").write_text('data = "t.csv"\nlabel = 1')
    problem = read_file(tmp_path / "week1.toml")
    assert is_quiz(problem)
    assert problem.name == "week1"


def test_a_problem_file_cannot_be_its_own_data(tmp_path):
    (tmp_path / "a.toml").write_text('data = "a.toml"')
    with pytest.raises(InputError, match="this is a problem file"):
        read_file(tmp_path / "a.toml")


def test_statistics_follow_the_order_of_the_classes():
    statistics = read(
        "[means]\nb = 1\na = 2\n[covariances]\na = 4\nb = [[9]]\n[sizes]\na = 5\nb = 7"
    ).statistics
    assert statistics.means == ((1,), (2,))
    assert statistics.covariances == (((9,),), ((4,),))
    assert statistics.sizes == (7, 5)


def test_two_matrices_are_a_problem():
    problem = read('S_W = [[2, 0], [0, 2]]\nS_B = "[4 2; 2 1]"')
    assert (problem.classes, problem.features) == ((), ("x1", "x2"))
    assert problem.statistics.S_B == ((4, 2), (2, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('witin = "pooled"\n' + CLASSES, '"witin" is not a key.*nearest is "within"'),
        ('within = "poled"\n' + CLASSES, 'within: .*nearest is "pooled"'),
        (CLASSES + "classify = [[5, 4]]", "above the first table"),
        (CLASSES + 'within = "pooled"', "above the first table"),
        (CLASSES + "ridge = 0.1", "above the first table"),
        (CLASSES + "clasify = [[5, 4]]", "above the first table"),
        (CLASSES.replace("3, 1", "3, 1/3"), "not valid TOML.*line 2.*in quotes"),
        (CLASSES.replace("3, 1", "3, nan"), 'class "0", sample 2, entry 2: "nan" is not a number'),
        (CLASSES.replace("3, 1", "3, true"), "is not a number"),
        (CLASSES.replace("3, 1", "3"), "sample 2.*has 1 number"),
        (CLASSES.replace("3, 1", '"3,5"'), "several numbers"),
        (CLASSES.replace("3, 1", "3, 2024-01-05"), "2024-01-05"),
        (CLASSES.replace("3, 1", "3, 1e999999999"), "limit of ±30"),
        (CLASSES.replace("3, 1", "3, " + "9" * 5000), "limit of 30 digits"),
        (CLASSES + "2 = " + "[" * 5000, "levels of nesting"),
        (CLASSES + "2 = []", "empty"),
        ('features = ["a"]\n' + CLASSES, "1 different name for 2 features"),
        ('label = "y"\n' + CLASSES, "applies to a table"),
        ('data = "t.csv"\n' + CLASSES, "both classes and data"),
        (MEANS, "no spread"),
        ("covariance = [[1]]\n" + MEANS, "covariance: it is 1 × 1.*2 features"),
        ("covariance = [[1, 0], [0, 1]]\n" + MEANS + "[sizes]\na = 3", 'sizes: the class "b" is missing'),
        ("covariance = [[1, 0], [0, 1]]\n" + MEANS + "[sizes]\na = 3\nc = 3", '"c" is not a class'),
        ("S_W = [[1]]", "neither samples nor means"),
    ],
    ids=lambda value: value[-30:],
)
def test_refused_toml(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def save(tmp_path, **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_workbook_with_a_cover_sheet_a_title_and_a_margin(tmp_path):
    rows = [["Quiz 3"], [], *([None, *row] for row in ROWS)]
    problem = read_file(save(tmp_path, Cover=[["Read me"]], Data=rows))
    assert is_quiz(problem)
    assert problem.classes == ("0", "1")
    assert notes(problem)["sheet"] == {"name": "Data", "others": ["Cover"]}
    assert notes(problem)["table"]["position"] == "D"


def test_workbook_cells_mean_what_they_show(tmp_path):
    path = save(tmp_path, Data=[["x", "class"], [0.1, "a"], [0.1 + 0.2, "b"]])
    assert fractions(read_file(path, read_settings({"label": "B"})).samples) == [
        [Fraction(1, 10)],
        [Fraction(3, 10)],
    ]


@pytest.mark.parametrize(
    ("cell", "found"), [("#DIV/0!", "#DIV/0!"), (None, "empty"), (datetime.date(2024, 1, 3), "2024-01-03")]
)
def test_workbook_names_a_bad_cell(tmp_path, cell, found):
    with pytest.raises(InputError, match=f"book.xlsx, row 6, column B.*{found}"):
        read_file(save(tmp_path, Data=[*ROWS, [1, cell, 0]]))


def test_open_document_spreadsheet(tmp_path):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        number = "" if isinstance(value, str) else f' office:value="{value}"'
        content = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}"{number}>{content}</table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    sheet = f'<office:spreadsheet><table:table table:name="Data">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    assert is_quiz(read_file(tmp_path / "book.ods"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "x,class\n1,é".encode("cp1252"), "line 2: this is not UTF-8.*CSV UTF-8"),
        ("a.csv", "x,class".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", b" \n", "it is empty"),
        ("a.csv", b"1" * (10 * 2**20 + 1), "limit of 10 MB"),
        ("a.xlsx", b"x,class", "not a workbook"),
    ],
    ids=["cp1252", "utf-16", "empty", "large", "workbook"],
)
def test_refused_file(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_file(tmp_path / name)


def test_a_stray_cell_far_from_the_table(tmp_path):
    path = save(tmp_path, Data=[*ROWS, *[[]] * 9995, [None] * 599 + ["note"]])
    with pytest.raises(InputError, match=r"row 10001 and column 600.*5,000,000 cells"):
        read_file(path)


def test_a_workbook_that_unpacks_to_too_much(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED", limits.UNPACKED._replace(most=50_000))
    path = save(tmp_path, Data=ROWS * 200)
    assert path.stat().st_size < 50_000
    with pytest.raises(InputError, match="unpacked workbook"):
        read_file(path)


def test_one_cell_that_stands_for_millions(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="50" office:value-type="float" office:value="1"/>'
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("content.xml", f'<table:table-row table:number-rows-repeated="999999">{cell}')
    with pytest.raises(InputError, match="5,000,000 cells"):
        read_file(tmp_path / "book.ods")
