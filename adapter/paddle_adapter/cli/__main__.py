import sys

from paddle_adapter.cli import main

sys.exit(main())
