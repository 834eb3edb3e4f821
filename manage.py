#!/usr/bin/env python
from quizbank.cli import main

if __name__ == "__main__":
    main()
