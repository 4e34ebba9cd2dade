import sys

from minimax_site.cli import main

sys.exit(main())
