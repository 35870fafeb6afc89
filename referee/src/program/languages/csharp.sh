#!/bin/sh
# Compiles C# with the SDK's own compiler, which needs neither a project file nor the network.
# usage: csharp.sh DOTNET_ROOT MAIN OTHER_SOURCES...
set -eu
root=$1
shift

newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
compiler=$(newest "$root"/sdk/*/Roslyn/bincore/csc.dll)
runtime=$(newest "$root"/shared/Microsoft.NETCore.App/*)
references=$(newest "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/*)
printf -- '-r:"%s"\n' "$references"/*.dll > .references
printf 'global using System%s;\n' '' .Collections.Generic .IO .Linq .Threading .Threading.Tasks > .usings.cs
printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}\n' "${runtime##*/}" \
    > program.runtimeconfig.json

compile() {
    "$root/dotnet" "$compiler" -nologo -optimize+ -unsafe -warn:0 -out:program.dll @.references "$@" > .log
}
compile .usings.cs "$@" && exit
# The usings that a new project has may clash with the program's own names.
grep -q CS0104 .log && compile "$@" && exit
if grep -q CS0017 .log; then
    namespace=$(sed -n 's/^.*namespace  *\([[:alnum:]_.]*\).*/\1./p' "$1" | head -n 1)
    compile "-main:$namespace$(basename "$1" .cs)" .usings.cs "$@" && exit
fi
cat .log
exit 1
