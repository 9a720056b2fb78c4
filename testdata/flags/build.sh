#!/bin/bash
# Records a sample of the oracle suite's questions, each with lld's answer.
set -euo pipefail
RECORD_VERDICTS="$PWD/lld.tsv" cargo xtask oracle flags
