"""The scripts that are not installed still fit the code that they call."""

import pkgutil
from importlib import import_module

import pytest

import training


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(training.__path__, "training.")])
def test_a_training_script_imports_and_says_what_it_does(name):
    assert import_module(name).__doc__
