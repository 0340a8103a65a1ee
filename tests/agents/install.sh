#!/usr/bin/env bash
# Installs the example agents, unless they are up to date. It needs Python 3.11.
set -euo pipefail
cd "$(dirname "$0")"
source ../support/install.sh

install_python_packages
# The adapter names CopilotKit as a peer, for an entry that is not used here.
install_node_packages --legacy-peer-deps
