import sys

from corpuscope.cli import main

sys.exit(main())
