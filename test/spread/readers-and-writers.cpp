// readers-and-writers [UPDATES]: snapshots are whole and never go back, beside two writers and
// remaps, and memory stays bounded.
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "nodes.hpp"

namespace {

constexpr int reader_count = 3;
constexpr std::size_t snapshots_kept = 4;

std::atomic<long> alive = 0, most_alive = 0;

/// Every cell holds the version's number.
struct Version {
  Version() { ++alive; }
  Version(const Version& other) : cells(other.cells) {
    const long now = ++alive;
    if (now > most_alive) most_alive = now;
  }
  Version& operator=(const Version&) = delete;
  ~Version() {
    std::fill(cells.begin(), cells.end(), -1);
    --alive;
  }

  [[nodiscard]] bool is_whole() const {
    return cells[0] >= 0 && std::equal(cells.begin() + 1, cells.end(), cells.begin());
  }

  std::vector<long> cells = std::vector<long>(128);
};

using shared = numatype::replicated<Version>;

void read_until(const std::atomic<bool>& done, const shared& source, std::atomic<long>& latest) {
  std::array<shared::handle, snapshots_kept> kept;
  for (std::size_t turn = 0; !done; ++turn) {
    const long seen_by_any = latest;
    shared::handle& slot = kept[turn % kept.size()];
    if (slot && !slot->is_whole()) return expect(false, "a snapshot stays whole");
    slot = source.snapshot();
    const shared::handle copy = slot;
    if (!copy->is_whole()) return expect(false, "a snapshot is whole");
    if (copy->cells[0] < seen_by_any) return expect(false, "time does not go back");
    if (copy->cells[0] > seen_by_any) latest = copy->cells[0];
  }
}

long peak_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

void write(shared& target, long updates) {
  const auto count_up = [&] {
    for (long i = 0; i < updates / 2; ++i) {
      target.update([](Version& draft) {
        for (long& cell : draft.cells) ++cell;
      });
    }
  };
  std::thread other(count_up);
  count_up();
  other.join();
}

void write_beside_remaps(shared& target, long updates) {
  std::thread mover([] {
    for (int i = 0; i < 8; ++i) numatype::remap(0, numatype::physical_node(i % 4 + 1));
  });
  std::thread maker([] {
    for (int i = 0; i < 50; ++i) expect(*numatype::replicated<int>(i) == i, "others come and go");
  });
  write(target, updates);
  mover.join();
  maker.join();
}

}  // namespace

int main(int argc, char** argv) {
  const long updates = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 100'000;
  const long first_updates = 200;
  shared table;
  std::atomic<bool> done = false;
  std::atomic<long> latest = 0;
  const auto read = [&] { read_until(done, table, latest); };
  std::array<std::thread, reader_count> readers{std::thread(read), numatype::start_thread(0, read),
                                                numatype::start_thread(1, read)};
  for (int i = 0; i < 200; ++i) table = Version();
  write_beside_remaps(table, first_updates);
  const long settled_kib = peak_kib();
  write(table, updates);
  done = true;
  for (std::thread& reader : readers) reader.join();

  const long copies = static_cast<long>(physical_nodes_in_use().size());
  expect(table->cells[0] == first_updates + updates, "no update is lost");
  expect(alive == copies, "old versions are freed");
  const long most_held = reader_count * (snapshots_kept + 1);
  expect(most_alive <= most_held + 2 * copies + 8 + 1, "only what is held is kept");
#if !__has_feature(thread_sanitizer)
  expect(peak_kib() - settled_kib < 8 << 10, "memory stays bounded");
#endif
  std::printf("%ld KiB more after %ld updates\n", peak_kib() - settled_kib, updates);
  return finish();
}
