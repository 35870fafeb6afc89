#!/usr/bin/env bash
# Measures `referee verify` beside problemtools' verifyproblem and BAPCtools' bt, and the default comparison beside
# problemtools' C++ validator. Every run starts cold, with no build kept from an earlier one.
#
#   VERIFYPROBLEM=…/bin/verifyproblem BT=…/bin/bt scripts/measure-packages.sh [PACKAGE...]
#
# Both tools come from PyPI. CASES (1000), MEGABYTES (100), JOBS (the cores) and RUNS (3) set the sizes.
set -euo pipefail

referee=$(realpath "${REFEREE:-$(dirname "$0")/../target/release/referee}")
verifyproblem=$(command -v "${VERIFYPROBLEM:-verifyproblem}")
bt=$(command -v "${BT:-bt}")
cases=${CASES:-1000} megabytes=${MEGABYTES:-100} jobs=${JOBS:-$(nproc)} runs=${RUNS:-3}
few=10
validator=$("$(dirname "$verifyproblem")/python" -c 'import problemtools; print(problemtools.__path__[0])')/support/default_validator

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export REFEREE_CACHE=$work/temporary/cache TMPDIR=$work/temporary

# Prints the wall seconds, CPU seconds and peak KiB of the quickest run, and its exit code.
measure() {
    for _ in $(seq "$runs"); do
        rm -rf "$TMPDIR" && mkdir "$TMPDIR"
        /usr/bin/time -q -o "$work/time" -f '%e %U %S %M %x' "$@" >"$work/log" 2>&1 || true
        awk '{ print $1, $2 + $3, $4, $5 }' "$work/time"
    done | sort -n | sed -n 1p
}

# As measure, for one tool on one package. A tool that fails has its last words shown, since it may have stopped early.
judge() {
    local figures
    case $1 in
    referee) figures=$(measure "$referee" verify "$2" --jobs "$jobs") ;;
    verifyproblem) figures=$(measure "$verifyproblem" "$2" -p "${parts[@]}" -j "$jobs") ;;
    bt) figures=$(cd "$2" && measure "$bt" run --no-bar --no-generate --jobs "$jobs") ;;
    esac
    [ "${figures##* }" = 0 ] || tail -n 5 "$work/log" >&2
    echo "$figures"
}

# A package in the folder $1, of version $2, with $3 cases that ask for twice a number.
# It has no input validator, which the referee would run on each case and `bt run` would not.
tiny_package() {
    mkdir -p "$1"/{data/{sample,secret},submissions/accepted,statement}
    printf '%s\n' "problem_format_version: $2" 'name: Twice' "uuid: $(cat /proc/sys/kernel/random/uuid)" \
        'limits: {time_limit: 1.0}' >"$1/problem.yaml"
    echo '\problemname{Twice}' >"$1/statement/problem.en.tex"
    printf '#include <stdio.h>\nint main(void) { int n; if (scanf("%%d", &n) == 1) printf("%%d\\n", 2 * n); }\n' \
        >"$1/submissions/accepted/twice.c"
    for number in $(seq "$3"); do
        local path=$1/data/secret/$number
        [ "$number" -gt 1 ] || path=$1/data/sample/1
        echo "$number" >"$path.in"
        echo $((2 * number)) >"$path.ans"
    done
}

echo "== $cases tiny cases, --jobs $jobs. A case's cost is the difference from $few cases."
parts=(submissions)
for tool in referee verifyproblem bt; do
    version=2025-09
    [ $tool != verifyproblem ] || version=2023-07-draft
    tiny_package "$work/$tool/few" $version $few
    tiny_package "$work/$tool/many" $version "$cases"
    echo "$(judge $tool "$work/$tool/few") $(judge $tool "$work/$tool/many")" | awk -v tool=$tool -v more=$((cases - few)) \
        '{ printf "%-14s %7.2f s whole, exit %d; a case: %6.2f ms wall, %6.2f ms CPU\n", tool, $5, $8, ($5 - $1) * 1000 / more, ($6 - $2) * 1000 / more }'
done

# The parts of a real package that the referee checks too.
parts=(data validators graders submissions)
for package in "$@"; do
    name=$(basename "$package")
    echo "== $name, from cold"
    cp -R "$package" "$work/$name" && chmod -R u+w "$work/$name"
    # The other tools do not follow links that git wrote as files.
    { grep -rlE '^\.\./[^ ]*\.(in|ans)$' "$work/$name/data" || true; } | while read -r file; do
        ln -sf "$(cat "$file")" "$file"
    done
    tools=(referee verifyproblem)
    ! grep -q 2025-09 "$package/problem.yaml" || tools=(referee bt)
    for tool in "${tools[@]}"; do
        judge "$tool" "$work/$name" | awk -v tool="$tool" '{ printf "%-14s %7.2f s wall, %7.2f s CPU, exit %d\n", tool, $1, $2, $4 }'
    done
done

echo "== an input and an answer of $megabytes MB. Our time is the whole command's, with \`cat\` as the solver."
large=$work/large
mkdir "$large" "$work/feedback"
seq -f '%.6f' 1000000 $((1000000 + megabytes * 1000000 / 15)) >"$large/1.ans"
compare() {
    echo "-- $1"
    sed "$2" "$large/1.ans" >"$large/1.in"
    shift 2
    {
        echo referee "$(measure "$referee" run cat --problem "$large" --time-limit 60s --validator-flags "$*")"
        # shellcheck disable=SC2016 # The inner shell expands these.
        echo validator "$(measure sh -c 'exec "$@" <"$0"' "$large/1.in" "$validator" "$large/1.in" "$large/1.ans" "$work/feedback/" "$@")"
    } | awk '{ printf "%-14s %7.2f s wall, %7.2f s CPU, %5.1f MiB, exit %d\n", $1, $2, $3, $4 / 1024, $5 }'
}
compare "the same bytes" ''
compare "other spacing" 's/$/ /'
compare "every number a little off" 's/0$/1/' float_tolerance 1e-4
