from api import coverage


def test_every_public_name_has_a_test():
    assert coverage.untested() == []


def test_the_coverage_page_is_current():
    assert coverage.PAGE.read_text(encoding="utf-8") == coverage.page(), "run: cd tests && python -m api.coverage"
