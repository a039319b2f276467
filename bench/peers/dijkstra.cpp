// A distance matrix on priced and one-way ground, by one Dijkstra search a row: a padded grid, the legal steps
// worked out once, a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan 1990), and an end at the last target.
//
//	dijkstra MAP MOVES strict|cut < points
//
// A point is a line "x,y". The letters from a cost 2, 3 and so on. No path is printed as -1.
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

using Cost = uint64_t;
constexpr Cost unit = 1 << 24, unreached = ~Cost{0};
constexpr int dx[8] = {1, -1, 0, 0, 1, 1, -1, -1}, dy[8] = {0, 0, 1, -1, 1, -1, 1, -1};

struct Item {
  Cost cost;
  int cell;
};

class RadixHeap {
  std::array<std::vector<Item>, 65> buckets;
  Cost last = 0;
  size_t count = 0;

  void file(Item item) { buckets[item.cost == last ? 0 : 64 - __builtin_clzll(item.cost ^ last)].push_back(item); }

 public:
  bool empty() const { return count == 0; }
  void clear() {
    for (auto& bucket : buckets) bucket.clear();
    last = count = 0;
  }
  void push(Item item) {
    file(item);
    count++;
  }
  Item pop() {
    if (buckets[0].empty()) {
      auto lowest = buckets.begin() + 1;
      while (lowest->empty()) ++lowest;
      last = unreached;
      for (Item item : *lowest) last = std::min(last, item.cost);
      for (Item item : *lowest) file(item);
      lowest->clear();
    }
    Item item = buckets[0].back();
    buckets[0].pop_back();
    count--;
    return item;
  }
};

bool against(char cell, int d) {
  return (cell == '>' && dx[d] < 0) || (cell == '<' && dx[d] > 0) || (cell == 'v' && dy[d] < 0) ||
         (cell == '^' && dy[d] > 0);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream file(argv[1]);
  const int moves = std::stoi(argv[2]), sidesNeeded = std::string(argv[3]) == "cut" ? 1 : 2;
  std::string map;
  int stride = 0;
  for (std::string row; std::getline(file, row); stride = row.size() + 2) map += '#' + row + '#';
  map = std::string(stride, '#') + map + std::string(stride, '#');

  int offset[8];
  Cost length[8];
  for (int d = 0; d < 8; d++) {
    offset[d] = dy[d] * stride + dx[d];
    length[d] = d < 4 ? unit : std::llround(unit * std::sqrt(2.0));
  }
  std::vector<uint8_t> exits(map.size()), price(map.size());
  for (int cell = 0; cell < int(map.size()); cell++) {
    if (map[cell] == '#') continue;
    price[cell] = map[cell] >= 'a' && map[cell] <= 'h' ? map[cell] - 'a' + 2 : 1;
    for (int d = 0; d < moves; d++) {
      const char to = map[cell + offset[d]];
      const int sides = (map[cell + dx[d]] != '#') + (map[cell + dy[d] * stride] != '#');
      if (to != '#' && !against(map[cell], d) && !against(to, d) && (d < 4 || sides >= sidesNeeded)) {
        exits[cell] |= 1 << d;
      }
    }
  }

  std::vector<int> points;
  std::vector<bool> wanted(map.size());
  for (int x, y; std::scanf("%d,%d", &x, &y) == 2; wanted[points.back()] = true) {
    points.push_back((y + 1) * stride + x + 1);
  }
  std::vector<Cost> best;
  RadixHeap heap;
  for (int source : points) {
    best.assign(map.size(), unreached);
    heap.clear();
    heap.push({best[source] = 0, source});
    for (size_t left = points.size(); left > 0 && !heap.empty();) {
      const auto [cost, cell] = heap.pop();
      if (cost != best[cell]) continue;
      left -= wanted[cell];
      for (unsigned open = exits[cell]; open; open &= open - 1) {
        const int d = __builtin_ctz(open), to = cell + offset[d];
        if (const Cost offered = cost + length[d] * price[to]; offered < best[to]) heap.push({best[to] = offered, to});
      }
    }
    for (int target : points) std::printf("%.6f ", best[target] == unreached ? -1.0 : double(best[target]) / unit);
    std::puts("");
  }
}
