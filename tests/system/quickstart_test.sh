#!/usr/bin/env bash
# Runs scripts/quickstart on a file, a URL and a region, against a stand-in for Geofabrik on loopback.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

# Prints what a sed script finds in a file, once it finds something.
await() {
  for _ in {1..600}; do
    sed -n "$2" "$1" | grep . && return
    sleep 0.1
  done
  cat "$1" >&2
  return 1
}

# expect STATUS TEXT ARGUMENT...
expect() {
  local status=0
  "$root/scripts/quickstart" "${@:3}" --no-serve >log 2>&1 || status=$?
  ((status == $1)) && grep -qF -- "$2" log && return
  echo "quickstart ${*:3}: expected status $1 and \"$2\", but got $status and:" && cat log && return 1
}

mkdir -p site/europe
cp "$root/data/helsinki.osm.pbf" site/europe/little-finland-latest.osm.pbf
cp "$root/data/helsinki.osm.pbf" 'my map.pbf'
jq -n '{features: [$ARGS.positional[] | {properties: {urls: {pbf: "https://download.geofabrik.de/\(.)-latest.osm.pbf"}}}]}' \
  --args europe/little-finland europe/georgia north-america/us/georgia >site/index-v1-nogeom.json
touch site.log server.log
python3 -u -m http.server 0 --bind 127.0.0.1 --directory site >site.log 2>&1 &
started+=($!)
GEOFABRIK_URL=http://127.0.0.1:$(await site.log 's/.* port \([0-9]*\) .*/\1/p')
export GEOFABRIK_URL WAYMARK_PROGRAM=$1 WAYMARK_DATA_DIR=$scratch/data no_proxy=127.0.0.1

expect 0 'my map.waymark' 'my map.pbf'
expect 0 'mismatches' 'Little Finland'
expect 0 'mismatches' europe/little-finland
expect 0 'mismatches' "$GEOFABRIK_URL/europe/little-finland-latest.osm.pbf"
(($(grep -c 'finland-latest.osm.pbf HTTP/1.1" 200' site.log) == 1))
expect 1 'name one of: europe/georgia north-america/us/georgia' georgia
expect 1 'atlantis is no file, URL or Geofabrik region' atlantis
expect 1 'cannot download' "$GEOFABRIK_URL/absent.osm.pbf"
expect 1 'no such file' absent.osm.pbf
expect 2 'Usage' one two

"$root/scripts/quickstart" --port 0 >server.log 2>&1 &
started+=($!)
address=$(await server.log 's/.* Serving .* on \(http[^ ]*\) .*/\1/p')
trip=$(await server.log "s|.*curl 'http://[^/]*\([^']*\)'.*|\1|p")
curl --silent --fail "$address$trip" | jq --exit-status '.routes[0].distance > 500'
