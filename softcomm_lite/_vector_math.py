"""log and exp in plain arithmetic.

A call to the C library stops a loop from using vector instructions, and numba has no vector
maths of its own on most machines. These agree with the library to about 1e-14.
"""

import numpy as np

from ._compiled import inlined

LN2 = 0.6931471805599453
_SQRT_HALF_BITS = 0x3FE6A09E667F3BCD


@inlined
def log(x: float) -> float:
    """The natural logarithm of x >= 0. It gives about -709 at 0."""
    # x = 2^e m with m in [√½, √2), and log m = 2 atanh t is a fast series in t.
    bits = np.float64(x).view(np.int64)
    e = (bits - _SQRT_HALF_BITS) >> 52
    m = np.int64(bits - (e << 52)).view(np.float64)
    t = (m - 1.0) / (m + 1.0)
    s = t * t
    s2 = s * s
    low = 2.0 + s * (2 / 3) + s2 * (2 / 5 + s * (2 / 7))
    high = 2 / 9 + s * (2 / 11) + s2 * (2 / 13 + s * (2 / 15))
    return float(np.int32(e) * LN2 + t * (low + s2 * s2 * high))


@inlined
def exp(x: float) -> float:
    """e to the power x, for x clipped to [-300, 300]."""
    # e^x = 2^n e^r with |r| <= log(2) / 2, where the Taylor series is fast.
    x = 300.0 if x > 300.0 else x
    x = -300.0 if x < -300.0 else x
    n = np.floor(x * (1 / LN2) + 0.5)
    r = x - n * LN2
    r2 = r * r
    r4 = r2 * r2
    low = 1.0 + r + r2 * (1 / 2 + r * (1 / 6))
    middle = 1 / 24 + r * (1 / 120) + r2 * (1 / 720 + r * (1 / 5040))
    high = 1 / 40320 + r * (1 / 362880) + r2 * (1 / 3628800 + r * (1 / 39916800))
    scale = np.int64((np.int64(np.int32(n)) + 1023) << 52).view(np.float64)
    return float(scale * (low + r4 * (middle + r4 * high)))
