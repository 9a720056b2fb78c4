#!/bin/bash
# Records a sample of the oracle suite's questions, each with llc's answer or the PCI ids'.
set -euo pipefail
RECORD_VERDICTS="$PWD/llc.tsv" cargo xtask oracle targets
