#!/usr/bin/env bash
# Runs the checks in Firefox and WebKit. Arguments go to Playwright's runner, as in `--project=webkit`.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/engines/install.sh

[[ $* == *--project* ]] || set -- --project=firefox --project=webkit "$@"

# WebKitGTK has no headless mode, and a screen has one focus. The tests start and end the drivers, in support/drivers.ts.
exec xvfb-run --auto-servernum --server-args="-screen 0 1400x1000x24" npx playwright test --workers=1 "$@"
