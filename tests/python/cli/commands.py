from click.testing import CliRunner

from anyview.cli import main


def invoke(*words, status=0):
    """Runs a command and checks its exit status. A traceback fails the test."""
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def output_of(*words):
    return invoke(*words).stdout
