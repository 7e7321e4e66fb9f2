#!/usr/bin/env bash
# Installs Chromium, Firefox and WebKitGTK with their WebDriver servers on Debian, if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(chromium chromium-driver firefox-esr webkit2gtk-driver xvfb xauth)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${packages[@]}"
fi

# Debian has no geckodriver.
command -v geckodriver >/dev/null || scripts/conda-env.sh geckodriver geckodriver >/dev/null
