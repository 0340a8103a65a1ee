# For suites with packages of their own. Each function installs into the current folder, and keeps a copy of the list
# that it installed, to tell the next time whether there is anything to do.

install_node_packages() {
  cmp -s package-lock.json node_modules/installed-lock.json && return
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error "$@"
  cp package-lock.json node_modules/installed-lock.json
}

install_python_packages() {
  cmp -s requirements.txt .venv/requirements.txt && return
  python3 -m venv --clear .venv
  .venv/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps -r requirements.txt
  cp requirements.txt .venv/
}
