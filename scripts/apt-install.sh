#!/usr/bin/env bash
# Usage: apt-install.sh PACKAGE...
# Installs Debian packages, unless they are all there.
set -euo pipefail

dpkg --status "$@" >/dev/null 2>&1 && exit
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
