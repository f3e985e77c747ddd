// What only a kernel with several nodes can show. guest.sh runs these.

#include <numaif.h>
#include <sys/mman.h>

#include <array>
#include <catch2/catch.hpp>
#include <vector>

#include "../runtime/kernel.hpp"
#include "placed.hpp"

struct Mailbox {
  std::vector<char> inbox;
};

struct Sparse {
  Sparse() = default;
  Sparse(const Sparse&) = delete;
  ~Sparse() { std::free(slots); }
  std::array<char*, 1 << 20>* slots = static_cast<decltype(slots)>(std::calloc(1, sizeof *slots));
};

namespace {

const std::size_t page = kernel::page_size;
constexpr std::size_t size = 1 << 20;

char* page_of(const void* address) {
  return reinterpret_cast<char*>(reinterpret_cast<std::uintptr_t>(address) / page * page);
}

void move_to_node(const char* first, const char* last, int node) {
  const unsigned long mask = 1UL << node;
  REQUIRE(mbind(page_of(first), last + 1 - page_of(first), MPOL_BIND, &mask, 8, MPOL_MF_MOVE) == 0);
}

std::vector<char> ordinary_buffer_on(int node) {
  std::vector<char> buffer(size, 'x');
  move_to_node(&buffer.front(), &buffer.back(), node);
  return buffer;
}

}  // namespace

TEST_CASE("a moved-in buffer is found, with its member and its physical node", "[.guest]") {
  std::vector<char> buffer = ordinary_buffer_on(3);
  const auto mailbox = placed<Mailbox>([&](Mailbox& it) { it.inbox = std::move(buffer); });
  CHECK(numatype::audit(*mailbox).text() ==
        "Mailbox on node 1: 50.0% of 2 blocks in place, 0.0% of 1,048,600 bytes\n"
        "  inbox   1,048,576 bytes in 1 block on node 3 (ordinary heap)");
}

TEST_CASE("an ordinary block on the right physical node is still misplaced", "[.guest]") {
  std::vector<char> buffer = ordinary_buffer_on(1);
  const auto mailbox = placed<Mailbox>([&](Mailbox& it) { it.inbox = std::move(buffer); });
  CHECK_THAT(numatype::audit(*mailbox).text(), Catch::EndsWith("on node 1 (ordinary heap)"));
}

TEST_CASE("one page on the wrong node spoils a block", "[.guest]") {
  const auto mailbox = numatype::make_on<Mailbox>(5);
  {
    const numatype::scope on(5);
    mailbox->inbox.assign(size, 'x');
  }
  REQUIRE(numatype::audit(*mailbox));

  move_to_node(&mailbox->inbox.back(), &mailbox->inbox.back(), 2);
  CHECK_THAT(
      numatype::audit(*mailbox).text(),
      Catch::EndsWith("inbox   1,048,576 bytes in 1 block on node 2 (the kernel put it there)"));
}

TEST_CASE("pages that were only read are on no node", "[.guest]") {
  const auto sparse = numatype::make_on<Sparse>(2);
  REQUIRE(madvise(page_of(sparse->slots) + page, size, MADV_DONTNEED) == 0);
  CHECK(audited(*sparse) == "Sparse on node 2: 100% of 2 blocks in place");
}

TEST_CASE("an audit follows a remap", "[.guest][remap]") {
  const auto mailbox = numatype::make_on<std::vector<char>>(6, size, 'x');
  numatype::remap(6, 3);
  REQUIRE(get_numa_node_id(mailbox->data()) == 3);
  CHECK(numatype::audit(*mailbox));
}

TEST_CASE("where the kernel will not answer, the report says so", "[.silent-kernel]") {
  std::vector<char> buffer(size, 'x');
  const auto mailbox = placed<Mailbox>([&](Mailbox& it) { it.inbox = std::move(buffer); });
  CHECK(numatype::audit(*mailbox).text() ==
        "Mailbox on node 1: 50.0% of 2 blocks in place, 0.0% of 1,048,600 bytes\n"
        "  inbox   1,048,576 bytes in 1 block (ordinary heap)\n"
        "  The kernel will not say where pages are, so only addresses were checked.");
}

TEST_CASE("what an interleaved object owns is on every node, and in place", "[.guest]") {
  numa<Mailbox, numatype::interleaved> shared;
  shared.inbox.assign(size, 'x');
  CHECK(kernel::nodes_of(shared.inbox.data(), size) == kernel::ids{0, 1, 2, 3});
  CHECK(numatype::audit(shared));
}
