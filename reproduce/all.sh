#!/usr/bin/env bash
# reproduce/all.sh [ID...] [--profile P] [--out DIR]: sets up, runs and reports.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
exec "$here/env.sh" lexsem reproduce --out "$(dirname "$here")" "$@"
