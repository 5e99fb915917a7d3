import sys

from tests import benchmarks
from tests.figures import report

if __name__ == "__main__":
    sys.exit(report(benchmarks, sys.argv[1:]))
