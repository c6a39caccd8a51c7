"""The options of an operation, as in native/operations.hpp. Exported programs store them, so they are fixed."""

from typing import Final

UPPER: Final = 1
TRANSPOSE: Final = 2
CONJUGATE: Final = 4
UNIT_DIAGONAL: Final = 8
COMPLETE: Final = 16
LEFT: Final = 32
HERMITIAN: Final = 64
