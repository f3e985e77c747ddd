// The types of the combined program. They know nothing of numatype.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Book {
  explicit Book(int id) : id(id), title(40, 't') {}
  virtual ~Book() = default;
  virtual void annotate(int page) { notes.push_back(page); }

  int id;
  std::string title;
  std::vector<int> notes;
  std::unique_ptr<Book> next;
};

class Library {
 public:
  using Visitor = std::function<void(const void* block, const char* what)>;

  Library();
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  void add(int id);
  void tag(const std::string& name, int id) { tags_[name].push_back(id); }
  template <class Change>
  void change_each(Change change) {
    for (Book* book = newest_.get(); book != nullptr; book = book->next.get()) change(*book);
  }

  /// The result is the caller's, and the cached copy of it is the library's.
  std::string summary() const;
  long checksum() const;
  void visit_blocks(const Visitor& visit) const;

  std::shared_ptr<std::string> motto;

 private:
  std::unique_ptr<Book> newest_;
  std::map<std::string, std::vector<int>> tags_;
  int* ids_;
  int count_ = 0;
  double* fines_ = new double[64]();
  mutable std::string cached_summary_;
};

/// Fills a library through a plain pointer, from a unit that never sees numa<>.
void stock(Library* library, int books);
