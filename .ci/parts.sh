# Runs the parts of `.ci/run` and prints their times. The caller sets `scratch`, and calls `stop_parts` when it exits.

declare -A running=()

# run_part NAME COMMAND...
run_part() {
  local began=$SECONDS
  echo "== $1"
  "${@:2}"
  echo "== $1 took $((SECONDS - began)) s"
}

# start_part NAME COMMAND... runs in the background, until `finish_part NAME`.
start_part() {
  # In a process group of its own, so that `stop_parts` reaches all that it starts.
  set -m
  (
    set +m
    began=$SECONDS time_file=$scratch/$1.time
    trap 'echo $((SECONDS - began)) >"$time_file"' EXIT
    "${@:2}"
  ) >"$scratch/$1.log" 2>&1 </dev/null &
  running[$1]=$!
  set +m
}

# Waits for a part, prints its output, and fails if it failed.
finish_part() {
  local status=0
  wait "${running[$1]}" || status=$?
  unset "running[$1]"
  echo "== $1 took $(cat "$scratch/$1.time") s in the background, and ended with status $status ($SECONDS s in all)"
  cat "$scratch/$1.log"
  return "$status"
}

# Parts are left only if the script has failed.
stop_parts() {
  local name
  for name in "${!running[@]}"; do
    kill -- "-${running[$name]}" 2>/dev/null || true
    echo "== $name was in the background when another part failed. Its output so far:"
    cat "$scratch/$name.log"
  done
}
