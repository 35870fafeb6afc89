# How each language is recognised, built and run. docs/languages.md explains the keys.

c:
  extensions: [c]
  build: gcc -O2 {defines} -o program {sources} -lm -pthread
  run: "{folder}/program"
  install: gcc
  sample: { main.c: "int main(void) { return 0; }" }

c++:
  extensions: [cpp, cc, cxx, c++]
  build: g++ -O2 {defines} -std=gnu++20 -o program {sources} -pthread
  run: "{folder}/program"
  install: g++
  sample: { main.cpp: "#include <vector>\nint main() {}" }

rust:
  extensions: [rs]
  home: rustc --print sysroot
  build: rustc -O --edition 2021 --crate-name program -o program {main}
  run: "{folder}/program"
  install: rustc
  sample: { main.rs: "fn main() {}" }

cargo:
  manifest: Cargo.toml
  home: rustc --print sysroot
  build: cargo install --quiet --force --no-track --path . --root built --target-dir {scratch}/target
  run: "{folder}/built/bin/*"
  env: { CARGO_NET_RETRY: "0" }
  install: cargo
  sample:
    Cargo.toml: |
      package = { name = "sample", version = "1.0.0", edition = "2021" }
      bin = [{ name = "sample", path = "main.rs" }]
    main.rs: fn main() {}

python:
  extensions: [py, py3]
  home: python3 -c 'import sys; print(sys.prefix)'
  run: python3 -B {main}
  install: python3
  sample: { main.py: import heapq }

java:
  extensions: [java]
  build: java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 {helpers}/Build.java {sources}
  run: >-
    java -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xss256m -XX:MaxRAM={memory_mib}m
    -XX:MaxRAMPercentage=85 -cp {folder}/classes @{folder}/main-class
  read: [/etc/java*, /etc/crypto-policies]
  out_of_memory: java.lang.OutOfMemoryError
  install: default-jdk-headless
  sample: { main.java: "class Solution { public static void main(String[] args) {} }" }

javascript:
  extensions: [js, mjs, cjs]
  home: node -p 'path.resolve(process.execPath, "../..")'
  run: node --stack-size=65500 --require {helpers}/codingame.cjs {main}
  read: [/etc/ssl/openssl.cnf]
  out_of_memory: heap out of memory
  install: nodejs
  sample: { main.js: readline() }

go:
  extensions: [go]
  home: go env GOROOT
  build: go build -o program {sources}
  run: "{folder}/program"
  env: { CGO_ENABLED: "0" }
  read: ["{home}"]
  install: golang-go
  sample: { main.go: "package main\nfunc main() {}" }

go-module:
  manifest: go.mod
  home: go env GOROOT
  build: go build -o program .
  run: "{folder}/program"
  env: { CGO_ENABLED: "0" }
  read: ["{home}"]
  install: golang-go
  sample: { go.mod: module sample, main.go: "package main\nfunc main() {}" }

c#:
  extensions: [cs]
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
  install: ruby
  sample: { main.rb: require "set" }

shell:
  extensions: [sh, bash]
  auxiliary: true
  run: bash {main}
  install: bash
  sample: { main.sh: exit 0 }
