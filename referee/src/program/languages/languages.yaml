# How each language is recognised, built and run. docs/languages.md explains the keys.

c:
  extensions: [c]
  headers: [h, inc]
  starts: ["main("]
  missing_library: [": No such file or directory\n "]
  build: gcc -O2 {defines} {includes} -o program {sources} -lm -pthread
  retry_build: gcc -O2 {defines} {includes} -fcommon -fopenmp -o program {sources} -lm -pthread
  run: "{folder}/program"
  install: gcc
  sample: { main.c: "int main(void) { return 0; }" }

c++:
  extensions: [cpp, cc, cxx, c++]
  headers: [h, hpp, hh, hxx, inc, inl, ipp, tpp]
  starts: ["main("]
  missing_library: [": No such file or directory\n "]
  too_new: [only available with]
  build: g++ -O2 {defines} {includes} -std=gnu++20 -o program {sources} -pthread
  precompile: bits/stdc++.h
  retry_build: g++ -O2 {defines} {includes} -std=gnu++17 -fopenmp -o program {sources} -pthread
  run: "{folder}/program"
  install: g++
  sample: { main.cpp: "#include <vector>\nint main() {}" }

make:
  manifest: Makefile
  auxiliary: true
  tools: [make]
  build: sh {helpers}/make.sh {scratch} make
  run: "{folder}/built/bin/*"
  install: make
  sample: { Makefile: "main: main.c", main.c: "int main(void) { return 0; }" }

cmake:
  manifest: CMakeLists.txt
  auxiliary: true
  tools: [cmake, make]
  build: sh {helpers}/make.sh {scratch} cmake
  run: "{folder}/built/bin/*"
  install: cmake
  sample: { CMakeLists.txt: "project(sample C)\nadd_executable(main main.c)", main.c: "int main(void) { return 0; }" }

rust:
  extensions: [rs]
  starts: [fn main]
  missing_library: [can't find crate, missing crate, missing a crate, failed to get `, no matching package]
  # A forgotten `use std::io` is reported as a missing crate, with this as the suggested fix.
  own_mistake: [" + use std::"]
  build_with_libraries: sh {helpers}/crates.sh {scratch} {main}
  home: rustc --print sysroot
  build: rustc -O --edition 2021 --crate-name program -o program {main}
  retry_build: rustc -O --edition 2024 --crate-name program -o program {main}
  run: "{folder}/program"
  install: rustc
  sample: { main.rs: "fn main() {}" }

cargo:
  manifest: Cargo.toml
  home: rustc --print sysroot
  tools: [cargo]
  build: sh {helpers}/cargo.sh {scratch}
  run: "{folder}/built/bin/*"
  env: { CARGO_NET_RETRY: "0" }
  missing_library: [failed to get `, no matching package, failed to download]
  too_new: [requires rustc, requires `-Znext-lockfile-bump`, "` is required"]
  install: cargo
  sample:
    Cargo.toml: |
      package = { name = "sample", version = "1.0.0", edition = "2021" }
      bin = [{ name = "sample", path = "main.rs" }]
    main.rs: fn main() {}

python:
  extensions: [py, py3, pyw]
  home: python3 -c 'import sys; print(sys.prefix)'
  starts: [__main__]
  run: python3 -B {main}
  run_with_modules: python3 -B {helpers}/start.py {folder} {main}
  missing_library: &python_missing_library [ModuleNotFoundError, ImportError, ZoneInfoNotFoundError]
  install: python3
  sample: { main.py: import heapq }

pypy:
  stands_in_for: python
  home: pypy3 -c 'import sys; print(sys.prefix)'
  run: pypy3 -B {main}
  run_with_modules: pypy3 -B {helpers}/start.py {folder} {main}
  env: { PYPY_GC_MAX: "{memory_mib}MB", PYPY_GC_NURSERY: 4MB }
  missing_library: *python_missing_library
  install: pypy3
  sample: { main.py: import heapq }

java:
  extensions: [java]
  starts: [void main(]
  build: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1
    {helpers}/Build.java classes {jars} {main} {sources}
  run: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xss256m -XX:MaxRAM={memory_mib}m
    -XX:MaxRAMPercentage=85 -XX:NewRatio=7 -Djava.io.tmpdir={temp} -cp {folder}/classes:{roots}:{jars} @{folder}/main-class
  read: [/etc/java*, /etc/crypto-policies]
  out_of_memory: java.lang.OutOfMemoryError
  missing_library: ["does not exist\nimport "]
  too_new:
    [preview feature, not supported in -source, "expected\nvoid main(", method getFirst(), method getLast(), method removeLast()]
  install: default-jdk-headless
  sample: { main.java: "class Solution { public static void main(String[] args) {} }" }

kotlin:
  extensions: [kt]
  starts: [fun main(]
  home: sh -c 'dirname "$(dirname "$(readlink -f "$(command -v kotlinc)")")"'
  # conda-forge's kotlinc finds the real one through this.
  env: { CONDA_PREFIX: "{home}" }
  tools: [kotlinc]
  build: kotlinc -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Djava.io.tmpdir={scratch} -nowarn -include-runtime -d program.jar {sources}
  after_build: java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 {helpers}/Build.java program.jar {jars} {main}
  run: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xss256m -XX:MaxRAM={memory_mib}m
    -XX:MaxRAMPercentage=85 -XX:NewRatio=7 -Djava.io.tmpdir={temp} -cp {folder}/program.jar:{roots} @{folder}/main-class
  read: [/etc/java*, /etc/crypto-policies]
  out_of_memory: java.lang.OutOfMemoryError
  missing_library: ["\nimport "]
  install: conda-forge::kotlin
  sample: { main.kt: "fun main() {}" }

scala:
  extensions: [scala]
  starts: [def main(, extends App]
  tools: [scalac]
  unix_text: true
  home: sh -c 'dirname "$(dirname "$(readlink -f "$(command -v scalac)")")"'
  build: scalac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx1g -nowarn -encoding UTF-8 -d program.jar {sources}
  after_build: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1
    {helpers}/Build.java program.jar {home}/lib/scala-library.jar {main}
  run: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xss256m -XX:MaxRAM={memory_mib}m
    -XX:MaxRAMPercentage=85 -XX:NewRatio=7 -Djava.io.tmpdir={temp}
    -cp {folder}/program.jar:{home}/lib/scala-library.jar:{roots} @{folder}/main-class
  read: [/etc/java*, /etc/crypto-policies]
  out_of_memory: java.lang.OutOfMemoryError
  missing_library: ["\nimport "]
  too_new: [expected class or object definition, is not a member of]
  install: scala
  sample: { main.scala: "object Solution extends App {}" }

javascript:
  extensions: [js, mjs, cjs]
  starts: [require.main]
  home: node -p 'path.resolve(process.execPath, "../..")'
  run: node --stack-size=65500 --max-old-space-size={heap_mib} --require {helpers}/codingame.cjs {main}
  read: [/etc/ssl/openssl.cnf, "{home}/ssl"]
  out_of_memory: heap out of memory
  missing_library: [Cannot find module, Cannot find package]
  too_new: [this Node.js is older than, Cannot use import statement outside a module]
  install: nodejs
  sample: { main.js: readline() }

typescript:
  extensions: [ts, mts, cts]
  home: node -p 'path.resolve(process.execPath, "../..")'
  tools: [esbuild]
  build: sh {helpers}/typescript.sh {main}
  run: node --stack-size=65500 --max-old-space-size={heap_mib} --require {helpers}/codingame.cjs {folder}/program.cjs
  read: [/etc/ssl/openssl.cnf, "{home}/ssl"]
  out_of_memory: heap out of memory
  missing_library: [Could not resolve, Cannot find module]
  too_new: [this Node.js is older than]
  install: esbuild
  sample: { main.ts: "const line: string = readline();" }

go:
  extensions: [go]
  starts: [func main(]
  home: go env GOROOT
  build: go build -o program {sources}
  run: "{folder}/program"
  env: &go_env { CGO_ENABLED: "0", GOMEMLIMIT: "{heap_mib}MiB" }
  missing_library: &go_missing_library [is not in GOROOT, is not in std, no required module, cannot find package, missing go.sum entry, "go: downloading"]
  too_new: &go_too_new [module requires Go, requires go >=, invalid go version, "undefined: min\n", "undefined: max\n", cannot range over]
  read: ["{home}"]
  install: golang-go
  sample: { main.go: "package main\nfunc main() {}" }

go-module:
  manifest: go.mod
  home: go env GOROOT
  build: go build -o built/bin/ ./...
  run: "{folder}/built/bin/*"
  env: *go_env
  missing_library: *go_missing_library
  too_new: *go_too_new
  read: ["{home}"]
  install: golang-go
  sample: { go.mod: module sample, main.go: "package main\nfunc main() {}" }

c#:
  extensions: [cs]
  starts: [Main(]
  tools: [dotnet]
  home: sh -c 'cd "$(dirname "$(readlink -f "$(command -v dotnet)")")" && ls sdk > /dev/null && pwd'
  build: sh {helpers}/csharp.sh {home} {sources}
  run: dotnet {folder}/program.dll
  env:
    DOTNET_EnableDiagnostics: "0"
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_GCHeapHardLimit: "{heap_hex}"
    DOTNET_LTTNG: "0"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
    DOTNET_gcConcurrent: "0"
  read: ["{home}", /etc/ssl/openssl.cnf, "{home}/../../lib"]
  out_of_memory: Out of memory.
  # Column 7 is where the name in a `using` line starts.
  missing_library: [",7): error CS0246", ",7): error CS0234"]
  # A name that clashes with the usings of a new project, which older projects do not have.
  too_new: [error CS0104]
  install: conda-forge::dotnet-sdk
  sample: { main.cs: "class Solution { static void Main() {} }" }

mono:
  stands_in_for: c#
  # Mono knows C# 7, and cannot tell later syntax from a mistake.
  too_new: [error CS]
  build: mcs -optimize+ -unsafe -langversion:latest -r:System.Numerics -out:program.exe {sources}
  run: mono {folder}/program.exe
  env: { MONO_DISABLE_SHARED_AREA: "1" }
  read: [/etc/mono]
  install: mono-mcs
  sample: { main.cs: "class Solution { static void Main() {} }" }

ruby:
  extensions: [rb]
  home: ruby -e 'print RbConfig::CONFIG["prefix"]'
  run: ruby {main}
  read: [/var/lib/gems]
  missing_library: [cannot load such file]
  install: ruby
  sample: { main.rb: require "set" }

php:
  extensions: [php]
  unix_text: true
  run: php -d memory_limit=-1 -d display_errors=stderr -d log_errors=0 -d short_open_tag=1 {main}
  read: [/etc/php*]
  missing_library: [Failed opening required, undefined function mb_, undefined function gmp_, undefined function bc]
  install: php-cli
  sample: { main.php: "<?php" }

haskell:
  extensions: [hs]
  starts: ["main =", "main ::"]
  build: ghc -O2 -v0 -w -outputdir {scratch}/objects -i{roots} -o program {main}
  run: "{folder}/program"
  read: [/var/lib/ghc]
  missing_library: [Could not find module, Could not load module]
  install: ghc
  sample: { main.hs: main = return () }

shell:
  extensions: [sh, bash]
  auxiliary: true
  unix_text: true
  run: bash {main}
  missing_library: [command not found]
  install: bash
  sample: { main.sh: exit 0 }
