#!/usr/bin/env bash
# Installs what is missing of Firefox, WebKit and their drivers, on Debian. Sourcing it also puts geckodriver on PATH.
set -euo pipefail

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
