import json
from collections import namedtuple

import pytest

import paddle
from paddle import utils

Pair = namedtuple("Pair", "left right")


def test_unique_names_count_afresh_inside_a_guard():
    names = utils.unique_name
    with names.guard():
        first = names.generate("fc")
        with names.guard("inner/"):
            inner = names.generate("fc")
        previous = names.switch()
        fresh = names.generate("fc")
        names.switch(previous)
        assert (first, inner, fresh, names.generate("fc")) == ("fc_0", "inner/fc_0", "fc_0", "fc_1")


def test_structures_keep_their_types_and_key_order():
    nest = {"b": 1, "a": [2, Pair(3, "text")]}
    assert utils.flatten(nest) == [2, 3, "text", 1] and utils.flatten(5) == utils.to_sequence(5) == [5]
    doubled = utils.map_structure(lambda x, y: x + y, nest, nest)
    assert list(doubled.items()) == [("b", 2), ("a", [4, (6, "texttext")])] and type(doubled["a"][1]) is Pair
    assert utils.pack_sequence_as(nest, utils.flatten(nest)) == nest and not utils.is_sequence(paddle.ones([2]))
    with pytest.raises(ValueError, match="4 leaves"):
        utils.pack_sequence_as(nest, [1])


@pytest.mark.parametrize(
    ("other", "error"), [([1, {"a": [2]}], ValueError), ((1, {"a": 2}), TypeError), ([1, {"b": 2}], ValueError)]
)
def test_different_structures_are_told_apart(other, error):
    utils.assert_same_structure([1, {"a": 2}], (3, {"a": 4}), check_types=False)
    with pytest.raises(error, match="differ"):
        utils.assert_same_structure([1, {"a": 2}], other)


def test_converting_to_lists():
    assert utils.convert_to_list(3, 2, "size") == utils.convert_to_list((3, 3), 2, "size") == [3, 3]
    assert utils.convert_shape_to_list([paddle.to_tensor(2), 3]) == [2, 3]
    with pytest.raises(ValueError, match="size must be"):
        utils.convert_to_list([1], 2, "size")


def test_try_import_says_what_to_install():
    assert utils.try_import("json") is json
    with pytest.raises(ImportError, match=r"pip install absent_package$"):
        utils.try_import("absent_package.part")


def test_deprecated_warns_or_raises_by_level():
    def at(level):
        return utils.deprecated("paddle.new", "2.0", level=level)(lambda: 1)

    assert at(0)() == 1 and "Use paddle.new" in at(0).__doc__
    with pytest.warns(UserWarning, match="since 2.0"):
        assert at(1)() == 1
    with pytest.raises(RuntimeError, match="deprecated"):
        at(2)()


def test_require_version():
    utils.require_version("2.10", "3.3.1")
    for bounds in (["3.10"], ["2", "3.3"]):
        with pytest.raises(RuntimeError, match=r"this is 3\.3\.1"):
            utils.require_version(*bounds)
    with pytest.raises(ValueError, match="latest"):
        utils.require_version("latest")


def test_run_check(capsys):
    utils.run_check()
    assert f"works on the {paddle.get_backend()} backend" in capsys.readouterr().out
