#!/bin/sh
# Builds a project with its own Makefile or CMakeLists.txt, and gathers the programs that it made in built/bin.
# usage: make.sh SCRATCH make|cmake
set -eu
scratch=$1

# In the sandbox a linker cannot mark its output as executable, so a program is known by what it holds.
programs() {
    find . "$scratch/cmake" -name CMakeFiles -prune -o -type f ! -name '*.o' ! -name '*.so' ! -name '*.so.*' -print |
        while read -r file; do
            case $(head -c 4 "$file" | od -An -tx1 | tr -d ' ') in
                7f454c46 | cffaedfe) printf '%s\n' "$file" ;;
            esac
        done
}

mkdir "$scratch/cmake"
# What came with the sources was built elsewhere.
programs | while read -r file; do rm "$file"; done
find . -name '*.o' -delete
if [ "$2" = cmake ]; then
    # Editors ask for their own version, whatever the project needs.
    sed 's/^cmake_minimum_required.*)/cmake_minimum_required(VERSION 3.10)/' CMakeLists.txt > "$scratch/lists"
    cat "$scratch/lists" > CMakeLists.txt
    cmake -S . -B "$scratch/cmake" -DCMAKE_BUILD_TYPE=Release
    cmake --build "$scratch/cmake"
else
    # The Makefile may name a compiler that is not here, or go on to run what it has built.
    make || make CC=gcc CXX=g++ || [ -n "$(programs)" ]
fi
programs > "$scratch/programs"
mkdir -p built/bin
while read -r file; do cp "$file" built/bin/; done < "$scratch/programs"
