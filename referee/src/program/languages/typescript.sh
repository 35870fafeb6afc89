#!/bin/sh
# Bundles TypeScript as program.cjs. Only a module may have a top-level `await`, so then that file starts one.
# usage: typescript.sh MAIN
set -eu
bundle() { esbuild "$@" --bundle --platform=node --log-level=error; }

bundle "$1" --target=node12 --outfile=program.cjs 2> /dev/null && exit
bundle "$1" --target=node16 --format=esm --outfile=program.mjs \
    --banner:js='globalThis.require = (await import("module")).createRequire(import.meta.url);'
echo 'import("./program.mjs");' > program.cjs
