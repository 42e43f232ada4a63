"""A pytest plugin that seeds each test alike on every side, and records its outcome and processor time."""

import json
import time
from pathlib import Path

import numpy as np
import pytest

import paddle

RECORD = {"passed": {}, "failed": {}, "skipped": {}}


def pytest_addoption(parser):
    parser.addoption("--record", type=Path)


def pytest_sessionstart(session):
    paddle.ones([1])  # loads the backend, which is no test's time


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    np.random.seed(0)
    began = time.process_time()
    try:
        return (yield)
    finally:
        item.user_properties.append(("seconds", time.process_time() - began))


def pytest_runtest_logreport(report):
    if report.when == "call" or report.failed:
        RECORD[report.outcome][report.nodeid] = dict(report.user_properties).get("seconds", 0)


def pytest_sessionfinish(session):
    session.config.option.record.write_text(json.dumps(RECORD))
