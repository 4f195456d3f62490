"""`python -m mergewise` is the `mergewise` command."""

from searchapi.cli.main import main

if __name__ == "__main__":
    main()
