"""Engines, which train and apply a Keras model: a compiled multi-step loop on JAX, and `Model.fit` elsewhere."""
