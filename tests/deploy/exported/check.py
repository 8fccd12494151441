"""check.py LIBRARY EXPECTED: checks the export of `spread` through ctypes."""

import ctypes
import math
import sys
from pathlib import Path

library = ctypes.CDLL(sys.argv[1])
library.portable_workspace_size.restype = ctypes.c_size_t
library.portable_predict_double.restype = ctypes.c_char_p
expected = [float(line) for line in Path(sys.argv[2]).read_text().split()]

rows = 70
workspace = ctypes.create_string_buffer(library.portable_workspace_size())
inputs = (ctypes.c_double * (3 * rows))(*expected[:3] * rows)
outputs = (ctypes.c_double * (4 * rows))()
fault = library.portable_predict_double(
    inputs, ctypes.c_size_t(rows), outputs, workspace
)

assert fault is None, fault
for actual, wanted in zip(outputs, expected[3:7] * rows, strict=True):
    assert math.isclose(actual, wanted, rel_tol=1e-5), (actual, wanted)
print("right from Python")
