// The usual contest solutions, tuned: one read of the input, flat padded arrays, BFS that
// stops early, and for the robot a subset DP over the distances.
//
//   contest robot|cheese|textbook < input
//
// textbook solves the robot problem by BFS over (cell, set of dirt cleaned).
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace {

char* cursor;
int stride;
std::vector<char> cells;
std::vector<int> blank, steps, queue;

int readNumber() { return std::strtol(cursor, &cursor, 10); }

// In blank and steps, 0 is a cell not yet reached, and a wall is -1.
void readMap(int width, int height, char wall) {
  stride = width + 2;
  cells.assign(stride * (height + 2), wall);
  for (int y = 1; y <= height; y++, cursor += width) {
    while (*cursor <= ' ') cursor++;
    std::memcpy(&cells[y * stride + 1], cursor, width);
  }
  blank.resize(cells.size());
  queue.resize(cells.size());
  for (size_t i = 0; i < cells.size(); i++) blank[i] = -(cells[i] == wall);
}

// Sets steps to each distance plus one, and stops at the goal.
void search(int from, int goal) {
  steps = blank;
  int* head = queue.data();
  int* tail = head;
  for (steps[*tail++ = from] = 1; head < tail && *head != goal; head++)
    for (int next : {*head + 1, *head - 1, *head + stride, *head - stride})
      if (!steps[next]) steps[*tail++ = next] = steps[*head] + 1;
}

int find(char mark) { return static_cast<char*>(std::memchr(cells.data(), mark, cells.size())) - cells.data(); }

std::vector<int> findDirt() {
  std::vector<int> dirt;
  for (size_t i = 0; i < cells.size(); i++)
    if (cells[i] == '*') dirt.push_back(i);
  return dirt;
}

int robot() {
  static int best[1 << 10][10];
  int between[10][10];
  std::vector<int> dirt = findDirt();
  int count = dirt.size(), all = (1 << count) - 1;
  search(find('o'), -1);
  for (int i = 0; i < count; i++)
    if ((best[1 << i][i] = steps[dirt[i]] - 1) < 0) return -1;
  for (int i = 1; i < count; i++) {
    search(dirt[i], -1);
    for (int j = 0; j < i; j++) between[i][j] = between[j][i] = steps[dirt[j]] - 1;
  }
  for (int set = 1; set <= all; set++)
    for (int lasts = set & (set - 1) ? set : 0; lasts; lasts &= lasts - 1) {
      int last = __builtin_ctz(lasts), rest = set ^ 1 << last, least = 1 << 30;
      for (int others = rest; others; others &= others - 1) {
        int other = __builtin_ctz(others);
        least = std::min(least, best[rest][other] + between[last][other]);
      }
      best[set][last] = least;
    }
  return count ? *std::min_element(best[all], best[all] + count) : 0;
}

int textbook() {
  struct State { int cell, set, moves; };
  std::vector<int> dirt = findDirt(), bit(cells.size());
  for (size_t i = 0; i < dirt.size(); i++) bit[dirt[i]] = 1 << i;
  std::vector<char> seen(cells.size() << dirt.size());
  std::vector<State> states{{find('o'), 0, 0}};
  for (size_t head = 0; head < states.size(); head++) {
    State at = states[head];
    if (at.set == (1 << dirt.size()) - 1) return at.moves;
    for (int next : {at.cell + 1, at.cell - 1, at.cell + stride, at.cell - stride}) {
      int set = at.set | bit[next];
      char& known = seen[set * cells.size() + next];
      if (!blank[next] && !known) known = 1, states.push_back({next, set, at.moves + 1});
    }
  }
  return -1;
}

long cheese() {
  int height = readNumber(), width = readNumber(), count = readNumber();
  readMap(width, height, 'X');
  long total = 0;
  for (int at = find('S'), digit = 1; digit <= count; digit++) {
    int goal = find('0' + digit);
    search(at, goal);
    if (!steps[goal]) return -1;
    total += steps[at = goal] - 1;
  }
  return total;
}

}  // namespace

int main(int, char** arguments) {
  std::string input, kind = arguments[1];
  char chunk[1 << 16];
  while (size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, size);
  cursor = input.data();
  if (kind == "cheese") return std::printf("%ld\n", cheese()) < 0;
  while (int width = readNumber()) {
    readMap(width, readNumber(), 'x');
    std::printf("%d\n", kind == "robot" ? robot() : textbook());
  }
}
