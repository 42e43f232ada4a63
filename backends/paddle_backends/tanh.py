"""The float32 tanh in a few simple passes, for processors on which the libraries' own is slow.

As `2 coth(2y) = coth(y) + 1 / coth(y)`, the step `v += k / v` doubles the argument of a scaled coth. One step takes
`v = y` to the first two terms of coth's series at `y = x / 8`, three more give `coth(x)`, and tanh is its reciprocal.
The constants are a minimax fit near those of the series. With rounding, the result is within 4e-7 of its value, but
for arguments under 1e-36, which keep fewer digits.
"""

SATURATED = 9.2
"""From here on, the result is exactly 1."""
NUMERATORS = (0.005789235895731283, 0.015036624118680422, 0.06250738186518688, 0.25)
"""Each step's `k`. The first also scales `x`; the last keeps `v` at 1 or more."""
