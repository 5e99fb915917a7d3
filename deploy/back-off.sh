#!/bin/sh
# Usage: back-off.sh SECONDS COMMAND...
#
# Runs COMMAND and, unless a signal asked it to stop, does not exit until SECONDS after it began.
# Discord resets a token after 1,000 logins in a day. Docker's own delay is at most a minute, and is
# forgotten once a container has run for ten seconds, so a crash loop would pass that within hours.
least=$1
shift
began=$(date +%s)
stopping=
child=
trap 'stopping=yes; kill -TERM "$child" 2>/dev/null' TERM INT

run() {
    "$@" &
    child=$!
    [ -z "$stopping" ] || kill -TERM "$child"
    wait "$child"
    status=$?
    # A signal ends `wait` early, while the child is still finishing.
    while kill -0 "$child" 2>/dev/null; do
        wait "$child"
        status=$?
    done
    return "$status"
}

run "$@"
code=$?
left=$((least - ($(date +%s) - began)))
[ "$left" -le "$least" ] || left=$least # the clock was set back
if [ -z "$stopping" ] && [ "$left" -gt 0 ]; then
    echo "Exited with code $code. Waiting $left s before the next start." >&2
    run sleep "$left"
fi
exit "$code"
