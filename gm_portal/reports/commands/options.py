"""Options that several commands share."""

from argparse import ArgumentParser


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        default="",
        help="for a file that is not Unicode, such as windows-1251 or windows-1250",
    )
