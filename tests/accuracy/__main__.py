import sys
from pathlib import Path

from tests import accuracy
from tests.figures import report

if __name__ == "__main__":
    data = Path(sys.argv[1])
    if not data.is_dir():
        sys.exit(f"There are no corpora in {data}. Name their folder: make accuracy DATA=path")
    sys.exit(report(accuracy, sys.argv[2:], data))
