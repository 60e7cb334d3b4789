#!/usr/bin/env bash
# Runs a command in the project's environment, building that first if need be. Nothing is compiled.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "usage: reproduce/env.sh COMMAND..." >&2
  exit 2
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
prefix=$root/.lexsem-env
python_version=$(cat "$root/.python-version")
# Written last, so that a build that was interrupted is done again.
stamp=$prefix/built-from
expected_stamp=$(cd "$root" && { pwd; cat .python-version pyproject.toml reproduce/{constraints.txt,env.sh}; } | cksum)

# create_conda_environment TOOL PREFIX PACKAGE...: uses conda-forge alone, whatever channels the user has configured.
create_conda_environment() {
  "$1" create --quiet --yes --override-channels --channel conda-forge --prefix "${@:2}"
}

# conda-forge has spaCy's vectors, but no spaCy for this Python, which pip installs. So the vectors, which suit any
# Python, are installed into a temporary environment and moved over. That is beside ours, since conda refuses one
# inside another. en_core_web_lg 3.7 is not GloVe.
add_spacy_vectors() {
  rm -rf "$prefix-spacy"
  create_conda_environment "$1" "$prefix-spacy" python=3.13 spacy-model-en_core_web_lg=3.8 spacy-model-es_core_news_md=3.8
  mv "$prefix-spacy"/lib/python3.13/site-packages/e[ns]_core_* "$prefix/lib/python$python_version/site-packages"
  rm -rf "$prefix-spacy"
}

install_wheels() {
  "$prefix/bin/python" -m pip install --quiet --no-compile --only-binary :all: --constraint reproduce/constraints.txt "$@"
}

build_environment() {
  cd "$root"
  local extras=cluster,dev tool
  tool=$(command -v micromamba || type -P mamba || type -P conda || echo "${CONDA_EXE:-}")
  if [ -z "$tool" ] && ! "python$python_version" -c "import ensurepip" 2>/dev/null; then
    echo "env.sh needs micromamba, mamba or conda, or else python$python_version with its venv module. None is on the PATH."
    exit 1
  fi
  echo "Building the environment in $prefix. This takes a few minutes, once."
  rm -rf "$prefix"
  if [ -n "$tool" ]; then
    # pip's PyTorch for Linux comes with 5 GB of CUDA libraries, and here it only encodes words. The generic
    # build shares NumPy's OpenBLAS, where MKL would add 0.6 GB.
    create_conda_environment "$tool" "$prefix" "python=$python_version" pip gensim libarchive "pytorch=*=cpu_generic*"
    add_spacy_vectors "$tool"
    extras+=,spacy,transformers
  else
    echo "There is no micromamba, mamba or conda, so this is a venv, without gensim, PyTorch or spaCy's vectors."
    "python$python_version" -m venv "$prefix"
  fi
  if nvidia-smi --list-gpus >/dev/null 2>&1; then extras+=,cuda; fi
  install_wheels --editable ".[$extras]" tensorflow-cpu kagglehub kagglesdk sentencepiece
  # The last three are KerasHub's requirements. It also asks for tensorflow-text, which we do not use, and which would
  # bring TensorFlow's GPU build.
  install_wheels --no-deps keras-hub
  echo "$expected_stamp" >"$stamp"
}

export PYTHONNOUSERSITE=1
if [ "$(cat "$stamp" 2>/dev/null)" != "$expected_stamp" ]; then
  (build_environment) >&2
fi

if [ -z "${LEXSEM_MIRROR+set}" ] && [ -d "$root/../shared/data" ]; then
  LEXSEM_MIRROR=$(cd "$root/../shared/data" && pwd)
  export LEXSEM_MIRROR
fi
# libarchive-c would otherwise look only among the system's libraries.
for library in "$prefix"/lib/libarchive.{so,dylib}; do
  if [ -e "$library" ]; then export LIBARCHIVE=$library; fi
done
# A library is compiled to bytecode at its first import, and some would then warn about their own docstrings.
export PYTHONWARNINGS=${PYTHONWARNINGS-ignore::SyntaxWarning}
export PATH=$prefix/bin:$PATH
exec "$@"
