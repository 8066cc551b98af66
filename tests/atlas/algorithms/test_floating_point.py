import numpy as np
import pytest
from methods.algorithms.floating_point import BF16, E4M3, E5M2, FP4, FP16, FP32


@pytest.mark.parametrize(("form", "dtype"), [(FP16, np.float16), (FP32, np.float32)])
def test_formats_round_as_numpy_does(form, dtype):
    for value in np.geomspace(1e-9, 6e4, 500):
        assert form.stored(value) == float(dtype(value))
    assert form.decode(form.top) == float(np.finfo(dtype).max)


@pytest.mark.parametrize(
    ("form", "smallest", "largest", "pi"),
    [
        (BF16, 2**-133, 3.3895313892515355e38, 3.140625),
        (E5M2, 2**-16, 57344, 3),
        (E4M3, 2**-9, 448, 3.25),
        (FP4, 0.5, 6, 3),
    ],
)
def test_short_formats_agree_with_ml_dtypes(form, smallest, largest, pi):
    assert (form.decode(1), form.decode(form.top), form.stored(np.pi)) == (smallest, largest, pi)
