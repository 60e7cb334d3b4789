"""How JAX's compiler, XLA, is set up. `docs/performance.md` has the measurements behind the options."""

from contextlib import suppress
from functools import cache
from typing import Any

import jax

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_dir

_MOST_BYTES_ON_DISK = 256 << 20
# Without this, every kernel is copied in every step before the optimiser changes it.
_CPU_OPTIONS = {"xla_cpu_copy_insertion_use_region_analysis": True}
# Eigen's matrix products are faster than YNNPACK's for the papers' networks, and a third slower for a transformer.
_SMALL_MODEL_OPTIONS = {"xla_cpu_experimental_ynn_fusion_type": ""}
LARGE_MODEL_WEIGHTS = 20_000_000
# With this, compilation is several times faster and the compiled code several times slower.
_BRIEF_OPTIONS = {"xla_backend_optimization_level": 0}


@cache
def keep_compilations() -> None:
    """Store JAX's compiled programs in our cache, unless JAX already has a cache folder or ours is read-only."""
    if jax.config.jax_compilation_cache_dir is None:
        with suppress(LexsemError):
            jax.config.update("jax_compilation_cache_dir", str(cache_dir("compiled")))
            jax.config.update("jax_compilation_cache_max_size", _MOST_BYTES_ON_DISK)
            jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)


@cache
def options(brief: bool, large: bool = False) -> dict[str, Any]:
    """Return XLA's compiler options. They affect only speed and floating-point rounding."""
    if jax.default_backend() != "cpu":
        return {}
    wanted = _CPU_OPTIONS | ({} if large else _SMALL_MODEL_OPTIONS) | (_BRIEF_OPTIONS if brief else {})
    return {name: value for name, value in wanted.items() if _exists(name, value)}


@cache
def _exists(name: str, value: Any) -> bool:
    """Tell whether this release of XLA has an option. They come and go, and an unknown one is an error."""
    try:
        jax.jit(lambda x: x, compiler_options={name: value}).lower(0).compile()
    except jax.errors.JaxRuntimeError:
        return False
    return True
