#!/usr/bin/env bash
# Chapters 6 and 7 and appendix C. The options are those of all.sh.
exec "$(dirname "${BASH_SOURCE[0]}")/all.sh" antonymy "$@"
