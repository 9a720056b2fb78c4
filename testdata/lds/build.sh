#!/bin/bash
# Records what opt, llc and ld.lld say of cases/ and of some generated programs in verdicts.txt.
set -eu
LDS_RECORD=1 cargo xtask oracle lds-recorded
