"""`python -m sim` is the `frontier` command."""

from sim.cli import main

if __name__ == "__main__":  # a batch's workers import this module again
    main(prog_name="frontier")
