"""Lint a template through cfn-lint's API: the command in conda-forge's build does not start."""

import sys
from pathlib import Path

from cfnlint.api import lint_file

template = Path(sys.argv[1])
matches = lint_file(template)
for match in matches:
    print(f"{template}:{match.linenumber}: {match.rule.id} {match.message}", file=sys.stderr)
sys.exit(1 if matches else 0)
