"""What the manual's sentences point to exists."""

import re
from operator import attrgetter

import anyview
from cli.commands import output_of
from manual import unrun
from manual.pages import PAGES, prose_of


def found_in_prose(pattern):
    return [
        (page, found)
        for page in PAGES
        for found in re.findall(pattern, prose_of(page.read_text(encoding="utf-8")))
    ]


def test_links_lead_somewhere():
    for page, (target, anchor) in found_in_prose(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)"):
        linked = page.parent / target if target else page
        assert linked.exists(), f"{page.name}: {target}"
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in titles]
            assert anchor in anchors, f"{page.name}: {target}"


def test_commands_have_the_options_that_are_named():
    for page, (command, rest) in found_in_prose(r"`anyview ([a-z]+)([^`]*)`"):
        known = output_of(command, "--help").split()
        assert set(re.findall(r"--[\w-]+", rest)) <= set(known), page.name


def test_scripts_take_the_arguments_that_are_named():
    mentions = found_in_prose(r"`(?:\w+=\w+ )?python ([\w/]+\.py)([^`]*)`")
    assert mentions
    for _, (path, arguments) in mentions:
        unrun.script_fits(path, arguments)


def test_python_names_exist():
    names = found_in_prose(r"`(?:help\()?anyview\.(\w+(?:\.\w+)*)")
    assert names
    for _, name in names:
        attrgetter(name)(anyview)
