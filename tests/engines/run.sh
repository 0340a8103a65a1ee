#!/usr/bin/env bash
# Runs the checks in Firefox and WebKit, on Debian. Arguments go to Playwright's runner, as in `--project webkit`.
set -euo pipefail
cd "$(dirname "$0")/../.."

missing=()
command -v firefox-esr >/dev/null || missing+=(firefox-esr)
command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
command -v xvfb-run >/dev/null || missing+=(xvfb)
command -v xauth >/dev/null || missing+=(xauth)
[[ -d /usr/share/fonts/truetype/dejavu ]] || missing+=(fonts-dejavu-core)
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

# Debian does not package Firefox's driver.
gecko=${XDG_CACHE_HOME:-$HOME/.cache}/sightline/geckodriver
export PATH="$PATH:$gecko/bin"
if ! command -v geckodriver >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "geckodriver is missing. Put it on PATH, or install micromamba and this script will fetch it." >&2
    exit 1
  fi
  micromamba create -y -q -p "$gecko" --override-channels -c conda-forge geckodriver
fi

[[ -d node_modules/@playwright/test ]] || node scripts/install.mjs

# WebKitGTK has no headless mode. The tests start and end the drivers, in support/drivers.ts.
exec xvfb-run --auto-servernum --server-args="-screen 0 1400x1000x24" \
  npx playwright test --config tests/engines/playwright.config.ts "$@"
