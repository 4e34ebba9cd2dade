import sys

from minimax_core.app.cli import main

sys.exit(main())
