#!/usr/bin/env bash
# Chapter 8. The options are those of all.sh.
exec "$(dirname "${BASH_SOURCE[0]}")/all.sh" spanish "$@"
