import keras
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from keras_lexsem import losses

CASES = [
    (losses.Contrastive(1.0, 3.0), lambda y, phi, psi: max(phi - 1, 0) if y else max(3 - phi, 0)),
    (losses.OrderMargin(2.0), lambda y, energy, _: energy if y else max(2 - energy, 0)),
    (
        losses.RepellingContrastive(1.0, 3.0),
        lambda y, phi, psi: max(phi - 1, 0) + max(3 - psi, 0) if y else max(psi - 1, 0) + max(3 - phi, 0),
    ),
    (losses.RepellingTriplet(0.5), lambda y, phi, psi: max(phi - psi + 0.5, 0) if y else max(psi - phi + 0.5, 0)),
]


@pytest.mark.parametrize(("loss", "formula"), CASES)
@given(
    labels=arrays(np.int32, 5, elements=st.integers(0, 1)),
    outputs=arrays(np.float32, (5, 2), elements=st.floats(0, 6, width=32)),
)
def test_each_loss_equals_its_equation(loss, formula, labels, outputs):
    expected = np.mean([formula(label, *row) for label, row in zip(labels, outputs.tolist(), strict=True)])
    copy = keras.losses.deserialize(keras.losses.serialize(loss))
    assert float(loss(labels, outputs)) == pytest.approx(expected, abs=1e-5)
    assert float(copy(labels[:, None], outputs)) == pytest.approx(expected, abs=1e-5)
