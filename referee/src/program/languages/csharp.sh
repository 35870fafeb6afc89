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

# Of several classes with a Main, the one that is named after the main file starts.
class=$(basename "$1" .cs)
if [ "$(awk 1 "$@" | grep -Ec 'static .*Main *\(')" -gt 1 ] && grep -Eq "class +$class\b" "$1"; then
    namespace=$(sed -n 's/^[^/"]*namespace  *\([[:alnum:]_.]*\).*/\1./p' "$1" | head -n 1)
    set -- "-main:$namespace$class" "$@"
fi

# .NET reads /proc/self, which in the sandbox only the first process may do.
exec "$root/dotnet" "$compiler" -nologo -optimize+ -unsafe -warn:0 -out:program.dll @.references .usings.cs "$@"
