#!/usr/bin/env bash
# Chapter 5 and appendix B. The options are those of all.sh.
exec "$(dirname "${BASH_SOURCE[0]}")/all.sh" hypernymy "$@"
