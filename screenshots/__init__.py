"""The pictures in the manual and the README, for `make screenshots`. Not part of the wheel."""
