"""Run by test_models.py on each back end: `save FOLDER` trains and saves, and `load FOLDER` checks."""

import sys

import keras
import numpy as np

import keras_lexsem as lexsem

if __name__ == "__main__":
    action, folder = sys.argv[1:]
    rng = np.random.default_rng(0)
    x, y = rng.standard_normal((2, 8, 4), np.float32)
    y[:4] = x[:4]  # identical words, at distance 0
    labels = np.arange(8) % 2
    if action == "load":
        for name, expected in np.load(f"{folder}/expected.npz").items():
            model = keras.saving.load_model(f"{folder}/{name}.keras")
            np.testing.assert_allclose(model([x, y]), expected, rtol=1e-4, atol=1e-5)
            assert model.loss is not None
        sys.exit()

    def encoder(**options):
        return lexsem.layers.Encoder([6, 4], **options)

    models, losses, expected = lexsem.models, lexsem.losses, {}
    for name, (model, loss) in {
        "concat": (models.Concatenation(lexsem.layers.Encoder([6, 1], "relu", "sigmoid")), "binary_crossentropy"),
        "siamese": (models.Siamese(encoder()), losses.Contrastive(0.0, 3.0)),
        "left": (models.Parasiamese(encoder(dropout=0.2), "left"), losses.Contrastive()),
        "plain": (models.RepellingParasiamese(encoder()), losses.RepellingTriplet()),
        "both": (models.RepellingParasiamese(encoder(), encoder(), symmetric=True), losses.RepellingContrastive()),
        "bilinear": (models.Bilinear(encoder(output_activation="linear"), symmetric=False), "hinge"),
        "order": (models.OrderEmbedding(encoder(activation="selu", dropout=0.1)), losses.OrderMargin()),
    }.items():
        model.compile("adam", loss)
        model.fit([x, y], labels, epochs=2, verbose=0)
        assert all(np.isfinite(weights).all() for weights in model.get_weights()), name
        model.save(f"{folder}/{name}.keras")
        expected[name] = np.asarray(model([x, y]))
    np.savez(f"{folder}/expected.npz", **expected)
