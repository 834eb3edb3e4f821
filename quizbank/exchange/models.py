"""The released migration names this function."""

from secrets import token_hex as new_token

__all__ = ["new_token"]
