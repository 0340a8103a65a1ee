#!/usr/bin/env bash
# Installs the component libraries and Django, unless they are up to date. It needs Python 3.10.
set -euo pipefail
cd "$(dirname "$0")"
source ../support/install.sh

install_node_packages
cd django
install_python_packages
