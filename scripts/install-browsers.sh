#!/usr/bin/env bash
# Installs Chromium, Firefox and WebKitGTK with their WebDriver servers on Debian, if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/apt-install.sh chromium chromium-driver firefox-esr webkit2gtk-driver xvfb xauth

# Debian has no geckodriver.
command -v geckodriver >/dev/null || scripts/conda-env.sh geckodriver geckodriver >/dev/null
