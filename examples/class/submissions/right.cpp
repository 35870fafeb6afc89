// Right: iterative deepening, which is enough for boards this small.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

struct Die { int x, y; std::string face; };
struct Direction { std::string name; int dx, dy; std::array<std::string, 4> cycle; };

const Direction DIRECTIONS[] = {
    {"RIGHT", 1, 0, {"TOP", "EAST", "BOTTOM", "WEST"}},
    {"LEFT", -1, 0, {"TOP", "WEST", "BOTTOM", "EAST"}},
    {"DOWN", 0, 1, {"TOP", "SOUTH", "BOTTOM", "NORTH"}},
    {"UP", 0, -1, {"TOP", "NORTH", "BOTTOM", "SOUTH"}},
};

std::vector<size_t> group(const std::vector<Die> &dice, size_t start) {
    std::vector<size_t> found{start};
    for (size_t i = 0; i < found.size(); i++)
        for (size_t other = 0; other < dice.size(); other++)
            if (abs(dice[found[i]].x - dice[other].x) + abs(dice[found[i]].y - dice[other].y) == 1 &&
                std::find(found.begin(), found.end(), other) == found.end())
                found.push_back(other);
    return found;
}

bool search(std::vector<Die> dice, size_t rossi, int rolls_left, std::string rolls) {
    auto reach = group(dice, rossi);
    int unturned = std::count_if(dice.begin(), dice.end(), [](Die die) { return die.face != "TOP" && die.face != "IRON"; });
    if (unturned == 0 && reach.size() == dice.size()) return bool(std::cout << rolls);
    if (rolls_left < std::max(unturned, 1)) return false;
    for (size_t id : reach)
        for (const auto &[name, dx, dy, cycle] : DIRECTIONS) {
            Die was = dice[id], now{was.x + dx, was.y + dy, was.face};
            bool taken = std::any_of(dice.begin(), dice.end(), [&](Die die) { return die.x == now.x && die.y == now.y; });
            if (was.face == "IRON" || taken || now.x < 0 || now.x > 3 || now.y < 0 || now.y > 3) continue;
            for (int side = 0; side < 4; side++)
                if (was.face == cycle[side]) now.face = cycle[(side + 1) % 4];
            dice[id] = now;
            if (search(dice, id, rolls_left - 1, rolls + std::to_string(id) + " " + name + "\n")) return true;
            dice[id] = was;
        }
    return false;
}

int main() {
    size_t count;
    std::cin >> count;
    std::vector<Die> dice(count);
    for (auto &die : dice) std::cin >> die.x >> die.y >> die.face;
    for (int rolls = 0; !search(dice, 0, rolls, ""); rolls++) {}
}
