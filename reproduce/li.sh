#!/usr/bin/env bash
# Li et al. The options are those of all.sh.
exec "$(dirname "${BASH_SOURCE[0]}")/all.sh" li "$@"
