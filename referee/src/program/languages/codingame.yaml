# What `--profile codingame` changes in the built-in table.

c:
  build: gcc -std=gnu17 {defines} {includes} -o program {sources} -lm -lpthread -ldl -lcrypt

c++:
  build: g++ -std=gnu++20 {defines} {includes} -o program {sources} -lm -lpthread -ldl -lcrypt
