#include "library.hpp"

#include <cstdlib>
#include <utility>

Library::Library() : ids_(static_cast<int*>(std::malloc(sizeof(int)))) {}

Library::~Library() {
  std::free(ids_);
  delete[] fines_;
}

void Library::add(int id) {
  auto book = std::make_unique<Book>(id);  // gdb stops here
  book->next = std::move(newest_);
  newest_ = std::move(book);

  void* grown = std::realloc(ids_, sizeof(int) * (count_ + 1));
  if (grown == nullptr) std::abort();
  ids_ = static_cast<int*>(grown);
  ids_[count_++] = id;
}

std::string Library::summary() const {
  if (cached_summary_.empty()) cached_summary_ = "a library that holds " + std::to_string(count_);
  return cached_summary_ + " books";
}

long Library::checksum() const {
  long sum = 0;
  for (int i = 0; i < count_; ++i) sum += ids_[i];
  for (const Book* book = newest_.get(); book != nullptr; book = book->next.get())
    for (const int page : book->notes) sum += page;
  return sum;
}

void Library::visit_blocks(const Visitor& visit) const {
  visit(ids_, "block from realloc");
  visit(fines_, "default member initialiser");
  visit(cached_summary_.data(), "mutable member");
  visit(motto.get(), "shared pointer assigned from outside");
  visit(motto->data(), "string in the shared pointer");
  for (const Book* book = newest_.get(); book != nullptr; book = book->next.get()) {
    visit(book, "book");
    visit(book->title.data(), "title");
    visit(book->notes.data(), "vector grown by a virtual call");
  }
  for (const auto& [name, ids] : tags_) {
    visit(&ids, "map entry");
    visit(name.data(), "map key");
    visit(ids.data(), "vector in the map");
  }
}

void stock(Library* library, int books) {
  for (int id = 0; id < books; ++id) {
    library->add(id);
    library->tag(std::string(30, 'a') + std::to_string(id % 5), id);
  }
  library->change_each([](Book& book) { book.annotate(book.id * 2); });
  library->motto = std::make_shared<std::string>(50, 'm');
}
